//! The options of `sde`.

use serde::{Deserialize, Serialize};

use super::require;
use crate::Result;

/// The order in which regulators are tried.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Search {
    /// In the order of how well each fits alone.
    #[default]
    Ranked,
    /// Each time the one that improves the fit most.
    Forward,
    /// As `Forward`, dropping those that later ones make needless.
    Stepwise,
}

/// What decides whether a further term is worth its coefficient.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Criterion {
    /// Akaike's information criterion.
    #[default]
    Aic,
    /// The same, corrected for few data points.
    Aicc,
    /// The Bayesian information criterion.
    Bic,
    /// Mallows' Cp, with the noise variance of the model that `Aicc` selects.
    Cp,
}

/// The options of `sde`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// The order in which regulators are tried.
    pub search: Search,
    /// When to stop.
    pub criterion: Criterion,
    /// The most regulators that a target may have.
    pub max_regulators: usize,
    /// Whether to try products of two selected regulators.
    pub interactions: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            search: Search::default(),
            criterion: Criterion::default(),
            max_regulators: 10,
            interactions: false,
        }
    }
}

impl Options {
    pub(crate) fn check(&self) -> Result<()> {
        require(self.max_regulators > 0, "max_regulators", self.max_regulators, "1 or more")
    }
}
