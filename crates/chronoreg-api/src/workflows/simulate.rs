//! `simulate`, which gives `changes.tsv`, `trajectories.tsv` and `trajectories.svg`, and `screen`, which
//! gives `screen.tsv`.

use std::num::NonZero;

use chronoreg_core::analysis::simulate::{self, Level, Scenario, Start};
use chronoreg_io::analysis::simulate::{changes, knockouts, trajectories};
use serde::Deserialize;

use crate::observer::Task;
use crate::{Error, Fit, Observer, Output, Request, Result};

/// Without `genes`, the trajectories of so many leading genes are kept, unless `top` says otherwise.
const TOP: usize = 100;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Options {
    knockout: Vec<String>,
    /// Each as `E2F1=7.5`, in the units of the table, or as `E2F1=0.3x`.
    set: Vec<String>,
    genes: Vec<String>,
    from: Option<f64>,
    until: Option<f64>,
}

pub(super) fn run<'a>(fit: &'a Fit, mut request: Request, observer: &dyn Observer) -> Result<Output<'a>> {
    let scenario = scenario(fit, &mut request, observer)?;
    let held: Vec<usize> = scenario.interventions.iter().map(|intervention| intervention.0).collect();
    let model = &fit.wired(&held, observer)?;
    let top = request.take_option("top")?.map_or(TOP, NonZero::get);
    let mut output = request.finish()?;
    let outcome = simulate::simulate(model, &scenario, top, &Task::start("Simulating", observer))?;
    observer.notices(&outcome.notices);
    output.table("changes.tsv", || changes(model, &outcome));
    output.table("trajectories.tsv", || trajectories(model, &outcome));
    output.figure("trajectories.svg", || chronoreg_report::figure::trajectories(model, &outcome));
    Ok(output)
}

pub(super) fn screen<'a>(fit: &'a Fit, mut request: Request, observer: &dyn Observer) -> Result<Output<'a>> {
    let scenario = scenario(fit, &mut request, observer)?;
    let mut output = request.finish()?;
    let model = &fit.wired(&[], observer)?;
    let outcome = simulate::screen(model, &scenario, &Task::start("Screening", observer))?;
    observer.notices(&outcome.notices);
    output.table("screen.tsv", || knockouts(model, &outcome));
    Ok(output)
}

/// Where a run of the equations begins: with a `series`, or at the `steady_state`.
pub(super) fn start(request: &mut Request) -> Result<Option<Start>> {
    match (request.take_option("series")?, request.take_option("steady_state")?.unwrap_or(false)) {
        (Some(_), true) => Err(Error::input("give either ⟦series⟧ or ⟦steady_state⟧, not both")),
        (series, steady) => Ok(series.map(Start::Series).or(steady.then_some(Start::SteadyState))),
    }
}

fn scenario(fit: &Fit, request: &mut Request, observer: &dyn Observer) -> Result<Scenario> {
    let Options { knockout, set, genes, from, until } = request.take()?;
    let mut interventions: Vec<_> =
        fit.regulators(&knockout, observer)?.into_iter().map(|gene| (gene, Level::Knockout)).collect();
    for setting in &set {
        let unclear = || Error::input("⟦set⟧ takes a gene and its level, such as E2F1=7.5 or E2F1=0.3x");
        let (name, amount) = setting.rsplit_once('=').ok_or_else(unclear)?;
        let level = level(amount)?;
        interventions
            .extend(fit.regulators(&[name.to_owned()], observer)?.into_iter().map(|gene| (gene, level)));
    }
    Ok(Scenario { interventions, start: start(request)?, from, until, genes: fit.genes(&genes, observer)? })
}

fn level(text: &str) -> Result<Level> {
    let level = match text.trim().strip_suffix(['x', 'X', '×']) {
        Some(fold) => fold.trim().parse().map(Level::Fold),
        None => text.trim().parse().map(Level::Value),
    };
    level.map_err(|_| {
        Error::input(format!(
            "{text:?} is no level; give a value such as 7.5, or a multiple such as 0.3x or 4x"
        ))
    })
}
