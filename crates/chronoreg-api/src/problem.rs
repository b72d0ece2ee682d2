//! `infer`: from tables to a fit.

use chronoreg_core::methods::{self, staged};
use chronoreg_core::model::Model;
use chronoreg_core::prepare::Dataset;
use chronoreg_core::settings::Settings;
use chronoreg_io::read::{self, Inputs, Reading, Source};
use chronoreg_io::result::Run;
use chronoreg_organism::{Cache, Knowledge, Organism};
use serde::{Deserialize, Serialize};

use crate::observer::Task;
use crate::{Error, Fit, Observer, Request, Result};

/// Input that has been read and checked, with the settings to fit it by.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Problem {
    pub(crate) data: Dataset,
    pub(crate) settings: Settings,
    pub(crate) reading: Reading,
}

impl Problem {
    /// Reads the table `expression`, and any of `samples`, `regulators`, `targets`, `prior`, `gene_sets` and
    /// `decay_rates`. The options are the fields of [`Settings`], of its methods' options, and of
    /// [`read::Options`], all on one level, and `organism`.
    pub fn read(mut request: Request, observer: &dyn Observer) -> Result<Self> {
        let (inputs, settings) = (inputs(&mut request)?, settings(&mut request)?);
        let organism = request.take_option("organism")?;
        request.finish()?;
        Self::new(inputs, settings, organism, observer)
    }

    pub(crate) fn new(
        inputs: Inputs,
        settings: Settings,
        organism: Option<Organism>,
        observer: &dyn Observer,
    ) -> Result<Self> {
        settings.check()?;
        let (task, tell) = (Task::start("Reading", observer), |notice| observer.notices(&[notice]));
        let knowledge = match organism {
            Some(organism) => Some(Knowledge { organism, cache: Cache::from_environment(&task, &tell)? }),
            None => None,
        };
        let (data, reading) =
            read::dataset_with(inputs, &settings, knowledge.as_ref().map(|known| known as _))?;
        observer.notices(&reading.notices);
        Ok(Self { data, settings, reading })
    }

    /// How the input was understood, in lines that may name options by their marks.
    pub fn reading(&self) -> String {
        self.reading.to_string()
    }

    /// Fits it, on the current threads.
    pub fn fit(self, observer: &dyn Observer) -> Result<Fit> {
        let model = methods::fit(self.data, &self.settings, &Task::start("Fitting", observer))?;
        Ok(finished(model, self.reading, observer))
    }

    /// The bytes in which it travels to a cluster's workers.
    pub fn to_bytes(&self) -> Vec<u8> {
        staged::encode(self)
    }

    /// Undoes [`to_bytes`](Self::to_bytes) of the same version, and panics on other bytes.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        staged::decode(bytes)
    }
}

/// The last step of a fit, whether threads or a cluster made the model.
pub(crate) fn finished(model: Model, reading: Reading, observer: &dyn Observer) -> Fit {
    observer.notices(&model.findings.notices);
    Run { model, reading }.into()
}

pub(crate) fn inputs(request: &mut Request) -> Result<Inputs> {
    let unit = |word: String| {
        read::time_unit(&word)
            .ok_or_else(|| Error::input(format!("⟦time_unit⟧ is {word:?}; give s, min, h, d, wk, mo or yr")))
    };
    Ok(Inputs {
        expression: expression(request)?,
        samples: request.take_table("samples")?,
        regulators: request.take_table("regulators")?,
        targets: request.take_table("targets")?,
        prior: request.take_tables("prior"),
        decay_rates: request.take_table("decay_rates")?,
        gene_sets: request.take_tables("gene_sets"),
        options: read::Options {
            time_unit: request.take_option("time_unit")?.map(unit).transpose()?,
            ..request.take()?
        },
    })
}

/// One table, or several files.
fn expression(request: &mut Request) -> Result<Source> {
    let mut tables = request.take_tables("expression");
    if tables.len() < 2 {
        return tables.pop().ok_or_else(|| Error::input("give the table ⟦expression⟧"));
    }
    let paths: Option<Vec<_>> = tables.iter().map(|table| table.path().map(Into::into)).collect();
    paths.map(Source::Several).ok_or_else(|| Error::input("several tables of expression must all be files"))
}

pub(crate) fn settings(request: &mut Request) -> Result<Settings> {
    request.default_on("scale", "auto");
    let base = |word: String| match &*word {
        "e" => Ok(std::f64::consts::E),
        _ => word
            .parse()
            .map_err(|_| Error::input(format!("⟦log_base⟧ is {word:?}; give 2, e, 10 or another number"))),
    };
    let log_base = request.take_option("log_base")?.map(base).transpose()?;
    Ok(Settings { log_base, sde: request.take()?, second_order: request.take()?, ..request.take()? })
}
