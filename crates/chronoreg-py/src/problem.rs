//! From tables to a network: in one go, or by stages that a cluster shares out.

use std::collections::HashMap;
use std::sync::Arc;

use chronoreg_core::methods::staged::{Staged, decode, encode};
use chronoreg_core::methods::{self, set_up};
use chronoreg_core::model::Model;
use chronoreg_core::prepare::Dataset;
use chronoreg_core::settings::Settings;
use chronoreg_io::read::{self, Inputs, Reading};
use chronoreg_io::result::Run;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use rayon::ThreadPool;
use serde::{Deserialize, Serialize};

use crate::attend::{Attendant, Watch};
use crate::convert::{Given, from_json};
use crate::error::{Error, Result};
use crate::network::Network;

#[derive(Serialize, Deserialize)]
struct Posed {
    data: Dataset,
    settings: Settings,
    reading: Reading,
}

impl Posed {
    fn solved(&self, model: Model, watch: &Watch) -> Network {
        watch.tell(model.findings.notices.clone());
        Network(Arc::new(Run { model, reading: self.reading.clone() }))
    }
}

/// Input that has been read and checked, with the settings to fit it by.
#[pyclass(frozen, module = "chronoreg._engine")]
pub struct Problem(Arc<Posed>);

#[pymethods]
impl Problem {
    #[new]
    fn new(
        py: Python,
        expression: Given,
        mut tables: HashMap<String, Given>,
        options: &str,
        time_unit: Option<&str>,
        settings: &str,
        attendant: &Attendant,
    ) -> Result<Self> {
        let unit = |word| {
            read::time_unit(word)
                .ok_or_else(|| Error::input(format!("time_unit is {word:?}; give s, min, h, d or wk")))
        };
        let mut table = |role| tables.remove(role).map(Into::into);
        let inputs = Inputs {
            expression: expression.into(),
            options: read::Options { time_unit: time_unit.map(unit).transpose()?, ..from_json(options)? },
            samples: table("samples"),
            regulators: table("regulators"),
            targets: table("targets"),
            prior: Vec::from_iter(table("prior")),
            decay_rates: table("decay_rates"),
        };
        let settings = from_json(settings)?;
        attendant.run(py, "Reading", move |watch| {
            let (data, reading) = read::dataset(inputs, &settings)?;
            watch.tell(reading.notices.clone());
            Ok(Self(Arc::new(Posed { data, settings, reading })))
        })
    }

    #[staticmethod]
    fn decode(py: Python, bytes: &[u8]) -> Self {
        Self(Arc::new(py.detach(|| decode(bytes))))
    }

    fn encode(&self, py: Python) -> Vec<u8> {
        py.detach(|| encode(&*self.0))
    }

    fn reading(&self) -> String {
        crate::convert::spelt(&self.0.reading)
    }

    fn fit(&self, py: Python, attendant: &Attendant) -> Result<Network> {
        let posed = self.0.clone();
        attendant.run(py, "Fitting", move |watch| {
            Ok(posed.solved(methods::fit(posed.data.clone(), &posed.settings, watch)?, watch))
        })
    }

    fn set_up(&self, py: Python, attendant: &Attendant) -> Result<Stages> {
        let (posed, pool) = (self.0.clone(), attendant.pool());
        attendant.run(py, "Fitting", move |_| {
            let method = Method::try_new(posed, |posed| set_up(&posed.data, &posed.settings))?;
            Ok(Stages { method: Arc::new(method), pool })
        })
    }
}

type Borrowing<'a> = Box<dyn Staged + 'a>;

self_cell::self_cell!(
    struct Method {
        owner: Arc<Posed>,
        #[covariant]
        dependent: Borrowing,
    }
);

/// A method that is set up, for any number of threads to run its blocks.
#[pyclass(frozen, module = "chronoreg._engine")]
pub struct Stages {
    method: Arc<Method>,
    pool: Arc<ThreadPool>,
}

#[pymethods]
impl Stages {
    #[getter]
    fn rounds(&self) -> usize {
        self.method.borrow_dependent().rounds()
    }

    #[getter]
    fn blocks(&self) -> usize {
        self.method.borrow_dependent().blocks()
    }

    fn run(
        &self,
        py: Python,
        round: usize,
        block: usize,
        shared: Option<&[u8]>,
        previous: Option<&[u8]>,
    ) -> (Vec<u8>, Vec<u8>) {
        py.detach(|| self.pool.install(|| self.method.borrow_dependent().run(round, block, shared, previous)))
            .into()
    }

    fn reduce(
        &self,
        py: Python,
        round: usize,
        shared: Option<&[u8]>,
        tallies: Vec<PyBackedBytes>,
    ) -> Vec<u8> {
        py.detach(|| {
            self.pool.install(|| self.method.borrow_dependent().reduce(round, shared, &slices(&tallies)))
        })
    }

    fn finish(
        &self,
        py: Python,
        shared: PyBackedBytes,
        blocks: Vec<PyBackedBytes>,
        attendant: &Attendant,
    ) -> Result<Network> {
        let method = self.method.clone();
        attendant.run(py, "Fitting", move |watch| {
            let (findings, posed) =
                (method.borrow_dependent().finish(&shared, &slices(&blocks)), method.borrow_owner());
            Ok(posed.solved(
                Model { settings: posed.settings.clone(), data: posed.data.clone(), findings },
                watch,
            ))
        })
    }
}

fn slices(all: &[impl AsRef<[u8]>]) -> Vec<&[u8]> {
    all.iter().map(AsRef::as_ref).collect()
}
