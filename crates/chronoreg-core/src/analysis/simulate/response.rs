//! What a perturbation changes, against the unperturbed run.

use super::Simulator;
use super::graph::Graph;
use super::run::{Hold, Run};
use super::steady::Steady;
use crate::Notice;
use crate::prepare::along;
use crate::statistics::mean;

/// Twice the error, in standard deviations, of a flat line at each gene's mean.
const STRAYED: f64 = 2.0;

/// One gene's change in one variant.
#[derive(Clone, Copy)]
pub(super) struct Shift {
    pub gene: usize,
    /// An index into the run's times; `None` at steady state.
    pub at: Option<usize>,
    pub levels: [f64; 2],
    /// What a perturbation takes from the gene's departure from its start, summed over the times.
    pub blunted: f64,
}

impl Shift {
    /// That of `gene` among `shifts`, which rise by gene.
    pub fn of(shifts: &[Self], gene: usize) -> Option<Self> {
        shifts.binary_search_by_key(&gene, |shift| shift.gene).ok().map(|at| shifts[at])
    }
}

/// One variant's unperturbed run, ready to be compared with any perturbation.
pub(super) struct Baseline<'a> {
    simulator: &'a Simulator<'a>,
    run: &'a Run,
    variant: usize,
    /// The genes of interest, rising.
    genes: &'a [usize],
    state: State,
    /// Whether every fixed point of the run was found.
    pub settled: bool,
}

enum State {
    /// With the index of each gene of interest among the variables.
    Steady(Box<Steady>, Vec<usize>),
    /// The path of each gene of interest, and each gene's targets.
    Moving(Vec<Vec<f64>>, Graph),
}

impl<'a> Baseline<'a> {
    pub fn new(simulator: &'a Simulator, run: &'a Run, variant: usize, genes: &'a [usize]) -> Self {
        let (settled, state) = if run.course.rests {
            let needed = simulator.upstream(variant).reach(genes);
            let places = genes.iter().map(|gene| needed.partition_point(|other| other < gene)).collect();
            let steady = Steady::new(&simulator.system(variant, &run.course, run.release, &needed));
            (steady.settled, State::Steady(Box::new(steady), places))
        } else {
            let paths = simulator.trace(variant, run, genes, &[]);
            (paths.settled, State::Moving(paths.levels, simulator.upstream(variant).reversed()))
        };
        Self { simulator, run, variant, genes, state, settled }
    }

    /// The genes that `holds` change, rising, and whether all fixed points were found. A change is that
    /// at the new steady state, or else at the time of the gene's shift in `point`, or else the largest.
    pub fn shifts(&self, holds: &[Hold], point: &[Shift]) -> (Vec<Shift>, bool) {
        let (mut shifts, settled): (Vec<Shift>, bool) = match &self.state {
            State::Steady(steady, places) => {
                let (state, settled) = steady.under(holds);
                let shift = |(&gene, &place): (&usize, &usize)| Shift {
                    gene,
                    at: None,
                    levels: [steady.state[place], state[place]],
                    blunted: 0.0,
                };
                let moved = self.genes.iter().zip(places).filter(|&(_, &p)| state[p] != steady.state[p]);
                (moved.map(shift).collect(), settled)
            }
            State::Moving(before, downstream) => {
                let reached = downstream.reach(&holds.iter().map(|hold| hold.gene).collect::<Vec<_>>());
                let (genes, places): (Vec<usize>, Vec<usize>) = reached
                    .iter()
                    .filter_map(|gene| Some((*gene, self.genes.binary_search(gene).ok()?)))
                    .unzip();
                let after = self.simulator.trace(self.variant, self.run, &genes, holds);
                let shifts = genes.iter().zip(places).zip(&after.levels).map(|((&gene, place), after)| {
                    self.compare(
                        gene,
                        &before[place],
                        after,
                        Shift::of(point, gene).and_then(|shift| shift.at),
                    )
                });
                (shifts.collect(), after.settled)
            }
        };
        shifts.retain(|shift| shift.levels[0] != shift.levels[1]);
        (shifts, settled && self.settled)
    }

    fn compare(&self, gene: usize, before: &[f64], after: &[f64], at: Option<usize>) -> Shift {
        let scale = &self.simulator.scales[gene];
        let (mut largest, mut blunted) = ((0.0, 0), 0.0);
        for (k, (&without, &with)) in before.iter().zip(after).enumerate() {
            let (response, effect) = (scale.effect(before[0], without), scale.effect(without, with));
            // No knockout takes more than the whole response, nor counts for more by doubling it.
            blunted -= response.signum() * effect.max(-response.abs()).min(response.abs());
            if effect.abs() >= largest.0 {
                largest = (effect.abs(), k);
            }
        }
        let at = at.unwrap_or(largest.1);
        Shift { gene, at: Some(at), levels: [before[at], after[at]], blunted }
    }

    /// Each gene's departure from its start, summed over the times; `None` at steady state.
    pub fn response(&self) -> Option<Vec<f64>> {
        let State::Moving(paths, _) = &self.state else { return None };
        let size = |(&gene, path): (&usize, &Vec<f64>)| {
            path.iter().map(|&level| self.simulator.scales[gene].effect(path[0], level).abs()).sum()
        };
        Some(self.genes.iter().zip(paths).map(size).collect())
    }

    /// A gene's level at steady state, or else at each time.
    pub fn path(&self, gene: usize) -> &[f64] {
        let place = self.genes.partition_point(|&other| other < gene);
        match &self.state {
            State::Steady(steady, places) => &steady.state[places[place]..][..1],
            State::Moving(paths, _) => &paths[place],
        }
    }

    /// A warning if the run strays so far from its own series that its changes mean little.
    pub fn misfit(&self) -> Option<Notice> {
        let (State::Moving(paths, _), Run { course, times, .. }) = (&self.state, self.run) else {
            return None;
        };
        let errors = self.genes.iter().zip(paths).flat_map(|(&gene, path)| {
            let observed =
                course.times.iter().zip(&course.levels[gene]).filter(|o| *o.0 <= times[times.len() - 1]);
            observed.map(move |(&time, &level)| {
                self.simulator.scales[gene].effect(level, along(times, path, time)).powi(2)
            })
        });
        let typical = mean(&errors.collect::<Vec<_>>()).sqrt();
        (typical > STRAYED).then(|| {
            Notice::warning(format!(
                "left to itself, the model misses the observed series by {typical:.1} standard deviations, \
                 so do not rely on this run"
            ))
        })
    }
}
