//! Edge scores under a prior: which known edges are at work, and which other genes are targets too.
//!
//! The kinetic model is fitted without the prior, and its edges are then joined with two more kinds
//! of evidence: a gene's [`likeness`] to a regulator's known targets, and the weight of the edge's
//! [`sources`]. Known edges are [`hidden`] in turn to learn what each kind is worth on these very
//! data, which gives the [`scores`] of new edges. A known edge is [`at_work`] as far as it would have
//! been found again more readily than [`matched`] genes. The leading [`drivers`] are scored against
//! every gene, and signs come from the regulators' [`activities`].

mod activities;
mod at_work;
mod check;
mod drivers;
mod edges;
mod hidden;
mod join;
mod known;
mod likeness;
mod logistic;
mod matched;
mod profiles;
mod scores;
mod sources;
#[cfg(test)]
mod tests;

pub use check::{PriorCheck, SourceWeight};
pub(crate) use edges::Regulons;
pub(crate) use join::Evidence;
pub(crate) use sources::weighted_regulons;

/// So many of the kinetic model's edges of a target count as evidence, however many are wanted.
pub(crate) const LEADING: usize = 10;
