//! Tables and options on their way in and out.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use chronoreg_api::{Column, Content, Request, Source, Table};
use chronoreg_core::data::Gene;
use chronoreg_io::read::Sparse;
use pyo3::IntoPyObjectExt;
use pyo3::buffer::PyBuffer;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyDict};

use crate::sparse::Parts;

/// A [`Source`] as Python gives it.
#[derive(FromPyObject)]
pub enum Given {
    File(PathBuf),
    Rows(String, Vec<Vec<String>>),
    Matrix(String, Vec<String>, BTreeMap<usize, Vec<String>>, #[pyo3(from_py_with = by_rows)] Vec<f64>),
    /// A name, gene ids, their symbols, the cells' names, and what yields the entries.
    Sparse(String, Vec<String>, Option<Vec<String>>, Vec<String>, Py<PyAny>),
}

/// An array's values one row after another, whatever its order in memory.
fn by_rows(array: &Bound<PyAny>) -> PyResult<Vec<f64>> {
    PyBuffer::get(array)?.to_vec(array.py())
}

impl From<Given> for Source {
    fn from(given: Given) -> Self {
        match given {
            Given::File(path) => Self::File(path),
            Given::Sparse(name, ids, symbols, cells, parts) => {
                let mut symbols = symbols.into_iter().flatten();
                let gene = |id| Gene { id, symbol: symbols.next().filter(|symbol| !symbol.is_empty()) };
                let (genes, entries) =
                    (ids.into_iter().map(gene).collect(), Arc::new(Parts(name.clone(), parts)));
                Self::Sparse(Sparse { name, genes, cells, entries })
            }
            Given::Rows(name, rows) => Self::Rows { name, rows },
            Given::Matrix(name, header, texts, values) => Self::Matrix { name, header, texts, values },
        }
    }
}

/// A table, which reaches Python as `{name: (dtype, bytes, words)}`. With `words`, the numbers index them.
pub struct Columns(pub Table);

impl<'py> IntoPyObject<'py> for Columns {
    type Target = PyDict;
    type Output = Bound<'py, PyDict>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let columns = PyDict::new(py);
        for (name, column) in self.0.columns() {
            let (dtype, bytes, words) = match column {
                Column::Text(words) => {
                    ("u4", pack(py, (0..words.len() as u32).map(u32::to_ne_bytes)), Some(words))
                }
                Column::Coded { words, codes } => {
                    ("u4", pack(py, codes.iter().map(|c| c.to_ne_bytes())), Some(words))
                }
                Column::Number(cells) => ("f8", pack(py, cells.iter().map(|c| c.to_ne_bytes())), None),
                Column::Integer(cells) => ("i8", pack(py, cells.iter().map(|c| c.to_ne_bytes())), None),
                Column::Flag(cells) => ("?", pack(py, cells.iter().map(|&c| [u8::from(c)])), None),
            };
            columns.set_item(name, (dtype, bytes, words).into_bound_py_any(py)?)?;
        }
        Ok(columns)
    }
}

fn pack<const N: usize>(py: Python<'_>, cells: impl Iterator<Item = [u8; N]>) -> Bound<'_, PyByteArray> {
    PyByteArray::new(py, cells.collect::<Vec<_>>().as_flattened())
}

/// A request as Python gives it: options as JSON, tables by name, and the parts that are wanted.
#[derive(FromPyObject)]
pub struct Arguments(String, BTreeMap<String, Vec<Given>>, Vec<String>);

impl Arguments {
    pub fn into_request(self) -> chronoreg_api::Result<Request> {
        let Self(options, tables, parts) = self;
        let request = Request::from_json(&options)?.parts(parts);
        Ok(tables.into_iter().fold(request, |request, (name, sources)| request.table(&name, sources)))
    }
}

/// A part of an output, which reaches Python as columns or as text.
#[derive(IntoPyObject)]
pub enum Piece {
    Table(Columns),
    Text(String),
}

impl From<Content> for Piece {
    fn from(content: Content) -> Self {
        match content {
            Content::Table(table) => Self::Table(Columns(table)),
            Content::Text(text) => Self::Text(text),
            Content::Json(value) => Self::Text(value.to_string()),
        }
    }
}
