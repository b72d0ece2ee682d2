//! The spike-and-slab prior, with hyperparameters that the targets learn from each other, and what
//! perturbations add to it.

pub(super) mod empirical_bayes;
pub(super) mod hyperparameters;
pub(super) mod inclusion;
pub(super) mod perturbation;
pub(super) mod statistics;
