//! `export`, which gives the document `network` in another tool's format, and `report`, which gives
//! `report.html`.

use std::num::NonZero;

use chronoreg_io::export::{self, Export, Format};
use chronoreg_report::page;
use serde::Deserialize;

use super::simulate::start;
use crate::{Fit, Observer, Output, Request, Result};

#[derive(Deserialize)]
struct Options {
    format: Format,
    top: Option<NonZero<usize>>,
    #[serde(default)]
    symbols: bool,
    /// The name of the file that it goes to, whose suffix may matter to the reader.
    file_name: Option<String>,
}

pub(super) fn run<'a>(fit: &'a Fit, mut request: Request, observer: &dyn Observer) -> Result<Output<'a>> {
    let Options { format, top, symbols, file_name } = request.take()?;
    let options = export::Options { top: top.map(NonZero::get), symbols, start: start(&mut request)? };
    let mut output = request.finish()?;
    let export = Export::new(&fit.model, format, options)?.for_file(&file_name.unwrap_or_default());
    observer.notices(&export.notices);
    output.document("network", move |out| export.write(out));
    Ok(output)
}

pub(super) fn report<'a>(fit: &'a Fit, request: Request, _: &dyn Observer) -> Result<Output<'a>> {
    let mut output = request.finish()?;
    output.document(page::NAME, |out| page::write(fit, out));
    Ok(output)
}
