//! Rate equations through time, by the second-order exponential method of Cox and Matthews (2002).
//! Decay is integrated exactly, so no step is too long to be stable.

use rand::RngExt;
use rand_distr::StandardNormal;

use super::drives::Drives;
use super::equations::Started;
use super::run::{Hold, Run};
use super::system::{Handles, Pin, Rate, System};
use crate::model::kinetic::relaxation;
use crate::prepare::along;

/// A variable that obeys its equation, with its weights for the current step.
struct Free {
    index: usize,
    kept: f64,
    gain: f64,
    correction: f64,
    stimulus: f64,
    noise: f64,
}

impl Free {
    fn new(index: usize, rate: &Rate, step: f64, stimulated: bool) -> Self {
        let (kept, gain, correction) = if rate.decay * step < 1e-6 {
            (1.0, step, step / 2.0)
        } else {
            let [keep, old, new] = relaxation(rate.decay * step);
            (keep, (old + new) / rate.decay, new / rate.decay)
        };
        Self {
            index,
            kept,
            gain,
            correction,
            stimulus: f64::from(stimulated) * rate.stimulus,
            noise: rate.sigma * step.sqrt(),
        }
    }
}

/// Every variable's level at each of the run's times.
pub(super) fn integrate(run: &Run, started: Started, holds: &[Hold]) -> Vec<Vec<f64>> {
    let Started { system, mut state, mut noise, step: longest_step, .. } = started;
    let system = &system;
    let (count, drives, held) = (state.len(), Drives::new(system), Handles::new(system).held(holds));
    let (mut responses, mut before, mut after) =
        (drives.responses(&state), vec![0.0; count], vec![0.0; count]);
    let mut evaluate = |state: &[f64], into: &mut [f64]| {
        drives.respond(0..count, state, &mut responses);
        drives.fill(0, &responses, into);
    };
    let follow = |pin: &Pin, time: f64| {
        let levels = &system.variables[pin.index].observed;
        pin.at(along(&system.times[..levels.len()], levels, time))
    };
    let (mut free, mut observed, mut regime) = (Vec::new(), Vec::new(), None);
    let (breaks, mut recorded) = (breaks(system, run), Vec::with_capacity(count * run.times.len()));
    for (k, &start) in breaks.iter().enumerate() {
        let held = if start >= run.from { &held[..] } else { &[] };
        held.iter().for_each(|pin| state[pin.index] = follow(pin, start));
        if run.times.contains(&start) {
            recorded.extend_from_slice(&state);
        }
        let Some(&end) = breaks.get(k + 1) else { break };
        let steps = ((end - start) / longest_step).ceil();
        let step = (end - start) / steps;
        let (released, stimulated) = (start >= run.release, start < system.stimulus_end);
        // Most stretches are alike, but for rounding in their length, and so keep their weights.
        let now = Some((step as f32, held.len(), released, stimulated));
        if std::mem::replace(&mut regime, now) != now {
            free.clear();
            observed.clear();
            for (index, variable) in system.variables.iter().enumerate() {
                match (held.iter().find(|pin| pin.index == index), &variable.rate) {
                    (Some(&pin), _) => observed.push(pin),
                    (None, Some(rate)) if variable.delayed || released => {
                        free.push(Free::new(index, rate, step, stimulated))
                    }
                    (None, _) => observed.push(Pin { index, offset: 0.0, gain: 1.0 }),
                }
            }
        }
        for done in 1..=steps as usize {
            evaluate(&state, &mut before);
            observed.iter().for_each(|pin| state[pin.index] = follow(pin, start + done as f64 * step));
            for one in &free {
                let level = &mut state[one.index];
                *level = one.kept * *level + one.gain * (before[one.index] + one.stimulus);
                if let Some(random) = noise.get_mut(one.index) {
                    *level += one.noise * random.sample::<f64, _>(StandardNormal);
                }
            }
            evaluate(&state, &mut after);
            for one in &free {
                state[one.index] += one.correction * (after[one.index] - before[one.index]);
            }
        }
    }
    (0..count).map(|index| recorded.chunks_exact(count).map(|state| state[index]).collect()).collect()
}

/// The times at which something is recorded or changes abruptly, rising.
fn breaks(system: &System, run: &Run) -> Vec<f64> {
    let mut breaks = [&system.times[..], &run.times, &[run.from, system.stimulus_end]].concat();
    breaks.retain(|time| (system.times[0]..=run.times[run.times.len() - 1]).contains(time));
    breaks.sort_by(f64::total_cmp);
    breaks.dedup();
    breaks
}
