//! Genes from GFF3 or GTF, which differ only in how the last column is written.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use chronoreg_core::Monitor;
use chronoreg_core::data::Gene;
use chronoreg_io::Result;
use percent_encoding::percent_decode_str;

use super::regions::position;
use super::{chromosome_key, fault, fault_at, lines, quoted};
use crate::factors::Named;
use crate::intervals::Span;

/// The tags of a gene's main transcript.
const CANONICAL: [&str; 4] = ["Ensembl_canonical", "MANE_Select", "MANE Select", "RefSeq Select"];

/// A gene and its place.
#[derive(Clone, Debug)]
pub(crate) struct Locus {
    pub gene: Gene,
    pub aliases: Vec<String>,
    pub chromosome: String,
    pub span: Span,
    pub is_reverse: bool,
    /// Whether it codes for a protein, where the annotation says.
    pub is_coding: Option<bool>,
    /// Its main transcript, where one is marked.
    canonical: Option<Span>,
}

impl Locus {
    /// The boundary between bases at which transcription starts.
    pub fn start(&self) -> u64 {
        let span = self.canonical.as_ref().unwrap_or(&self.span);
        if self.is_reverse { span.end } else { span.start }
    }
}

pub(crate) struct Annotation {
    /// In order of their ids; never empty.
    pub loci: Vec<Locus>,
    /// Coding sequence, by [`chromosome_key`].
    pub coding: HashMap<String, Vec<Span>>,
}

impl Annotation {
    pub fn names(&self) -> impl Iterator<Item = Named<'_>> {
        self.loci.iter().map(|locus| (&locus.gene, &locus.aliases[..]))
    }
}

/// One line.
struct Feature<'a> {
    chromosome: &'a str,
    kind: &'a str,
    span: Span,
    strand: &'a str,
    attributes: &'a str,
}

impl<'a> Feature<'a> {
    fn parse(line: &'a str) -> Option<Self> {
        let mut cells = line.splitn(9, '\t').map(str::trim);
        let [chromosome, _, kind, start, end, _, strand, _] = std::array::from_fn(|_| cells.next());
        let span = position(start?)?.saturating_sub(1)..position(end?)?;
        let attributes = cells.next().unwrap_or("");
        (span.start <= span.end).then_some(Self {
            chromosome: chromosome?,
            kind: kind?,
            span,
            strand: strand?,
            attributes,
        })
    }

    /// The values of `key=value` or of `key "value"`.
    fn values(&self, key: &str) -> impl Iterator<Item = &'a str> {
        let values = self.attributes.split(';').filter_map(move |pair| {
            pair.trim_start_matches([' ', '"']).strip_prefix(key)?.strip_prefix(['=', ' '])
        });
        values.map(|value| value.trim().trim_matches('"')).filter(|value| !value.is_empty())
    }

    fn first(&self, keys: &[&str]) -> Option<String> {
        keys.iter().find_map(|key| self.values(key).next()).map(decoded)
    }

    /// Ensembl and NCBI put the kind of feature before a GFF id.
    fn gene_id(&self, key: &str) -> Option<String> {
        let id = self.first(&["gene_id", key])?;
        Some(id.strip_prefix("gene:").or_else(|| id.strip_prefix("gene-")).unwrap_or(&id).to_owned())
    }

    fn locus(&self, id: String) -> Locus {
        let kind = self.first(&["gene_biotype", "gene_type", "biotype"]);
        let aliases =
            ["Name", "Alias", "gene_synonym", "locus_tag"].into_iter().flat_map(|key| self.values(key));
        let symbol = self.first(&["gene_name", "gene", "symbol", "Name"]).filter(|symbol| *symbol != id);
        Locus {
            gene: Gene { id, symbol },
            aliases: aliases.flat_map(|list| list.split(',')).map(decoded).collect(),
            chromosome: self.chromosome.into(),
            span: self.span.clone(),
            is_reverse: self.strand == "-",
            is_coding: kind.map(|kind| kind == "protein_coding"),
            canonical: None,
        }
    }
}

fn decoded(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

/// Adds a feature to the gene `id`.
fn extend(loci: &mut BTreeMap<String, Locus>, id: String, feature: &Feature) {
    match loci.get_mut(&id) {
        Some(Locus { chromosome, span, .. }) if chromosome == feature.chromosome => {
            *span = span.start.min(feature.span.start)..span.end.max(feature.span.end);
        }
        // A gene may be repeated on an alternative contig, whose name is the longer.
        Some(locus) if locus.chromosome.len() <= feature.chromosome.len() => {}
        _ => drop(loci.insert(id.clone(), feature.locus(id))),
    }
}

pub(crate) fn annotation(path: &Path, monitor: &dyn Monitor) -> Result<Annotation> {
    // Where no line describes a gene, as in the files of UCSC and Prokka, its parts add up to one.
    let (mut genes, mut assembled) = (BTreeMap::new(), BTreeMap::new());
    let (mut canonical, mut coding) = (Vec::new(), HashMap::<String, Vec<Span>>::new());
    lines(path, |number, line| {
        monitor.check()?;
        if line.starts_with(['#', '>']) || line.starts_with("track ") || line.starts_with("browser ") {
            return Ok(!line.starts_with('>'));
        }
        let feature = Feature::parse(line).ok_or_else(|| {
            let problem =
                "is not GFF3 or GTF, which have nine columns with tabs between, and a start before the end";
            fault_at(path, number, format!("{} {problem}", quoted(line)))
        })?;
        if feature.kind == "CDS" {
            coding.entry(chromosome_key(feature.chromosome)).or_default().push(feature.span.clone());
        }
        let is_transcript = matches!(feature.kind, "mRNA" | "transcript");
        if matches!(feature.kind, "gene" | "protein_coding_gene" | "ncRNA_gene" | "ORF") {
            let problem = match feature.gene_id("ID").or_else(|| feature.first(&["locus_tag", "Name"])) {
                Some(id) if matches!(feature.strand, "+" | "-") => {
                    extend(&mut genes, id, &feature);
                    return Ok(true);
                }
                Some(id) => {
                    format!("gene {id} has no strand, and so no promoter; write + or -, or remove the line")
                }
                None => "this gene has no id; add ID= or gene_id in the last column".into(),
            };
            return Err(fault_at(path, number, problem));
        }
        if genes.is_empty() && (is_transcript || matches!(feature.kind, "exon" | "CDS")) {
            let has_parent = !is_transcript && feature.values("Parent").next().is_some();
            let id = feature.gene_id("Parent").or_else(|| feature.first(&["locus_tag", "ID"]));
            if let Some(id) = id.filter(|_| !has_parent && matches!(feature.strand, "+" | "-")) {
                extend(&mut assembled, id, &feature);
            }
        }
        if is_transcript && CANONICAL.iter().any(|tag| feature.attributes.contains(tag)) {
            canonical.extend(
                feature.gene_id("Parent").map(|id| (id, feature.chromosome.to_owned(), feature.span)),
            );
        }
        Ok(true)
    })?;
    let mut loci = if genes.is_empty() { assembled } else { genes };
    if loci.is_empty() {
        return Err(fault(
            path,
            "there is no gene here; give GFF3 or GTF with genes or transcripts and their ids",
        ));
    }
    for (id, chromosome, span) in canonical {
        if let Some(locus) = loci.get_mut(&id).filter(|locus| locus.chromosome == chromosome) {
            locus.canonical.get_or_insert(span);
        }
    }
    Ok(Annotation { loci: loci.into_values().collect(), coding })
}
