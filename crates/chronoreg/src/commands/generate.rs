//! `chronoreg generate`.

use std::path::PathBuf;

use chronoreg_api::{Request, Result};
use chronoreg_core::generate::Plan;
use serde::Serialize;

use crate::arguments::Threads;
use crate::output::{Place, deliver};

#[derive(Debug, clap::Args, Serialize)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    /// The folder for expression.tsv, samples.tsv, regulators.txt and gold.tsv
    #[arg(short, long, value_name = "DIR")]
    #[serde(skip)]
    output: PathBuf,
    /// Replace those files if they exist
    #[arg(long)]
    #[serde(skip)]
    force: bool,
    /// Source of all randomness
    #[arg(long, value_name = "N", default_value_t = Plan::default().seed)]
    seed: u64,
    #[command(flatten)]
    #[serde(skip)]
    threads: Threads,

    /// Genes, regulators included
    #[arg(long, value_name = "N", default_value_t = Plan::default().genes, help_heading = "Network")]
    genes: usize,
    /// Genes that may regulate [default: a fifth, and at least ten]
    #[arg(long, value_name = "N", help_heading = "Network")]
    regulators: Option<usize>,
    /// No gene regulates another, though many respond to the stimulus
    #[arg(long, help_heading = "Network")]
    no_edges: bool,
    /// Typical half-life of mRNA and protein, in the unit of the times [default: their span / 12]
    #[arg(long, value_name = "TIME", help_heading = "Network")]
    half_life: Option<f64>,

    /// A number of even time points, or a list such as 0,0.5,1,2,4,8
    #[arg(long, value_name = "N|LIST", default_value = "13",
          value_parser = time, value_delimiter = ',', action = clap::ArgAction::Set, allow_hyphen_values = true, help_heading = "Design")]
    times: Vec<f64>,
    /// Conditions, each a time course
    #[arg(long, value_name = "N", default_value_t = Plan::default().series, help_heading = "Design")]
    series: usize,
    /// Separate cultures in each condition
    #[arg(long, value_name = "N", default_value_t = Plan::default().replicates, help_heading = "Design")]
    replicates: usize,
    /// What moves the cultures; with none, each series starts at random levels
    #[arg(long, default_value = "pulse", help_heading = "Design",
          value_parser = ["none", "step", "pulse", "periodic", "smooth"])]
    stimulus: String,
    /// Give all series the same stimulus, not one each
    #[arg(long, help_heading = "Design")]
    shared_stimulus: bool,
    /// Share of genes that feel the stimulus directly [default: 0.1; 0.7 with --no-edges; 0 with --drivers]
    #[arg(long, value_name = "SHARE", help_heading = "Design")]
    stimulated: Option<f64>,
    /// Add steady-state knockouts of this many regulators, and a wild type
    #[arg(long, value_name = "N", default_value_t = Plan::default().knockouts, help_heading = "Design")]
    knockouts: usize,

    /// Switch this many regulators in each series, one after another, without changing their mRNA; implies --control
    #[arg(long, value_name = "N", default_value_t = Plan::default().drivers, help_heading = "The usual experiment")]
    drivers: usize,
    /// Add an untreated series, prior.tsv and gold_drivers.tsv
    #[arg(long, help_heading = "The usual experiment")]
    control: bool,
    /// Share of true edges that the prior lacks
    #[arg(long, value_name = "SHARE", default_value_t = Plan::default().prior_missing, help_heading = "The usual experiment")]
    prior_missing: f64,
    /// Share of the prior's edges that are wrong
    #[arg(long, value_name = "SHARE", default_value_t = Plan::default().prior_wrong, help_heading = "The usual experiment")]
    prior_wrong: f64,

    /// What the table holds
    #[arg(long, default_value = "log", help_heading = "Measurement",
          value_parser = ["log", "linear", "counts"])]
    values: String,
    /// Typical relative error of a measurement
    #[arg(long, value_name = "SHARE", default_value_t = Plan::default().noise, help_heading = "Measurement")]
    noise: f64,
    /// Relative fluctuation of transcription within a culture
    #[arg(long, value_name = "SHARE", default_value_t = Plan::default().biological_noise, help_heading = "Measurement")]
    biological_noise: f64,
    /// Share of values that are missing
    #[arg(long, value_name = "SHARE", default_value_t = Plan::default().missing, help_heading = "Measurement")]
    missing: f64,
    /// Batches, each with its own offset for every gene
    #[arg(long, value_name = "N", default_value_t = Plan::default().batches, help_heading = "Measurement")]
    batches: usize,
    /// Technical faults that the sample sheet does not mention
    #[arg(long, value_name = "KIND,...", value_delimiter = ',', help_heading = "Measurement",
        value_parser = ["shifts", "failed-sample", "hidden-batch", "zeros", "twins"])]
    artefacts: Vec<String>,
}

fn time(text: &str) -> std::result::Result<f64, &'static str> {
    text.trim().parse().map_err(|_| "give a count such as 12, or numbers without units such as 0,0.5,1,2,4")
}

pub fn run(args: Args) -> Result<()> {
    chronoreg_io::generated::claim(&args.output, args.control || args.drivers > 0, args.force)?;
    let request = Request::new(&args)?;
    args.threads.run(|| deliver("generate", None, request, Place::Folder(&args.output)))
}
