//! What each source of a prior is worth in this experiment, and what its own weights are worth.

use rayon::prelude::*;

use super::known::{Known, Label};
use super::likeness::{Likeness, Projection};
use super::matched::{Matched, Statistics};
use super::profiles::Changes;
use crate::data::{Member, Prior, PriorEdge};
use crate::prepare::Dataset;
use crate::response::Response;
use crate::statistics::quantile;

/// The edges of a source are graded by its own weights into at most so many equal parts.
const GRADES: usize = 3;
/// Even a source that looks random keeps this weight.
const LEAST_WEIGHT: f64 = 0.02;
/// The first round estimates activities from all edges alike, and the second from the better ones.
const ROUNDS: usize = 2;

/// For each regulator of the prior, its known targets, with the weights that the `responses` bear out.
pub(crate) fn weighted_regulons(data: &Dataset, responses: &[&Response]) -> Vec<Vec<Member>> {
    Weights::learn(data, responses).regulons(&data.prior)
}

/// A weight for each grade of each source, of which the best is 1.
pub(super) struct Weights {
    /// For each source, the greatest of its own weights in each grade but the last.
    bounds: Vec<[f64; GRADES - 1]>,
    weights: Vec<[f64; GRADES]>,
}

impl Weights {
    /// A grade weighs as much as its targets follow their regulators' activities more than matched
    /// genes do, against the best grade. A difference within the noise is not held against it.
    pub(super) fn learn(data: &Dataset, responses: &[&Response]) -> Self {
        let prior = &data.prior;
        let bounds = |source| {
            let own = prior.edges().iter().filter(|edge| edge.source == source);
            let own: Vec<f64> = own.map(|edge| edge.weight).collect();
            std::array::from_fn(|grade| quantile(&own, (grade + 1) as f64 / GRADES as f64))
        };
        let sources = prior.sources().len();
        let mut weights =
            Self { bounds: (0..sources).map(bounds).collect(), weights: vec![[1.0; GRADES]; sources] };
        if sources <= 1 && prior.edges().iter().all(|edge| weights.grade(edge) == 0) {
            return weights;
        }
        let changes = Changes::new(data, responses);
        for _ in 0..ROUNDS {
            let excesses = weights.excesses(data, &changes);
            let best = excesses.iter().flatten().map(|(excess, error)| excess - error).fold(0.0, f64::max);
            for (weights, excesses) in weights.weights.iter_mut().zip(excesses).filter(|_| best > 0.0) {
                let mut least = LEAST_WEIGHT;
                *weights = excesses.map(|(excess, error)| {
                    least =
                        if error.is_finite() { ((excess + error) / best).clamp(least, 1.0) } else { least };
                    least
                });
            }
        }
        weights
    }

    fn grade(&self, edge: &PriorEdge) -> usize {
        self.bounds[edge.source].partition_point(|&bound| bound < edge.weight)
    }

    pub(super) fn of(&self, edge: &PriorEdge) -> f64 {
        self.weights[edge.source][self.grade(edge)]
    }

    /// For each regulator, its known targets under these weights.
    pub(super) fn regulons(&self, prior: &Prior) -> Vec<Vec<Member>> {
        prior.regulons(|edge| self.of(edge))
    }

    /// For each grade, the mean of -ln p beyond its null value of 1, and the standard error of that.
    fn excesses(&self, data: &Dataset, changes: &Changes) -> Vec<[(f64, f64); GRADES]> {
        let regulons = self.regulons(&data.prior);
        let known = Known::new(data, &regulons, &Vec::from_iter(0..regulons.len()));
        let (matched, projection) =
            (Matched::new(&known), Projection::new(changes.vectors.clone(), &known, Label::signed_weight));
        let genes: Vec<Vec<usize>> = (0..data.status.len()).map(|gene| vec![gene]).collect();
        let statistics: Vec<Statistics> = (Likeness::blocks(0..genes.len()).into_par_iter())
            .flat_map_iter(|block| {
                let (along, known, matched) =
                    (projection.project(&genes[block.clone()]).along, &known, &matched);
                block.enumerate().map(move |(position, gene)| {
                    let sizes: Vec<f32> =
                        along.col_as_slice(position).iter().map(|along| along.abs()).collect();
                    matched.keep(known, gene, &sizes)
                })
            })
            .collect();
        let p_values = matched.p_values(&known, &statistics);
        let mut sums = vec![[(0.0, 0.0); GRADES]; self.weights.len()];
        for edge in data.prior.edges() {
            if let Some(at) = known.position(edge.target, edge.regulator) {
                let (sum, count) = &mut sums[edge.source][self.grade(edge)];
                (*sum, *count) = (*sum - p_values[edge.target][at].ln() - 1.0, *count + 1.0);
            }
        }
        // Targets that are alike vouch for each other, which doubles the variance.
        let summary = |(sum, count): (f64, f64)| (sum / count.max(1.0), (2.0 / count).sqrt());
        sums.into_iter().map(|grades| grades.map(summary)).collect()
    }
}
