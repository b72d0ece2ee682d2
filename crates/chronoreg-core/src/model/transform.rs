//! The scale on which a gene is modelled.

use serde::{Deserialize, Serialize};

/// A rising map from a dataset's values to the scale on which noise is even.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Transform {
    /// The value itself.
    Identity,
    /// sqrt(value + shift).
    SquareRoot {
        /// Positive; it keeps zero from dominating.
        shift: f64,
    },
    /// log2(value + shift).
    Log {
        /// Positive; it keeps zero from dominating.
        shift: f64,
    },
}

impl Transform {
    /// From the dataset's scale to the modelled one.
    pub fn apply(self, value: f64) -> f64 {
        match self {
            Self::Identity => value,
            Self::SquareRoot { shift } => (value + shift).sqrt(),
            Self::Log { shift } => (value + shift).log2(),
        }
    }

    /// The derivative of [`apply`](Self::apply).
    pub fn slope(self, value: f64) -> f64 {
        match self {
            Self::Identity => 1.0,
            Self::SquareRoot { shift } => 0.5 / (value + shift).sqrt(),
            Self::Log { shift } => std::f64::consts::LOG2_E / (value + shift),
        }
    }

    /// Back to the dataset's scale. Levels below that of zero expression give zero.
    pub fn invert(self, level: f64) -> f64 {
        match self {
            _ if level.is_nan() => level,
            Self::Identity => level,
            Self::SquareRoot { shift } => (level.max(0.0).powi(2) - shift).max(0.0),
            Self::Log { shift } => (level.exp2() - shift).max(0.0),
        }
    }
}
