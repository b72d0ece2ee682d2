//! Edges, and groups of rival edges.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::Posterior;
use crate::data::Sign;

/// A regulator's scored influence on a target.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Edge {
    /// The regulating gene.
    pub regulator: usize,
    /// The regulated gene.
    pub target: usize,
    /// Its probability under `bayes`; otherwise the absolute t statistic of its coefficient.
    pub score: f64,
    /// What the kinetic model made of it before calibration; `bayes` only.
    pub posterior: Option<Posterior>,
    /// The signed size of the influence, given that it exists.
    pub effect: f64,
    /// The uncertainty of `effect`.
    pub effect_sd: f64,
    /// The expected share of false edges from the top down to this one; `bayes` only.
    pub q_value: Option<f64>,
    /// Whether it is part of the network.
    pub selected: bool,
    /// Whether the prior lists it. Its score is then the probability that it is at work in these data.
    pub known: bool,
    /// Whether it owes its score to the prior, and not to the kinetic model alone.
    pub leans_on_prior: bool,
}

impl Edge {
    /// Activation or repression.
    pub fn sign(&self) -> Sign {
        Sign::of(self.effect)
    }

    /// Orders edges best first, and equal scores by their genes.
    pub fn by_rank(&self, other: &Self) -> Ordering {
        other
            .score
            .total_cmp(&self.score)
            .then((self.regulator, self.target).cmp(&(other.regulator, other.target)))
    }
}

/// Regulators of which at least one acts on a target, though the data cannot say which.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CredibleSet {
    /// The regulated gene.
    pub target: usize,
    /// Each rival with its probability, likeliest first.
    pub members: Vec<(usize, f64)>,
    /// The probability that the set holds a true regulator.
    pub probability: f64,
}
