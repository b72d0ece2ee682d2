//! Long work on threads of its own, while Python's thread shows progress and listens for Ctrl-C.

use chronoreg_api::{Notice, Observer, Progress, Result, Severity, Spelling};
use pyo3::prelude::*;

use crate::error::exception;

/// The threads of one call from Python, and the way back to its user.
#[pyclass(frozen, module = "chronoreg._engine")]
pub struct Executor {
    pub threads: chronoreg_api::Executor,
    /// Takes a task's name, its finished units and their total.
    progress: Py<PyAny>,
    /// Takes a notice's text, and whether it is a mere note.
    notice: Py<PyAny>,
}

#[pymethods]
impl Executor {
    #[new]
    fn new(threads: Option<i64>, progress: Py<PyAny>, notice: Py<PyAny>) -> PyResult<Self> {
        Ok(Self { threads: chronoreg_api::Executor::new(threads).map_err(exception)?, progress, notice })
    }
}

impl Executor {
    /// Runs `work` as [`chronoreg_api::Executor::spawn`] does, and waits for it or for Ctrl-C.
    pub fn run<T: Send + 'static>(
        &self,
        py: Python,
        work: impl FnOnce(&dyn Observer) -> Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let mut job = self.threads.spawn(work).map_err(exception)?;
        loop {
            let ended = py.detach(|| job.wait());
            for Notice { severity, text } in job.notices() {
                self.notice.call1(py, (Spelling::Python.apply(&text), severity == Severity::Note))?;
            }
            if ended {
                return job.join().map_err(exception);
            }
            py.check_signals()?;
            if let Some(Progress { task, done, total }) = job.progress() {
                self.progress.call1(py, (task, done, total))?;
            }
        }
    }
}
