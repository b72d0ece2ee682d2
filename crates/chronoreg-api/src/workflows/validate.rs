//! `validate`: refits to reshuffled time, with the options of [`reshuffle::Options`], and forecasts of
//! held-out samples. It gives `summary.txt`, `edges.tsv`, `fits.tsv` and, if any were made, `forecasts.tsv`.

use chronoreg_core::Error::Input;
use chronoreg_core::Notice;
use chronoreg_core::analysis::validate::forecast::{HoldOut, forecast};
use chronoreg_core::analysis::validate::reshuffle::{self, reshuffle};
use chronoreg_io::analysis as shown;

use crate::observer::Task;
use crate::{Error, Fit, Observer, Output, Request, Result};

pub(super) fn run<'a>(fit: &'a Fit, mut request: Request, observer: &dyn Observer) -> Result<Output<'a>> {
    let options: reshuffle::Options = request.take()?;
    let hold_out: Option<HoldOut> = request.take_option("hold_out")?;
    let forecasts = request.take_option("forecast")?.unwrap_or(true);
    let (model, mut output) = (&fit.model, request.finish()?);
    let reshuffles = ["summary.txt", "edges.tsv", "fits.tsv"].iter().any(|part| output.wants(part));
    let needs_forecasts = hold_out.is_some() || !reshuffles;
    if needs_forecasts && !forecasts {
        return Err(Error::input("⟦hold_out⟧ and the table of forecasts do not go with ⟦forecast=false⟧"));
    }

    let test =
        reshuffles.then(|| reshuffle(model, options, &Task::start("Reshuffling", observer))).transpose()?;
    let forecasts = forecasts && (output.wants("summary.txt") || output.wants("forecasts.tsv"));
    let forecasts = match forecasts.then(|| forecast(model, hold_out, &Task::start("Forecasting", observer)))
    {
        Some(Err(Input(cause))) if !needs_forecasts => {
            observer.notices(&[Notice::warning(format!("there are no forecasts, as {cause}"))]);
            None
        }
        outcome => outcome.transpose()?,
    };

    if let Some(test) = &test {
        output.text("summary.txt", |out| {
            shown::reshuffle::summary(model, test, out)?;
            forecasts.iter().try_for_each(|forecasts| shown::forecast::summary(forecasts, out))
        });
        output.table("edges.tsv", || shown::reshuffle::edges(model, test));
        output.table("fits.tsv", || shown::reshuffle::fits(model, test));
    }
    if let Some(forecasts) = &forecasts {
        output.table("forecasts.tsv", || shown::forecast::genes(model, forecasts));
    }
    Ok(output)
}
