//! Signed gene regulatory networks from time-course expression data.
//!
//! Data flows one way: an [`Experiment`](data::Experiment) is [`prepare`]d into a
//! [`Dataset`](prepare::Dataset), each series gets a [`contrast`] with its [`response`] and the
//! [`activity`] of regulators, one of the [`methods`] fits a network, and everything else is made from
//! the [`Model`](model::Model) that holds all these. Nothing here touches a file or a terminal.

pub mod activity;
pub mod analysis;
pub mod contrast;
pub mod data;
mod error;
pub mod generate;
mod hypothesis;
mod linalg;
pub mod methods;
pub mod model;
mod monitor;
mod notice;
pub mod prepare;
mod random;
pub mod regulon;
pub mod response;
pub mod settings;
mod simd;
mod spelling;
mod statistics;

pub use error::{Error, Result};
pub use monitor::{Monitor, Unattended};
pub use notice::{Notice, Severity, rounded, some_of, with_commas};
pub use spelling::Spelling;
