//! The result folder, which is complete or absent.
//!
//! [`Destination::claim`] a folder before fitting, [`draft`](Destination::draft) the [`Run`] there,
//! add any further files, and [`commit`](Draft::commit). Later commands [`load`] it.

mod contrast_summary;
pub mod contrast_tables;
mod folder;
mod format_1;
mod model_file;
mod protected;
mod record;
mod schema;
mod summary;
pub mod tables;

use chronoreg_core::Notice;
use chronoreg_core::model::Model;
pub use contrast_summary::comparison_summary;
pub use folder::{Destination, Draft};
pub use model_file::{decode, encode, load, predates};
pub use protected::Protected;
pub use record::amend;
use serde::{Deserialize, Serialize};
pub use summary::summary;

use crate::read::Reading;

/// A fitted model, with how its input was read.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Run {
    /// The model.
    pub model: Model,
    /// How the input was understood.
    pub reading: Reading,
}

impl Run {
    /// The notices of reading, preparing and fitting, in that order.
    pub fn notices(&self) -> impl Iterator<Item = &Notice> {
        self.reading.notices.iter().chain(&self.model.findings.notices)
    }
}
