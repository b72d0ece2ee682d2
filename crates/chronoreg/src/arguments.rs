//! Options that several commands share.

use std::path::PathBuf;

use chronoreg_api::{Executor, Request, Result};
use chronoreg_core::settings::{Method, Settings};
use serde::Serialize;

/// `--threads`.
#[derive(Debug, clap::Args)]
pub struct Threads {
    /// Threads to use; the result does not depend on it [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<i64>,
}

impl Threads {
    /// Runs `work` on a pool of that many threads.
    pub fn run(&self, work: impl FnOnce() -> Result<()> + Send) -> Result<()> {
        Executor::new(self.threads)?.run(work)
    }
}

/// The tables of an analysis, and how to read them.
#[derive(Debug, clap::Args, Serialize)]
pub struct InputArgs {
    /// Expression over time: TSV, CSV or xlsx, perhaps gzipped, in any usual layout; or a file for each sample, their
    /// folder, or 10x folders
    #[arg(required = true)]
    #[serde(skip)]
    expression: Vec<PathBuf>,
    /// Sample sheet with `sample`, `time` and optionally `series` [default: times from the headers]
    #[arg(long, value_name = "FILE", help_heading = "Input")]
    #[serde(skip)]
    samples: Option<PathBuf>,
    /// human or mouse: fetches the prior, the regulators and the map of gene ids that you do not give
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    organism: Option<String>,
    /// Candidate regulators, by id or symbol [default: every gene]
    #[arg(long, value_name = "FILE", help_heading = "Input")]
    #[serde(skip)]
    regulators: Option<PathBuf>,
    /// Genes to explain [default: every gene]
    #[arg(long, value_name = "FILE", help_heading = "Input")]
    #[serde(skip)]
    targets: Option<PathBuf>,
    /// Known edges: `regulator`, `target` and optionally `sign` and `weight`; a matrix; or GMT
    #[arg(long, value_name = "FILE", help_heading = "Input")]
    #[serde(skip)]
    prior: Vec<PathBuf>,
    /// Measured decay: `gene` with `decay_rate` or `half_life`, in the unit of the times
    #[arg(long, value_name = "FILE", help_heading = "Input")]
    #[serde(skip)]
    decay_rates: Option<PathBuf>,
    /// Pathways or GO terms in the GMT format, to test the patterns for; may be repeated
    #[arg(long, value_name = "GMT", help_heading = "Input")]
    #[serde(skip)]
    gene_sets: Vec<PathBuf>,
    /// Unit of times that have none, and of the result: s, min, h, d, wk, mo or yr
    #[arg(long, value_name = "UNIT", help_heading = "Input")]
    time_unit: Option<String>,
    /// Which way the expression table runs
    #[arg(long, help_heading = "Ambiguous tables",
          value_parser = ["genes-in-rows", "genes-in-columns", "long"])]
    orientation: Option<String>,
    /// Sheet of a workbook, by name or number; several, between commas, are joined
    #[arg(long, help_heading = "Ambiguous tables")]
    sheet: Option<String>,
    /// Column of gene ids, by name or number
    #[arg(long, value_name = "COLUMN", help_heading = "Ambiguous tables")]
    id_column: Option<String>,
    /// Column of gene symbols
    #[arg(long, value_name = "COLUMN", help_heading = "Ambiguous tables")]
    symbol_column: Option<String>,
    /// Column of values in a long table, or in the files of single samples
    #[arg(long, value_name = "COLUMN", help_heading = "Ambiguous tables")]
    value_column: Option<String>,
    /// The columns are single cells: pool them [default: judged by their number]
    #[arg(long, help_heading = "Ambiguous tables")]
    #[serde(skip)]
    pool_cells: bool,
    /// Keep every column apart, however many there are
    #[arg(long, conflicts_with = "pool_cells", help_heading = "Ambiguous tables")]
    #[serde(skip)]
    no_pool_cells: bool,
    /// Decimal mark, where 1,234 could be read two ways
    #[arg(long, value_name = "MARK", help_heading = "Ambiguous tables",
          value_parser = ["point", "comma"])]
    decimal: Option<String>,
    /// Words that mark the columns to read, where each sample has several, such as `TPM`
    #[arg(long, value_name = "WORDS", help_heading = "Ambiguous tables")]
    measure: Option<String>,
    /// Day of birth, where times are both embryonic (E15.5) and postnatal (P7)
    #[arg(long, value_name = "DAY", help_heading = "Ambiguous tables")]
    birth_day: Option<f64>,
    /// Columns that alone make the series, or `none` for one series [default: judged by name and values]
    #[arg(long, value_name = "COLUMN", help_heading = "Columns of the samples", num_args = 1..)]
    series_by: Vec<String>,
    /// Column of times
    #[arg(long, value_name = "COLUMN", help_heading = "Columns of the samples")]
    time_column: Option<String>,
    /// Column of the donor, animal or culture that is followed over time
    #[arg(long, value_name = "COLUMN", help_heading = "Columns of the samples")]
    replicate_column: Option<String>,
    /// Column of batches
    #[arg(long, value_name = "COLUMN", help_heading = "Columns of the samples")]
    batch_column: Option<String>,
    /// Column that says which of the listed regulators are meant, or `none` for all
    #[arg(long, value_name = "COLUMN", help_heading = "Columns of lists and priors")]
    regulators_filter: Option<String>,
    /// The same for the listed targets
    #[arg(long, value_name = "COLUMN", help_heading = "Columns of lists and priors")]
    targets_filter: Option<String>,
    /// A prior's column of regulators
    #[arg(long, value_name = "COLUMN", help_heading = "Columns of lists and priors")]
    prior_regulator_column: Option<String>,
    /// A prior's column of targets
    #[arg(long, value_name = "COLUMN", help_heading = "Columns of lists and priors")]
    prior_target_column: Option<String>,
    /// A prior's column of signs, or `none`
    #[arg(long, value_name = "COLUMN", help_heading = "Columns of lists and priors")]
    prior_sign_column: Option<String>,
    /// A prior's column of weights, or `none`
    #[arg(long, value_name = "COLUMN", help_heading = "Columns of lists and priors")]
    prior_weight_column: Option<String>,
}

