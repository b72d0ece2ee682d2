//! From the chains of a target to scored edges, and from those of all to a selection.

use rayon::prelude::*;

use crate::methods::bayes::mcmc::chain::{Chain, Inclusion, merge};
use crate::methods::bayes::{Bayes, TIMINGS, WEIGHTS};
use crate::model::Edge;
use crate::model::kinetic::Term;

/// The model's own errors can pass for a regulator with this share of a target's squared effects.
const SLACK: f32 = 0.04;

/// One target's inclusion probabilities under both timings.
pub(crate) struct ModelAverage {
    inclusions: Vec<Inclusion>,
    screened_out: Vec<Inclusion>,
    /// The sum of the inclusion probabilities' [`strength`].
    total: f32,
}

/// An edge with what stands behind it.
pub(crate) struct Scored {
    pub edge: Edge,
    /// The share of its posterior probability that went into its score.
    pub belief: f64,
    /// The term through which it is likeliest to act; the refit chooses its timing.
    pub term: Term,
}

/// Weighs the timings together.
pub(crate) fn mix(chains: &[Chain; TIMINGS]) -> ModelAverage {
    let weighted = |list: fn(&Chain) -> &[Inclusion]| {
        let mut inclusions = Vec::new();
        for (chain, weight) in chains.iter().zip(WEIGHTS) {
            inclusions.extend(list(chain).iter().map(|inclusion| Inclusion {
                basis: (inclusion.basis.0, weight * inclusion.basis.1),
                // Summed conditionals can pass 1 by chance.
                ..inclusion.times(weight / inclusion.moments[0].max(1.0))
            }));
        }
        merge(&mut inclusions);
        inclusions
    };
    let (inclusions, mut screened_out) =
        (weighted(|chain| &chain.inclusions), weighted(|chain| &chain.screened_out));
    screened_out.retain(|dropped| {
        inclusions.binary_search_by_key(&dropped.regulator, |found| found.regulator).is_err()
    });
    let total = inclusions.iter().map(strength).sum();
    ModelAverage { inclusions, screened_out, total }
}

/// An edge's expected squared effect.
fn strength(inclusion: &Inclusion) -> f32 {
    inclusion.moments[1].powi(2) / inclusion.moments[0].max(1e-30)
}

impl ModelAverage {
    /// The share of an inclusion probability that is left after allowing for this: no equation is
    /// exact, so a minor term beside strong ones often just mends their shape.
    fn weight(&self, inclusion: &Inclusion) -> f64 {
        let own = inclusion.moments[2] / inclusion.moments[0].max(1e-30);
        let share = (own / (own + self.total - strength(inclusion)).max(1e-30)).clamp(1e-3, 1.0);
        f64::from((1.0 + SLACK) * share / (share + SLACK))
    }

    /// Each sampled regulator with its probability.
    pub(crate) fn probabilities(&self) -> impl Iterator<Item = (usize, f64)> {
        self.inclusions.iter().map(|inclusion| {
            (inclusion.regulator as usize, self.weight(inclusion) * f64::from(inclusion.moments[0]))
        })
    }
}

/// A target's edges, best first. As far as there is no `shrinkage_weight` in the posterior, an edge keeps the
/// probability that it had beforehand.
pub(crate) fn score(
    bayes: &Bayes,
    target: usize,
    averaged: &ModelAverage,
    shrinkage_weight: f64,
) -> Vec<Scored> {
    let (bases, beforehand) = (&bayes.runs[0].bases[0], f64::from(bayes.runs[0].hyperprior.rate));
    let mut edges: Vec<Scored> = (averaged.inclusions.iter().chain(&averaged.screened_out))
        .map(|inclusion| {
            let [probability, first, second] = inclusion.moments.map(f64::from);
            let (regulator, effect) = (inclusion.regulator as usize, first / probability.max(1e-35));
            let belief = shrinkage_weight * averaged.weight(inclusion);
            let edge = Edge {
                regulator,
                target,
                score: belief * probability.min(1.0) + (1.0 - shrinkage_weight) * beforehand,
                effect,
                effect_sd: (second / probability.max(1e-35) - effect * effect).max(0.0).sqrt(),
                q_value: None,
                selected: false,
                known: false,
                leans_on_prior: false,
            };
            Scored { edge, belief, term: bases.bases[inclusion.basis.0 as usize].term }
        })
        .collect();
    edges.sort_unstable_by(|a, b| a.edge.by_rank(&b.edge));
    edges.truncate(bayes.most_edges());
    edges
}

/// Ranks the edges and cuts the list where the expected share of false ones reaches `fdr`.
///
/// The new edges that a prior suggests must keep that rate among themselves, give or take half an edge, or
/// the certainty of its known edges would pay for doubtful new ones.
pub(crate) fn select(edges: &mut [Edge], fdr: f64) {
    edges.par_sort_unstable_by(Edge::by_rank);
    let (mut count, mut false_edges) = (0.0, 0.0);
    let (mut suggested, mut false_suggested) = (0.0, 0.0);
    for tied in edges.chunk_by_mut(|a, b| a.score == b.score) {
        count += tied.len() as f64;
        false_edges += tied.len() as f64 * (1.0 - tied[0].score);
        let new = tied.iter().filter(|edge| edge.leans_on_prior && !edge.known).count() as f64;
        (suggested, false_suggested) = (suggested + new, false_suggested + new * (1.0 - tied[0].score));
        let q = f64::max(false_edges / count, (false_suggested - 0.5) / f64::max(suggested, 1.0));
        tied.iter_mut().for_each(|edge| (edge.q_value, edge.selected) = (Some(q), q <= fdr));
    }
}
