//! The edges that were known beforehand.

use chronoreg_core::data::{self, Gene, KnownEdge, PriorEdge, PriorRegulator, Sign};
use serde::{Deserialize, Serialize};

use super::Column;

/// A row for each edge.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Prior {
    pub sources: Vec<String>,
    /// The name and the genes of each. Where there are none, `regulator` is a gene.
    pub regulators: Vec<(String, Vec<usize>)>,
    pub regulator: Column<usize>,
    pub target: Column<usize>,
    /// 1 or -1.
    pub sign: Column<Option<f64>>,
    pub weight: Column<f64>,
    pub source: Column<usize>,
}

impl Prior {
    pub fn store(prior: &data::Prior) -> Self {
        let edges = prior.edges();
        Self {
            sources: prior.sources().to_vec(),
            regulators: prior.regulators().iter().map(|one| (one.name.clone(), one.genes.clone())).collect(),
            regulator: Column::of(edges, |edge| edge.regulator),
            target: Column::of(edges, |edge| edge.target),
            sign: Column::of(edges, |edge| edge.sign.map(Sign::value)),
            weight: Column::of(edges, |edge| edge.weight),
            source: Column::of(edges, |edge| edge.source),
        }
    }

    pub fn restore(self, genes: &[Gene]) -> data::Prior {
        let edges = self.target.rows().map(|row| PriorEdge {
            regulator: self.regulator.at(row),
            target: self.target.at(row),
            sign: self.sign.at(row).map(Sign::of),
            weight: self.weight.at(row),
            source: self.source.at(row),
        });
        if self.regulators.is_empty() {
            let known = |PriorEdge { regulator, target, sign, weight, .. }| KnownEdge {
                regulator,
                target,
                sign,
                weight,
            };
            return data::Prior::from_known(genes, &edges.map(known).collect::<Vec<_>>());
        }
        let edges = edges.collect();
        let regulators = self.regulators.into_iter().map(|(name, genes)| PriorRegulator { name, genes });
        data::Prior::new(self.sources, regulators.collect(), edges)
    }
}