impl InputArgs {
    /// These tables and options, with those of the fit.
    pub fn request(self, fit: &FitArgs) -> Result<Request> {
        Ok(Request::new(&self)?
            .options(fit)?
            .option("pool_cells", (self.pool_cells || self.no_pool_cells).then_some(self.pool_cells))
            .option("network", !fit.no_network)
            .table("expression", self.expression)
            .table("samples", self.samples)
            .table("regulators", self.regulators)
            .table("targets", self.targets)
            .table("prior", self.prior)
            .table("gene_sets", self.gene_sets)
            .table("decay_rates", self.decay_rates))
    }
}

/// The options of a fit.
#[derive(Debug, clap::Args, Serialize)]
#[command(next_help_heading = "Fit")]
pub struct FitArgs {
    /// Series that the others are compared with, or `none` for each one's own start [default: the sheet's
    /// `control` column, or a series with a name such as `mock`]
    #[arg(long, value_name = "SERIES")]
    control: Option<String>,
    /// Stop after responses and drivers, which takes seconds
    #[arg(long)]
    #[serde(skip)]
    no_network: bool,
    /// How to infer the network
    #[arg(long, default_value = Method::default().name(),
          value_parser = ["bayes", "sde", "second-order"])]
    method: String,
    /// What the values are
    #[arg(long, default_value = "auto", value_parser = ["auto", "counts", "linear", "log"])]
    scale: String,
    /// Base of the logarithms: 2, e, 10 or another number [default: 2, unless the values show another]
    #[arg(long, value_name = "BASE")]
    log_base: Option<String>,
    /// Expected share of false calls among responding genes, drivers and selected edges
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
    #[serde(flatten)]
    sde: crate::published::SdeArgs,
    #[command(flatten)]
    #[serde(flatten)]
    second_order: crate::published::SecondOrderArgs,
}
