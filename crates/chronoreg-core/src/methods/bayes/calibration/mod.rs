//! From posterior probabilities to scores that keep their error rate.
//!
//! The posterior assumes that the true regulators are among the candidates and act as the equation
//! says. Where they are not, it is just as sure of a gene that merely moves with the target. Two kinds
//! of [`decoys`] measure how often that happens in this table: partners that show no lag, and genes
//! that are not on the regulator list. An edge keeps its probability as far as it has a lag, holds
//! against the unlisted genes, and has no simpler reading in the [`graph`] around it; the rest of its
//! [`score`] is the little that co-expression is worth.
//!
//! Nothing here samples or reads data: it is a function of each target's [`evidence`].

pub(super) mod decoys;
pub(super) mod evidence;
mod graph;
pub(super) mod score;
#[cfg(test)]
mod tests;
