//! Expression in single cells, given as the entries that are not zero.

use std::fmt::Debug;
use std::sync::Arc;

use chronoreg_core::data::Gene;

use crate::Result;

/// One value of a [`Sparse`] matrix.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entry {
    /// An index into [`Sparse::genes`].
    pub gene: u32,
    /// An index into [`Sparse::cells`].
    pub cell: u32,
    /// The expression.
    pub value: f64,
}

/// The entries of a matrix, which may stream from a file.
pub trait Entries: Debug + Send + Sync {
    /// Shows all entries to `visit`, in chunks and in any order. The reader may call it twice.
    fn for_each(&self, visit: &mut dyn FnMut(&[Entry])) -> Result<()>;
}

/// Genes by cells.
#[derive(Clone, Debug)]
pub struct Sparse {
    /// What messages call it.
    pub name: String,
    /// The genes.
    pub genes: Vec<Gene>,
    /// The names of the cells.
    pub cells: Vec<String>,
    /// The values that are not zero.
    pub entries: Arc<dyn Entries>,
}
