//! From the names that users type to the genes of a table.

use std::collections::HashMap;

use chronoreg_core::data::Gene;
use chronoreg_core::{Error, Notice, some_of};

use super::grid::tidy;
use super::vocabulary::fold;

/// A name without letter case, and without the version of an Ensembl id.
fn plain(name: &str) -> String {
    fold(without_version(name))
}

fn without_version(name: &str) -> &str {
    let is_ensembl =
        |id: &str, version: &str| id.starts_with("ENS") && id.len() > 10 && version.parse::<u8>().is_ok();
    name.rsplit_once('.').filter(|(id, version)| is_ensembl(id, version)).map_or(name, |(id, _)| id)
}

/// The names that are joined in one, as in `MSTRG.1|MYC`, `HBA1 /// HBA2`, `P1;P2` or `ENSG00000136997_MYC`.
fn joined(name: &str) -> impl Iterator<Item = &str> {
    let has_ensembl = name.contains("ENS") && name.len() > 15;
    let is_joint = move |c: char| {
        matches!(c, '|' | ';' | '/') || has_ensembl && matches!(c, '_' | ':' | ' ' | ',' | '(' | ')')
    };
    name.split(is_joint).map(str::trim).filter(move |part| !part.is_empty() && *part != name)
}

/// Finds genes by id, then by symbol, then by either in another letter case, then by a part of either.
#[derive(Debug)]
pub struct Names<'a> {
    genes: &'a [Gene],
    /// Genes by their id and by their symbol, in their [`plain`] form.
    folded: HashMap<String, Vec<usize>>,
    /// Genes by the [`joined`] parts of their names.
    parts: HashMap<String, Vec<usize>>,
    /// Ids of other types and former symbols, each with its gene's label.
    aliases: HashMap<String, String>,
}

/// The genes that a name means.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Found<'a> {
    /// Their indices: none for an unknown name, several for a symbol that rows share.
    pub genes: Vec<usize>,
    /// How the table spells the name, where only letter case differs.
    pub respelled: Option<&'a str>,
}

/// The genes that a list of names means.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Matches {
    /// For each name, its genes.
    pub genes: Vec<Vec<usize>>,
    /// The names without any.
    pub unknown: Vec<String>,
    /// That letter case had to be ignored.
    pub notice: Option<Notice>,
}

impl<'a> Names<'a> {
    /// Indexes `genes`.
    pub fn new(genes: &'a [Gene]) -> Self {
        let (mut folded, mut parts) = (HashMap::new(), HashMap::new());
        let add = |index: &mut HashMap<String, Vec<usize>>, name: &str, gene: usize| {
            let known = index.entry(plain(name)).or_default();
            if known.last() != Some(&gene) {
                known.push(gene);
            }
        };
        for (index, gene) in genes.iter().enumerate() {
            for name in std::iter::once(&gene.id).chain(&gene.symbol) {
                add(&mut folded, name, index);
                joined(name).for_each(|part| add(&mut parts, part, index));
            }
        }
        Self { genes, folded, parts, aliases: HashMap::new() }
    }

    /// Also finds genes by these names, each of which comes with its gene's label.
    pub fn with_aliases(self, aliases: HashMap<String, String>) -> Self {
        Self { aliases, ..self }
    }

