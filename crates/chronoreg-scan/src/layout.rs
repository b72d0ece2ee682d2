//! Which bases of the genome make each gene's promoter.

use std::collections::BTreeMap;

use chronoreg_core::{Error, Notice, Result, some_of};

use crate::Options;
use crate::intervals::{Intervals, Span};
use crate::promoters::{MOST_BASES, Promoter, Promoters, UNKNOWN};
use crate::read::{Annotation, Locus, Regions, chromosome_key};

/// A gene that starts this near the end of the previous one on its strand has no room for a promoter,
/// and continues its operon (Salgado et al. 2000).
const OPERON_GAP: u64 = 50;
/// Genes of a median length under this have few introns, so they stand in for coding sequence.
const COMPACT_GENE: u64 = 2500;

/// What is wanted of one chromosome.
pub(crate) struct Wanted {
    /// Its name in the annotation.
    pub name: String,
    pub genes: usize,
    /// The last gene, and where it begins.
    pub last: (String, u64),
    /// Spans in order of their starts, each with its place in [`Promoters::bases`].
    pub spans: Vec<(Span, usize)>,
}

/// Promoters whose bases are still to be read.
pub(crate) struct Layout {
    pub promoters: Promoters,
    /// By [`chromosome_key`].
    pub chromosomes: BTreeMap<String, Wanted>,
}

impl Layout {
    pub fn new(
        annotation: &Annotation,
        regions: Option<&Regions>,
        options: &Options,
        notices: &mut Vec<Notice>,
    ) -> Result<Self> {
        let loci = targets(annotation, notices);
        let mut lengths: Vec<u64> = loci.iter().map(|locus| locus.span.end - locus.span.start).collect();
        let is_compact = *lengths.select_nth_unstable(loci.len() / 2).1 < COMPACT_GENE;
        let mut by_chromosome: BTreeMap<String, Vec<usize>> = BTreeMap::new();
        for (index, locus) in loci.iter().enumerate() {
            by_chromosome.entry(chromosome_key(&locus.chromosome)).or_default().push(index);
        }
        let (mut list, mut size, mut chromosomes) = (Vec::new(), 0, BTreeMap::new());
        for (key, genes) in by_chromosome {
            let coding = Intervals::new(match annotation.coding.is_empty() && is_compact {
                true => genes.iter().map(|&gene| loci[gene].span.clone()).collect(),
                false => annotation.coding.get(&key).cloned().unwrap_or_default(),
            });
            let mut spans = Vec::new();
            for operon in operons(&loci, &genes, is_compact) {
                let mut parts: Vec<Span> = coding.outside(window(loci[operon[0]], options)).collect();
                if let Some(regions) = regions {
                    let open = regions.get(&key).map(|(_, open)| open);
                    parts = open
                        .iter()
                        .flat_map(|open| parts.iter().flat_map(|part| open.inside(part.clone())))
                        .collect();
                }
                let mut stretches = Vec::new();
                for part in parts {
                    let length = (part.end - part.start) as usize;
                    stretches.push(size..size + length);
                    spans.push((part, size));
                    size += length + 1;
                }
                if size > MOST_BASES {
                    return Err(Error::Input(format!(
                        "the promoters pass the limit of {MOST_BASES} bases in all; lower ⟦upstream⟧ and ⟦downstream⟧, or give ⟦regions⟧"
                    )));
                }
                list.extend((!stretches.is_empty()).then_some(Promoter { genes: operon, stretches }));
            }
            spans.sort_unstable_by_key(|(span, _)| span.start);
            let last = genes.iter().map(|&gene| loci[gene]).max_by_key(|locus| locus.span.start);
            let last = last.expect("a chromosome is listed for its genes");
            let (name, last) = (last.chromosome.clone(), (last.gene.id.clone(), last.span.start));
            chromosomes.insert(key, Wanted { name, genes: genes.len(), last, spans });
        }
        if let Some(regions) = regions {
            notices.extend(check_regions(regions, &chromosomes)?);
        }
        let (covered, all) = (list.iter().map(|promoter| promoter.genes.len()).sum::<usize>(), loci.len());
        let reason = if regions.is_some() { "is coding, or outside ⟦regions⟧" } else { "is all coding" };
        if covered == 0 {
            return Err(Error::Input(format!(
                "every promoter {reason}; check that the files are of one assembly"
            )));
        }
        if covered < all {
            notices.push(Notice::note(format!(
                "{} of {all} genes have a promoter that {reason}",
                all - covered
            )));
        }
        if covered > list.len() {
            let followers = covered - list.len();
            notices
                .push(Notice::note(format!("{followers} genes continue an operon, and share its promoter")));
        }
        let genes = loci.iter().map(|locus| locus.gene.clone()).collect();
        Ok(Self { promoters: Promoters { genes, list, bases: vec![UNKNOWN; size] }, chromosomes })
    }
}

/// Pseudogenes and rare RNAs outnumber a mammal's coding genes, and would take most of the edges.
fn targets<'a>(annotation: &'a Annotation, notices: &mut Vec<Notice>) -> Vec<&'a Locus> {
    let has_types = annotation.loci.iter().any(|locus| locus.is_coding == Some(true));
    let loci: Vec<&Locus> =
        annotation.loci.iter().filter(|locus| !has_types || locus.is_coding != Some(false)).collect();
    if loci.len() < annotation.loci.len() {
        let others = annotation.loci.len() - loci.len();
        notices.push(Notice::note(format!("{others} genes that code for no protein are left out")));
    }
    loci
}

fn window(locus: &Locus, options: &Options) -> Span {
    let (up, down) = (u64::from(options.upstream), u64::from(options.downstream));
    let (left, right) = if locus.is_reverse { (down, up) } else { (up, down) };
    locus.start().saturating_sub(left)..locus.start().saturating_add(right)
}

/// The genes of a chromosome in transcription units, each from its first gene.
fn operons(loci: &[&Locus], genes: &[usize], is_compact: bool) -> Vec<Vec<usize>> {
    let along = |gene: usize| match loci[gene] {
        Locus { is_reverse: true, span, .. } => (true, u64::MAX - span.end, u64::MAX - span.start),
        Locus { span, .. } => (false, span.start, span.end),
    };
    let mut genes = genes.to_vec();
    genes.sort_by_key(|&gene| along(gene));
    let continues = |&one: &usize, &next: &usize| {
        let ((strand, _, end), (next_strand, start, _)) = (along(one), along(next));
        is_compact && strand == next_strand && end.abs_diff(start) <= OPERON_GAP
    };
    genes.chunk_by(continues).map(<[usize]>::to_vec).collect()
}

fn check_regions(regions: &Regions, chromosomes: &BTreeMap<String, Wanted>) -> Result<Option<Notice>> {
    let strays = regions.iter().filter(|(key, _)| !chromosomes.contains_key(*key));
    let strays: Vec<&str> = strays.map(|(_, (name, _))| name.as_str()).collect();
    if strays.len() == regions.len() {
        let known: Vec<&str> = chromosomes.values().map(|wanted| wanted.name.as_str()).collect();
        return Err(Error::Input(format!(
            "no chromosome name matches: ⟦regions⟧ has {}, and the annotation has {}; use one naming in both",
            some_of(&strays),
            some_of(&known)
        )));
    }
    let text = format!("⟦regions⟧ has chromosomes with no gene in the annotation: {}", some_of(&strays));
    Ok((!strays.is_empty()).then(|| Notice::warning(text)))
}
