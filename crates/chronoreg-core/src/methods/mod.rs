//! The three ways to infer a network.

mod bayes;
mod fitter;
mod published;
mod refit;
mod sde;
mod second_order;
pub mod staged;

#[cfg(feature = "kernels")]
pub use bayes::kernels::each_kernel;
pub(crate) use refit::refit;
use staged::{Staged, stage};

use crate::model::Model;
use crate::prepare::Dataset;
use crate::settings::{Method, Settings};
use crate::{Monitor, Result};

/// Fits the method of `settings`, on the current rayon thread pool.
pub fn fit(data: Dataset, settings: &Settings, monitor: &dyn Monitor) -> Result<Model> {
    let findings = set_up(&data, settings)?.run_whole(monitor)?;
    Ok(Model { settings: settings.clone(), data, findings })
}

/// Does the work that all targets share, on the current rayon thread pool.
pub fn set_up<'a>(data: &'a Dataset, settings: &'a Settings) -> Result<Box<dyn Staged + 'a>> {
    Ok(match settings.method {
        Method::Bayes => stage(bayes::Bayes::new(data, settings)),
        Method::Sde => stage(sde::Sde::new(data, &settings.sde)),
        Method::SecondOrder => stage(second_order::SecondOrder::new(data, &settings.second_order)?),
    })
}
