//! `chronoreg export`.

use std::num::NonZero;
use std::path::{Path, PathBuf};

use chronoreg_api::{Request, Result};
use serde::Serialize;

use super::simulate::StartArgs;
use crate::output::{Place, deliver};

#[derive(Debug, clap::Args, Serialize)]
pub struct Args {
    /// A result folder
    #[arg(value_name = "DIR")]
    #[serde(skip)]
    result: PathBuf,
    /// The format; sbml holds the equations, and the others the edges
    #[arg(long, value_parser = ["graphml", "sif", "sbml", "dream", "beeline", "scenic"])]
    format: String,
    /// The best N edges [default: the selected ones or, for dream and beeline, the whole ranking]
    #[arg(long, value_name = "N")]
    top: Option<NonZero<usize>>,
    /// Name genes by their symbols, where those are unique, instead of their ids
    #[arg(long)]
    symbols: bool,
    /// Write to a file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    #[serde(skip)]
    output: Option<PathBuf>,
    #[command(flatten, next_help_heading = "SBML")]
    #[serde(flatten)]
    start: StartArgs,
}

pub fn run(args: Args) -> Result<()> {
    let request = Request::new(&args)?.option("file_name", args.output.as_deref().map(Path::to_string_lossy));
    deliver("export", Some(&args.result), request, Place::File(args.output.as_deref()))
}
