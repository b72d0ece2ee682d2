//! A finished analysis, and how it is kept.

use std::borrow::Cow;
use std::ops::Deref;
use std::path::Path;
use std::sync::Arc;

use chronoreg_core::analysis::drivers;
use chronoreg_core::data::Gene;
use chronoreg_core::model::Model;
use chronoreg_io::read::Names;
use chronoreg_io::result::{self, Destination, Run};
use chronoreg_report::page;

use crate::observer::noting;
use crate::{Observer, Result};

/// A fitted model with how its input was read. Clones share it.
#[derive(Clone, Debug)]
pub struct Fit(Arc<Run>);

impl From<Run> for Fit {
    fn from(run: Run) -> Self {
        Self(Arc::new(run))
    }
}

impl Deref for Fit {
    type Target = Run;

    fn deref(&self) -> &Run {
        &self.0
    }
}

impl Fit {
    /// Opens a result folder of this or any earlier version.
    pub fn load(folder: &Path) -> Result<Self> {
        Ok(result::load(folder)?.into())
    }

    /// Undoes [`to_bytes`](Self::to_bytes) of this or any earlier version.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Ok(result::decode(bytes)?.into())
    }

    /// The whole fit, for a language's own ways to store objects.
    pub fn to_bytes(&self) -> Vec<u8> {
        result::encode(self)
    }

    /// Refuses, before any work is done, a folder that [`save`](Self::save) would refuse.
    pub fn check_folder(folder: &Path, force: bool, inputs: &[&Path]) -> Result<()> {
        Destination::claim(folder, force, inputs)?;
        Ok(())
    }

    /// Writes a result folder, and returns the names of its files. Only `force` replaces an earlier result.
    pub fn save(&self, folder: &Path, force: bool, report: bool) -> Result<Vec<String>> {
        self.save_with(folder, force, report, &[])
    }

    pub(crate) fn save_with(
        &self,
        folder: &Path,
        force: bool,
        report: bool,
        more: &[(&str, Vec<u8>)],
    ) -> Result<Vec<String>> {
        let files = self.reading.inputs.iter().filter(|input| input.sha256.is_some());
        let inputs: Vec<&Path> = files.map(|input| Path::new(&input.name)).collect();
        let mut draft = Destination::claim(folder, force, &inputs)?.draft(self)?;
        for (name, content) in more {
            draft.file(name, |out| out.write_all(content))?;
        }
        if report {
            page::add(&mut draft, self)?;
        }
        Ok(draft.commit()?)
    }

    /// Adds the report to the result in `folder`, or renews it, and returns its file's name.
    pub fn add_report(folder: &Path) -> Result<&'static str> {
        let fit = Self::load(folder)?;
        result::amend(folder, page::NAME, |out| page::write(&fit, out))?;
        Ok(page::NAME)
    }

    /// The genes that `given` mean, each once. Commas separate names, unless they are part of one.
    pub(crate) fn genes(&self, given: &[String], observer: &dyn Observer) -> Result<Vec<usize>> {
        Self::among(self.model.data.course.genes(), given, observer)
    }

    /// The same, where the prior's unmeasured regulators may be meant too. They need [`wired`](Self::wired).
    pub(crate) fn regulators(&self, given: &[String], observer: &dyn Observer) -> Result<Vec<usize>> {
        Self::among(&drivers::genes(&self.model), given, observer)
    }

    /// The model as it is simulated: with the leading drivers that its network lacks, and these `regulators`.
    pub(crate) fn wired(&self, regulators: &[usize], observer: &dyn Observer) -> Result<Cow<'_, Model>> {
        Ok(noting(observer, |notices| drivers::wired(&self.model, regulators, notices))?)
    }

    fn among(genes: &[Gene], given: &[String], observer: &dyn Observer) -> Result<Vec<usize>> {
        if given.is_empty() {
            return Ok(Vec::new());
        }
        let names = Names::new(genes);
        let split = |name: &String| match name.contains(',') && names.find(name).genes.is_empty() {
            true => name.split_terminator(',').map(str::to_owned).collect(),
            false => vec![name.clone()],
        };
        let listed: Vec<String> = given.iter().flat_map(split).collect();
        Ok(noting(observer, |notices| names.require_all(&listed, notices))?)
    }
}
