//! What is published about an organism's genes, for the reader to use where the user gives nothing.

use std::collections::HashMap;

use chronoreg_core::data::Gene;

use super::{Names, Reading, Source};
use crate::Result;

/// A source of gene names, regulators and known edges. It records what it used in the [`Reading`].
pub trait Catalogue {
    /// Gives symbols to the genes that have only ids. Returns other names of the table's genes, each
    /// with the gene's label.
    fn identify(&self, genes: &mut [Gene], reading: &mut Reading) -> Result<HashMap<String, String>>;

    /// Fills in the regulators and the prior, unless the user gave them.
    fn supply(
        &self,
        names: &Names,
        regulators: &mut Option<Source>,
        priors: &mut Vec<Source>,
        reading: &mut Reading,
    ) -> Result<()>;
}
