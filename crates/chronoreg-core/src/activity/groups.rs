//! Regulators that the data cannot tell apart, because the same targets speak for them.

use std::collections::BTreeMap;

use super::score::AtWork;

/// For each regulator, given best first with its edges at work and the evidence of its `own` mRNA, the position of its group's leader: itself, or
/// the better regulator with which it shares over half of its evidence. If it holds over half of that one's,
/// as a large regulon holds a small one, a quarter of its own is enough.
pub(super) fn leaders(at_work: &[Vec<AtWork>], own: &[f64], rows: usize) -> Vec<usize> {
    let totals: Vec<f64> = at_work
        .iter()
        .zip(own)
        .map(|(edges, own)| own + edges.iter().map(|edge| edge.evidence).sum::<f64>())
        .collect();
    let mut claims: Vec<Vec<(usize, f64)>> = vec![Vec::new(); rows];
    let leaders = at_work.iter().enumerate().map(|(position, edges)| {
        let mut shares: BTreeMap<usize, (f64, f64)> = BTreeMap::new();
        for edge in edges {
            for &(leader, evidence) in &claims[edge.row] {
                let (own, theirs) = shares.entry(leader).or_default();
                (*own, *theirs) =
                    (*own + edge.evidence / totals[position], *theirs + evidence / totals[leader]);
            }
        }
        let close = shares.into_iter().filter(|&(_, (own, theirs))| own > 0.5 || own > 0.25 && theirs > 0.5);
        close.rev().max_by(|a, b| a.1.0.total_cmp(&b.1.0)).map(|found| found.0).unwrap_or_else(|| {
            edges.iter().for_each(|edge| claims[edge.row].push((position, edge.evidence)));
            position
        })
    });
    leaders.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_regulator_follows_the_one_whose_targets_speak_for_it() {
        let regulon = |edges: &[(usize, f64)]| {
            edges
                .iter()
                .map(|&(row, evidence)| AtWork { row, probability: 0.9, evidence })
                .collect::<Vec<_>>()
        };
        let regulons = [&[(0, 1.0), (1, 1.0)][..], &[(1, 0.5), (2, 3.0)], &[(0, 3.0), (3, 1.0)], &[]];
        assert_eq!(leaders(&regulons.map(regulon), &[0.0; 4], 4), [0, 1, 0, 3]);
        assert_eq!(leaders(&regulons.map(regulon), &[0.0, 0.0, 5.0, 0.0], 4), [0, 1, 2, 3]);
    }
}
