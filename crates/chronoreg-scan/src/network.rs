//! From each motif's best promoters to each factor's edges.

use std::collections::BTreeMap;

use chronoreg_core::data::Gene;
use chronoreg_io::Table;

use crate::affinity::Best;
use crate::factors::Factors;
use crate::motif::Motif;

/// Weights are rounded up to this many steps, which hides the last digits of the processor's sums.
const WEIGHT_STEPS: f64 = 1e4;

pub(crate) struct Edge {
    pub factor: usize,
    target: usize,
    weight: f64,
    /// The motif that contributes most.
    motif: usize,
}

/// A factor's weights are the sums over its motifs, scaled so that its best is 1. `members` lists
/// each promoter's genes.
pub(crate) fn edges(
    factors: &Factors,
    best: &BTreeMap<usize, Best>,
    members: &[Vec<usize>],
    top: usize,
) -> Vec<Edge> {
    let mut edges = Vec::new();
    for (at, factor) in factors.list.iter().enumerate() {
        let mut pooled: BTreeMap<usize, (f64, (f64, usize))> = BTreeMap::new();
        for &motif in &factor.motifs {
            for &(promoter, weight) in &best[&motif] {
                let (sum, strongest) = pooled.entry(promoter).or_default();
                *sum += weight;
                *strongest = if weight > strongest.0 { (weight, motif) } else { *strongest };
            }
        }
        let mut ranked = Vec::from_iter(pooled);
        ranked.sort_by(|one, other| other.1.0.total_cmp(&one.1.0));
        for &(promoter, (sum, (_, motif))) in ranked.iter().take(top) {
            let weight = (sum / ranked[0].1.0 * WEIGHT_STEPS).ceil() / WEIGHT_STEPS;
            edges.extend(members[promoter].iter().map(|&target| Edge { factor: at, target, weight, motif }));
        }
    }
    edges
}

pub(crate) fn table(edges: &[Edge], factors: &Factors, mut genes: Vec<Gene>, motifs: &[Motif]) -> Table {
    let first_factor = genes.len();
    genes.extend(factors.list.iter().map(|factor| factor.gene.clone()));
    let regulators = || edges.iter().map(|edge| first_factor + edge.factor);
    let targets = || edges.iter().map(|edge| edge.target);
    Table::default()
        .ids("regulator", &genes, regulators())
        .ids("target", &genes, targets())
        .number("weight", edges.iter().map(|edge| edge.weight))
        .symbols("regulator_symbol", &genes, regulators())
        .symbols("target_symbol", &genes, targets())
        .coded(
            "motif",
            motifs.iter().map(|motif| motif.id.clone()).collect(),
            edges.iter().map(|edge| edge.motif),
        )
}
