//! From the names in a motif file to genes.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use chronoreg_core::data::Gene;
use chronoreg_core::{Notice, some_of};

use crate::motif::Motif;

/// A gene and its aliases.
pub(crate) type Named<'a> = (&'a Gene, &'a [String]);

/// A regulator and its motifs, as indices.
pub(crate) struct Factor {
    pub gene: Gene,
    pub motifs: Vec<usize>,
}

pub(crate) struct Factors {
    /// In order of their ids.
    pub list: Vec<Factor>,
    /// The names that are no gene's.
    unmatched: Vec<String>,
    keeps_unmatched: bool,
    examples: Vec<String>,
}

/// Genes by their [`plain`] names: ids and symbols first, then aliases.
struct Index<'a>([HashMap<String, Vec<&'a Gene>>; 2]);

/// `H_NS` is `hns`, and `NKX2-5` is `nkx2.5`; but *Neurospora*'s `nuc-1` is not the yeast's `NUC1`.
fn plain(name: &str) -> String {
    let mut plain = String::new();
    for word in name.split(|letter: char| !letter.is_alphanumeric()) {
        plain.extend(
            (plain.ends_with(char::is_alphabetic) && word.starts_with(char::is_numeric)).then_some('-'),
        );
        plain.push_str(&word.to_lowercase());
    }
    plain
}

impl<'a> Index<'a> {
    fn new(genes: impl Iterator<Item = Named<'a>>) -> Self {
        let mut index = Self(Default::default());
        for (gene, aliases) in genes {
            let proper = std::iter::once(&gene.id).chain(&gene.symbol).map(|name| (0, name));
            for (rank, name) in proper.chain(aliases.iter().map(|name| (1, name))) {
                let known = index.0[rank].entry(plain(name)).or_default();
                known.extend((known.last() != Some(&gene)).then_some(gene));
            }
        }
        index
    }

    /// Among several genes, as with the fly's `dl` and `Dl`, only the exact spelling decides.
    fn gene(&self, name: &str) -> Option<&'a Gene> {
        match &self.0.iter().find_map(|names| names.get(&plain(name)))?[..] {
            &[gene] => Some(gene),
            several => several.iter().copied().find(|gene| gene.id == name || gene.label() == name),
        }
    }

    /// Collections append to the factor's name, as in `Ada_28-0`, `AHR.H12CORE.0` and `JUN(var.2)`.
    fn factor(&self, name: &str) -> Option<&'a Gene> {
        let stems = name.rmatch_indices(['_', '.', '(']).map(|(at, _)| &name[..at]);
        self.gene(name).or_else(|| stems.filter(|stem| stem.len() > 1).find_map(|stem| self.gene(stem)))
    }
}

impl Factors {
    /// A motif of a dimer (`FOS::JUN`) or of paralogues (`MSN2/MSN4`) counts for each factor.
    pub fn find<'a>(motifs: &[Motif], genes: impl Iterator<Item = Named<'a>>, keeps_unmatched: bool) -> Self {
        let genes: Vec<Named> = genes.collect();
        let index = Index::new(genes.iter().copied());
        let (mut found, mut unmatched) = (BTreeMap::<String, Factor>::new(), BTreeSet::new());
        for (at, motif) in motifs.iter().enumerate() {
            for name in motif.label().split([':', '/']).filter(|name| !name.is_empty()) {
                let gene = index.factor(name).or_else(|| index.factor(&motif.id)).cloned();
                unmatched.extend(gene.is_none().then(|| name.to_owned()));
                if let Some(gene) = gene.or_else(|| keeps_unmatched.then(|| Gene::new(name))) {
                    let factor = found.entry(gene.id.clone()).or_insert(Factor { gene, motifs: Vec::new() });
                    factor.motifs.extend((factor.motifs.last() != Some(&at)).then_some(at));
                }
            }
        }
        Self {
            list: found.into_values().collect(),
            unmatched: unmatched.into_iter().collect(),
            keeps_unmatched,
            examples: genes.iter().take(3).map(|(gene, _)| gene.label().to_owned()).collect(),
        }
    }

    /// The motifs that have a factor.
    pub fn motifs(&self) -> Vec<usize> {
        let used: BTreeSet<usize> = self.list.iter().flat_map(|factor| &factor.motifs).copied().collect();
        used.into_iter().collect()
    }

    /// Names the factors that are no gene's. It is an error if that leaves none.
    pub fn notice(&self, has_annotation: bool) -> Result<Option<Notice>, String> {
        let (count, place) =
            (self.unmatched.len(), if has_annotation { "annotation" } else { "promoters' names" });
        if self.list.is_empty() {
            return Err(format!(
                "no motif's factor is in the annotation: this file has {}, and the annotation has {}. Use motifs of \
                 this organism, or give ⟦keep_unmatched⟧ to keep these under their own names",
                some_of(&self.unmatched),
                some_of(&self.examples)
            ));
        }
        let fate = match self.keeps_unmatched {
            true => "keep their own names",
            false => "are left out, unless you give ⟦keep_unmatched⟧",
        };
        // All are named, since each may be the one that the user cares about.
        let text =
            format!("{count} factors are not in the {place} and {fate}: {}", self.unmatched.join(", "));
        Ok((count > 0).then(|| Notice::warning(text)))
    }
}
