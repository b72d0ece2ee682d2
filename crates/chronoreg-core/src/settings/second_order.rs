//! The options of `second-order`.

use serde::{Deserialize, Serialize};

use super::require;
use crate::Result;

/// How closely a regulator's profile must follow its target's.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum MinCorrelation {
    /// The size that 95% of the correlations between genes stay below.
    Auto,
    /// A size in 0..1.
    #[serde(untagged)]
    Fixed(f64),
}

/// The options of `second-order`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// The harmonics of the Fourier series; `None` takes 16, or on shorter series as many as leave
    /// a fifth of the data points free.
    pub harmonics: Option<usize>,
    /// The size of correlation that makes a candidate a regulator.
    pub min_correlation: MinCorrelation,
    /// The slope of every sigmoid; `None` takes 1 / sd of each regulator.
    pub gamma: Option<f64>,
}

impl Default for Options {
    fn default() -> Self {
        Self { harmonics: None, min_correlation: MinCorrelation::Fixed(0.8), gamma: None }
    }
}

impl Options {
    pub(crate) fn check(&self) -> Result<()> {
        if let MinCorrelation::Fixed(r) = self.min_correlation {
            require((0.0..1.0).contains(&r), "min_correlation", r, "auto, or a number from 0 to below 1")?;
        }
        if let Some(gamma) = self.gamma {
            require(gamma > 0.0 && gamma.is_finite(), "gamma", gamma, "a positive number")?;
        }
        require(self.harmonics != Some(0), "harmonics", 0, "1 or more")
    }
}
