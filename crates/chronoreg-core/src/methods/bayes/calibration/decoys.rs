//! How often a partner that regulates nothing wins a place in an equation.
//!
//! Genes that follow one hidden cause lead each other as often as they trail. A partner that trails
//! can at best be fitted without a lag, so each edge without one stands for a false edge with one.
//! And a hidden cause favours no list, so each unlisted gene wins as often as a listed one does falsely.

use super::evidence::Evidence;
use crate::model::Calibration;

/// The weight of the fit among unlisted genes, for each share of the edges that they win in it. If a
/// third of the edges have a cause off the list, the list is no guide to any one of them.
const WEIGHT_FOR_SHARE: f64 = 3.0;
/// The list still counts for this much, so that it ranks the edges that an unlisted gene displaces.
const LEAST_FOR_LIST: f64 = 0.05;
/// Cells that vary together do not say which gene leads, so along pseudotime an edge is at best as
/// likely as its reverse.
const PSEUDOTIME: f64 = 0.5;
/// Added to the wins that others are compared with, since there may be none.
const HALF_A_WIN: f64 = 0.5;

/// What a `probability` counts for among the wins. The power leaves out the many unlikely edges.
pub(super) fn win(probability: f64) -> f64 {
    probability.powi(4)
}

/// Counts the wins of so many `listed` and `unlisted` genes.
pub(crate) fn count(targets: &[Evidence], listed: usize, unlisted: usize, pseudotime: bool) -> Calibration {
    let (mut with_lag, mut without_lag, mut off_list) = (HALF_A_WIN, 0.0, 0.0);
    for target in targets {
        let wins: f64 = target.candidates.iter().map(|candidate| win(candidate.challenged)).sum();
        with_lag += (1.0 - target.instantaneous) * wins;
        without_lag += target.instantaneous * wins;
        off_list += target.unlisted.iter().copied().map(win).sum::<f64>();
    }
    let on_list = with_lag + without_lag;
    let instantaneous_ratio = without_lag / with_lag;
    let unlisted_ratio = (unlisted > 0).then(|| off_list / unlisted as f64 / (on_list / listed as f64));
    let least = if pseudotime { PSEUDOTIME } else { 0.0 };
    Calibration {
        instantaneous_ratio,
        unlisted_ratio,
        unlisted_weight: (WEIGHT_FOR_SHARE * off_list / (on_list + off_list)).min(1.0 - LEAST_FOR_LIST),
        coexpression_share: instantaneous_ratio.max(unlisted_ratio.unwrap_or(0.0)).clamp(least, 1.0),
        ..Calibration::default()
    }
}
