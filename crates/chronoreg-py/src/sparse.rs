//! A sparse matrix that stays in Python, and is read a part at a time.

use chronoreg_io::read::{Entries, Entry};
use chronoreg_io::{Error, Result};
use pyo3::buffer::PyBuffer;
use pyo3::prelude::*;

/// A matrix's name, and a function that yields its entries as arrays of genes, cells and values.
#[derive(Debug)]
pub struct Parts(pub String, pub Py<PyAny>);

impl Parts {
    fn read(&self, py: Python, visit: &mut dyn FnMut(&[Entry])) -> PyResult<()> {
        for part in self.1.bind(py).call0()?.try_iter()? {
            let (genes, cells, values): (PyBuffer<u32>, PyBuffer<u32>, PyBuffer<f64>) = part?.extract()?;
            let entries = genes.to_vec(py)?.into_iter().zip(cells.to_vec(py)?).zip(values.to_vec(py)?);
            visit(&entries.map(|((gene, cell), value)| Entry { gene, cell, value }).collect::<Vec<_>>());
        }
        Ok(())
    }
}

impl Entries for Parts {
    fn for_each(&self, visit: &mut dyn FnMut(&[Entry])) -> Result<()> {
        match Python::try_attach(|py| self.read(py, visit).map_err(|cause| cause.to_string())) {
            Some(Ok(())) => Ok(()),
            Some(Err(cause)) => Err(Error::Input {
                file: self.0.clone(),
                line: None,
                problem: format!("cannot be read ({cause})"),
            }),
            None => Err(chronoreg_core::Error::Cancelled.into()),
        }
    }
}
