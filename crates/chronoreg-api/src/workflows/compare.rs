//! `compare`: the genes and the regulators that differ between the series `first` and `second`, at the
//! fit's false discovery rate or at `fdr`. It gives `summary.txt`, and tables named like the result's.

use chronoreg_core::contrast::{Contrasts, compare};
use chronoreg_core::settings::Settings;
use chronoreg_io::result::{comparison_summary, contrast_tables};
use serde::Deserialize;

use crate::observer::Task;
use crate::{Fit, Observer, Output, Request, Result};

#[derive(Deserialize)]
struct Options {
    first: String,
    second: String,
    fdr: Option<f64>,
}

pub(super) fn run<'a>(fit: &'a Fit, mut request: Request, observer: &dyn Observer) -> Result<Output<'a>> {
    let Options { first, second, fdr } = request.take()?;
    let (data, mut output) = (&fit.model.data, request.finish()?);
    let settings = Settings { fdr: fdr.unwrap_or(fit.model.settings.fdr), ..fit.model.settings.clone() };
    let Contrasts { series, notices } =
        compare(data, &settings, &first, &second, &Task::start("Comparing", observer))?;
    observer.notices(&notices);
    output.text("summary.txt", |out| comparison_summary(data, &series[0], settings.fdr, out));
    for table in contrast_tables::ALL.iter().filter(|table| table.name != "shortlist" && table.suits(data)) {
        output.table(&format!("{}.tsv", table.name), || (table.build)(data, &series));
    }
    Ok(output)
}
