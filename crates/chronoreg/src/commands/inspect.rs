//! `chronoreg inspect`.

use std::path::PathBuf;

use chronoreg_io::read;

use crate::arguments::{FitArgs, InputArgs};
use crate::output;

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

pub fn run(args: Args) -> anyhow::Result<()> {
    let inputs = args.input.into_inputs();
    output::spare(&inputs.paths(), args.output.as_deref())?;
    let (_, reading) = read::dataset(inputs, &args.fit.into_settings()?)?;
    output::emit(args.output.as_deref(), |out| write!(out, "{}", output::spelt(&reading)))?;
    output::notices(&reading.notices);
    Ok(())
}
