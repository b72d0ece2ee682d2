//! `tables`, which gives one `table` of the result folder or of the two papers under its own name, and
//! `curves`, which gives the measurements and the fit of some `genes` as `curves.json`, for plotting.

use chronoreg_io::analysis::published;
use chronoreg_io::result::tables;
use serde::Deserialize;
use serde_json::json;

use crate::observer::noting;
use crate::{Error, Fit, Observer, Output, Request, Result};

/// How many of the best, and of the worst, `fits` lists, unless `top` says otherwise.
const TOP: usize = 10;

#[derive(Deserialize)]
struct Options {
    table: String,
    /// The targets that the papers' tables cover; empty for all.
    #[serde(default)]
    genes: Vec<String>,
    top: Option<usize>,
}

pub(super) fn run<'a>(fit: &'a Fit, mut request: Request, observer: &dyn Observer) -> Result<Output<'a>> {
    let Options { table: name, genes, top } = request.take()?;
    let (model, mut output) = (&fit.model, request.finish()?);
    let targets = || -> Result<_> {
        model.require_network()?;
        Ok(published::targets(model, &fit.genes(&genes, observer)?)?)
    };
    let table = match name.as_str() {
        "fits" => published::fits(model, &targets()?, top.unwrap_or(TOP)),
        "counts" => published::counts(model, &targets()?),
        "equations" => published::equations(model, &targets()?),
        "abilities" => published::abilities(model, &targets()?),
        "curves" => {
            let targets = targets()?;
            noting(observer, |notices| published::curves(model, &targets, notices))
        }
        _ => match tables::named(model, &name) {
            Some(table) if genes.is_empty() => table?,
            Some(_) => return Err(Error::input(format!("the table {name} comes whole; name no genes"))),
            None => {
                return Err(Error::input(format!(
                    "there is no table {name:?}; give fits, counts, equations, abilities, curves, {}",
                    tables::names().collect::<Vec<_>>().join(", ")
                )));
            }
        },
    };
    output.table(&format!("{name}.tsv"), || table);
    Ok(output)
}

pub(super) fn curves<'a>(fit: &'a Fit, mut request: Request, observer: &dyn Observer) -> Result<Output<'a>> {
    let genes = super::trace::some_genes(fit, &mut request, observer)?;
    let (model, mut output) = (&fit.model, request.finish()?);
    let (all, explain) = (model.data.course.genes(), model.explain());
    let fits = published::targets(model, &genes)?.into_iter().map(|gene| {
        let curves = explain.curves(gene).into_iter().map(|c| {
            json!({"series": c.series, "observed": c.observed, "times": c.times, "fitted": c.fitted, "sd": c.sd})
        });
        json!({"id": all[gene].id, "label": all[gene].label(), "curves": curves.collect::<Vec<_>>()})
    });
    output.json("curves.json", &fits.collect::<Vec<_>>());
    Ok(output)
}
