//! `describe`: a fit in brief. It gives `summary.txt`, and in `facts.json` all that is small.

use chronoreg_io::result::summary;
use serde_json::json;

use crate::{Fit, Observer, Output, Request, Result};

pub(super) fn run<'a>(fit: &'a Fit, request: Request, _: &dyn Observer) -> Result<Output<'a>> {
    let (model, mut output) = (&fit.model, request.finish()?);
    output.text("summary.txt", |out| summary(model, out));
    if output.wants("facts.json") {
        let facts = json!({
            "settings": model.settings,
            "verdict": model.verdict(),
            "reading": fit.reading.to_string(),
            "notices": fit.notices().map(|notice| &notice.text).collect::<Vec<_>>(),
            "time_unit": model.data.course.design().unit.map(|unit| unit.symbol()),
            "level": model.explain().level_name(),
        });
        output.json("facts.json", &facts);
    }
    Ok(output)
}
