//! Tables and options on their way in and out.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;

use chronoreg_core::Spelling;
use chronoreg_io::read::Source;
use chronoreg_io::{Column, Table};
use pyo3::IntoPyObjectExt;
use pyo3::buffer::PyBuffer;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyDict};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::{Error, Result};

/// A [`Source`] as Python gives it.
#[derive(FromPyObject)]
pub enum Given {
    File(PathBuf),
    Cells(String, Vec<Vec<String>>),
    Matrix(String, Vec<String>, BTreeMap<usize, Vec<String>>, #[pyo3(from_py_with = by_rows)] Vec<f64>),
}

/// An array's values one row after another, whatever its order in memory.
fn by_rows(array: &Bound<PyAny>) -> PyResult<Vec<f64>> {
    PyBuffer::get(array)?.to_vec(array.py())
}

impl From<Given> for Source {
    fn from(given: Given) -> Self {
        match given {
            Given::File(path) => Self::File(path),
            Given::Cells(name, rows) => Self::Rows { name, rows },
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

/// Options, whose names and defaults are the libraries' own.
pub fn from_json<T: DeserializeOwned>(json: &str) -> Result<T> {
    // By way of a value, so that a message names the option and not a place in the text.
    let value: serde_json::Value = serde_json::from_str(json).map_err(Error::input)?;
    serde_path_to_error::deserialize(value).map_err(Error::input)
}

pub fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("plain data is valid JSON")
}

/// A message of the libraries, with its options written as arguments.
pub fn spelt(message: impl ToString) -> String {
    Spelling::Python.apply(&message.to_string())
}

/// What `content` writes.
pub fn text(content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<String> {
    let mut bytes = Vec::new();
    content(&mut bytes)?;
    Ok(String::from_utf8(bytes).map_err(io::Error::other)?)
}
