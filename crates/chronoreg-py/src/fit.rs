//! A finished analysis.

use std::path::PathBuf;

use pyo3::prelude::*;

use crate::error::exception;
use crate::executor::Executor;

#[pyclass(frozen, module = "chronoreg._engine")]
pub struct Fit(pub chronoreg_api::Fit);

#[pymethods]
impl Fit {
    #[staticmethod]
    fn load(py: Python, folder: PathBuf) -> PyResult<Self> {
        py.detach(|| chronoreg_api::Fit::load(&folder)).map(Self).map_err(exception)
    }

    #[staticmethod]
    fn decode(py: Python, bytes: &[u8]) -> PyResult<Self> {
        py.detach(|| chronoreg_api::Fit::from_bytes(bytes)).map(Self).map_err(exception)
    }

    fn encode(&self, py: Python) -> Vec<u8> {
        py.detach(|| self.0.to_bytes())
    }

    fn save(
        &self,
        py: Python,
        folder: PathBuf,
        force: bool,
        report: bool,
        executor: &Executor,
    ) -> PyResult<()> {
        py.detach(|| executor.threads.run(|| self.0.save(&folder, force, report))).map_err(exception)?;
        Ok(())
    }
}
