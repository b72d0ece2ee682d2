//! From the chains of a target to scored edges, and from those of all to a selection.

use rayon::prelude::*;

use super::average::ModelAverage;
use crate::methods::bayes::Bayes;
use crate::methods::bayes::calibration::score::TargetCalibrator;
use crate::model::kinetic::Term;
use crate::model::{Edge, Posterior};

/// An edge with what stands behind it.
pub(crate) struct Scored {
    pub edge: Edge,
    /// The score that it would have if the posterior were sure of it.
    pub ceiling: f64,
    /// The term through which it is likeliest to act; the refit chooses its timing.
    pub term: Term,
}

/// A target's edges, best first.
pub(super) fn score(
    bayes: &Bayes,
    target: usize,
    average: &ModelAverage,
    calibrator: &TargetCalibrator,
) -> Vec<Scored> {
    let mut edges: Vec<Scored> = (average.candidates())
        .map(|(inclusion, candidate)| {
            let [probability, first, second] = inclusion.moments.map(f64::from);
            let effect = first / probability.max(1e-35);
            let edge = Edge {
                regulator: candidate.regulator,
                target,
                score: calibrator.score(&candidate),
                posterior: Some(Posterior {
                    probability: candidate.probability as f32,
                    error: inclusion.variance.sqrt(),
                }),
                effect,
                effect_sd: (second / probability.max(1e-35) - effect * effect).max(0.0).sqrt(),
                q_value: None,
                selected: false,
                known: false,
                leans_on_prior: false,
            };
            let term = bayes.candidates.listed[0].bases[inclusion.basis.0 as usize].term;
            Scored { edge, ceiling: calibrator.ceiling(&candidate), term }
        })
        .collect();
    edges.sort_unstable_by(|a, b| a.edge.by_rank(&b.edge));
    edges.truncate(bayes.most_edges());
    edges.shrink_to_fit();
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
