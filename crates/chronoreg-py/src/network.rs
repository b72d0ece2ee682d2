//! A fitted network, and what it holds.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use chronoreg_core::methods::staged::{decode, encode};
use chronoreg_io::analysis::published::targets;
use chronoreg_io::read::Names;
use chronoreg_io::result::{self, Destination, Run, tables};
use chronoreg_report::page;
use pyo3::prelude::*;
use serde_json::json;

use crate::attend::{Attendant, Watch};
use crate::convert::{Columns, spelt, text};
use crate::error::{Error, Result};

/// A [`Run`], which work on other threads can share.
#[pyclass(frozen, module = "chronoreg._engine")]
pub struct Network(pub Arc<Run>);

impl Network {
    /// Makes something of the network, as [`Attendant::run`] does.
    pub fn attend<T: Send + 'static>(
        &self,
        py: Python,
        attendant: &Attendant,
        task: &str,
        work: impl FnOnce(&Run, &Watch) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let run = self.0.clone();
        attendant.run(py, task, move |watch| work(&run, watch))
    }
}

/// The genes that `names` mean.
pub fn find(run: &Run, names: &[String], watch: &Watch) -> Result<Vec<usize>> {
    let mut notices = Vec::new();
    let genes = Names::new(run.model.data.course.genes()).require_all(names, &mut notices)?;
    watch.tell(notices);
    Ok(genes)
}

#[pymethods]
impl Network {
    #[staticmethod]
    fn load(py: Python, folder: PathBuf) -> Result<Self> {
        Ok(Self(Arc::new(py.detach(|| result::load(&folder))?)))
    }

    #[staticmethod]
    fn decode(py: Python, bytes: &[u8]) -> Self {
        Self(Arc::new(py.detach(|| decode(bytes))))
    }

    fn encode(&self, py: Python) -> Vec<u8> {
        py.detach(|| encode(&*self.0))
    }

    fn save(
        &self,
        py: Python,
        folder: PathBuf,
        force: bool,
        report: bool,
        attendant: &Attendant,
    ) -> Result<()> {
        let files = self.0.reading.inputs.iter().filter(|input| input.sha256.is_some());
        let inputs: Vec<&Path> = files.map(|input| Path::new(&input.name)).collect();
        let write = || {
            let mut draft = Destination::claim(&folder, force, &inputs)?.draft(&self.0)?;
            if report {
                page::add(&mut draft, &self.0)?;
            }
            draft.commit()
        };
        py.detach(|| attendant.pool().install(write))?;
        Ok(())
    }

    fn report(&self, py: Python, attendant: &Attendant) -> Result<String> {
        self.attend(py, attendant, "Reporting", |run, _| text(|out| page::write(run, out)))
    }

    /// One of the tables of a result folder.
    fn table(&self, py: Python, name: &str, attendant: &Attendant) -> Result<Columns> {
        let (_, build) =
            tables::ALL.into_iter().find(|table| table.0 == name).ok_or_else(|| Error::input(name))?;
        self.attend(py, attendant, "Tabulating", move |run, _| Ok(Columns(build(&run.model))))
    }

    fn summary(&self) -> Result<String> {
        text(|out| result::summary(&self.0.model, out)).map(spelt)
    }

    /// All that is small, as JSON.
    fn facts(&self) -> String {
        let Run { model, reading } = &*self.0;
        let notices: Vec<_> = self.0.notices().map(|notice| spelt(&notice.text)).collect();
        let mut verdict = model.findings.verdict.clone();
        verdict.advice.iter_mut().chain([&mut verdict.summary]).for_each(|text| *text = spelt(&*text));
        let facts = json!({
            "settings": model.settings,
            "verdict": verdict,
            "reading": spelt(reading),
            "notices": notices,
            "time_unit": model.data.course.design().unit.map(|unit| unit.symbol()),
            "level": model.explain().level_name(),
        });
        facts.to_string()
    }

    /// For each gene meant, its label and its curves, as JSON.
    fn curves(&self, py: Python, genes: Vec<String>, attendant: &Attendant) -> Result<String> {
        self.attend(py, attendant, "Plotting", move |run, watch| {
            let (all, explain) = (run.model.data.course.genes(), run.model.explain());
            let fits = targets(&run.model, &find(run, &genes, watch)?)?.into_iter().map(|gene| {
                let curves = explain.curves(gene).into_iter().map(|c| {
                    json!({"series": c.series, "observed": c.observed, "times": c.times, "fitted": c.fitted, "sd": c.sd})
                });
                json!({"id": all[gene].id, "label": all[gene].label(), "curves": curves.collect::<Vec<_>>()})
            });
            Ok(serde_json::Value::from_iter(fits).to_string())
        })
    }
}
