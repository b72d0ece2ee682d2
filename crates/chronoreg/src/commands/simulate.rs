//! `chronoreg simulate`.

use std::num::NonZero;
use std::path::{Path, PathBuf};

use chronoreg_api::{Error, Request, Result};
use serde::Serialize;

use crate::arguments::Threads;
use crate::output::{Place, deliver};

#[derive(Debug, clap::Args, Serialize)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    /// A result folder
    #[arg(value_name = "DIR")]
    #[serde(skip)]
    result: PathBuf,
    /// Knock out a gene; repeatable
    #[arg(long, value_name = "GENE")]
    knockout: Vec<String>,
    /// Hold a gene at a value in the table's units (G=7.5) or at a multiple (G=0.3x, G=4x); repeatable
    #[arg(long, value_name = "GENE=LEVEL")]
    set: Vec<String>,
    /// Knock out each regulator in turn, and rank them by their effect on --genes
    #[arg(long)]
    #[serde(skip)]
    screen: bool,
    /// The genes of interest [default: all]
    #[arg(long, value_name = "GENE", num_args = 1..)]
    genes: Vec<String>,
    #[command(flatten)]
    #[serde(flatten)]
    start: StartArgs,
    /// When the perturbation begins [default: at the start]
    #[arg(long, value_name = "TIME")]
    from: Option<f64>,
    /// When the run ends [default: with its series, or once most genes have settled]
    #[arg(long, value_name = "TIME")]
    until: Option<f64>,
    /// Give the trajectories as the main table, as is done when nothing is perturbed
    #[arg(long, conflicts_with = "screen")]
    #[serde(skip)]
    trajectories: bool,
    /// Without --genes, keep the trajectories of this many leading genes [default: 100]
    #[arg(long, value_name = "N", conflicts_with = "screen")]
    top: Option<NonZero<usize>>,
    /// A .tsv file for the main table, an .svg file for the figure, or a folder for everything
    #[arg(short, long, value_name = "PATH")]
    #[serde(skip)]
    output: Option<PathBuf>,
    #[command(flatten)]
    #[serde(skip)]
    threads: Threads,
}

/// Where a run of the equations begins.
#[derive(Debug, clap::Args, Serialize)]
pub struct StartArgs {
    /// Start from the first samples of this series, with its stimulus [default: where activities
    /// change most; without any, the first, unless bayes is perturbed]
    #[arg(long, value_name = "NAME", num_args = 0..=1, default_missing_value = "")]
    series: Option<String>,
    /// Start from the steady state
    #[arg(long, conflicts_with = "series")]
    steady_state: bool,
}

/// What `-o` names, and whether that is the figure.
fn place(path: Option<&Path>) -> (Place<'_>, bool) {
    let Some(path) = path else { return (Place::File(None), false) };
    let ends_in = |ending| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(ending));
    let is_file = ["svg", "tsv", "txt"].into_iter().any(ends_in) || path.exists() || path.as_os_str() == "-";
    match is_file && !path.is_dir() {
        true => (Place::File(Some(path)), ends_in("svg")),
        false => (Place::Folder(path), false),
    }
}

pub fn run(args: Args) -> Result<()> {
    let perturbs = !(args.knockout.is_empty() && args.set.is_empty());
    let (place, is_figure) = place(args.output.as_deref());
    let main = match (args.screen, is_figure) {
        (true, true) => return Err(Error::input("a screen has no figure; name a .tsv file")),
        (true, false) => "screen.tsv",
        (false, true) => "trajectories.svg",
        (false, false) if perturbs && !args.trajectories => "changes.tsv",
        (false, false) => "trajectories.tsv",
    };
    let request = Request::new(&args)?.parts(matches!(place, Place::File(_)).then_some(main));
    let workflow = if args.screen { "screen" } else { "simulate" };
    args.threads.run(|| deliver(workflow, Some(&args.result), request, place))
}
