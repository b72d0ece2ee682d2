//! How much is sampled in each round, and for which target.

use crate::methods::bayes::TIMINGS;
use crate::methods::bayes::likelihood::marginal::REGULATOR_SLOTS;
use crate::methods::bayes::prior::statistics::Contribution;

/// The sweeps of an iteration. They share a grid point, and so most of their work.
pub(crate) const SWEEPS: usize = 3;
/// The posterior draws that each target keeps.
const DRAWS: usize = 24;
/// A table with this many pairs learns its hyperparameters in fewer rounds, and screening is most of its cost.
const MANY_PAIRS: usize = 2_000_000;
/// A table with fewer values is sampled for longer, until it costs as much as one of this size,
const SMALL_TABLE: usize = 24_000;
/// but for at most this many times as long.
const MOST_EFFORT: usize = 8;
/// Below this probability an edge is of no interest, and above `1 -` half of it, it is settled.
pub(crate) const CONTENDING: f32 = 0.15;

/// What a round is for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Phase {
    /// It only teaches the hyperparameters.
    WarmUp,
    /// It makes the posterior.
    Posterior,
    /// Genes that are not on the regulator list compete for the edges that were found.
    Challenge,
}

/// The rounds of a fit.
#[derive(Clone, Copy)]
pub(crate) struct Schedule {
    /// The rounds of each phase.
    each: usize,
    challenge: bool,
    effort: usize,
}

/// One round.
#[derive(Clone, Copy)]
pub(crate) struct Step {
    pub round: usize,
    pub phase: Phase,
    /// The round's share in the result of its phase.
    pub weight: f32,
    /// Whether it ends its phase, and the whole fit.
    pub closing: bool,
    pub last: bool,
    schedule: Schedule,
}

impl Schedule {
    pub(crate) fn new(targets: usize, regulators: usize, rows: usize, challenge: bool) -> Self {
        let each = if targets * regulators < MANY_PAIRS { 3 } else { 2 };
        Self { each, challenge, effort: (SMALL_TABLE / (targets * rows)).clamp(1, MOST_EFFORT) }
    }

    pub(crate) fn rounds(self) -> usize {
        self.each * if self.challenge { 3 } else { 2 }
    }

    /// The rounds that make the posterior, whose spread gives the Monte Carlo error.
    pub(crate) fn batches(self) -> usize {
        self.each
    }

    pub(crate) fn step(self, round: usize) -> Step {
        let (phase, within) =
            ([Phase::WarmUp, Phase::Posterior, Phase::Challenge][round / self.each], round % self.each);
        let weight = match phase {
            Phase::Posterior => 1.0 / self.each as f32,
            // The first round of a challenge learns which of the unlisted genes are hubs.
            Phase::Challenge if within > 0 => 1.0 / (self.each - 1) as f32,
            Phase::WarmUp | Phase::Challenge => 0.0,
        };
        Step {
            round,
            phase,
            weight,
            closing: within + 1 == self.each,
            last: round + 1 == self.rounds(),
            schedule: self,
        }
    }
}

impl Step {
    /// The iterations of a chain that `found` these edges in the round before. Most go where the answer is in doubt.
    pub(crate) fn iterations(&self, found: &[Contribution]) -> usize {
        let contenders = || found.iter().filter(|edge| edge.probability > CONTENDING);
        let doubtful = contenders().any(|edge| edge.probability < 1.0 - 0.5 * CONTENDING);
        let iterations = match self.phase {
            _ if self.round > 0 && contenders().next().is_none() => 2 + usize::from(self.weight > 0.0),
            Phase::Posterior if doubtful => 10,
            Phase::Posterior | Phase::Challenge => 5,
            Phase::WarmUp => 4,
        };
        iterations * self.schedule.effort
    }

    /// The posterior draws that each timing keeps from this round, in proportion to its `weights`.
    pub(crate) fn draws(&self, weights: [f32; TIMINGS]) -> [usize; TIMINGS] {
        let all = if self.phase == Phase::Posterior { DRAWS / self.schedule.each } else { 0 };
        let prompt = (weights[0] * all as f32).round() as usize;
        [prompt, all - prompt]
    }

    /// How many of the `sources` are sampled. Half of those `wanted` do outside the posterior.
    pub(crate) fn shortlist(&self, sources: usize, wanted: usize) -> usize {
        match self.phase {
            _ if sources <= wanted => sources,
            Phase::Posterior => wanted,
            Phase::WarmUp | Phase::Challenge => (wanted / 2).max(REGULATOR_SLOTS + 2),
        }
    }
}
