//! Between a gene's values in the table and its levels in the equations.

use crate::model::Transform;
use crate::prepare::Dataset;
use crate::settings::Scale;
use crate::statistics::{mean, range, sd};

/// Zero has no logarithm, so there a knockout is this many log2 units below the lowest observed value.
const KNOCKOUT_DEPTH: f64 = 3.0;
/// A linear response is continued this many standard deviations beyond the observed range, and is flat
/// from there on. Without a limit, a loop of linear responses can grow without end.
pub(super) const EXTRAPOLATION: f64 = 3.0;

/// One gene's scale, and what was observed on it.
#[derive(Clone, Copy, Debug)]
pub(super) struct GeneScale {
    /// Whether it has usable values.
    pub measured: bool,
    /// `None` where the table is logarithmic but the equations are not.
    pub transform: Option<Transform>,
    /// The value of a knockout.
    pub knockout: f64,
    /// The lowest level that is reported, since no amount is negative.
    pub floor: f64,
    pub low: f64,
    pub high: f64,
    pub mean: f64,
    pub sd: f64,
}

impl GeneScale {
    /// That of a regulator which acts only through its activity: its amount is 1 unless it is perturbed.
    pub const RELATIVE: Self = Self {
        measured: false,
        transform: Some(Transform::Identity),
        knockout: 0.0,
        floor: 0.0,
        low: 0.0,
        high: 1.0,
        mean: 1.0,
        sd: 1.0,
    };

    pub fn new(data: &Dataset, gene: usize, transform: Option<Transform>) -> Self {
        let (values, is_log) = (data.course.row(gene), data.scale == Scale::Log);
        let lowest = range(values).0;
        let zero = lowest.min(0.0);
        let (knockout, floor) = match (is_log, level(transform, zero)) {
            (true, _) if transform.is_some() => (lowest - KNOCKOUT_DEPTH, f64::NEG_INFINITY),
            (true, _) => (lowest - KNOCKOUT_DEPTH, (lowest - KNOCKOUT_DEPTH).exp2()),
            (false, floor) if floor.is_finite() => (zero, floor),
            // The table is linear, but was fitted as plain logarithms.
            (false, _) => (lowest / KNOCKOUT_DEPTH.exp2(), f64::NEG_INFINITY),
        };
        let levels: Vec<f64> = values.iter().map(|&value| level(transform, value)).collect();
        let (low, high) = range(&levels);
        Self { measured: true, transform, knockout, floor, low, high, mean: mean(&levels), sd: sd(&levels) }
    }

    pub fn level(&self, value: f64) -> f64 {
        level(self.transform, value)
    }

    pub fn value(&self, level: f64) -> f64 {
        if level <= self.floor {
            return self.knockout;
        }
        self.transform.map_or_else(|| level.log2(), |transform| transform.invert(level))
    }

    /// The change between two levels, in standard deviations.
    pub fn effect(&self, before: f64, after: f64) -> f64 {
        (after.max(self.floor) - before.max(self.floor)) / self.sd
    }

    /// The observed range, widened by `margin` standard deviations on each side.
    pub fn limits(&self, margin: f64) -> [f64; 2] {
        [self.low - margin * self.sd, self.high + margin * self.sd]
    }

    /// By how many standard deviations a level lies outside the observed range; negative inside.
    pub fn excess(&self, level: f64) -> f64 {
        (self.low - level).max(level - self.high) / self.sd
    }
}

fn level(transform: Option<Transform>, value: f64) -> f64 {
    transform.map_or_else(|| value.exp2(), |transform| transform.apply(value))
}
