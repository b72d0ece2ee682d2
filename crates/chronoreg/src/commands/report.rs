//! `chronoreg report`.

use std::path::PathBuf;

use chronoreg_api::{Fit, Request, Result};

use crate::output::{Place, deliver};
use crate::terminal::tell;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A result folder
    #[arg(value_name = "DIR")]
    result: PathBuf,
    /// Print a methods paragraph for this run, instead of making the page
    #[arg(long)]
    methods: bool,
    /// Write to this file [default: report.html in the result folder]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    if args.methods || args.output.is_some() {
        return deliver(
            if args.methods { "methods" } else { "report" },
            Some(&args.result),
            Request::default(),
            Place::File(args.output.as_deref()),
        );
    }
    let name = Fit::add_report(&args.result)?;
    tell(format_args!("Written to {}", args.result.join(name).display()));
    Ok(())
}
