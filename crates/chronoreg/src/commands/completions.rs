//! `chronoreg completions`.

use clap::CommandFactory;

use crate::{Cli, output};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The shell
    shell: clap_complete::Shell,
}

pub fn run(args: Args) -> chronoreg_api::Result<()> {
    // The generator panics on a failed write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "chronoreg", &mut script);
    output::stdout(|out| out.write_all(&script))
}
