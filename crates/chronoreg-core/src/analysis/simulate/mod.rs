//! Experiments on a fitted network: knockouts, set levels, and screens.
//!
//! Each model has variants. Variant 0 is the point model, of the selected edges and without noise. The
//! others are draws: from the posterior under `bayes`, and of the noise under the published methods.

mod change;
mod course;
mod drives;
mod equations;
mod forecast;
mod graph;
mod integrate;
mod response;
mod run;
mod scale;
mod scenario;
mod screen;
mod steady;
mod system;
#[cfg(test)]
mod tests;
mod trajectory;
mod warnings;

pub use change::{Change, Uncertainty};
pub(crate) use forecast::Forecaster;
use rayon::prelude::*;
pub use scenario::{Level, Scenario, Start};
pub use screen::{Knockout, Screen, screen};
pub use system::{Influence, Rate, System, Variable};
pub use trajectory::{Band, Trajectory};

use self::change::Response;
use self::course::Observed;
use self::equations::Equations;
use self::graph::Graph;
use self::response::Baseline;
use self::run::Run;
use self::scale::GeneScale;
use crate::model::Model;
use crate::prepare::{pooled_series, replicate_mean};
use crate::statistics::{median, range};
use crate::{Error, Monitor, Notice, Result};

/// An effect under this many standard deviations is not listed.
const NEGLIGIBLE: f64 = 1e-3;

/// The result of [`simulate`].
#[derive(Clone, Debug, PartialEq)]
pub struct Simulation {
    /// The perturbed genes, then the others by falling size of effect and of expected effect; empty if nothing is perturbed.
    pub changes: Vec<Change>,
    /// The times of the trajectories.
    pub times: Vec<f64>,
    /// When the perturbation begins.
    pub from: f64,
    /// The leading genes of `changes` or, if nothing is perturbed, those that move most.
    pub trajectories: Vec<Trajectory>,
    /// How the run was set up, and where it is doubtful.
    pub notices: Vec<Notice>,
}

/// Runs the network with and without the scenario's perturbation, and keeps the trajectories of its
/// genes of interest or else of the `top` genes.
pub fn simulate(model: &Model, scenario: &Scenario, top: usize, monitor: &dyn Monitor) -> Result<Simulation> {
    let simulator = &Simulator::new(model);
    let run = simulator.plan(
        &Observed::new(simulator, &model.data),
        scenario,
        !scenario.interventions.is_empty(),
    )?;
    let mut notices = simulator.caveats(&run);
    let holds = simulator.holds(scenario, &run, &mut notices)?;
    let mut genes = simulator.of_interest(scenario, &mut notices)?;
    genes.extend(holds.iter().map(|hold| hold.gene));
    genes.sort_unstable();
    genes.dedup();

    let (baseline, chosen) = (&Baseline::new(simulator, &run, 0, &genes), !scenario.genes.is_empty());
    let (mut excess, mut movement) = (vec![0.0; simulator.scales.len()], vec![0.0; simulator.scales.len()]);
    for &gene in &genes {
        let (scale, (low, high)) = (&simulator.scales[gene], range(baseline.path(gene)));
        (excess[gene], movement[gene]) = (scale.excess(low).max(scale.excess(high)), scale.effect(low, high));
    }
    let (mut changes, mut settled, mut leading) = (Vec::new(), baseline.settled, genes.clone());
    if holds.is_empty() {
        leading.sort_by(|&a, &b| movement[b].total_cmp(&movement[a]));
    } else {
        let (point, found) = &baseline.shifts(&holds, &[]);
        settled &= found;
        for shift in point {
            excess[shift.gene] = excess[shift.gene].max(simulator.scales[shift.gene].excess(shift.levels[1]));
        }
        let held: Vec<usize> = holds.iter().map(|hold| hold.gene).collect();
        let draws = (1..simulator.shifting_variants(&run)).into_par_iter().map(|variant| {
            let mut reached = simulator.upstream(variant).reversed().reach(&held);
            reached.retain(|gene| genes.binary_search(gene).is_ok());
            monitor
                .check()
                .map(|()| Baseline::new(simulator, &run, variant, &reached).shifts(&holds, point).0)
        });
        let draws = draws.collect::<Result<_>>()?;
        let response = Response { simulator, run: &run, baseline, holds: &holds, point, draws };
        changes = ranked(genes.iter().map(|&gene| response.change(gene)), chosen);
        if changes.iter().all(|change| change.perturbed || change.effect == 0.0) {
            notices.push(Notice::note("in the selected network, no other gene of interest changes"));
        }
        leading = changes.iter().map(|change| change.gene).collect();
    }
    notices.extend(simulator.diagnose(&excess, &holds, settled).into_iter().chain(baseline.misfit()));
    leading.retain(|&gene| simulator.scales[gene].measured);
    leading.truncate(if chosen { genes.len() } else { top });
    let trajectories = simulator.trajectories(&run, &leading, &holds, monitor)?;
    Ok(Simulation { changes, times: run.times, from: run.from, trajectories, notices })
}

