//! A prior network from sequence: each motif's summed affinity for each promoter, and an edge from
//! the motif's factor to the genes with the highest.

mod affinity;
mod factors;
mod intervals;
mod layout;
mod motif;
mod network;
mod promoters;
mod read;

use std::path::PathBuf;

use chronoreg_core::data::Gene;
use chronoreg_core::{Monitor, Notice};
use chronoreg_io::{Result, Table};
use serde::Deserialize;

use crate::factors::Factors;
use crate::promoters::Promoters;

/// What to scan, and for what.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// The motifs, in JASPAR or MEME format.
    #[serde(skip)]
    pub motifs: Option<PathBuf>,
    /// The genome, as FASTA.
    #[serde(skip)]
    pub genome: Option<PathBuf>,
    /// Its genes, as GFF3 or GTF. Beside `promoters` it only gives the factors their ids.
    #[serde(skip)]
    pub annotation: Option<PathBuf>,
    /// In place of the genome, a FASTA file whose records are named after their genes.
    #[serde(skip)]
    pub promoters: Option<PathBuf>,
    /// A BED file of the only regions to scan, such as open chromatin.
    #[serde(skip)]
    pub regions: Option<PathBuf>,
    /// Bases of a promoter before the start of transcription.
    pub upstream: u32,
    /// Bases of a promoter after it.
    pub downstream: u32,
    /// The most promoters that a factor keeps.
    pub top: usize,
    /// Whether a factor that is not in the annotation is kept, under the name in its motif.
    pub keep_unmatched: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            motifs: None,
            genome: None,
            annotation: None,
            promoters: None,
            regions: None,
            upstream: 1000,
            downstream: 100,
            top: 300,
            keep_unmatched: false,
        }
    }
}

/// The outcome of a [`scan`].
#[derive(Clone, Debug)]
pub struct Scan {
    /// The edges: `regulator`, `target`, `weight`, any symbols, and `motif`.
    pub edges: Table,
    /// What was scanned and found, in a sentence.
    pub summary: String,
    /// What was decided or left out.
    pub notices: Vec<Notice>,
}

/// Makes a prior, on the threads of the current pool.
pub fn scan(options: &Options, monitor: &dyn Monitor) -> Result<Scan> {
    let refuse = |problem: &str| Err(chronoreg_core::Error::Input(problem.into()).into());
    let Some(motif_file) = &options.motifs else {
        return refuse("give ⟦motifs⟧, a file in JASPAR or MEME format");
    };
    match (&options.genome, &options.annotation, &options.promoters, &options.regions) {
        (Some(_), _, Some(_), _) => return refuse("give ⟦genome⟧ or ⟦promoters⟧, not both"),
        (None, _, Some(_), Some(_)) => {
            return refuse("⟦regions⟧ needs ⟦genome⟧ and ⟦annotation⟧, as ⟦promoters⟧ has no coordinates");
        }
        (None, _, None, _) | (Some(_), None, ..) => {
            return refuse("give ⟦genome⟧ with ⟦annotation⟧, or ⟦promoters⟧");
        }
        _ if options.top == 0 => return refuse("⟦top⟧ must be at least 1"),
        _ if options.upstream == 0 && options.downstream == 0 => {
            return refuse("⟦upstream⟧ and ⟦downstream⟧ cannot both be 0");
        }
        _ => {}
    }

    let mut notices = Vec::new();
    let motifs = read::motifs(motif_file)?;
    let annotation = options.annotation.as_deref().map(|path| read::annotation(path, monitor)).transpose()?;
    let listed = options.promoters.as_deref().map(|path| read::promoters(path, monitor)).transpose()?;
    let factors = match (&annotation, &listed) {
        (Some(annotation), _) => Factors::find(&motifs, annotation.names(), options.keep_unmatched),
        (None, listed) => Factors::find(&motifs, listed.iter().flat_map(Promoters::names), true),
    };
    notices.extend(factors.notice(annotation.is_some()).map_err(|problem| read::fault(motif_file, problem))?);
    let promoters = match (listed, &options.genome, &annotation) {
        (Some(listed), ..) => listed,
        (None, Some(genome), Some(annotation)) => {
            let regions = options.regions.as_deref().map(read::regions).transpose()?;
            let layout = layout::Layout::new(annotation, regions.as_ref(), options, &mut notices)?;
            read::genome(genome, layout, monitor, &mut notices)?
        }
        _ => unreachable!("the options were checked"),
    };
    let (genes, used): (Vec<Gene>, _) = (promoters.genes.clone(), factors.motifs());
    let members: Vec<Vec<usize>> = promoters.list.iter().map(|promoter| promoter.genes.clone()).collect();
    let bases = promoters.known_bases();
    let scanned: Vec<_> = used.iter().map(|&motif| &motifs[motif]).collect();
    let best = affinity::best_promoters(&scanned, promoters, options.top, monitor)?;
    let edges = network::edges(&factors, &used.iter().copied().zip(best).collect(), &members, options.top);
    if edges.is_empty() {
        let problem =
            "no promoter matches a motif better than chance; check that the sequences are not masked";
        return Err(read::fault(motif_file, problem));
    }
    let summary = format!(
        "{} edges from {} factors; {} motifs were scanned over {bases} bases in the promoters of {} genes",
        edges.len(),
        edges.chunk_by(|one, other| one.factor == other.factor).count(),
        used.len(),
        members.iter().map(Vec::len).sum::<usize>(),
    );
    Ok(Scan { edges: network::table(&edges, &factors, genes, &motifs), summary, notices })
}
