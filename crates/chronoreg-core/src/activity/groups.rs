//! Regulators that the data cannot tell apart, because the same targets speak for them.

use super::score::AtWork;

/// For each regulator, given best first with its edges at work, the position of its group's leader: the
/// better regulator whose targets hold most of its evidence, if they hold over half of it, or else its own.
pub(super) fn leaders(at_work: &[Vec<AtWork>], rows: usize) -> Vec<usize> {
    let mut claims: Vec<Vec<usize>> = vec![Vec::new(); rows];
    let leaders = at_work.iter().enumerate().map(|(position, edges)| {
        let mut shared = std::collections::BTreeMap::new();
        for edge in edges {
            claims[edge.row].iter().for_each(|&leader| *shared.entry(leader).or_insert(0.0) += edge.evidence);
        }
        let total: f64 = edges.iter().map(|edge| edge.evidence).sum();
        match shared.into_iter().rev().max_by(|a, b| a.1.total_cmp(&b.1)) {
            Some((leader, evidence)) if 2.0 * evidence > total => leader,
            _ => {
                edges.iter().for_each(|edge| claims[edge.row].push(position));
                position
            }
        }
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
        let regulons = [&[(0, 1.0), (1, 1.0)][..], &[(1, 1.0), (2, 3.0)], &[(0, 3.0), (3, 1.0)], &[]];
        assert_eq!(leaders(&regulons.map(regulon), 4), [0, 1, 0, 3]);
    }
}
