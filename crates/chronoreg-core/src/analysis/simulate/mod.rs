//! Experiments on a fitted network: knockouts, set levels, and screens.
//!
//! Each model has variants. Variant 0 is the point model, of the selected edges and without noise. The
//! others are draws: from the posterior under `bayes`, and of the noise under the published methods.

mod course;
mod drives;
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

use std::ops::Range;

use rayon::prelude::*;
pub use response::Change;
pub use scenario::{Level, Scenario, Start};
pub use screen::{Knockout, Screen, screen};
pub use system::{Influence, Rate, System, Variable};
pub use trajectory::{Band, Trajectory};

use self::course::Course;
use self::graph::Graph;
use self::response::{Baseline, Response};
use self::run::Run;
use self::scale::GeneScale;
use self::system::kinetics;
use crate::data::{Series, TimeCourse};
use crate::model::{Dynamics, Model};
use crate::statistics::{median, range};
use crate::{Error, Monitor, Notice, Result};

/// The number of noisy runs behind the intervals of the published methods.
const NOISY_RUNS: usize = 32;
/// The observed points that a forecast starts from; they set the delayed stages.
const HISTORY: usize = 4;
/// An effect under this many standard deviations is not listed.
const NEGLIGIBLE: f64 = 1e-3;

/// The result of [`simulate`].
#[derive(Clone, Debug, PartialEq)]
pub struct Simulation {
    /// The perturbed genes, then the others by falling size of effect; empty if nothing is perturbed.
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
    let simulator = Simulator::new(model);
    let run = simulator.plan(scenario, !scenario.interventions.is_empty())?;
    let mut notices = simulator.caveats(&run);
    let holds = simulator.holds(scenario, &run, &mut notices)?;
    let mut genes = simulator.of_interest(scenario, &mut notices)?;
    genes.extend(holds.iter().map(|hold| hold.0));
    genes.sort_unstable();
    genes.dedup();

    let paths = simulator.trace(0, &run, &genes, &holds);
    let (mut excess, mut movement) = (vec![0.0; simulator.scales.len()], vec![0.0; simulator.scales.len()]);
    for (&gene, path) in genes.iter().zip(&paths.levels) {
        let (scale, (low, high)) = (&simulator.scales[gene], range(path));
        (excess[gene], movement[gene]) = (scale.excess(low).max(scale.excess(high)), scale.effect(low, high));
    }
    let (mut changes, mut settled, chosen) = (Vec::new(), paths.settled, !scenario.genes.is_empty());
    let (point, mut leading) = (Baseline::new(&simulator, &run, 0, &genes), genes.clone());
    if holds.is_empty() {
        leading.sort_by(|&a, &b| movement[b].total_cmp(&movement[a]));
    } else {
        let (first, found) = point.shifts(&holds);
        settled &= found;
        for shift in &first {
            excess[shift.gene] = excess[shift.gene].max(simulator.scales[shift.gene].excess(shift.levels[1]));
        }
        let draws = (1..simulator.shifting_variants(&run)).into_par_iter().map(|variant| {
            monitor.check().map(|()| Baseline::new(&simulator, &run, variant, &genes).shifts(&holds).0)
        });
        let shifts = [vec![first], draws.collect::<Result<_>>()?].concat();
        let response = Response { point: &point, holds: &holds, shifts };
        changes = genes.iter().map(|&gene| response.change(gene)).collect();
        changes.retain(|c| chosen || c.perturbed || c.effect.abs() >= NEGLIGIBLE);
        changes.sort_by(|a, b| b.perturbed.cmp(&a.perturbed).then(b.effect.abs().total_cmp(&a.effect.abs())));
        if changes.iter().all(|change| change.perturbed || change.values[0] == change.values[1]) {
            notices.push(Notice::note("in the selected network, no other gene of interest changes"));
        }
        leading = changes.iter().map(|change| change.gene).collect();
    }
    notices.extend(simulator.diagnose(&excess, &holds, settled).into_iter().chain(point.misfit()));
    leading.truncate(if chosen { genes.len() } else { top });
    let trajectories = simulator.trajectories(&run, &leading, &holds, monitor)?;
    Ok(Simulation { changes, times: run.times, from: run.from, trajectories, notices })
}

