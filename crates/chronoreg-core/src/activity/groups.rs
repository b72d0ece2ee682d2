//! Regulators that the data cannot tell apart, because the same targets speak for them.

use std::collections::BTreeMap;

use super::score::AtWork;

/// What speaks for one regulator.
pub(super) struct Evidence {
    pub score: f64,
    pub targets: Vec<AtWork>,
    /// The number of targets at work that its own mRNA is worth.
    pub own: f64,
}

/// For each regulator, given best first, the position of its group's leader.
///
/// It joins the better regulator with which it shares most, if that is over half of its evidence. If it holds
/// over half of that one's, as a large regulon holds a small one, a quarter of its own is enough. Only members
/// with half of their leader's log odds attract others, or one group would come to hold everything.
pub(super) fn leaders(regulators: &[Evidence], rows: usize) -> Vec<usize> {
    let total = |one: &Evidence| one.own + one.targets.iter().map(|edge| edge.evidence).sum::<f64>();
    let (mut claims, mut leaders): (Vec<Vec<(usize, f64)>>, Vec<usize>) =
        (vec![Vec::new(); rows], Vec::new());
    for (position, regulator) in regulators.iter().enumerate() {
        let (all, mut shares) = (total(regulator), BTreeMap::<usize, (f64, f64)>::new());
        for edge in &regulator.targets {
            for &(better, share) in &claims[edge.row] {
                let (own, theirs) = shares.entry(better).or_default();
                (*own, *theirs) = (*own + edge.evidence / all, *theirs + share);
            }
        }
        let close = shares.into_iter().filter(|&(_, (own, theirs))| own > 0.5 || own > 0.25 && theirs > 0.5);
        let leader =
            close.rev().max_by(|a, b| a.1.0.total_cmp(&b.1.0)).map_or(position, |found| leaders[found.0]);
        if leader == position || regulator.score >= regulators[leader].score / 2.0 {
            regulator.targets.iter().for_each(|edge| claims[edge.row].push((position, edge.evidence / all)));
        }
        leaders.push(leader);
    }
    leaders
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_regulator_follows_the_one_whose_targets_speak_for_it_unless_its_own_mrna_does() {
        let regulator = |score: f64, rows: &[usize], own: f64| Evidence {
            score,
            targets: rows.iter().map(|&row| AtWork { row, probability: 1.0, evidence: 1.0 }).collect(),
            own,
        };
        let mut all = [
            regulator(9.0, &[0, 1, 2, 3], 0.0),
            regulator(8.0, &[3, 4, 5], 0.0),
            regulator(2.0, &[0, 1, 6], 0.0),
            regulator(1.0, &[6], 0.0),
        ];
        assert_eq!(leaders(&all, 7), [0, 1, 0, 3]);
        all[2].own = 5.0;
        assert_eq!(leaders(&all, 7), [0, 1, 2, 2]);
    }
}
