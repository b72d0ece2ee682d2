//! How posterior probabilities became scores.

use chronoreg_core::model;
use serde::{Deserialize, Serialize};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Calibration {
    pub likelihood_power: f64,
    pub delayed_weight: f64,
    pub instantaneous_ratio: f64,
    pub unlisted_ratio: Option<f64>,
    pub unlisted_weight: f64,
    pub coexpression_share: f64,
}

impl Calibration {
    pub fn store(record: model::Calibration) -> Self {
        Self {
            likelihood_power: record.likelihood_power,
            delayed_weight: record.delayed_weight,
            instantaneous_ratio: record.instantaneous_ratio,
            unlisted_ratio: record.unlisted_ratio,
            unlisted_weight: record.unlisted_weight,
            coexpression_share: record.coexpression_share,
        }
    }

    pub fn restore(self) -> model::Calibration {
        model::Calibration {
            likelihood_power: self.likelihood_power,
            delayed_weight: self.delayed_weight,
            instantaneous_ratio: self.instantaneous_ratio,
            unlisted_ratio: self.unlisted_ratio,
            unlisted_weight: self.unlisted_weight,
            coexpression_share: self.coexpression_share,
        }
    }
}
