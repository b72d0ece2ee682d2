//! The `chronoreg` command line, as a function, so that the Python package can ship it too.
//!
//! A command's `Args` serialise to the options of its workflow in `chronoreg-api`, under the same names.

mod arguments;
mod commands;
mod output;
mod published;
mod terminal;

use std::ffi::OsString;
use std::io::ErrorKind;

use chronoreg_api::{Error, Result};
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser};

const DONE: u8 = 0;
const FAILED: u8 = 1;
const BAD_INPUT: u8 = 2;

/// Infer signed gene regulatory networks from time-course expression data.
#[derive(Debug, Parser)]
#[command(name = "chronoreg", bin_name = "chronoreg", version, max_term_width = 110)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

/// Runs a command line, whose first word is the program's name, and returns its exit status: 0 when
/// done, 2 for bad input or usage, and 1 for anything else.
pub fn run(args: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> u8 {
    let parsed = Cli::command().try_get_matches_from(args);
    let outcome = match parsed.and_then(|matches| Ok((Cli::from_arg_matches(&matches)?, matches))) {
        Ok((cli, matches)) => check_numbers(&matches).and_then(|()| cli.command.run()),
        Err(usage) => {
            let _ = usage.print();
            return if usage.use_stderr() { BAD_INPUT } else { DONE };
        }
    };
    match outcome {
        Ok(()) => DONE,
        Err(Error::System(cause)) if cause.kind() == ErrorKind::BrokenPipe => DONE,
        Err(error) => {
            terminal::tell(format_args!("error: {error}"));
            if matches!(error, Error::Input(_)) { BAD_INPUT } else { FAILED }
        }
    }
}

/// Options pass as JSON, where `nan` and `inf` would become null and so the default.
fn check_numbers(matches: &ArgMatches) -> Result<()> {
    for option in matches.ids() {
        let mut numbers = matches.try_get_many::<f64>(option.as_str()).ok().flatten().into_iter().flatten();
        if let Some(number) = numbers.find(|number| !number.is_finite()) {
            return Err(Error::input(format!("⟦{option}⟧ is {number}; give a finite number")));
        }
    }
    matches.subcommand().map_or(Ok(()), |(_, matches)| check_numbers(matches))
}
