//! Signed gene regulatory networks from time-course expression data.
//!
//! Data flows one way: an [`Experiment`](data::Experiment) is [`prepare`]d into a
//! [`Dataset`](prepare::Dataset), one of the [`methods`] fits a [`Model`](model::Model) to it, and
//! everything else is made from that model. Nothing here touches a file or a terminal.

pub mod analysis;
pub mod data;
mod error;
pub mod generate;
mod linalg;
pub mod markup;
pub mod methods;
pub mod model;
mod monitor;
mod notice;
pub mod prepare;
mod random;
pub mod settings;
mod simd;
mod spelling;
mod statistics;

pub use error::{Error, Result};
pub use monitor::{Monitor, Unattended};
pub use notice::{Notice, Severity, some_of};
pub use spelling::Spelling;
