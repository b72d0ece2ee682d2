//! Gene sets that hold more of a pattern's genes than chance would give them.

use serde::{Deserialize, Serialize};

use super::Response;
use crate::data::GeneSet;
use crate::hypothesis::{hypergeometric_tail, q_values};

/// Sets with fewer measured genes are not tested.
const FEWEST_GENES: usize = 5;

/// A gene set or a regulon that is over-represented in a pattern.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Enrichment {
    /// The name of the set or the regulator.
    pub name: String,
    /// Its genes in the pattern.
    pub n_genes: usize,
    /// Their number over that expected.
    pub fold_enrichment: f64,
    /// Of Fisher's exact test, one-sided.
    pub p_value: f64,
    /// Among all sets and patterns of the series.
    pub q_value: f64,
}

/// For each pattern, the sets within `fdr`, best first. The background is the measured genes of any set,
/// since genes that nobody has annotated respond less often, unless one set makes up most of that.
pub(super) fn enriched(response: &Response, sets: &[GeneSet], fdr: f64) -> Vec<Vec<Enrichment>> {
    let patterns = response.patterns.len();
    let mut rows = vec![None; response.genes.last().map_or(0, |last| last.gene + 1)];
    response.genes.iter().enumerate().for_each(|(row, gene)| rows[gene.gene] = Some(row));
    let members: Vec<Vec<usize>> =
        sets.iter().map(|set| set.genes.iter().filter_map(|&g| *rows.get(g)?).collect()).collect();
    let mut background: Vec<usize> = members.concat();
    background.sort_unstable();
    background.dedup();
    if members.iter().any(|set| 2 * set.len() > background.len()) {
        background = (0..response.genes.len()).collect();
    }
    let tally = |rows: &[usize]| {
        let mut counts = vec![0; patterns];
        let numbers = rows.iter().filter_map(|&row| response.genes[row].pattern);
        numbers.for_each(|number| counts[number - response.patterns[0].number] += 1);
        counts
    };
    let sizes = tally(&background);
    let mut tests = Vec::new();
    for (set, members) in sets.iter().zip(&members).filter(|(_, members)| members.len() >= FEWEST_GENES) {
        for (pattern, (shared, &size)) in tally(members).into_iter().zip(&sizes).enumerate() {
            let fold = (shared * background.len()) as f64 / (members.len() * size).max(1) as f64;
            let p_value = if fold > 1.0 {
                hypergeometric_tail(shared, members.len(), size, background.len())
            } else {
                1.0
            };
            tests.push((p_value, pattern, set, shared, fold));
        }
    }
    tests.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut found = vec![Vec::new(); patterns];
    let q_values = q_values(&tests.iter().map(|test| test.0).collect::<Vec<_>>());
    for ((p_value, pattern, set, n_genes, fold_enrichment), q_value) in tests.into_iter().zip(q_values) {
        if q_value <= fdr {
            found[pattern].push(Enrichment {
                name: set.name.clone(),
                n_genes,
                fold_enrichment,
                p_value,
                q_value,
            });
        }
    }
    found
}
