//! Where a table comes from.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::read::Sparse;

/// A table, in a file or in memory. Both pass through the same stages.
#[derive(Clone, Debug)]
pub enum Source {
    /// Delimited text, perhaps gzipped, or a workbook. Expression may also be a folder, or a Matrix Market file.
    File(PathBuf),
    /// Rows of cells, with any header first. A list of genes is one cell a row.
    Rows {
        /// What messages call it.
        name: String,
        /// The rows; a missing value is an empty cell.
        rows: Vec<Vec<String>>,
    },
    /// Columns of text and of numbers under one header, as in a data frame.
    Matrix {
        /// What messages call it.
        name: String,
        /// A title for each column; it may be empty.
        header: Vec<String>,
        /// The columns of text, by their places in the header.
        texts: BTreeMap<usize, Vec<String>>,
        /// The other columns, one after another; a missing value is NaN.
        values: Vec<f64>,
    },
    /// Expression in several files or folders, usually one for each sample.
    Several(Vec<PathBuf>),
    /// Expression in single cells, without its zeros.
    Sparse(Sparse),
}

impl Source {
    /// The file, unless the table is in memory.
    pub fn path(&self) -> Option<&Path> {
        if let Self::File(path) = self { Some(path) } else { None }
    }

    /// What messages call it.
    pub fn name(&self) -> String {
        match self {
            Self::File(path) => path.display().to_string(),
            Self::Several(paths) => {
                let first = paths.first().map(|path| path.display().to_string()).unwrap_or_default();
                format!("{first} and {} more", paths.len().saturating_sub(1))
            }
            Self::Rows { name, .. } | Self::Matrix { name, .. } | Self::Sparse(Sparse { name, .. }) => {
                name.clone()
            }
        }
    }
}

impl From<PathBuf> for Source {
    fn from(path: PathBuf) -> Self {
        Self::File(path)
    }
}

impl From<&Path> for Source {
    fn from(path: &Path) -> Self {
        Self::File(path.to_owned())
    }
}
