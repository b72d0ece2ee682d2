//! `chronoreg compare`.

use std::path::{Path, PathBuf};

use chronoreg_api::{Request, Result};
use serde::Serialize;

use crate::arguments::Threads;
use crate::output::{Place, deliver};

#[derive(Debug, clap::Args, Serialize)]
pub struct Args {
    /// A result folder
    #[arg(value_name = "DIR")]
    #[serde(skip)]
    result: PathBuf,
    /// The series of interest; a change is up where it is the higher
    #[arg(value_name = "A")]
    first: String,
    /// The series to compare it with
    #[arg(value_name = "B")]
    second: String,
    /// Expected share of false calls among the genes and the regulators [default: that of the fit]
    #[arg(long, value_name = "Q", allow_negative_numbers = true)]
    fdr: Option<f64>,
    /// Also write the tables of all genes and regulators to a folder, or that of the genes to a .tsv file
    #[arg(short, long, value_name = "PATH")]
    #[serde(skip)]
    output: Option<PathBuf>,
    #[command(flatten)]
    #[serde(skip)]
    threads: Threads,
}

pub fn run(args: Args) -> Result<()> {
    let request = Request::new(&args)?;
    let is_table =
        |path: &Path| path.as_os_str() == "-" || path.extension().is_some_and(|ending| ending == "tsv");
    let (request, place) = match args.output.as_deref() {
        None => (request.parts(["summary.txt"]), Place::File(None)),
        Some(file) if is_table(file) => {
            (request.parts(["summary.txt", "responses.tsv"]), Place::File(Some(file)))
        }
        Some(folder) => (request, Place::Folder(folder)),
    };
    args.threads.run(|| deliver("compare", Some(&args.result), request, place))
}
