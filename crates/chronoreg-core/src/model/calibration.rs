//! The record of how posterior probabilities became scores.

use serde::{Deserialize, Serialize};

/// What `bayes` measured on a table before it scored any edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Calibration {
    /// The power to which the likelihood was raised.
    pub likelihood_power: f64,
    /// The weight of regulators that act through a protein stage, against those that act promptly.
    pub delayed_weight: f64,
    /// The convincing edges that show no lag, for each that shows one.
    pub instantaneous_ratio: f64,
    /// The convincing edges of a gene that is not on the regulator list, for each of one that is;
    /// `None` where too few genes are unlisted.
    pub unlisted_ratio: Option<f64>,
    /// The weight of the fit in which unlisted genes compete.
    pub unlisted_weight: f64,
    /// The share of the edges with a lag that is put down to co-expression.
    pub coexpression_share: f64,
}

/// An edge's inclusion probability before calibration.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Posterior {
    /// The probability.
    pub probability: f32,
    /// Its Monte Carlo standard error, from the spread between rounds; 0 for a pair that was screened out.
    pub error: f32,
}
