//! The names of a row of the expression table.

use serde::{Deserialize, Serialize};

/// A measured gene, probe or clone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Gene {
    /// Unique within a table.
    pub id: String,
    /// The name that people know it by. Probes of one gene share it.
    pub symbol: Option<String>,
}

impl Gene {
    /// A gene without a symbol.
    pub fn new(id: impl Into<String>) -> Self {
        Self { id: id.into(), symbol: None }
    }

    /// The name to show: the symbol where there is one, else the id.
    pub fn label(&self) -> &str {
        self.symbol.as_deref().unwrap_or(&self.id)
    }

    /// Whether both rows measure the same gene, going by their symbols.
    pub fn shares_symbol(&self, other: &Self) -> bool {
        self.symbol.is_some() && self.symbol == other.symbol
    }
}

/// A pathway, a GO term or the like.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GeneSet {
    /// Its name.
    pub name: String,
    /// Its genes in the table, rising.
    pub genes: Vec<usize>,
}
