//! `inspect`: how input is understood. It takes what [`Problem::read`] takes, and gives `reading.txt` and
//! `reading.json`.

use chronoreg_io::read::Summary;

use crate::problem::{inputs, settings};
use crate::{Observer, Output, Problem, Request, Result};

pub(super) fn run<'a>(mut request: Request, observer: &dyn Observer) -> Result<Output<'a>> {
    let (inputs, settings) = (inputs(&mut request)?, settings(&mut request)?);
    let organism = request.take_option("organism")?;
    let mut output = request.finish()?;
    let problem = Problem::new(inputs, settings, organism, observer)?;
    output.text("reading.txt", |out| write!(out, "{}", problem.reading));
    output.json("reading.json", &Summary::of(&problem.data, &problem.reading));
    Ok(output)
}
