//! `chronoreg figure`.

use std::path::PathBuf;

use chronoreg_api::{Error, Request, Result};
use serde::Serialize;

use crate::output::{Place, deliver};

const FIGURES: &str = "\
Figures:
  Samples     pca, depth
  Responses   responses, patterns, heatmap, expression
  One gene    gene, fold-change, regulation
  Drivers     drivers, activity, targets, activities
  Two series  compare, compare-genes, compare-drivers
  Network     network, hubs, error-rate, hidden-edges";

#[derive(Debug, clap::Args, Serialize)]
#[command(after_help = FIGURES)]
pub struct Args {
    /// A result folder
    #[arg(value_name = "DIR")]
    #[serde(skip)]
    result: PathBuf,
    /// Which figure, such as drivers
    name: String,
    /// The gene of a figure, the centre of the network, or the rows of a heat map
    #[arg(long, alias = "gene", value_name = "GENE", num_args = 1..)]
    genes: Vec<String>,
    /// The regulator of activity and targets [default: the best driver]
    #[arg(long, value_name = "NAME")]
    regulator: Option<String>,
    /// One series, or two to compare [default: the one in which most genes respond]
    #[arg(long, value_name = "NAME", num_args = 1..=2)]
    series: Vec<String>,
    /// Which edges the network shows [default: all]
    #[arg(long, value_parser = ["all", "known", "new"])]
    edges: Option<String>,
    /// In pixels, of which 96 make an inch; text keeps its size [default: 720]
    #[arg(long, value_name = "N")]
    width: Option<u32>,
    /// Write to an SVG file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    #[serde(skip)]
    output: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    let ending = args.output.as_ref().and_then(|path| path.extension());
    if ending.is_some_and(|ending| !ending.eq_ignore_ascii_case("svg")) {
        return Err(Error::input("the figure is SVG; give -o a name that ends in .svg"));
    }
    deliver("figure", Some(&args.result), Request::new(&args)?, Place::File(args.output.as_deref()))
}
