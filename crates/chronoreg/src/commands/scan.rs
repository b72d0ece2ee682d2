//! `chronoreg scan`.

use std::path::PathBuf;

use chronoreg_api::{Request, Result, ScanOptions};
use serde::Serialize;

use crate::arguments::Threads;
use crate::output::{Place, deliver};

#[derive(Debug, clap::Args, Serialize)]
pub struct Args {
    /// Binding motifs, in JASPAR or MEME format
    #[arg(long, value_name = "FILE")]
    #[serde(skip)]
    motifs: PathBuf,
    /// The genome; any file may be gzipped
    #[arg(long, value_name = "FASTA")]
    #[serde(skip)]
    genome: Option<PathBuf>,
    /// Its genes
    #[arg(long, value_name = "GFF|GTF")]
    #[serde(skip)]
    annotation: Option<PathBuf>,
    /// In place of the genome, sequences that are named after their genes
    #[arg(long, value_name = "FASTA")]
    #[serde(skip)]
    promoters: Option<PathBuf>,
    /// Scan only within these regions, such as open chromatin
    #[arg(long, value_name = "BED")]
    #[serde(skip)]
    regions: Option<PathBuf>,
    /// Bases of a promoter before the start of transcription
    #[arg(long, value_name = "N", default_value_t = ScanOptions::default().upstream)]
    upstream: u32,
    /// Bases of a promoter after it
    #[arg(long, value_name = "N", default_value_t = ScanOptions::default().downstream)]
    downstream: u32,
    /// The most promoters that a factor keeps
    #[arg(long, value_name = "N", default_value_t = ScanOptions::default().top)]
    top: usize,
    /// Keep factors that are not in the annotation, under their own names
    #[arg(long)]
    keep_unmatched: bool,
    /// Write the prior to a file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    #[serde(skip)]
    output: Option<PathBuf>,
    #[command(flatten)]
    #[serde(skip)]
    threads: Threads,
}

pub fn run(args: Args) -> Result<()> {
    let request = Request::new(&args)?
        .table("motifs", [args.motifs])
        .table("genome", args.genome)
        .table("annotation", args.annotation)
        .table("promoters", args.promoters)
        .table("regions", args.regions);
    args.threads.run(|| deliver("scan", None, request, Place::File(args.output.as_deref())))
}
