//! What the user wants to try.

use super::Simulator;
use super::course::{Course, Observed};
use super::equations::Draws;
use super::run::{Hold, Run};
use crate::settings::Scale;
use crate::statistics::range;
use crate::{Error, Notice, Result, some_of};

/// The longest run, in spans of the observed series.
const MOST_SPANS: f64 = 100.0;
/// Keeps the gain finite where a gene is raised from nothing.
const MOST_GAIN: f64 = 1000.0;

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
    /// By default the series in which activities change most, if the model has any; else the steady
    /// state where `bayes` is perturbed, and otherwise the first series.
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
    pub(super) fn plan(&self, observed: &Observed, scenario: &Scenario, perturbs: bool) -> Result<Run> {
        let all = &observed.series;
        let index = match &scenario.start {
            None if !observed.activities.is_empty() => self.liveliest(observed, scenario),
            None if perturbs && self.equations.draws() != Draws::Noise => None,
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
            Some(index) => Course::new(self, observed, index, 0..all[index].points.len()),
            None if !self.equations.settles() => {
                return Err(Error::Input("the model of sde has no steady state; start from a series".into()));
            }
            None => Course::at_rest(self, observed),
        };
        let first = course.times[0];
        let from = scenario.from.unwrap_or(first);
        let settling = self.equations.time_constants().map_or(0.0, |[_, typical]| 5.0 * typical);
        let usual = if course.rests { from + settling.clamp(span, 10.0 * span) } else { course.end() };
        let until = scenario.until.unwrap_or(if usual > first { usual } else { first + span });
        let latest = first + if self.equations.settles() { MOST_SPANS * span } else { span };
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

    /// The series in which the activities change most: those of the perturbed genes, if they have any.
    /// At rest a knockout would not show what a regulator does once it is switched on.
    fn liveliest(&self, observed: &Observed, scenario: &Scenario) -> Option<usize> {
        let activities = self.equations.activities().iter().zip(&observed.activities);
        let change = |series: usize| {
            let (mut own, mut all) = (0.0, 0.0);
            for (activity, levels) in activities.clone() {
                let (low, high) = range(&levels[observed.columns(series)]);
                let perturbed = scenario.interventions.iter().any(|one| one.0 == activity.regulator);
                own += f64::from(perturbed) * (high - low).max(0.0);
                all += (high - low).max(0.0);
            }
            (own, all)
        };
        let changes = (0..observed.series.len()).map(|series| (series, change(series)));
        changes.reduce(|best, next| if next.1 > best.1 { next } else { best }).map(|best| best.0)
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
    ) -> Result<Vec<Hold>> {
        let genes =
            self.modelled(&scenario.interventions.iter().map(|i| i.0).collect::<Vec<_>>(), notices)?;
        let mut holds: Vec<Hold> = Vec::new();
        for &(gene, level) in scenario.interventions.iter().filter(|i| genes.contains(&i.0)) {
            let (name, scale) = (self.model.data.course.genes()[gene].label(), &self.scales[gene]);
            let hold = self.hold(run, gene, level).ok_or_else(|| {
                Error::Input(format!("{name} cannot have that level; give a finite amount, zero or more"))
            })?;
            if holds.iter().any(|other| other.gene == gene && other.level != hold.level) {
                return Err(Error::Input(format!("{name} is given two different levels; choose one")));
            }
            let [value, low, high] = [hold.level, scale.low, scale.high].map(|level| scale.value(level));
            let mut text = match scale.measured {
                true => format!(
                    "{name} is held at {value:.3} from time {}; it was observed between {low:.3} and {high:.3}",
                    run.from
                ),
                false => {
                    format!("{name} is not measured; from time {} it has {value} times its amount", run.from)
                }
            };
            if self.equations.activities().iter().any(|activity| activity.regulator == gene) {
                text += &match hold.gain {
                    0.0 => ", and its activity stays at the lowest that was seen".to_owned(),
                    gain => format!(", and its activity above the lowest is multiplied by {gain:.2}"),
                };
            }
            notices.push(Notice::note(text));
            holds.push(hold);
        }
        holds.sort_by_key(|hold| hold.gene);
        holds.dedup_by_key(|hold| hold.gene);
        Ok(holds)
    }

    fn hold(&self, run: &Run, gene: usize, level: Level) -> Option<Hold> {
        let scale = &self.scales[gene];
        let is_log = scale.measured && self.model.data.scale == Scale::Log;
        let before = || {
            let paths = self.trace(0, run, &[gene], &[]);
            scale.value(paths.levels[0][run.times.partition_point(|&time| time < run.from)])
        };
        let (value, gain) = match level {
            Level::Knockout | Level::Fold(0.0) => return Some(Hold::knockout(self, gene)),
            Level::Value(0.0) if !is_log => return Some(Hold::knockout(self, gene)),
            Level::Value(value) if is_log => (value, (value - before()).exp2()),
            Level::Value(value) => (value, value / before()),
            Level::Fold(fold) => (if is_log { before() + fold.log2() } else { before() * fold }, fold),
        };
        let hold = Hold { gene, level: scale.level(value), gain: gain.clamp(0.0, MOST_GAIN) };
        (hold.level.is_finite() && (is_log || value >= scale.knockout.min(0.0))).then_some(hold)
    }
}
