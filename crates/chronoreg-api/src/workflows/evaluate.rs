//! `evaluate`: scores of a fit, or else of the table `edges`, against the table `gold`. The lists
//! `regulators` and `targets` say which pairs count. It gives `summary.txt` and `scores.json`.

use std::num::NonZero;

use chronoreg_core::analysis::evaluate::Pairs;
use chronoreg_io::analysis::evaluate::{self, Prediction, evaluate, summary};
use chronoreg_io::read;
use serde::Deserialize;

use crate::{Fit, Observer, Output, Request, Result};

#[derive(Default, Deserialize)]
#[serde(default)]
struct Options {
    pairs: Pairs,
    top: Option<NonZero<usize>>,
}

pub(super) fn run<'a>(
    fit: Option<&Fit>,
    mut request: Request,
    observer: &dyn Observer,
) -> Result<Output<'a>> {
    let Options { pairs, top } = request.take()?;
    let options = evaluate::Options {
        pairs,
        top: top.map(NonZero::get),
        regulators: request.take_table("regulators")?.map(read::gene_list).transpose()?,
        targets: request.take_table("targets")?.map(read::gene_list).transpose()?,
    };
    let gold = read::known_edges(request.require_table("gold")?)?;
    observer.notices(&gold.notices);
    let table;
    let prediction = match fit {
        Some(fit) => Prediction::Model(&fit.model),
        None => {
            table = read::predictions(request.require_table("edges")?)?;
            observer.notices(&table.notices);
            Prediction::Table(&table)
        }
    };
    let mut output = request.finish()?;
    let (scores, notices) = evaluate(prediction, &gold, &options)?;
    observer.notices(&notices);
    output.text("summary.txt", |out| summary(&scores, out));
    output.json("scores.json", &scores);
    Ok(output)
}