/// The point model as rate equations, with the levels at which a run from `start` begins.
pub fn rate_equations(model: &Model, start: Option<Start>) -> Result<System> {
    if matches!(model.findings.dynamics, Dynamics::SecondOrder(_)) {
        return Err(Error::Input(
            "second-order is a difference equation that looks two steps back, which rate equations such as \
             SBML's cannot express; use ⟦simulate()⟧, or export the edges as graphml"
                .into(),
        ));
    }
    let simulator = Simulator::new(model);
    let run = simulator.plan(&Scenario { start, ..Scenario::default() }, false)?;
    let (mut system, start, _) = simulator.started(0, &run, &simulator.genes);
    system.variables.iter_mut().zip(start).for_each(|(variable, level)| variable.observed[0] = level);
    Ok(system)
}

/// A model, made ready to run.
pub(crate) struct Simulator<'a> {
    model: &'a Model,
    /// The targets and regulators, rising.
    genes: Vec<usize>,
    scales: Vec<GeneScale>,
    /// Each gene's regulators, in each posterior variant.
    regulators: Vec<Graph>,
    /// A step that is short enough for the fastest gene.
    step: f64,
}

impl<'a> Simulator<'a> {
    pub(crate) fn new(model: &'a Model) -> Self {
        let (data, dynamics, count) = (&model.data, &model.findings.dynamics, model.data.status.len());
        let mut genes = [&data.targets[..], &data.regulators].concat();
        genes.sort_unstable();
        genes.dedup();
        let (regulators, step) = if let Dynamics::Kinetic(network) = dynamics {
            let targets = || network.targets.iter().flatten();
            let graphs = (0..=targets().next().map_or(0, |target| target.draws.len())).map(|variant| {
                let terms = |gene| kinetics(network, variant, gene).into_iter().flat_map(|k| &k.terms);
                Graph((0..count).map(|gene| terms(gene).map(|term| term.regulator).collect()).collect())
            });
            let decays =
                targets().flat_map(|target| target.draws.iter().chain([&target.point])).map(|k| k.decay);
            (graphs.collect(), 1.0 / decays.fold(1.0 / network.lag, f64::max))
        } else {
            let inputs = |gene| dynamics.regulation(gene).into_iter().flat_map(|r| &r.inputs);
            let graph =
                Graph((0..count).map(|gene| inputs(gene).map(|input| input.regulator).collect()).collect());
            let series = data.course.design().series();
            let steps: Vec<f64> =
                series.iter().flat_map(|s| s.points.windows(2)).map(|p| p[1].time - p[0].time).collect();
            (vec![graph], median(&steps) / 4.0)
        };
        Self {
            model,
            genes,
            scales: (0..count).map(|gene| GeneScale::new(model, gene)).collect(),
            regulators,
            step,
        }
    }

    /// The point model's values for each target at the `ahead` points of a series of `table`, from
    /// the points before them. If `guided`, each target sees its regulators as measured throughout.
    pub(crate) fn forecast(
        &self,
        table: &TimeCourse,
        series: &Series,
        ahead: Range<usize>,
        guided: bool,
    ) -> Vec<Vec<f64>> {
        let known = ahead.start.saturating_sub(HISTORY)..if guided { ahead.end } else { ahead.start };
        let course = Course { guides: guided, ..Course::new(self, table, series, known) };
        let (release, times) = (series.points[ahead.start - 1].time, series.times()[ahead].to_vec());
        let run = Run { course, release, from: release, times, refined: false };
        let targets = &self.model.data.targets;
        let paths = targets.iter().zip(self.trace(0, &run, targets, &[]).levels);
        paths
            .map(|(&gene, path)| path.iter().map(|&level| self.scales[gene].value(level)).collect())
            .collect()
    }

    fn upstream(&self, variant: usize) -> &Graph {
        self.regulators.get(variant).unwrap_or(&self.regulators[0])
    }

    fn variants(&self) -> usize {
        if matches!(self.model.findings.dynamics, Dynamics::Kinetic(_)) {
            self.regulators.len()
        } else {
            1 + NOISY_RUNS
        }
    }

    /// The variants that differ in their changes. Noise has no part in a steady state.
    fn shifting_variants(&self, run: &Run) -> usize {
        if run.course.rests { self.regulators.len() } else { self.variants() }
    }

    /// The scenario's genes, or else all, rising.
    fn of_interest(&self, scenario: &Scenario, notices: &mut Vec<Notice>) -> Result<Vec<usize>> {
        let chosen = self.modelled(&scenario.genes, notices)?;
        Ok(self.genes.iter().copied().filter(|gene| chosen.is_empty() || chosen.contains(gene)).collect())
    }
}
