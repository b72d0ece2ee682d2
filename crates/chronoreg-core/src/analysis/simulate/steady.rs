//! Steady states, by damped relaxation that visits only the variables whose inputs have moved.

use super::drives::Drives;
use super::graph::Graph;
use super::run::Hold;
use super::system::{Handles, Pin, System};

/// Half steps settle most negative feedback, where whole steps would swing for ever.
const DAMPING: f64 = 0.5;
const MOST_SWEEPS: usize = 1000;
/// A variable has settled when it is this near its balance, as a share of the width of its limits.
const TOLERANCE: f64 = 1e-7;

/// A system at rest.
pub(super) struct Steady {
    drives: Drives,
    handles: Handles,
    /// For each variable, its decay if it has an equation, and how near its balance it must come.
    pulls: Vec<(Option<f64>, f64)>,
    /// The responses to the state.
    responses: Vec<f64>,
    readers: Graph,
    pub state: Vec<f64>,
    pub settled: bool,
}

impl Steady {
    /// Relaxes from the observed levels, so of several steady states it finds one near them.
    pub fn new(system: &System) -> Self {
        let sources = system.variables.iter().map(|variable| {
            variable.rate.iter().flat_map(|rate| &rate.influences).map(|influence| influence.source).collect()
        });
        let readers = Graph(sources.collect()).reversed();
        let mut state: Vec<f64> = system.variables.iter().map(|variable| variable.observed[0]).collect();
        let pulls = system.variables.iter().map(|variable| {
            let [low, high] = variable.limits;
            (variable.rate.as_ref().map(|rate| rate.decay), TOLERANCE * (high - low))
        });
        let (drives, handles) = (Drives::new(system), Handles::new(system));
        let (mut responses, all) = (drives.responses(&state), (0..state.len()).collect());
        let unsettled = Self {
            drives,
            handles,
            pulls: pulls.collect(),
            responses: Vec::new(),
            readers,
            state: Vec::new(),
            settled: false,
        };
        let settled = unsettled.relax(&mut state, &mut responses, all, &[]);
        Self { state, responses, settled, ..unsettled }
    }

    /// The steady state once some genes are held, and whether it settled.
    pub fn under(&self, holds: &[Hold]) -> (Vec<f64>, bool) {
        let (mut state, mut responses, held) =
            (self.state.clone(), self.responses.clone(), self.handles.held(holds));
        for pin in &held {
            state[pin.index] = pin.at(state[pin.index]);
            self.drives.respond(pin.index..pin.index + 1, &state, &mut responses);
        }
        let moved = held.iter().flat_map(|pin| &self.readers.0[pin.index]).copied().collect();
        let settled = self.relax(&mut state, &mut responses, moved, &held);
        (state, settled)
    }

    /// The level at which a variable would rest, if it has an equation.
    fn balance(&self, index: usize, responses: &[f64]) -> Option<f64> {
        let mut drive = [0.0];
        self.drives.fill(index, responses, &mut drive);
        Some(drive[0] / self.pulls[index].0?)
    }

    fn relax(&self, state: &mut [f64], responses: &mut [f64], mut pending: Vec<usize>, held: &[Pin]) -> bool {
        // Held variables count as queued for good, which keeps them out of every sweep.
        let mut queued = vec![false; state.len()];
        held.iter().for_each(|pin| queued[pin.index] = true);
        pending.retain(|&index| !std::mem::replace(&mut queued[index], true));
        // Most genes regulate nothing, so they can wait until the others have settled.
        let mut leaves = Vec::new();
        for _ in 0..MOST_SWEEPS {
            if pending.is_empty() {
                break;
            }
            for index in std::mem::take(&mut pending) {
                if self.readers.0[index].is_empty() {
                    leaves.push(index);
                    continue;
                }
                let gap = self.balance(index, responses).map_or(0.0, |level| level - state[index]);
                if gap.abs() <= self.pulls[index].1 {
                    queued[index] = false;
                    continue;
                }
                state[index] += DAMPING * gap;
                self.drives.respond(index..index + 1, state, responses);
                pending.push(index);
                pending.extend(
                    self.readers.0[index].iter().filter(|&&r| !std::mem::replace(&mut queued[r], true)),
                );
            }
        }
        leaves.iter().for_each(|&leaf| state[leaf] = self.balance(leaf, responses).unwrap_or(state[leaf]));
        pending.is_empty()
    }
}
