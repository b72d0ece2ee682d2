//! The edges that were known beforehand.

use chronoreg_core::data::{KnownEdge, Sign};
use serde::{Deserialize, Serialize};

use super::Column;

/// A row for each edge.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Prior {
    pub regulator: Column<usize>,
    pub target: Column<usize>,
    /// 1 or -1.
    pub sign: Column<Option<f64>>,
    pub weight: Column<f64>,
}

impl Prior {
    pub fn store(edges: &[KnownEdge]) -> Self {
        Self {
            regulator: Column::of(edges, |edge| edge.regulator),
            target: Column::of(edges, |edge| edge.target),
            sign: Column::of(edges, |edge| edge.sign.map(Sign::value)),
            weight: Column::of(edges, |edge| edge.weight),
        }
    }

    pub fn restore(self) -> Vec<KnownEdge> {
        let edge = |row| KnownEdge {
            regulator: self.regulator.at(row),
            target: self.target.at(row),
            sign: self.sign.at(row).map(Sign::of),
            weight: self.weight.at(row),
        };
        self.target.rows().map(edge).collect()
    }
}
