//! Options that several commands share.

use std::path::PathBuf;

use chronoreg_core::data::TimeUnit;
use chronoreg_core::settings::{Method, Scale, Settings};
use chronoreg_io::read::{self, Decimal, Inputs, Options, Orientation};
use clap::builder::{PossibleValuesParser, TypedValueParser};

/// A parser for an enum of the libraries, by the names that it has in JSON.
pub fn one_of<T>(names: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: serde::de::DeserializeOwned + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| serde_json::from_value(name.into()))
}

/// A parser for `--time-unit`.
pub fn time_unit(word: &str) -> Result<TimeUnit, &'static str> {
    read::time_unit(word).ok_or("give s, min, h, d or wk")
}

/// `--threads`.
#[derive(Debug, clap::Args)]
pub struct Threads {
    /// Threads to use; the result does not depend on it [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    /// Runs `work` on a pool of that many threads.
    pub fn run<T: Send>(&self, work: impl FnOnce() -> T + Send) -> anyhow::Result<T> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, usize::from));
        Ok(pool.build()?.install(work))
    }
}

/// The tables of an analysis, and how to read them.
#[derive(Debug, clap::Args)]
pub struct InputArgs {
    /// Expression over time: TSV, CSV or xlsx, perhaps gzipped, in any usual layout
    expression: PathBuf,
    /// Sample sheet with `sample`, `time` and optionally `series` [default: times from the headers]
    #[arg(long, value_name = "FILE", help_heading = "Input")]
    samples: Option<PathBuf>,
    /// Candidate regulators, by id or symbol [default: every gene]
    #[arg(long, value_name = "FILE", help_heading = "Input")]
    regulators: Option<PathBuf>,
    /// Genes to explain [default: every gene]
    #[arg(long, value_name = "FILE", help_heading = "Input")]
    targets: Option<PathBuf>,
    /// Known edges: `regulator`, `target` and optionally `sign` and `weight`, or a matrix
    #[arg(long, value_name = "FILE", help_heading = "Input")]
    prior: Vec<PathBuf>,
    /// Measured decay: `gene` with `decay_rate` or `half_life`, in the unit of the times
    #[arg(long, value_name = "FILE", help_heading = "Input")]
    decay_rates: Option<PathBuf>,
    /// Unit of times that have none, and of the result: s, min, h, d or wk
    #[arg(long, value_name = "UNIT", help_heading = "Input", value_parser = time_unit)]
    time_unit: Option<TimeUnit>,
    /// Which way the expression table runs
    #[arg(long, help_heading = "Ambiguous tables",
          value_parser = one_of::<Orientation>(&["genes-in-rows", "genes-in-columns", "long"]))]
    orientation: Option<Orientation>,
    /// Sheet of a workbook, by name or number
    #[arg(long, help_heading = "Ambiguous tables")]
    sheet: Option<String>,
    /// Column of gene ids, by name or number
    #[arg(long, value_name = "COLUMN", help_heading = "Ambiguous tables")]
    id_column: Option<String>,
    /// Column of gene symbols
    #[arg(long, value_name = "COLUMN", help_heading = "Ambiguous tables")]
    symbol_column: Option<String>,
    /// Column of values in a long table
    #[arg(long, value_name = "COLUMN", help_heading = "Ambiguous tables")]
    value_column: Option<String>,
    /// Decimal mark, where 1,234 could be read two ways
    #[arg(long, value_name = "MARK", help_heading = "Ambiguous tables",
          value_parser = one_of::<Decimal>(&["point", "comma"]))]
    decimal: Option<Decimal>,
}

impl InputArgs {
    /// The same, as the reader takes it.
    pub fn into_inputs(self) -> Inputs {
        let Self { orientation, sheet, id_column, symbol_column, value_column, decimal, time_unit, .. } =
            self;
        Inputs {
            expression: self.expression.into(),
            options: Options {
                orientation,
                sheet,
                id_column,
                symbol_column,
                value_column,
                decimal,
                time_unit,
            },
            samples: self.samples.map(Into::into),
            regulators: self.regulators.map(Into::into),
            targets: self.targets.map(Into::into),
            prior: self.prior.into_iter().map(Into::into).collect(),
            decay_rates: self.decay_rates.map(Into::into),
        }
    }
}

/// The options of a fit.
#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Fit")]
pub struct FitArgs {
    /// How to infer the network
    #[arg(long, default_value = Method::default().name(),
          value_parser = one_of::<Method>(&["bayes", "sde", "second-order"]))]
    method: Method,
    /// What the values are
    #[arg(long, default_value = "auto", value_parser = ["auto", "counts", "linear", "log"])]
    scale: String,
    /// Expected share of false edges among those selected (bayes)
    #[arg(long, value_name = "Q", default_value_t = Settings::default().fdr, allow_negative_numbers = true)]
    fdr: f64,
    /// Keep every scored pair, not only each target's leading candidates
    #[arg(long)]
    all_edges: bool,
    /// Candidates that each target is sampled among after screening; more take longer (bayes)
    #[arg(long, value_name = "N", default_value_t = Settings::default().shortlist)]
    shortlist: usize,
    /// Source of all randomness
    #[arg(long, value_name = "N", default_value_t = Settings::default().seed)]
    seed: u64,
    #[command(flatten)]
    sde: crate::published::SdeArgs,
    #[command(flatten)]
    second_order: crate::published::SecondOrderArgs,
}

impl FitArgs {
    /// The same, checked, as the core takes it.
    pub fn into_settings(self) -> chronoreg_core::Result<Settings> {
        let settings = Settings {
            method: self.method,
            scale: serde_json::from_value::<Scale>(self.scale.into()).ok(),
            fdr: self.fdr,
            all_edges: self.all_edges,
            shortlist: self.shortlist,
            seed: self.seed,
            sde: self.sde.into(),
            second_order: self.second_order.into(),
        };
        settings.check()?;
        Ok(settings)
    }
}
