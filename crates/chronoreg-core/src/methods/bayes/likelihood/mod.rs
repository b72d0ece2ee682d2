//! The marginal likelihood of a set of columns, by a Kalman filter on a grid of decay rates and noise shares.

pub(super) mod adjoint;
pub(super) mod grid;
pub(super) mod kalman;
pub(super) mod marginal;
