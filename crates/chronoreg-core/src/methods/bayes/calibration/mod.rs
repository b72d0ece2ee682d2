//! From posterior probabilities to scores that keep their error rate.

pub(super) mod decoy;
pub(super) mod shrinkage;
