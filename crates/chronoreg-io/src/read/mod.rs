//! One reader for every table: bytes to cells, cells to a table, labels to a design.

mod assemble;
mod catalogue;
mod decay;
mod describe;
mod design;
mod edges;
mod expression;
mod frame;
mod grid;
pub mod limits;
mod list;
mod names;
mod number;
mod prior;
mod reading;
mod vocabulary;

use std::path::Path;

pub use assemble::{dataset, dataset_with};
pub use catalogue::Catalogue;
use chronoreg_core::data::TimeUnit;
pub use design::{convert as convert_time, unit_in as time_unit};
pub use edges::{EdgeList, ListedEdge};
pub use grid::Source;
pub use names::{Found, Matches, Names};
pub use number::Decimal;
pub use reading::{Fact, Input, Reading};
use serde::Deserialize;

use crate::Result;

/// Which way an expression table runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Orientation {
    /// A row a gene, and a column a sample.
    GenesInRows,
    /// A row a sample, and a column a gene.
    GenesInColumns,
    /// A row a measurement.
    Long,
}

/// What settles an ambiguous expression table. By default everything is worked out.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// Which way the table runs.
    pub orientation: Option<Orientation>,
    /// The sheet of a workbook, by name or by number from 1.
    pub sheet: Option<String>,
    /// The column of gene ids, by name or by number from 1.
    pub id_column: Option<String>,
    /// The column of gene symbols.
    pub symbol_column: Option<String>,
    /// The column of values in a long table.
    pub value_column: Option<String>,
    /// The decimal mark, where 1,234 could be read two ways.
    pub decimal: Option<Decimal>,
    /// The unit of times that have none, and of the result.
    pub time_unit: Option<TimeUnit>,
}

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
        }
    }

    /// The files among them.
    pub fn paths(&self) -> Vec<&Path> {
        let others = [&self.samples, &self.regulators, &self.targets, &self.decay_rates];
        others
            .into_iter()
            .flatten()
            .chain(&self.prior)
            .chain([&self.expression])
            .filter_map(Source::path)
            .collect()
    }
}

/// The names in a list of genes.
pub fn gene_list(source: impl Into<Source>) -> Result<Vec<String>> {
    grid::open(source.into(), "genes", None, &mut Reading::default(), |grid| list::read(grid, "genes", None))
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
    let list = grid::open(source, "edges", None, &mut reading, |grid| edges::read(grid, kind))?;
    Ok(EdgeList { notices: reading.notices, ..list })
}
