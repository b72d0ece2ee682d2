//! The scored edges, in blocks, so that millions of them are never in memory twice.

use std::collections::HashSet;

use chronoreg_core::data::Prior;
use chronoreg_core::model::{Edge, Posterior};
use serde::{Deserialize, Serialize, Serializer};

use super::Column;

/// The edges in a block; few enough to stay in the cache while each column is made.
const BLOCK: usize = 4096;

/// One block, with a row for each edge.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Edges {
    pub regulator: Column<usize>,
    pub target: Column<usize>,
    pub score: Column<f64>,
    pub posterior: Column<Option<f32>>,
    pub posterior_error: Column<f32>,
    pub effect: Column<f64>,
    pub effect_sd: Column<f64>,
    pub q_value: Column<Option<f64>>,
    pub selected: Column<bool>,
    pub leans_on_prior: Column<bool>,
}

impl Edges {
    fn store(edges: &[Edge]) -> Self {
        Self {
            regulator: Column::of(edges, |edge| edge.regulator),
            target: Column::of(edges, |edge| edge.target),
            score: Column::of(edges, |edge| edge.score),
            posterior: Column::of(edges, |edge| edge.posterior.map(|posterior| posterior.probability)),
            posterior_error: Column::of(edges, |edge| {
                edge.posterior.map_or(0.0, |posterior| posterior.error)
            }),
            effect: Column::of(edges, |edge| edge.effect),
            effect_sd: Column::of(edges, |edge| edge.effect_sd),
            q_value: Column::of(edges, |edge| edge.q_value),
            selected: Column::of(edges, |edge| edge.selected),
            leans_on_prior: Column::of(edges, |edge| edge.leans_on_prior),
        }
    }

    fn edge(&self, row: usize, known: &HashSet<(usize, usize)>) -> Edge {
        Edge {
            regulator: self.regulator.at(row),
            target: self.target.at(row),
            score: self.score.at(row),
            posterior: self
                .posterior
                .at(row)
                .map(|probability| Posterior { probability, error: self.posterior_error.at(row) }),
            effect: self.effect.at(row),
            effect_sd: self.effect_sd.at(row),
            q_value: self.q_value.at(row),
            selected: self.selected.at(row),
            known: known.contains(&(self.regulator.at(row), self.target.at(row))),
            leans_on_prior: self.leans_on_prior.at(row),
        }
    }

    pub fn restore(blocks: Vec<Self>, prior: &Prior) -> Vec<Edge> {
        let known = prior.pairs();
        let mut edges = Vec::with_capacity(blocks.iter().map(|block| block.target.rows().len()).sum());
        blocks
            .into_iter()
            .for_each(|block| edges.extend(block.target.rows().map(|row| block.edge(row, &known))));
        edges
    }
}

/// Is written as a list of [`Edges`].
#[derive(Default)]
pub struct Blocks<'a>(pub &'a [Edge]);

impl Serialize for Blocks<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.chunks(BLOCK).map(Edges::store))
    }
}
