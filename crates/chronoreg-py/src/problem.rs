//! From tables to a fit: in one go, or by stages that a cluster shares out.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::convert::Arguments;
use crate::executor::Executor;
use crate::fit::Fit;

/// Input that has been read and checked, with the settings to fit it by.
#[pyclass(frozen, module = "chronoreg._engine")]
pub struct Problem(Arc<chronoreg_api::Problem>);

#[pymethods]
impl Problem {
    #[new]
    fn new(py: Python, request: Arguments, executor: &Executor) -> PyResult<Self> {
        let problem =
            executor.run(py, |observer| chronoreg_api::Problem::read(request.into_request()?, observer));
        Ok(Self(Arc::new(problem?)))
    }

    #[staticmethod]
    fn decode(py: Python, bytes: &[u8]) -> Self {
        Self(Arc::new(py.detach(|| chronoreg_api::Problem::from_bytes(bytes))))
    }

    fn encode(&self, py: Python) -> Vec<u8> {
        py.detach(|| self.0.to_bytes())
    }

    fn fit(&self, py: Python, executor: &Executor) -> PyResult<Fit> {
        let problem = self.0.clone();
        executor.run(py, |observer| Arc::unwrap_or_clone(problem).fit(observer)).map(Fit)
    }

    fn set_up(&self, py: Python, executor: &Executor) -> PyResult<Stages> {
        let problem = self.0.clone();
        let stages = executor.run(py, |_| chronoreg_api::Stages::new(problem))?;
        Ok(Stages { stages: Arc::new(stages), threads: executor.threads.clone() })
    }
}

/// A method that is set up, for any number of threads to run its blocks.
#[pyclass(frozen, module = "chronoreg._engine")]
pub struct Stages {
    stages: Arc<chronoreg_api::Stages>,
    threads: chronoreg_api::Executor,
}

#[pymethods]
impl Stages {
    #[getter]
    fn rounds(&self) -> usize {
        self.stages.method().rounds()
    }

    #[getter]
    fn blocks(&self) -> usize {
        self.stages.method().blocks()
    }

    fn run(
        &self,
        py: Python,
        round: usize,
        block: usize,
        shared: Option<&[u8]>,
        previous: Option<&[u8]>,
    ) -> (Vec<u8>, Vec<u8>) {
        py.detach(|| self.threads.run(|| self.stages.method().run(round, block, shared, previous))).into()
    }

    fn reduce(
        &self,
        py: Python,
        round: usize,
        shared: Option<&[u8]>,
        tallies: Vec<PyBackedBytes>,
    ) -> Vec<u8> {
        py.detach(|| self.threads.run(|| self.stages.method().reduce(round, shared, &slices(&tallies))))
    }

    fn finish(
        &self,
        py: Python,
        shared: PyBackedBytes,
        blocks: Vec<PyBackedBytes>,
        executor: &Executor,
    ) -> PyResult<Fit> {
        let stages = self.stages.clone();
        executor.run(py, move |observer| stages.finish(&shared, &slices(&blocks), observer)).map(Fit)
    }
}

fn slices(all: &[impl AsRef<[u8]>]) -> Vec<&[u8]> {
    all.iter().map(AsRef::as_ref).collect()
}
