//! One run of the network through time.

use rand::RngExt;
use rand_distr::StandardNormal;

use super::Simulator;
use super::course::Course;
use super::integrate::integrate;
use super::steady::Steady;
use super::system::System;
use crate::model::{Dynamics, second_order};
use crate::prepare::along;
use crate::random::{Random, stream};

/// The even intervals at which a continuous run is recorded.
const INTERVALS: usize = 60;
/// The point model takes this many steps for each one of a draw, whose own error is far larger.
const REFINEMENT: f64 = 8.0;
/// Very uneven times would otherwise ask for any number of steps.
const MOST_STEPS: f64 = 5000.0;
/// An unstable second-order equation is stopped this many standard deviations from the observed range.
const RUNAWAY: f64 = 1000.0;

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
        if let Dynamics::SecondOrder(network) = &self.model.findings.dynamics {
            let at = |step: usize| first + step as f64 * network.step;
            let steps_to = |time: f64| ((time - first) / network.step - 1e-6).ceil() as usize;
            let times = (0..=steps_to(until).max(1)).map(at).collect();
            let release = at(usize::from(!course.rests));
            return Run { course, release, from: at(steps_to(from)), times, refined: true };
        }
        let step = (until - first) / INTERVALS as f64;
        // Pseudotime has a time for every cell, which is too many to record.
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
    pub(super) fn trace(&self, variant: usize, run: &Run, genes: &[usize], holds: &[(usize, f64)]) -> Paths {
        let needed = self.upstream(variant).reach(genes);
        let (system, start, mut settled) = self.started(variant, run, &needed);
        // Each gene has its own stream, so runs with and without a perturbation meet the same noise.
        let mut noise: Vec<Random> = Vec::new();
        let dynamics = &self.model.findings.dynamics;
        if variant > 0 && !matches!(dynamics, Dynamics::Kinetic(_)) {
            let (seed, names) = (self.model.settings.seed, self.model.data.course.genes());
            noise.extend(needed.iter().map(|&gene| stream(seed, &names[gene].id, variant as u64)));
        }
        let mut paths = if let Dynamics::SecondOrder(network) = dynamics {
            let stepped = self.step_through(network, run, (&needed, &start), holds, &mut noise);
            settled &= stepped.settled;
            stepped.levels
        } else {
            let length = run.times[run.times.len() - 1] - run.course.times[0];
            let refinement = if variant == 0 && run.refined { REFINEMENT } else { 1.0 };
            integrate(&system, run, start, holds, self.step.max(length / MOST_STEPS) / refinement, &mut noise)
        };
        let position = |gene| needed.binary_search(gene).expect("a gene reaches itself");
        Paths {
            levels: genes.iter().map(|gene| std::mem::take(&mut paths[position(gene)])).collect(),
            settled,
        }
    }

    /// The difference equations of `genes`, which include all their regulators.
    fn step_through(
        &self,
        network: &second_order::Network,
        run: &Run,
        (genes, start): (&[usize], &[f64]),
        holds: &[(usize, f64)],
        noise: &mut [Random],
    ) -> Paths {
        let (course, end) = (&run.course, run.times[run.times.len() - 1]);
        let steps = ((end - run.release) / network.step - 1e-6).ceil() as i64;
        let times: Vec<f64> = (-1..=steps).map(|k| run.release + k as f64 * network.step).collect();
        let mut paths = Paths { levels: vec![Vec::new(); genes.len()], settled: true };
        let mut states: [Vec<f64>; 3] = std::array::from_fn(|_| vec![0.0; self.scales.len()]);
        let mut places = vec![None; self.scales.len()];
        genes.iter().enumerate().for_each(|(place, &gene)| places[gene] = Some(place));
        course.imposed.iter().for_each(|&gene| places[gene] = None);
        for (k, &time) in times.iter().enumerate() {
            states.rotate_left(1);
            let [before_last, last, next] = &mut states;
            for (&gene, &start) in genes.iter().zip(start) {
                next[gene] =
                    if course.rests { start } else { along(&course.times, &course.levels[gene], time) };
            }
            for &(gene, level) in holds.iter().filter(|_| time > run.from - network.step / 2.0) {
                (next[gene], places[gene]) = (level, None);
            }
            if k >= 2 && course.guides {
                for &gene in genes.iter().filter(|&&gene| places[gene].is_some()) {
                    let Some(equation) = &network.targets[gene] else { continue };
                    let regulation =
                        equation.regulation.at(|other| along(&course.times, &course.levels[other], time));
                    next[gene] = equation.inertia(before_last[gene], last[gene]) + regulation;
                }
            } else if k >= 2 {
                let shock =
                    |gene: usize| match (places[gene].and_then(|p| noise.get_mut(p)), &network.targets[gene])
                    {
                        (Some(random), Some(equation)) => {
                            equation.noise_sd * random.sample::<f64, _>(StandardNormal)
                        }
                        _ => 0.0,
                    };
                paths.settled &=
                    network.advance([before_last, last], next, |gene| places[gene].is_none(), shock);
            }
            for (path, &gene) in paths.levels.iter_mut().zip(genes) {
                if places[gene].is_some() {
                    let [low, high] = self.scales[gene].limits(RUNAWAY);
                    next[gene] = next[gene].clamp(low, high);
                }
                path.push(next[gene]);
            }
        }
        for path in &mut paths.levels {
            *path = run.times.iter().map(|&time| along(&times, path, time)).collect();
        }
        paths
    }
}
