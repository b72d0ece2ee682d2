//! What a perturbation changes, against the unperturbed run.

use super::Simulator;
use super::graph::Graph;
use super::run::Run;
use super::steady::Steady;
use crate::Notice;
use crate::prepare::along;
use crate::statistics::{mean, quantile};

/// A gene has moved when it has changed by this many of its standard deviations.
const MOVED: f64 = 0.1;
/// Twice the error, in standard deviations, of a flat line at each gene's mean.
const STRAYED: f64 = 2.0;

/// How one gene responds.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    /// The gene.
    pub gene: usize,
    /// Whether it is itself held.
    pub perturbed: bool,
    /// The mean change over the draws, in the gene's standard deviations.
    pub effect: f64,
    /// The range that holds 90% of the draws; `None` where there are none.
    pub interval: Option<[f64; 2]>,
    /// The share of draws that move the gene by a tenth of a standard deviation in that direction.
    pub agreement: Option<f64>,
    /// When the selected network changes it most; `None` at steady state or without any change.
    pub time: Option<f64>,
    /// Its value at that time in the selected network, without and with the perturbation.
    pub values: [f64; 2],
}

/// One gene's change in one variant.
#[derive(Clone, Copy)]
pub(super) struct Shift {
    pub gene: usize,
    pub time: Option<f64>,
    pub levels: [f64; 2],
}

/// One variant's unperturbed run, ready to be compared with any perturbation.
pub(super) struct Baseline<'a> {
    simulator: &'a Simulator<'a>,
    run: &'a Run,
    variant: usize,
    /// The genes of interest, rising.
    genes: &'a [usize],
    state: State,
}

enum State {
    /// With the index of each gene of interest among the variables.
    Steady(Box<Steady>, Vec<usize>),
    /// The path of each gene of interest, and each gene's targets.
    Moving(Vec<Vec<f64>>, Graph),
}

impl<'a> Baseline<'a> {
    pub fn new(simulator: &'a Simulator, run: &'a Run, variant: usize, genes: &'a [usize]) -> Self {
        let state = if run.course.rests {
            let needed = simulator.upstream(variant).reach(genes);
            let places = genes.iter().map(|gene| needed.partition_point(|other| other < gene)).collect();
            let system = simulator.system(variant, &run.course, run.release, &needed);
            State::Steady(Box::new(Steady::new(&system)), places)
        } else {
            State::Moving(
                simulator.trace(variant, run, genes, &[]).levels,
                simulator.upstream(variant).reversed(),
            )
        };
        Self { simulator, run, variant, genes, state }
    }

    /// The genes that `holds` change, rising: at the new steady state, or else at the largest change.
    /// Also whether all fixed points were found.
    pub fn shifts(&self, holds: &[(usize, f64)]) -> (Vec<Shift>, bool) {
        match &self.state {
            State::Steady(steady, places) => {
                let (state, settled) = steady.under(holds);
                let moved = self.genes.iter().zip(places).filter(|&(_, &p)| state[p] != steady.state[p]);
                let shifts =
                    moved.map(|(&gene, &p)| Shift { gene, time: None, levels: [steady.state[p], state[p]] });
                (shifts.collect(), settled && steady.settled)
            }
            State::Moving(before, downstream) => {
                let reached = downstream.reach(&holds.iter().map(|hold| hold.0).collect::<Vec<_>>());
                let (genes, places): (Vec<usize>, Vec<usize>) = reached
                    .iter()
                    .filter_map(|gene| Some((*gene, self.genes.binary_search(gene).ok()?)))
                    .unzip();
                let after = self.simulator.trace(self.variant, self.run, &genes, holds);
                let shifts =
                    genes.iter().zip(places).zip(&after.levels).filter_map(|((&gene, place), after)| {
                        let scale = &self.simulator.scales[gene];
                        let sizes = before[place].iter().zip(after).map(|(&a, &b)| scale.effect(a, b).abs());
                        let (k, _) = sizes.enumerate().max_by(|a, b| a.1.total_cmp(&b.1))?;
                        Some(Shift {
                            gene,
                            time: Some(self.run.times[k]),
                            levels: [before[place][k], after[k]],
                        })
                    });
                (shifts.collect(), after.settled)
            }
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

    /// The lack of any change in a gene of interest, at the end of the run.
    fn unmoved(&self, gene: usize) -> Shift {
        let place = self.genes.partition_point(|&other| other < gene);
        let level = match &self.state {
            State::Steady(steady, places) => steady.state[places[place]],
            State::Moving(paths, _) => paths[place][self.run.times.len() - 1],
        };
        Shift { gene, time: None, levels: [level; 2] }
    }
}

/// The shifts under one perturbation: the point model's, and then each draw's.
pub(super) struct Response<'a> {
    pub point: &'a Baseline<'a>,
    pub holds: &'a [(usize, f64)],
    pub shifts: Vec<Vec<Shift>>,
}

impl Response<'_> {
    /// For each gene, its mean effect.
    pub fn effects(&self) -> Vec<f64> {
        let (scales, draws) = (&self.point.simulator.scales, self.draws());
        let mut effects = vec![0.0; scales.len()];
        for Shift { gene, levels: [before, after], .. } in draws.iter().flatten() {
            effects[*gene] += scales[*gene].effect(*before, *after) / draws.len() as f64;
        }
        effects
    }

    pub fn change(&self, gene: usize) -> Change {
        let scale = &self.point.simulator.scales[gene];
        let find =
            |shifts: &[Shift]| shifts.binary_search_by_key(&gene, |s| s.gene).ok().map(|at| shifts[at]);
        let effects: Vec<f64> = self
            .draws()
            .iter()
            .map(|shifts| find(shifts).map_or(0.0, |s| scale.effect(s.levels[0], s.levels[1])))
            .collect();
        let (effect, drawn) = (mean(&effects), self.shifts.len() > 1);
        let agreeing = effects.iter().filter(|&&each| each * effect.signum() >= MOVED).count();
        let point = find(&self.shifts[0]).unwrap_or_else(|| self.point.unmoved(gene));
        Change {
            gene,
            perturbed: self.holds.iter().any(|hold| hold.0 == gene),
            effect,
            interval: drawn.then(|| interval(&effects)),
            agreement: drawn.then(|| agreeing as f64 / effects.len() as f64),
            time: point.time,
            values: point.levels.map(|level| scale.value(level)),
        }
    }

    /// Without draws, the point model stands in for them.
    fn draws(&self) -> &[Vec<Shift>] {
        &self.shifts[usize::from(self.shifts.len() > 1)..]
    }
}

/// The central 90% of some draws.
pub(super) fn interval(draws: &[f64]) -> [f64; 2] {
    [0.05, 0.95].map(|share| quantile(draws, share))
}