/// The changes that are worth listing, or `all` of them, in the order of [`Simulation::changes`].
fn ranked(changes: impl Iterator<Item = Change>, all: bool) -> Vec<Change> {
    let size =
        |change: &Change| [change.effect, change.expected()].map(|e| e.abs().max(NEGLIGIBLE) - NEGLIGIBLE);
    let mut changes: Vec<Change> = changes.filter(|c| all || c.perturbed || size(c) != [0.0; 2]).collect();
    changes.sort_by(|a, b| {
        let ([first, second], [one, two]) = (size(a), size(b));
        b.perturbed.cmp(&a.perturbed).then(one.total_cmp(&first)).then(two.total_cmp(&second))
    });
    changes
}

/// The point model as rate equations, with the levels at which a run from `start` begins.
pub fn rate_equations(model: &Model, start: Option<Start>) -> Result<System> {
    let simulator = Simulator::without_draws(model);
    if simulator.equations.fixed_step().is_some() {
        return Err(Error::Input(
            "second-order is a difference equation that looks two steps back, which rate equations such as \
             SBML's cannot express; use ⟦simulate()⟧, or export the edges as graphml"
                .into(),
        ));
    }
    let scenario = Scenario { start, ..Scenario::default() };
    let run = simulator.plan(&Observed::new(&simulator, &model.data), &scenario, false)?;
    let (mut system, start, _) = simulator.started(0, &run, &simulator.genes);
    system.variables.iter_mut().zip(start).for_each(|(variable, level)| variable.observed[0] = level);
    Ok(system)
}

/// A model, made ready to run.
struct Simulator<'a> {
    model: &'a Model,
    equations: Box<dyn Equations + 'a>,
    /// The targets and regulators, rising.
    genes: Vec<usize>,
    scales: Vec<GeneScale>,
    /// The names of the fitted series.
    series: Vec<String>,
    /// The range of each activity, with replicates averaged.
    ranges: Vec<(f64, f64)>,
    /// Each gene's regulators, in each variant that has equations of its own.
    regulators: Vec<Graph>,
    /// A step that is short enough for the fastest gene.
    step: f64,
}

impl<'a> Simulator<'a> {
    fn new(model: &'a Model) -> Self {
        Self::of(model, equations::of(model, true))
    }

    fn without_draws(model: &'a Model) -> Self {
        Self::of(model, equations::of(model, false))
    }

    fn of(model: &'a Model, equations: Box<dyn Equations + 'a>) -> Self {
        let (data, count) = (&model.data, model.data.status.len());
        let mut genes = [&data.targets[..], &data.regulators].concat();
        genes.sort_unstable();
        let scale = |gene| match genes.binary_search(&gene) {
            Ok(_) => GeneScale::new(data, gene, equations.transform(data, gene)),
            Err(_) => GeneScale::RELATIVE,
        };
        let scales = (0..count).into_par_iter().map(scale).collect();
        genes.extend(equations.activities().iter().map(|activity| activity.regulator));
        genes.sort_unstable();
        genes.dedup();
        let graph = |variant| Graph((0..count).map(|gene| equations.regulators(variant, gene)).collect());
        let regulators = (0..equations.draws().distinct()).into_par_iter().map(graph).collect();

        let series = pooled_series(data.course.design());
        let points = || series.iter().flat_map(|series| &series.points);
        let ranges = equations.activities().iter().map(|activity| {
            range(
                &points()
                    .map(|point| replicate_mean(&point.samples, |s| activity.levels[s]))
                    .collect::<Vec<_>>(),
            )
        });
        let gaps: Vec<f64> =
            series.iter().flat_map(|s| s.points.windows(2)).map(|p| p[1].time - p[0].time).collect();
        Self {
            model,
            genes,
            scales,
            ranges: ranges.collect(),
            regulators,
            step: equations.time_constants().map_or(median(&gaps) / 4.0, |[shortest, _]| shortest),
            series: series.into_iter().map(|series| series.name).collect(),
            equations,
        }
    }

    fn upstream(&self, variant: usize) -> &Graph {
        self.regulators.get(variant).unwrap_or(&self.regulators[0])
    }

    /// The variants that differ in their changes. Noise has no part in a steady state.
    fn shifting_variants(&self, run: &Run) -> usize {
        if run.course.rests { self.regulators.len() } else { self.equations.draws().variants() }
    }

    /// The scenario's genes, or else all, rising.
    fn of_interest(&self, scenario: &Scenario, notices: &mut Vec<Notice>) -> Result<Vec<usize>> {
        let chosen = self.modelled(&scenario.genes, notices)?;
        Ok(self.genes.iter().copied().filter(|gene| chosen.is_empty() || chosen.contains(gene)).collect())
    }
}
