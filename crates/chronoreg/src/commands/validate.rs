//! `chronoreg validate`.

use std::path::PathBuf;

use chronoreg_api::{Request, Result};
use chronoreg_core::analysis::validate::reshuffle::Options;
use serde::Serialize;

use crate::arguments::Threads;
use crate::output::{Place, deliver};

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Table {
    /// How often each edge keeps its sign when time is reshuffled
    Edges,
    /// How each target's fit compares with its reshuffled fits
    Fits,
    /// Each gene's errors in forecasts of held-out samples
    Forecasts,
}

#[derive(Debug, clap::Args, Serialize)]
pub struct Args {
    /// A result folder
    #[arg(value_name = "DIR")]
    #[serde(skip)]
    result: PathBuf,
    /// Shuffles of each kind
    #[arg(long, value_name = "N", default_value_t = Options::default().shuffles)]
    shuffles: usize,
    /// Source of the shuffles [default: that of the fit]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// What to hide and forecast [default: series if there are three or more, else the last times]
    #[arg(long, value_parser = ["series", "last"])]
    hold_out: Option<String>,
    /// Skip the forecasts, which take up to five fits
    #[arg(long)]
    #[serde(skip)]
    no_forecast: bool,
    /// Give a full table in place of the summary
    #[arg(long)]
    #[serde(skip)]
    table: Option<Table>,
    /// Write to a file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    #[serde(skip)]
    output: Option<PathBuf>,
    #[command(flatten)]
    #[serde(skip)]
    threads: Threads,
}

pub fn run(args: Args) -> Result<()> {
    let part = match args.table {
        None => "summary.txt",
        Some(Table::Edges) => "edges.tsv",
        Some(Table::Fits) => "fits.tsv",
        Some(Table::Forecasts) => "forecasts.tsv",
    };
    let request = Request::new(&args)?.option("forecast", !args.no_forecast).parts([part]);
    args.threads.run(|| deliver("validate", Some(&args.result), request, Place::File(args.output.as_deref())))
}
