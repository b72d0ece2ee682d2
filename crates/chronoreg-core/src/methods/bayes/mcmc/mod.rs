//! Collapsed Gibbs sampling of each target's regulators.

pub(super) mod candidates;
pub(super) mod chain;
pub(super) mod conditional;
pub(super) mod gibbs;
pub(super) mod gram;
pub(super) mod round;
pub(super) mod schedule;
pub(super) mod screening;
mod signs;
pub(super) mod state;
pub(super) mod workspace;
