//! P-values of known edges, against genes with as many known regulators.
//!
//! Well-studied genes respond to everything and are listed for every regulator, so against all
//! genes any known edge would look good.

use rayon::prelude::*;

use super::known::Known;

const MOST_STRATA: usize = 4;
/// The genes of a stratum: enough to give a small p-value, and the most that are compared with.
const FEWEST_GENES: usize = 300;
const MOST_GENES: usize = 800;

/// The genes with a known edge, in strata by their number.
pub(super) struct Matched {
    strata: Vec<Vec<usize>>,
    /// For each gene, whether it is one of those that edges are compared with.
    pub is_reference: Vec<bool>,
}

/// A statistic of a gene's pairs, which is higher for a likelier edge.
#[derive(Clone, Default)]
pub(super) struct Statistics {
    /// For each of its labels.
    pub of_labels: Vec<f32>,
    /// For every column, if it is a reference.
    pub of_columns: Vec<f32>,
}

impl Matched {
    pub fn new(known: &Known) -> Self {
        let mut genes: Vec<usize> =
            (0..known.degrees.len()).filter(|&gene| known.degrees[gene] > 0.0).collect();
        genes.sort_by(|&a, &b| known.degrees[a].total_cmp(&known.degrees[b]));
        let count = (genes.len() / FEWEST_GENES).clamp(1, MOST_STRATA);
        let (mut strata, mut edges) = (vec![Vec::new(); count], 0.0);
        let all_edges: f32 = known.degrees.iter().sum();
        for (rank, &gene) in genes.iter().enumerate() {
            // Equal shares of the genes would leave the best studied in a wide stratum, and equal shares of
            // the edges in a tiny one.
            let share = (edges / all_edges * rank as f32 / genes.len() as f32).sqrt();
            strata[((share * count as f32) as usize).min(count - 1)].push(gene);
            edges += known.degrees[gene];
        }
        let mut is_reference = vec![false; known.degrees.len()];
        for stratum in strata.iter().filter(|stratum| !stratum.is_empty()) {
            stratum.iter().step_by(stratum.len().div_ceil(MOST_GENES)).for_each(|&g| is_reference[g] = true);
        }
        Self { strata, is_reference }
    }

    /// What has to be kept of a gene's statistic `in_columns`.
    pub fn keep(&self, known: &Known, gene: usize, in_columns: &[f32]) -> Statistics {
        Statistics {
            of_labels: known.labels[gene].iter().map(|label| in_columns[label.column]).collect(),
            of_columns: if self.is_reference[gene] { in_columns.to_vec() } else { Vec::new() },
        }
    }

    /// For each gene and label, the share of the stratum's other genes that do as well for that
    /// regulator. A gene counts by its known edges, as does its chance of getting a wrong one.
    pub fn p_values(&self, known: &Known, statistics: &[Statistics]) -> Vec<Vec<f64>> {
        let of_stratum = |genes: &Vec<usize>| {
            let mut columns = vec![Vec::new(); known.columns];
            for &gene in genes {
                for (at, label) in known.labels[gene].iter().enumerate() {
                    columns[label.column].push((statistics[gene].of_labels[at], gene, at));
                }
            }
            let references: Vec<usize> =
                genes.iter().copied().filter(|&gene| self.is_reference[gene]).collect();
            let own = references.iter().map(|&g| f64::from(known.degrees[g])).sum::<f64>()
                / references.len() as f64;
            let mut found = Vec::new();
            for (column, edges) in columns.iter_mut().enumerate().filter(|(_, edges)| !edges.is_empty()) {
                edges.sort_by(|a, b| b.0.total_cmp(&a.0));
                // The weight of the references that each edge is the first not to beat.
                let mut weights = vec![0.0; edges.len() + 1];
                for &gene in references.iter().filter(|&&gene| known.position(gene, column).is_none()) {
                    let value = statistics[gene].of_columns[column];
                    weights[edges.partition_point(|edge| edge.0 > value)] += f64::from(known.degrees[gene]);
                }
                let (total, mut as_good) = (weights.iter().sum::<f64>() + own, own / 2.0);
                for (&(_, gene, at), weight) in edges.iter().zip(weights) {
                    as_good += weight;
                    found.push((gene, at, as_good / total));
                }
            }
            found
        };
        let mut p_values: Vec<Vec<f64>> = known.labels.iter().map(|labels| vec![1.0; labels.len()]).collect();
        let found: Vec<_> = self.strata.par_iter().flat_map_iter(of_stratum).collect();
        found.into_iter().for_each(|(gene, at, p_value)| p_values[gene][at] = p_value);
        p_values
    }
}
