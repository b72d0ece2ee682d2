//! What all targets are told before a round.

use serde::{Deserialize, Serialize};

use super::statistics::SufficientStatistics;
use crate::methods::bayes::TIMINGS;

/// The log odds that regulators act through a protein stage, before any data.
const DELAY_LOG_ODDS: f32 = 1.0;
/// Neither timing is ever ruled out, since an edge that holds under both is the more credible.
const MOST_LOG_ODDS: f32 = 2.0;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Hyperparameters {
    /// Of the latest round among the listed regulators,
    pub listed: [SufficientStatistics; TIMINGS],
    /// and of the latest in which unlisted genes competed.
    pub challenged: Option<[SufficientStatistics; TIMINGS]>,
    /// By how much the typical target's log marginal likelihood was higher with a delay, at the end of the warm-up.
    pub delay_gain: f32,
}

impl Hyperparameters {
    /// The weight of each timing in the result.
    pub(crate) fn timing_weights(&self) -> [f32; TIMINGS] {
        let prompt =
            1.0 / (1.0 + (DELAY_LOG_ODDS + self.delay_gain).clamp(-MOST_LOG_ODDS, MOST_LOG_ODDS).exp());
        [prompt, 1.0 - prompt]
    }
}
