//! `chronoreg demo`.

use std::path::PathBuf;

use chronoreg_api::{Part, Result, demo};

use crate::output::stdout;
use crate::terminal::Terminal;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The folder for the simulated data and its result
    #[arg(short, long, value_name = "DIR", default_value = "chronoreg-demo")]
    output: PathBuf,
    /// Replace an earlier result
    #[arg(long)]
    force: bool,
}

pub fn run(args: Args) -> Result<()> {
    let story = Part::Text(demo(&args.output, args.force, &Terminal::default())?);
    stdout(|out| story.write(out))
}
