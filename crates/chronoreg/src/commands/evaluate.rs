//! `chronoreg evaluate`.

use std::num::NonZero;
use std::path::PathBuf;

use chronoreg_api::{Request, Result};
use serde::Serialize;

use crate::output::{Place, deliver};

#[derive(Debug, clap::Args, Serialize)]
pub struct Args {
    /// Any tool's table of scored edges, or a result folder
    #[serde(skip)]
    edges: PathBuf,
    /// The known edges: `regulator`, `target` and optionally `sign`, or a matrix
    #[serde(skip)]
    gold: PathBuf,
    /// Judge every candidate pair, or only regulators and targets that have a known edge
    #[arg(long, default_value = "all", value_parser = ["all", "covered"])]
    pairs: String,
    /// The candidate regulators [default: those of the result folder, or of both tables]
    #[arg(long, value_name = "FILE")]
    #[serde(skip)]
    regulators: Option<PathBuf>,
    /// The targets [default: those of the result folder, or every gene that the tables name]
    #[arg(long, value_name = "FILE")]
    #[serde(skip)]
    targets: Option<PathBuf>,
    /// Measure precision among the best N pairs [default: as many as there are true edges]
    #[arg(long, value_name = "N")]
    top: Option<NonZero<usize>>,
    /// Give the figures as JSON
    #[arg(long)]
    #[serde(skip)]
    json: bool,
    /// Write to a file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    #[serde(skip)]
    output: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    let folder = args.edges.is_dir().then_some(args.edges.as_path());
    let request = Request::new(&args)?
        .table("edges", folder.is_none().then_some(args.edges.as_path()))
        .table("gold", [args.gold])
        .table("regulators", args.regulators)
        .table("targets", args.targets)
        .parts([if args.json { "scores.json" } else { "summary.txt" }]);
    deliver("evaluate", folder, request, Place::File(args.output.as_deref()))
}
