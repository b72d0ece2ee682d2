//! One run of the network through time.

use super::Simulator;
use super::course::Course;
use super::equations::{Draws, Started};
use super::steady::Steady;
use super::system::System;
use crate::random::stream;

/// The even intervals at which a continuous run is recorded.
const INTERVALS: usize = 60;
/// The point model takes this many steps for each one of a draw, whose own error is far larger.
const REFINEMENT: f64 = 8.0;
/// Very uneven times would otherwise ask for any number of steps.
const MOST_STEPS: f64 = 5000.0;

/// A perturbed gene.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Hold {
    pub gene: usize,
    /// On the model's scale.
    pub level: f64,
    /// Its amount as a multiple of the unperturbed one. Its activity, above the lowest, is scaled by as much.
    pub gain: f64,
}

impl Hold {
    pub fn knockout(simulator: &Simulator, gene: usize) -> Self {
        let scale = &simulator.scales[gene];
        Self { gene, level: scale.level(scale.knockout), gain: 0.0 }
    }

    pub fn any(holds: &[Self], gene: usize) -> bool {
        holds.iter().any(|hold| hold.gene == gene)
    }
}

pub(super) struct Run {
    pub course: Course,
    /// Up to this time, all genes follow the observed course.
    pub release: f64,
    /// When perturbations begin.
    pub from: f64,
    /// When levels are recorded, rising.
    pub times: Vec<f64>,
    /// Whether the point model takes finer steps.
    pub refined: bool,
}

pub(super) struct Paths {
    /// For each gene that was asked for, its level at each of the run's times.
    pub levels: Vec<Vec<f64>>,
    /// Whether every fixed point on the way was found.
    pub settled: bool,
}

impl Simulator<'_> {
    pub(super) fn lay_out(&self, course: Course, from: f64, until: f64) -> Run {
        let first = course.times[0];
        if let Some(length) = self.equations.fixed_step() {
            let at = |step: usize| first + step as f64 * length;
            let steps_to = |time: f64| ((time - first) / length - 1e-6).ceil() as usize;
            let times = (0..=steps_to(until).max(1)).map(at).collect();
            let release = at(usize::from(!course.rests));
            return Run { course, release, from: at(steps_to(from)), times, refined: true };
        }
        let step = (until - first) / INTERVALS as f64;
        // More observed times than this are too many to record.
        let observed =
            &course.times[..if course.times.len() > 4 * INTERVALS { 1 } else { course.times.len() }];
        let mut times = [observed, &[from, until]].concat();
        times.retain(|&time| time <= until);
        let even = (1..INTERVALS).map(|k| first + k as f64 * step);
        let between: Vec<f64> =
            even.filter(|time| times.iter().all(|t| (t - time).abs() > step / 4.0)).collect();
        times.extend(between);
        times.sort_by(f64::total_cmp);
        times.dedup();
        Run { course, release: first, from, times, refined: true }
    }

    /// The system of `genes`, the state that it starts in, and whether that was found.
    pub(super) fn started(&self, variant: usize, run: &Run, genes: &[usize]) -> (System, Vec<f64>, bool) {
        let system = self.system(variant, &run.course, run.release, genes);
        if run.course.rests {
            let steady = Steady::new(&system);
            return (system, steady.state, steady.settled);
        }
        let start = system.variables.iter().map(|variable| variable.observed[0]).collect();
        (system, start, true)
    }

    /// Runs `genes` and, unseen, all that they depend on.
    pub(super) fn trace(&self, variant: usize, run: &Run, genes: &[usize], holds: &[Hold]) -> Paths {
        let needed = self.upstream(variant).reach(genes);
        let (system, state, found) = self.started(variant, run, &needed);
        // Each gene has its own stream, so runs with and without a perturbation meet the same noise.
        let noisy = needed.iter().filter(|_| variant > 0 && self.equations.draws() == Draws::Noise);
        let (seed, names) = (self.model.settings.seed, self.model.data.course.genes());
        let noise = noisy.map(|&gene| stream(seed, &names[gene].id, variant as u64)).collect();
        let length = run.times[run.times.len() - 1] - run.course.times[0];
        let refinement = if variant == 0 && run.refined { REFINEMENT } else { 1.0 };
        let step = self.step.max(length / MOST_STEPS) / refinement;
        let Paths { levels: mut paths, settled } =
            self.equations.advance(self, run, Started { genes: &needed, system, state, noise, step }, holds);
        let position = |gene| needed.binary_search(gene).expect("a gene reaches itself");
        Paths {
            levels: genes.iter().map(|gene| std::mem::take(&mut paths[position(gene)])).collect(),
            settled: settled && found,
        }
    }
}