    /// The label of the genes that `name` means.
    pub fn label(&self, name: &str) -> Option<&'a str> {
        self.find(name).genes.first().map(|&gene| self.genes[gene].label())
    }

    /// The genes that `name` means. Letter case is ignored only where one spelling fits.
    pub fn find(&self, name: &str) -> Found<'a> {
        let name = &*tidy(name);
        let found = self.find_own(name);
        if !found.genes.is_empty() {
            return found;
        }
        let by_part = || Some(Found { genes: self.parts.get(&plain(name))?.clone(), respelled: None });
        let by_own_part =
            || joined(name).map(|part| self.find_own(part)).find(|found| !found.genes.is_empty());
        let by_alias = || self.aliases.get(without_version(name)).map(|label| self.find_own(label));
        by_part().or_else(by_alias).or_else(|| by_own_part().filter(|_| !name.contains('/'))).unwrap_or(found)
    }

    fn find_own(&self, name: &str) -> Found<'a> {
        let key = plain(name);
        let near = self.folded.get(&key).map_or(&[][..], Vec::as_slice);
        let spelled = |name: &str| -> Vec<usize> {
            match near.iter().find(|&&gene| self.genes[gene].id == name) {
                Some(&gene) if self.genes[gene].symbol.as_deref() != Some(name) => vec![gene],
                _ => {
                    near.iter().copied().filter(|&g| self.genes[g].symbol.as_deref() == Some(name)).collect()
                }
            }
        };
        let genes = spelled(name);
        if !genes.is_empty() {
            return Found { genes, respelled: None };
        }
        let mut spellings =
            near.iter().map(|&gene| &self.genes[gene]).map(|gene| match plain(&gene.id) == key {
                true => gene.id.as_str(),
                false => gene.label(),
            });
        match spellings.next() {
            Some(first) if spellings.all(|other| other == first) => {
                Found { genes: spelled(first), respelled: Some(first) }
            }
            _ => Found::default(),
        }
    }

    /// Looks up each of `names`.
    pub fn find_all<S: AsRef<str>>(&self, names: &[S]) -> Matches {
        let (mut matches, mut respelled) = (Matches::default(), Vec::new());
        for name in names.iter().map(AsRef::as_ref) {
            let found = self.find(name);
            respelled.extend(found.respelled.map(|ours| (name, ours)));
            if found.genes.is_empty() {
                matches.unknown.push(name.to_owned());
            }
            matches.genes.push(found.genes);
        }
        matches.notice = respelled.first().map(|(theirs, ours)| {
            let (matched, all) = (names.len() - matches.unknown.len(), names.len());
            let what = if fold(theirs) == fold(ours) { "letter case" } else { "the version" };
            Notice::warning(format!(
                "{what} differs ({theirs} vs {ours}); {matched} of {all} match when it is ignored"
            ))
        });
        matches
    }

    /// The genes of a name that must be known, such as one on the command line.
    pub fn require(&self, name: &str, notices: &mut Vec<Notice>) -> chronoreg_core::Result<Vec<usize>> {
        let Found { genes, respelled } = self.find(name);
        notices.extend(respelled.map(|ours| Notice::note(format!("{name} is taken as {ours}"))));
        if !genes.is_empty() {
            return Ok(genes);
        }
        let start: String = name.to_lowercase().chars().take(3).collect();
        let labels = self.genes.iter().map(Gene::label);
        let similar: Vec<&str> = labels.filter(|label| label.to_lowercase().starts_with(&start)).collect();
        let hint = match similar.is_empty() {
            true => format!("give an id or a symbol, such as {}", self.examples()),
            false => format!("similar names are {}", some_of(&similar)),
        };
        Err(Error::Input(format!("there is no gene {name} in the data; {hint}")))
    }

    /// The genes of several names that must be known, each once and in the order given.
    pub fn require_all(
        &self,
        names: &[String],
        notices: &mut Vec<Notice>,
    ) -> chronoreg_core::Result<Vec<usize>> {
        let (mut genes, mut seen) = (Vec::new(), vec![false; self.genes.len()]);
        for name in names {
            genes.extend(self.require(name, notices)?);
        }
        genes.retain(|&gene| !std::mem::replace(&mut seen[gene], true));
        Ok(genes)
    }

    /// A few names of the table, to show their kind.
    pub fn examples(&self) -> String {
        let show = |gene: &Gene| match &gene.symbol {
            Some(symbol) => format!("{} ({symbol})", gene.id),
            None => gene.id.clone(),
        };
        self.genes.iter().take(3).map(show).collect::<Vec<_>>().join(", ")
    }
}
