//! `chronoreg tables`.

use std::path::PathBuf;

use chronoreg_api::{Request, Result};
use serde::Serialize;

use crate::output::{Place, deliver};

#[derive(Clone, Copy, Debug, clap::ValueEnum, Serialize)]
#[serde(rename_all = "snake_case")]
enum Table {
    /// The best and the worst fitted genes
    Fits,
    /// Targets by their number of regulators, with the share of activators
    Counts,
    /// Each target's equation, written out
    Equations,
    /// Each regulator's ability, and its target's sensitivity to it
    Abilities,
    /// Data, fit and regulatory function over time; for second-order also the network's free run
    Curves,
    /// Each gene's test, fold change and onset in each series
    Responses,
    /// Each gene's fold change at each time
    #[value(alias = "fold_changes")]
    FoldChanges,
    /// The shapes that responding genes share
    Patterns,
    /// The gene sets and regulons that each pattern is enriched for
    Enrichments,
    /// The regulators of the prior, best first
    Drivers,
    /// Each regulator's activity at each time
    Activities,
    /// The regulators to perturb next
    Shortlist,
}

#[derive(Debug, clap::Args, Serialize)]
pub struct Args {
    /// A result folder
    #[arg(value_name = "DIR")]
    #[serde(skip)]
    result: PathBuf,
    /// The table to give; those from `responses` on come whole, as in the folder
    table: Table,
    /// The targets to cover, by id or symbol [default: all]
    #[arg(value_name = "GENE")]
    genes: Vec<String>,
    /// How many of the best, and of the worst, `fits` lists [default: 10]
    #[arg(long, value_name = "N")]
    top: Option<usize>,
    /// Write to a file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    #[serde(skip)]
    output: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    deliver("tables", Some(&args.result), Request::new(&args)?, Place::File(args.output.as_deref()))
}
