//! The network in the formats of other tools.

mod graphml;
mod mathml;
mod sbml;
mod tabular;
mod xml;

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::{self, Write};

use chronoreg_core::analysis::drivers;
use chronoreg_core::analysis::simulate::{Start, System, rate_equations};
use chronoreg_core::model::{Edge, Model};
use chronoreg_core::{Error, Notice, Result};
use serde::Deserialize;

/// A format that other tools read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    /// A directed graph with typed attributes, for Cytoscape, Gephi, networkx or igraph.
    Graphml,
    /// Cytoscape's list of interactions.
    Sif,
    /// The fitted equations.
    Sbml,
    /// A ranking as the DREAM challenges take it.
    Dream,
    /// BEELINE's `rankedEdges.csv`.
    Beeline,
    /// The adjacencies that pySCENIC takes.
    Scenic,
}

/// What to export. By default that is the selected edges or, for a benchmark, the whole ranking.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The best so many edges instead.
    pub top: Option<usize>,
    /// Name genes by their symbols, where those are unique, rather than by their ids.
    pub symbols: bool,
    /// Where an SBML model starts; by default with the first series.
    pub start: Option<Start>,
}

/// A model that is ready to be written in one format.
pub struct Export<'a> {
    model: Cow<'a, Model>,
    format: Format,
    edges: Vec<&'a Edge>,
    /// Each gene's name.
    names: Vec<String>,
    system: Option<System>,
    /// What separates the cells of a table for pySCENIC.
    separator: u8,
    /// What the export leaves out.
    pub notices: Vec<Notice>,
}

impl<'a> Export<'a> {
    /// Refuses what the format cannot hold faithfully.
    pub fn new(model: &'a Model, format: Format, options: Options) -> Result<Self> {
        let is_sbml = format == Format::Sbml;
        if is_sbml && options.top.is_some() {
            return Err(Error::Input(
                "SBML holds the equations of the selected edges; leave out ⟦top⟧".into(),
            ));
        }
        if !is_sbml && options.start.is_some() {
            return Err(Error::Input("only SBML has a start; leave out ⟦series⟧ and ⟦steady_state⟧".into()));
        }
        let mut notices = Vec::new();
        let wired = if is_sbml { drivers::wired(model, &[], &mut notices)? } else { Cow::Borrowed(model) };
        let system = is_sbml.then(|| rate_equations(&wired, options.start)).transpose()?;
        let whole = matches!(format, Format::Dream | Format::Beeline);
        let listed =
            model.findings.edges.iter().filter(|edge| edge.selected || whole || options.top.is_some());
        let edges: Vec<&Edge> = listed.take(options.top.unwrap_or(usize::MAX)).collect();

        let unselected = edges.iter().filter(|edge| !edge.selected).count();
        let is_shortened = model.settings.error_rate().is_some() && !model.settings.all_edges;
        let warnings = [
            (
                edges.is_empty() && notices.is_empty(),
                "no edge is selected; for the leading hypotheses, give ⟦top⟧ with a format of edges",
            ),
            (!whole && unselected > 0, "the best edges include some that are not selected"),
            (
                whole && options.top.is_none() && is_shortened,
                "the ranking has only each target's leading candidates; for every pair, infer with ⟦all_edges=true⟧",
            ),
            (system.as_ref().is_some_and(sbml::is_noisy), sbml::DRIFT_ONLY),
        ];
        notices.extend(warnings.into_iter().filter(|w| w.0).map(|w| Notice::warning(w.1)));
        let names = names(&wired, options.symbols);
        Ok(Self { model: wired, format, edges, names, system, separator: b'\t', notices })
    }

    /// Suits it to the name of its file: pySCENIC expects commas in a `.csv`, and tabs in a `.tsv`.
    pub fn for_file(self, name: &str) -> Self {
        let is_csv = name.to_lowercase().ends_with(".csv");
        Self { separator: if is_csv { b',' } else { b'\t' }, ..self }
    }

    /// Writes it.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        match self.format {
            Format::Graphml => graphml::write(self, out),
            Format::Sbml => self.system.iter().try_for_each(|system| sbml::write(self, system, out)),
            Format::Sif => tabular::sif(self).write_rows(out),
            Format::Dream => tabular::dream(self).write_rows(out),
            Format::Beeline => tabular::ranking(self, ["Gene1", "Gene2", "EdgeWeight"]).write(out),
            Format::Scenic => tabular::scenic(self).write_separated(self.separator, out),
        }
    }
}

fn names(model: &Model, symbols: bool) -> Vec<String> {
    let (genes, mut uses) = (model.data.course.genes(), HashMap::<&str, usize>::new());
    for gene in genes {
        *uses.entry(&gene.id).or_default() += 1;
        *uses.entry(gene.label()).or_default() += usize::from(gene.label() != gene.id);
    }
    genes
        .iter()
        .map(|gene| if symbols && uses[gene.label()] == 1 { gene.label() } else { &gene.id }.to_owned())
        .collect()
}

fn relation(edge: &Edge) -> &'static str {
    if edge.sign().value() > 0.0 { "activates" } else { "represses" }
}
