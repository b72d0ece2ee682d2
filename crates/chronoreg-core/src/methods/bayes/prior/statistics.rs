//! What the targets found in one round, which is all that they learn from each other.

use serde::{Deserialize, Serialize};

use super::inclusion::SLABS;
use crate::methods::bayes::design::basis::SHAPES;
use crate::methods::bayes::likelihood::grid::{DECAYS, Lanes, SHARES};

/// A target's part in the [`SufficientStatistics`] of one source.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Contribution {
    pub source: u32,
    pub probability: f32,
    /// The probability, with the sign of the effect, as far as that is certain.
    pub sign: f32,
}

/// Expected counts over some targets, under one timing.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct SufficientStatistics {
    pub(crate) targets: f32,
    /// For each source, its targets,
    pub(crate) edges: Vec<f32>,
    /// and how many more of them it activates than represses.
    pub(crate) signs: Vec<f32>,
    /// The edges of each shape.
    pub(crate) shapes: [f32; SHAPES],
    /// The targets at each grid point,
    pub(crate) points: [[f32; SHARES]; DECAYS],
    /// and with each slab variance.
    pub(crate) slabs: [f32; SLABS],
    /// The stimuli and offsets in use.
    pub(crate) covariates: f32,
    /// The sum of the targets' log marginal likelihoods.
    pub(crate) log_marginal: f64,
}

/// Adds `weight` times `values` to `sums`.
pub(crate) fn add_all(sums: &mut [f32], values: &[f32], weight: f32) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += weight * value);
}

impl SufficientStatistics {
    pub(crate) fn new(sources: usize) -> Self {
        Self { edges: vec![0.0; sources], signs: vec![0.0; sources], ..Self::default() }
    }

    pub(crate) fn add(&mut self, other: &Self) {
        self.targets += other.targets;
        self.covariates += other.covariates;
        self.log_marginal += other.log_marginal;
        add_all(&mut self.edges, &other.edges, 1.0);
        add_all(&mut self.signs, &other.signs, 1.0);
        add_all(&mut self.shapes, &other.shapes, 1.0);
        add_all(self.points.as_flattened_mut(), other.points.as_flattened(), 1.0);
        add_all(&mut self.slabs, &other.slabs, 1.0);
    }

    /// Counts a target that was not sampled again, with the edges that it `found` before.
    pub(crate) fn carry(&mut self, found: &[Contribution]) {
        self.targets += 1.0;
        for edge in found {
            self.edges[edge.source as usize] += edge.probability;
            self.signs[edge.source as usize] += edge.sign;
        }
    }

    /// The log prior of each grid point.
    pub(crate) fn point_prior(&self) -> Lanes {
        log_shares(&std::array::from_fn(|point| self.points.as_flattened()[point]), 16.0)
    }
}

/// Counts from a posterior lag behind the prior that would fit best, and there are few rounds to
/// catch up in. So they are raised to this power.
const OVERSHOOT: f32 = 1.4;

/// A log prior from `counts`, after `strength` more are spread evenly over them.
pub(crate) fn log_shares<const N: usize>(counts: &[f32; N], strength: f32) -> [f32; N] {
    let weights = counts.map(|count| (count + strength / N as f32).powf(OVERSHOOT));
    let total: f32 = weights.iter().sum();
    weights.map(|weight| (weight / total).ln())
}
