//! A prior as one response sees it.

use crate::data::{Member, Sign};
use crate::prepare::Dataset;
use crate::response::Response;

/// A regulator is ranked if the table has this many of its targets.
const FEWEST_TARGETS: usize = 5;
/// Genes are compared with others that have about as many known regulators, in at most this many strata
/// of at least this size.
const MOST_STRATA: usize = 6;
pub(super) const STRATUM_SIZE: usize = 150;

pub(super) struct Regulon {
    /// An index into the prior's regulators.
    pub regulator: usize,
    /// The row of its own mRNA; of several probes, the one that changes most.
    pub own: Option<usize>,
    /// Each target's index into [`Regulons::rows`], and the weight of the edge, negative for repression.
    /// An edge without a sign counts as activation.
    pub edges: Vec<(usize, f64)>,
}

pub(super) struct Regulons {
    pub all: Vec<Regulon>,
    /// The rows of the response that targets are compared with, themselves among them.
    pub rows: Vec<usize>,
    /// The stratum of each, from 0.
    pub strata: Vec<usize>,
    /// How likely each is to be the target of a random edge, up to a factor.
    pub chances: Vec<f64>,
}

impl Regulons {
    pub fn new(data: &Dataset, known: &[Vec<Member>], response: &Response) -> Self {
        let mut row_of = vec![None; data.course.genes().len()];
        response.genes.iter().enumerate().for_each(|(row, gene)| row_of[gene.gene] = Some(row));
        let measured = |regulator: usize| {
            known[regulator]
                .iter()
                .filter(|member| member.weight > 0.0)
                .filter_map(|m| Some((row_of[m.target]?, m)))
        };
        let mut degrees = vec![0; response.genes.len()];
        (0..known.len()).flat_map(measured).for_each(|(row, _)| degrees[row] += 1);
        let mut rows: Vec<usize> = (0..degrees.len()).filter(|&row| degrees[row] > 0).collect();
        // Well-studied genes respond to everything, so they are compared with each other. But a regulon that holds
        // most of them needs other genes as its background, and must not count in their number of regulators.
        if let Some(dominant) =
            (0..known.len()).find(|&regulator| 2 * measured(regulator).count() > rows.len())
        {
            rows = (0..degrees.len()).collect();
            measured(dominant).for_each(|(row, _)| degrees[row] -= 1);
        }
        let counts: Vec<f64> = rows.iter().map(|&row| f64::from(degrees[row])).collect();
        let strata = stratify(&counts, (rows.len() / STRATUM_SIZE).min(MOST_STRATA));
        let chances = counts.iter().map(|count| count.max(1.0)).collect();
        let mut index_of = vec![0; degrees.len()];
        rows.iter().enumerate().for_each(|(index, &row)| index_of[row] = index);
        let height = |row: usize| response.genes[row].log2_fold_change.abs();
        let all =
            (0..known.len()).filter(|&regulator| known[regulator].len() >= FEWEST_TARGETS).map(|regulator| {
                let own = data.prior.regulators()[regulator].genes.iter().filter_map(|&gene| row_of[gene]);
                let edges = measured(regulator)
                    .map(|(row, m)| (index_of[row], m.weight * m.sign.map_or(1.0, Sign::value)));
                Regulon {
                    regulator,
                    own: own.max_by(|&a, &b| height(a).total_cmp(&height(b))),
                    edges: edges.collect(),
                }
            });
        Self { all: all.filter(|regulon| !regulon.edges.is_empty()).collect(), rows, strata, chances }
    }
}

/// Each value's stratum, among up to `count` of about equal size. Equal values stay together, and a remainder
/// too small for a stratum joins the last.
pub(super) fn stratify(values: &[f64], count: usize) -> Vec<usize> {
    let mut order: Vec<usize> = (0..values.len()).collect();
    order.sort_by(|&a, &b| values[a].total_cmp(&values[b]));
    let size = values.len() / count.max(1);
    let (mut strata, mut stratum, mut filled, mut left) = (vec![0; values.len()], 0, 0, values.len());
    for equal in order.chunk_by(|&a, &b| values[a] == values[b]) {
        if filled >= size && 2 * left >= size {
            (stratum, filled) = (stratum + 1, 0);
        }
        equal.iter().for_each(|&index| strata[index] = stratum);
        (filled, left) = (filled + equal.len(), left - equal.len());
    }
    strata
}

/// For each size, the share of the sizes in its stratum that are greater, counting ties as half.
pub(super) fn rank_shares(sizes: &[f64], strata: &[usize]) -> Vec<f64> {
    weighted_rank_shares(sizes, strata, |_| 1.0)
}

/// The same, where each size has a `weight`.
pub(super) fn weighted_rank_shares(
    sizes: &[f64],
    strata: &[usize],
    weight: impl Fn(usize) -> f64,
) -> Vec<f64> {
    let total = |entries: &[(u64, usize)]| entries.iter().map(|entry| weight(entry.1)).sum::<f64>();
    // The bits of a size, which is not negative, sort as it does.
    let key = |index: usize| (strata[index] as u64) << 32 | u64::from(!(sizes[index] as f32).to_bits());
    let mut order: Vec<(u64, usize)> = (0..sizes.len()).map(|index| (key(index), index)).collect();
    order.sort_unstable_by_key(|entry| entry.0);
    let mut shares = vec![0.0; sizes.len()];
    for stratum in order.chunk_by(|a, b| a.0 >> 32 == b.0 >> 32) {
        let (all, mut greater) = (total(stratum), 0.0);
        for equal in stratum.chunk_by(|a, b| a.0 == b.0) {
            let share = (greater + total(equal) / 2.0) / all;
            equal.iter().for_each(|entry| shares[entry.1] = share);
            greater += total(equal);
        }
    }
    shares
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ties_share_a_stratum_and_a_rank() {
        let strata = stratify(&[1.0, 1.0, 9.0, 1.0, 2.0, 1.0], 3);
        assert_eq!(strata, [0, 0, 1, 0, 1, 0]);
        assert_eq!(
            rank_shares(&[0.0, 5.0, 1.0, 2.0, 3.0, 2.0], &strata),
            [0.875, 0.125, 0.75, 0.5, 0.25, 0.5]
        );
    }
}
