//! What is made of the chains: edges, credible sets, equations and the verdict.

mod average;
pub(super) mod credible;
pub(super) mod edges;
pub(super) mod equation;
pub(super) mod refit;
mod regulons;
pub(super) mod summary;
mod tied;
pub(super) mod verdict;
