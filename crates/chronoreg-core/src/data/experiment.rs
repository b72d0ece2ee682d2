//! Everything that a fit starts from.

use serde::{Deserialize, Serialize};

use super::{GeneSet, Prior, TimeCourse};

/// The direction of regulation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Sign {
    Activation,
    Repression,
}

impl Sign {
    /// The sign of a coefficient; zero counts as activation.
    pub fn of(value: f64) -> Self {
        if value < 0.0 { Self::Repression } else { Self::Activation }
    }

    /// "up" or "down", as said of a change.
    pub fn way(self) -> &'static str {
        match self {
            Self::Activation => "up",
            Self::Repression => "down",
        }
    }

    /// 1 or -1.
    pub fn value(self) -> f64 {
        match self {
            Self::Activation => 1.0,
            Self::Repression => -1.0,
        }
    }
}

/// An edge known beforehand, between two genes of the time course.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct KnownEdge {
    /// The regulating gene.
    pub regulator: usize,
    /// The regulated gene.
    pub target: usize,
    /// Its direction, where known.
    pub sign: Option<Sign>,
    /// Positive; only the ratios between weights count.
    pub weight: f64,
}

/// A time course and what is known about its genes.
#[derive(Clone, Debug)]
pub struct Experiment {
    /// The measurements.
    pub course: TimeCourse,
    /// The candidate regulators; `None` means every gene.
    pub regulators: Option<Vec<usize>>,
    /// The genes to explain; `None` means every gene.
    pub targets: Option<Vec<usize>>,
    /// Known edges.
    pub prior: Prior,
    /// Genes with their measured, positive decay rates, per unit of time.
    pub decay_rates: Vec<(usize, f64)>,
    /// The sets that patterns of response are tested for.
    pub gene_sets: Vec<GeneSet>,
}

impl From<TimeCourse> for Experiment {
    fn from(course: TimeCourse) -> Self {
        Self {
            course,
            regulators: None,
            targets: None,
            prior: Prior::default(),
            decay_rates: Vec::new(),
            gene_sets: Vec::new(),
        }
    }
}
