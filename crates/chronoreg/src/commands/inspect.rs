//! `chronoreg inspect`.

use std::path::PathBuf;

use chronoreg_api::Result;

use crate::arguments::{FitArgs, InputArgs};
use crate::output::{Place, deliver};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Write the reading to this file, not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    fit: FitArgs,
}

pub fn run(args: Args) -> Result<()> {
    let request = args.input.request(&args.fit)?.parts(["reading.txt"]);
    deliver("inspect", None, request, Place::File(args.output.as_deref()))
}
