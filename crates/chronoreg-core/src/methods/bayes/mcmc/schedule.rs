//! How much is sampled in each round.

use crate::methods::bayes::TIMINGS;
use crate::methods::bayes::likelihood::marginal::REGULATOR_SLOTS;

pub(crate) const ROUNDS: usize = 6;
/// The first rounds only teach the prior; the others make the result.
const WARM_UP: usize = 3;
/// The iterations of each round, in the real fit and in a decoy run, whose result is only a few sums.
const ITERATIONS: [[usize; ROUNDS]; 2] = [[4, 4, 4, 8, 8, 8], [2, 1, 1, 0, 3, 3]];
/// The sweeps of an iteration. They share a grid point, and so most of their work.
pub(crate) const SWEEPS: usize = 3;
/// The posterior draws that each timing keeps from a round, in proportion to its weight.
const DRAWS: [usize; TIMINGS] = [3, 5];

/// One run's work in one round.
#[derive(Clone, Copy)]
pub(crate) struct Schedule {
    pub round: usize,
    pub iterations: usize,
    /// The round's share in the result.
    pub weight: f32,
    pub draws: [usize; TIMINGS],
    /// Whether this ends the real fit.
    pub closing: bool,
}

impl Schedule {
    pub(crate) fn new(round: usize, run: usize, targets: usize) -> Self {
        let (real, kept, iterations) = (run == 0, round >= WARM_UP, ITERATIONS[run.min(1)]);
        Self {
            round,
            // A few targets are quickly done, and each of their edges counts for more.
            iterations: iterations[round] * if real { (64 / targets).clamp(1, 6) } else { 1 },
            weight: if kept {
                iterations[round] as f32 / iterations[WARM_UP..].iter().sum::<usize>() as f32
            } else {
                0.0
            },
            draws: if real && kept { DRAWS } else { [0; TIMINGS] },
            closing: real && round + 1 == ROUNDS,
        }
    }

    /// How many of the `sources` are sampled. Half of those `wanted` do where only sums come of it.
    pub(crate) fn shortlist(&self, sources: usize, wanted: usize) -> usize {
        match self.draws {
            _ if sources <= wanted => sources,
            [0, 0] => (wanted / 2).max(REGULATOR_SLOTS + 2),
            _ => wanted,
        }
    }
}
