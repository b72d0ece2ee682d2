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

/// Finds genes by id, then by symbol, then by either in another letter case.
#[derive(Debug)]
pub struct Names<'a> {
    genes: &'a [Gene],
    /// Genes by their id and by their symbol, in their [`plain`] form.
    folded: HashMap<String, Vec<usize>>,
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
        let mut folded: HashMap<String, Vec<usize>> = HashMap::new();
        for (index, gene) in genes.iter().enumerate() {
            for name in std::iter::once(&gene.id).chain(&gene.symbol) {
                let known = folded.entry(plain(name)).or_default();
                if known.last() != Some(&index) {
                    known.push(index);
                }
            }
        }
        Self { genes, folded, aliases: HashMap::new() }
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
        match self.aliases.get(without_version(name)).filter(|_| found.genes.is_empty()) {
            Some(label) => self.find_own(label),
            None => found,
        }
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
