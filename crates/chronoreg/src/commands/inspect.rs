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
    /// Give it as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    fit: FitArgs,
}

pub fn run(args: Args) -> Result<()> {
    let request =
        args.input.request(&args.fit)?.parts([if args.json { "reading.json" } else { "reading.txt" }]);
    deliver("inspect", None, request, Place::File(args.output.as_deref()))
}
