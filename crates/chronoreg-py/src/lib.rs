//! `chronoreg._engine`: conversions between Python and `chronoreg-api`. Its users see only the Python
//! package, whose `_engine.pyi` lists what is here.

#![cfg(feature = "python")]

mod convert;
mod error;
mod executor;
mod fit;
mod problem;
mod sparse;

use pyo3::prelude::*;

#[pymodule]
mod _engine {
    use std::ffi::OsString;
    use std::path::PathBuf;

    use chronoreg_api::{Spelling, Writer};
    use pyo3::prelude::*;

    use crate::convert::{Arguments, Piece};
    use crate::error::exception;
    #[pymodule_export]
    use crate::executor::Executor;
    #[pymodule_export]
    use crate::fit::Fit;
    #[pymodule_export]
    use crate::problem::{Problem, Stages};

    #[pymodule_export]
    const VERSION: &str = chronoreg_api::VERSION;

    /// Runs the command line, and returns its exit status.
    #[pyfunction]
    fn command(py: Python, arguments: Vec<OsString>) -> u8 {
        py.detach(|| chronoreg::run(arguments))
    }

    /// Runs a workflow, and returns the parts of its output with their names.
    #[pyfunction]
    fn call(
        py: Python,
        workflow: String,
        fit: Option<&Fit>,
        request: Arguments,
        executor: &Executor,
    ) -> PyResult<Vec<(String, Piece)>> {
        let fit = fit.map(|fit| fit.0.clone());
        executor.run(py, move |observer| {
            let output = chronoreg_api::call(&workflow, fit.as_ref(), request.into_request()?, observer)?;
            let contents = output.into_contents(Spelling::Python)?;
            Ok(contents.into_iter().map(|(name, content)| (name, content.into())).collect())
        })
    }

    /// Writes a file that was made of `fit`, completely or not at all.
    #[pyfunction]
    fn write(py: Python, path: PathBuf, content: &[u8], fit: Option<&Fit>) -> PyResult<()> {
        py.detach(|| Writer::new(fit.map(|fit| &fit.0), &[]).file(&path, |out| out.write_all(content)))
            .map_err(exception)
    }
}
