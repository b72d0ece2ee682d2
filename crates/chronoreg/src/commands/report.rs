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
    /// Write to this file [default: report.html in the result folder]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    if args.output.is_some() {
        return deliver(
            "report",
            Some(&args.result),
            Request::default(),
            Place::File(args.output.as_deref()),
        );
    }
    let name = Fit::add_report(&args.result)?;
    tell(format_args!("Written to {}", args.result.join(name).display()));
    Ok(())
}
