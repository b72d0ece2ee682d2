//! `trace`: the network around some `genes`, with the options of [`Options`]. It gives `tree.txt`,
//! `trace.tsv` and `pathway.svg`; with the list `compare`, also `comparison.txt` and `p_value.json`.

use std::borrow::Cow;

use chronoreg_core::analysis::trace::{Options, trace};
use chronoreg_io::analysis::trace::{comparison, listed_genes, table, tree};
use chronoreg_io::read::{self, Names};
use chronoreg_report::pathway;

use crate::observer::noting;
use crate::{Error, Fit, Observer, Output, Request, Result};

pub(super) fn run<'a>(fit: &'a Fit, mut request: Request, observer: &dyn Observer) -> Result<Output<'a>> {
    let genes = some_names(&mut request)?;
    let options: Options = request.take()?;
    let genes =
        if options.downstream { fit.regulators(&genes, observer) } else { fit.genes(&genes, observer) }?;
    let list = request.take_table("compare")?.map(read::gene_list).transpose()?;
    let mut output = request.finish()?;
    let find = |list: Vec<String>| {
        noting(observer, |notices| listed_genes(&Names::new(fit.model.data.course.genes()), &list, notices))
    };
    let list = list.map(find).transpose()?;

    let is_outside = options.downstream && genes.iter().any(|&gene| gene >= fit.model.data.status.len());
    let model = if is_outside { fit.wired(&genes, observer)? } else { Cow::Borrowed(&fit.model) };
    let trace = trace(&model, &genes, options)?;
    output.text("tree.txt", |out| tree(&trace, out));
    output.table("trace.tsv", || table(&trace, list.as_deref()));
    output.figure("pathway.svg", || pathway::svg(&trace));
    if let Some(test) = list.map(|list| trace.compare(&list)) {
        output.text("comparison.txt", |out| writeln!(out, "{}", comparison(&test)));
        output.json("p_value.json", &test.p_value);
    }
    Ok(output)
}

/// Takes the option `genes`, which must name at least one.
pub(super) fn some_genes(fit: &Fit, request: &mut Request, observer: &dyn Observer) -> Result<Vec<usize>> {
    fit.genes(&some_names(request)?, observer)
}

fn some_names(request: &mut Request) -> Result<Vec<String>> {
    let names: Vec<String> = request.take_option("genes")?.unwrap_or_default();
    if names.is_empty() {
        return Err(Error::input("name at least one gene"));
    }
    Ok(names)
}
