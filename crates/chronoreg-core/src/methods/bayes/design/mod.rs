//! The columns of the regression: basis functions of regulators, covariates, and the null model that sets their scale.

pub(super) mod basis;
pub(super) mod context;
pub(super) mod covariate;
pub(super) mod genes;
pub(super) mod null_model;
pub(super) mod packed;
pub(super) mod response;
pub(super) mod rhythm;
