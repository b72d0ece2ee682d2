//! Regulators that a treatment switches after translation, so that their mRNA does not show it.

use rand::RngExt;
use rand::seq::index::sample;

use super::Plan;
use crate::data::Sign;
use crate::random::stream;

/// A switch multiplies or divides the protein's activity by this.
const FOLD: f64 = 8.0;
/// The first switch of a series is half thrown at this share of the span, and the last by this.
const EARLIEST: f64 = 0.04;
const LATEST: f64 = 0.45;

/// A regulator that is switched in one series.
#[derive(Clone, Debug, PartialEq)]
pub struct Switch {
    /// The gene.
    pub regulator: usize,
    /// The number of the series, from 0.
    pub series: usize,
    /// Whether it is turned on or off.
    pub direction: Sign,
    /// When it is half way, since the first sample.
    pub onset: f64,
}

impl Switch {
    /// The factor on the activity at `time` since the first sample. The switch takes a fifth as long as its onset.
    pub(super) fn factor(&self, time: f64) -> f64 {
        FOLD.powf(self.direction.value() * (0.5 + 5.0 * (time / self.onset - 1.0)).clamp(0.0, 1.0))
    }
}

/// The switches of a series, one after another, with regulators as they are numbered in the circuit. They are
/// among the third with most targets.
pub(super) fn switches(plan: &Plan, series: usize) -> Vec<Switch> {
    let random = &mut stream(plan.seed, "switches", if plan.shared_stimulus { 0 } else { series as u64 });
    let chosen = sample(random, (plan.regulator_count() / 3).max(plan.drivers), plan.drivers);
    let each = chosen.iter().enumerate().map(|(rank, regulator)| {
        let place = (rank as f64 + random.random_range(0.2..0.8)) / plan.drivers as f64;
        let direction = if random.random_bool(0.7) { Sign::Activation } else { Sign::Repression };
        Switch {
            regulator,
            series,
            direction,
            onset: plan.span() * EARLIEST * (LATEST / EARLIEST).powf(place),
        }
    });
    each.collect()
}
