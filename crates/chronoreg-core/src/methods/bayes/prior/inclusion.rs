//! One target's spike-and-slab prior: the odds of including each candidate, and the slab of its coefficient.

use crate::methods::bayes::design::basis::SHAPES;
use crate::methods::bayes::likelihood::grid::{GRID, Lanes, decay};

/// The log odds of a candidate that may not be chosen.
pub(crate) const EXCLUDED: f32 = -1e9;

/// The prior variances that a target's coefficients may have, in units of its noise,
pub(crate) const SLAB_VARIANCES: [f32; 4] = [0.075, 0.3, 1.2, 4.8];
/// and their number.
pub(crate) const SLABS: usize = SLAB_VARIANCES.len();
/// The same for a stimulus or an offset.
pub(crate) const COVARIATE_VARIANCE: f32 = 30.0;

/// One target's prior, in logarithms.
#[derive(Clone)]
pub(crate) struct Prior {
    /// For each source, the mean of its odds of activating and of repressing,
    pub log_odds: Vec<f32>,
    /// and half their difference.
    pub sign_log_odds: Vec<f32>,
    /// The probability of each shape.
    pub shapes: [f32; SHAPES],
    pub points: Lanes,
    pub slabs: [f32; SLABS],
    /// The odds of each covariate.
    pub covariate: f32,
}

/// A log `prior` over the grid, narrowed to the decay rate that is nearest to a `measured` one.
pub(crate) fn allowed_points(prior: &Lanes, measured: Option<f64>) -> Lanes {
    let Some(rate) = measured else { return *prior };
    let distances: [f64; GRID] = std::array::from_fn(|point| (decay(point) / rate).ln().abs());
    let nearest = distances.into_iter().fold(f64::INFINITY, f64::min);
    std::array::from_fn(|point| if distances[point] > nearest { EXCLUDED } else { prior[point] })
}
