//! What the user wants to try.

use super::Simulator;
use super::course::Course;
use super::run::Run;
use crate::model::Dynamics;
use crate::settings::Scale;
use crate::statistics::median;
use crate::{Error, Notice, Result, some_of};

/// The longest run, in spans of the observed series.
const MOST_SPANS: f64 = 100.0;

/// The level at which a gene is held.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Level {
    /// Zero or, where the gene is modelled on a log scale, 3 log2 units below the gene's lowest observed value.
    Knockout,
    /// A value in the units of the input table.
    Value(f64),
    /// A multiple of the amount that the gene has when the perturbation begins.
    Fold(f64),
}

/// Where a run begins.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Start {
    /// The state in which the unstimulated network comes to rest.
    SteadyState,
    /// The first samples of the series of this name (or, if it is empty, of the first), with its stimulus.
    Series(String),
}

/// An experiment on the fitted network.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scenario {
    /// Genes with the levels at which they are held.
    pub interventions: Vec<(usize, Level)>,
    /// By default the steady state where `bayes` is perturbed, and otherwise the first series.
    pub start: Option<Start>,
    /// When the genes are perturbed; by default at the start.
    pub from: Option<f64>,
    /// When the run ends; by default with its series or, from steady state, once most genes have settled.
    pub until: Option<f64>,
    /// The genes of interest; empty for all.
    pub genes: Vec<usize>,
}

impl Simulator<'_> {
    /// Settles the start and the times. `perturbs` says whether any gene will be held.
    pub(super) fn plan(&self, scenario: &Scenario, perturbs: bool) -> Result<Run> {
        let (data, dynamics) = (&self.model.data, &self.model.findings.dynamics);
        let all = data.course.design().series();
        let index = match &scenario.start {
            None if perturbs && matches!(dynamics, Dynamics::Kinetic(_)) => None,
            None => all.iter().position(|series| series.points.len() > 1),
            Some(Start::SteadyState) => None,
            Some(Start::Series(name)) => {
                Some(all.iter().position(|s| s.name == *name || name.is_empty()).ok_or_else(|| {
                    let names: Vec<String> = all.iter().map(|series| format!("{:?}", series.name)).collect();
                    Error::Input(format!("there is no series {name:?}; the fit has {}", some_of(&names)))
                })?)
            }
        };
        let span =
            all.iter().map(|s| s.points[s.points.len() - 1].time - s.points[0].time).fold(0.0, f64::max);
        let course = match index {
            Some(index) => Course::new(self, &data.course, &all[index], 0..all[index].points.len()),
            None if matches!(dynamics, Dynamics::Sde(_)) => {
                return Err(Error::Input("the model of sde has no steady state; start from a series".into()));
            }
            None => Course::at_rest(self, &all),
        };
        let first = course.times[0];
        let from = scenario.from.unwrap_or(first);
        let usual =
            if course.rests { from + self.settling_time().clamp(span, 10.0 * span) } else { course.end() };
        let until = scenario.until.unwrap_or(if usual > first { usual } else { first + span });
        let latest = first + if matches!(dynamics, Dynamics::Sde(_)) { span } else { MOST_SPANS * span };
        if !(first <= from && from < until.min(latest)) {
            return Err(Error::Input(format!(
                "the perturbation begins at {from}, but the run goes from {first} to {}; change ⟦from⟧ or ⟦until⟧",
                until.min(latest)
            )));
        }
        if until.is_nan() || until > latest {
            return Err(Error::Input(format!(
                "⟦until⟧ is {until}, but the model of {} can be run to {latest} at most",
                self.model.settings.method.name()
            )));
        }
        Ok(self.lay_out(course, from, until))
    }

    /// Five time constants of a typical gene and its protein; zero where the model has none.
    fn settling_time(&self) -> f64 {
        let Dynamics::Kinetic(network) = &self.model.findings.dynamics else { return 0.0 };
        let lives: Vec<f64> = network.targets.iter().flatten().map(|t| 1.0 / t.point.decay).collect();
        5.0 * (median(&lives) + network.lag)
    }

    /// Those of `genes` that the model holds. Probes of one symbol may include unusable ones, so
    /// this fails only if none is left.
    pub(super) fn modelled(&self, genes: &[usize], notices: &mut Vec<Notice>) -> Result<Vec<usize>> {
        let data = &self.model.data;
        let (kept, lost): (Vec<usize>, Vec<usize>) =
            genes.iter().partition(|g| self.genes.binary_search(g).is_ok());
        let named =
            |gene: usize| format!("{} ({})", data.course.genes()[gene].label(), data.status[gene].reason());
        let names = some_of(&lost.iter().map(|&gene| named(gene)).collect::<Vec<_>>());
        if kept.is_empty() && !lost.is_empty() {
            return Err(Error::Input(format!(
                "not in the model: {names}; choose a fitted gene or a regulator"
            )));
        }
        notices.extend(
            (!lost.is_empty()).then(|| Notice::warning(format!("not in the model, so ignored: {names}"))),
        );
        Ok(kept)
    }

    /// The perturbed genes, rising, with their levels on the model's scale.
    pub(super) fn holds(
        &self,
        scenario: &Scenario,
        run: &Run,
        notices: &mut Vec<Notice>,
    ) -> Result<Vec<(usize, f64)>> {
        let genes =
            self.modelled(&scenario.interventions.iter().map(|i| i.0).collect::<Vec<_>>(), notices)?;
        let is_log = self.model.data.scale == Scale::Log;
        let mut holds: Vec<(usize, f64)> = Vec::new();
        for &(gene, level) in scenario.interventions.iter().filter(|i| genes.contains(&i.0)) {
            let (name, scale) = (self.model.data.course.genes()[gene].label(), &self.scales[gene]);
            let value = match level {
                Level::Knockout | Level::Fold(0.0) => scale.knockout,
                Level::Value(0.0) if !is_log => scale.knockout,
                Level::Value(value) => value,
                Level::Fold(fold) => {
                    let paths = self.trace(0, run, &[gene], &[]);
                    let before = scale.value(paths.levels[0][run.times.partition_point(|&t| t < run.from)]);
                    if is_log { before + fold.log2() } else { before * fold }
                }
            };
            let held = scale.level(value);
            if !held.is_finite() || (!is_log && value < scale.knockout.min(0.0)) {
                return Err(Error::Input(format!(
                    "{name} cannot have that level; give a finite amount, zero or more"
                )));
            }
            if holds.iter().any(|&(other, level)| other == gene && level != held) {
                return Err(Error::Input(format!("{name} is given two different levels; choose one")));
            }
            let (low, high) = (scale.value(scale.low), scale.value(scale.high));
            notices.push(Notice::note(format!(
                "{name} is held at {value:.3} from time {}; it was observed between {low:.3} and {high:.3}",
                run.from
            )));
            holds.push((gene, held));
        }
        holds.sort_by_key(|hold| hold.0);
        holds.dedup();
        Ok(holds)
    }
}
