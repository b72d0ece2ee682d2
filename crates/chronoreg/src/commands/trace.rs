//! `chronoreg trace`.

use std::path::PathBuf;

use chronoreg_api::{Request, Result};
use serde::Serialize;

use crate::output::{Place, deliver};

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Format {
    #[value(alias = "text")]
    Tree,
    #[value(alias = "tsv")]
    Table,
    #[value(alias = "figure")]
    Svg,
}

#[derive(Debug, clap::Args, Serialize)]
pub struct Args {
    /// A result folder
    #[arg(value_name = "DIR")]
    #[serde(skip)]
    result: PathBuf,
    /// The genes to start from, by id or symbol
    #[arg(value_name = "GENE", required = true)]
    genes: Vec<String>,
    /// Follow edges to their targets, not back to their regulators
    #[arg(long)]
    downstream: bool,
    /// Layers to follow [default: 2 upstream, 1 downstream]
    #[arg(long, value_name = "N")]
    depth: Option<usize>,
    /// Follow the edges with at least this score, in place of the selected ones
    #[arg(long, value_name = "SCORE")]
    min_score: Option<f64>,
    /// Test the genes found against a list, such as ChIP targets
    #[arg(long, value_name = "LIST")]
    #[serde(skip)]
    compare: Option<PathBuf>,
    /// What to give [default: by the ending of -o, .svg or .tsv; else tree]
    #[arg(long)]
    #[serde(skip)]
    format: Option<Format>,
    /// Write to a file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    #[serde(skip)]
    output: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    let ending = args.output.as_ref().and_then(|path| path.extension()?.to_str());
    let main = match args.format.or_else(|| clap::ValueEnum::from_str(ending?, true).ok()) {
        None | Some(Format::Tree) => "tree.txt",
        Some(Format::Table) => "trace.tsv",
        Some(Format::Svg) => "pathway.svg",
    };
    let request = Request::new(&args)?.table("compare", args.compare).parts([main, "comparison.txt"]);
    deliver("trace", Some(&args.result), request, Place::File(args.output.as_deref()))
}
