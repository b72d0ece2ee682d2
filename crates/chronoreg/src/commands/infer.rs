//! `chronoreg infer`.

use std::path::{Path, PathBuf};

use chronoreg_core::methods;
use chronoreg_core::model::Model;
use chronoreg_core::settings::Settings;
use chronoreg_io::read::{self, Inputs};
use chronoreg_io::result::{Destination, Run, summary};
use chronoreg_report::page;

use crate::arguments::{FitArgs, InputArgs, Threads};
use crate::output;
use crate::progress::Progress;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The result folder
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Replace an earlier result; other files in its folder are kept
    #[arg(long)]
    force: bool,
    /// Do not write report.html
    #[arg(long)]
    no_report: bool,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    fit: FitArgs,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let (inputs, settings) = (args.input.into_inputs(), args.fit.into_settings()?);
    let destination = Destination::claim(&args.output, args.force, &inputs.paths())?;
    args.threads.run(|| {
        let run = fit(inputs, &settings)?;
        let files = write(destination, &run, !args.no_report, &[])?;
        summarise(&run.model, &args.output, &files)
    })?
}

/// Reads the input, shows the reading, and fits it with progress.
pub(super) fn fit(inputs: Inputs, settings: &Settings) -> anyhow::Result<Run> {
    let (data, reading) = read::dataset(inputs, settings)?;
    output::tell(reading.to_string().trim_end());
    output::notices(&reading.notices);
    let model = methods::fit(data, settings, &Progress::new("Fitting"))?;
    output::notices(&model.findings.notices);
    Ok(Run { model, reading })
}

/// Writes the result folder with `more` files in it, and returns the names of all.
pub(super) fn write(
    destination: Destination,
    run: &Run,
    report: bool,
    more: &[(&str, Vec<u8>)],
) -> anyhow::Result<Vec<String>> {
    let mut draft = destination.draft(run)?;
    for (name, content) in more {
        draft.file(name, |out| out.write_all(content))?;
    }
    if report {
        page::add(&mut draft, run)?;
    }
    Ok(draft.commit()?)
}

/// Prints the closing summary of a result, whose `files` are in `folder`.
pub(super) fn summarise(model: &Model, folder: &Path, files: &[String]) -> anyhow::Result<()> {
    output::emit(None, |out| {
        let mut text = Vec::new();
        summary(model, &mut text)?;
        write!(out, "{}", output::spelt(String::from_utf8_lossy(&text)))?;
        writeln!(out, "\nWritten to {}: {}", folder.display(), files.join(", "))
    })
}
