//! The three ways to infer a network.

mod bayes;
mod fitter;
mod no_network;
mod published;
mod refit;
mod sde;
mod second_order;
pub mod staged;

#[cfg(feature = "kernels")]
pub use bayes::kernels::each_kernel;
pub(crate) use bayes::refit as refit_kinetic;
pub(crate) use refit::refit;
use staged::{Staged, stage};

use crate::contrast::contrasts;
use crate::model::Model;
use crate::prepare::Dataset;
use crate::settings::{Method, Settings};
use crate::{Monitor, Result};

/// Finds responses and drivers and fits the method of `settings`, on the current rayon thread pool.
pub fn fit(data: Dataset, settings: &Settings, monitor: &dyn Monitor) -> Result<Model> {
    let contrasts = contrasts(&data, settings, monitor)?;
    let findings = set_up(&data, settings)?.run_whole(&contrasts.series, monitor)?;
    Ok(Model::new(settings.clone(), data, contrasts, findings))
}

/// Does the work that all targets share, on the current rayon thread pool.
pub fn set_up<'a>(data: &'a Dataset, settings: &'a Settings) -> Result<Box<dyn Staged + 'a>> {
    Ok(match settings.method {
        _ if data.targets.is_empty() => stage(no_network::NoNetwork(data, settings)),
        Method::Bayes => stage(bayes::Bayes::new(data, settings)),
        Method::Sde => stage(sde::Sde::new(data, &settings.sde)),
        Method::SecondOrder => stage(second_order::SecondOrder::new(data, &settings.second_order)?),
    })
}
