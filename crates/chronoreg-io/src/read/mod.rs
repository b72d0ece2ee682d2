//! One reader for every table: bytes to cells, cells to a table, labels to a design.

mod assemble;
mod catalogue;
mod decay;
mod describe;
mod design;
mod edges;
mod expression;
mod frame;
mod gene_sets;
mod grid;
pub mod limits;
mod list;
mod names;
mod number;
mod options;
mod prior;
mod reading;
mod sparse;
mod summary;
mod vocabulary;

pub use assemble::{dataset, dataset_with};
pub use catalogue::Catalogue;
pub use design::{convert as convert_time, unit_in as time_unit};
pub use edges::{EdgeList, ListedEdge};
pub use grid::Source;
pub use names::{Found, Matches, Names};
pub use number::Decimal;
pub use options::{Options, Orientation};
pub use reading::{Fact, Input, Reading};
pub use sparse::{Entries, Entry, Sparse};
pub use summary::Summary;

use crate::Result;

/// All the tables of one analysis.
#[derive(Clone, Debug)]
pub struct Inputs {
    /// The measurements.
    pub expression: Source,
    /// How to read them.
    pub options: Options,
    /// The sample sheet.
    pub samples: Option<Source>,
    /// The list of candidate regulators.
    pub regulators: Option<Source>,
    /// The list of genes to explain.
    pub targets: Option<Source>,
    /// Known edges, from any number of sources.
    pub prior: Vec<Source>,
    /// Measured decay rates or half-lives.
    pub decay_rates: Option<Source>,
    /// Pathways or GO terms, from any number of files.
    pub gene_sets: Vec<Source>,
}

impl Inputs {
    /// An expression table alone.
    pub fn new(expression: impl Into<Source>) -> Self {
        Self {
            expression: expression.into(),
            options: Options::default(),
            samples: None,
            regulators: None,
            targets: None,
            prior: Vec::new(),
            decay_rates: None,
            gene_sets: Vec::new(),
        }
    }

    /// All but the expression.
    fn side_tables(&self) -> impl Iterator<Item = &Source> {
        [&self.samples, &self.regulators, &self.targets, &self.decay_rates]
            .into_iter()
            .flatten()
            .chain(&self.prior)
            .chain(&self.gene_sets)
    }
}

/// The names in a list of genes.
pub fn gene_list(source: impl Into<Source>) -> Result<Vec<String>> {
    grid::open(source.into(), "genes", None, &mut Reading::default(), |grid| {
        list::read(grid, "genes", None, &None)
    })
}

/// The edges of a prior or a gold standard; pairs marked as absent are left out.
pub fn known_edges(source: impl Into<Source>) -> Result<EdgeList> {
    edge_list(source.into(), edges::Kind::Known)
}

/// Any tool's scored edges.
pub fn predictions(source: impl Into<Source>) -> Result<EdgeList> {
    edge_list(source.into(), edges::Kind::Predicted)
}

fn edge_list(source: Source, kind: edges::Kind) -> Result<EdgeList> {
    let mut reading = Reading::default();
    let hints = edges::Hints { options: &Options::default(), names: None, is_one_of_several: false };
    let list = grid::open(source, "edges", None, &mut reading, |grid| edges::read(grid, kind, hints))?;
    Ok(EdgeList { notices: reading.notices, ..list })
}
