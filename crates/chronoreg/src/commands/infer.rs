//! `chronoreg infer`.

use std::path::PathBuf;

use chronoreg_api::{Fit, Problem, Request, Result, call};

use crate::arguments::{FitArgs, InputArgs, Threads};
use crate::output::{stdout, written_to};
use crate::terminal::{Terminal, tell};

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

pub fn run(args: Args) -> Result<()> {
    let (request, terminal) = (args.input.request(&args.fit)?, Terminal::default());
    Fit::check_folder(&args.output, args.force, &request.paths())?;
    args.threads.run(|| {
        let problem = Problem::read(request, &terminal)?;
        tell(problem.reading().trim_end());
        let fit = problem.fit(&terminal)?;
        terminal.flush();
        let files = fit.save(&args.output, args.force, !args.no_report)?;
        let summary = call("describe", Some(&fit), Request::default().parts(["summary.txt"]), &terminal)?;
        stdout(|out| {
            summary.parts.iter().try_for_each(|(_, part)| part.write(out))?;
            writeln!(out, "\n{}", written_to(&args.output, &files))
        })
    })
}
