//! `figure`, which gives one of the report's figures as `figure.svg`, and `methods`, which gives a paragraph
//! for a paper as `methods.txt`.

use chronoreg_report::figure::{self, Edges};
use chronoreg_report::methods::paragraph;
use serde::Deserialize;

use crate::{Error, Fit, Observer, Output, Request, Result};

/// The default is about the width of a journal's page, 190 mm.
const WIDTH: u32 = 720;
const WIDTHS: std::ops::RangeInclusive<u32> = 280..=2400;

#[derive(Deserialize)]
struct Options {
    name: String,
    #[serde(default)]
    genes: Vec<String>,
    regulator: Option<String>,
    #[serde(default)]
    series: Vec<String>,
    #[serde(default)]
    edges: Edges,
    width: Option<u32>,
}

pub(super) fn run<'a>(fit: &'a Fit, mut request: Request, observer: &dyn Observer) -> Result<Output<'a>> {
    let Options { name, genes, regulator, series, edges, width } = request.take()?;
    let (mut output, width) = (request.finish()?, width.unwrap_or(WIDTH));
    if !WIDTHS.contains(&width) {
        let (least, most) = WIDTHS.into_inner();
        return Err(Error::input(format!(
            "⟦width⟧ is {width}; give {least} to {most} pixels, of which 96 make an inch"
        )));
    }
    let (genes, regulator) = (&fit.genes(&genes, observer)?, regulator.as_deref());
    let svg = figure::draw(
        &fit.model,
        &figure::Request { name: &name, genes, regulator, series: &series, edges, width },
    )?;
    output.figure("figure.svg", || svg);
    Ok(output)
}

pub(super) fn methods<'a>(fit: &'a Fit, request: Request, _: &dyn Observer) -> Result<Output<'a>> {
    let mut output = request.finish()?;
    output.text("methods.txt", |out| writeln!(out, "{}", paragraph(fit)));
    Ok(output)
}
