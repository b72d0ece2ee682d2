//! The null hypothesis without replicates: noise that is partly a slow drift of the culture.

use super::design::ModelDesign;
use crate::linalg::least_squares::dot;
use crate::linalg::square::Square;

/// The shares of drift in the variance of a change.
const SHARES: [f64; 6] = [0.2, 0.4, 0.6, 0.8, 0.93, 1.0];
/// The memories of the drift, as shares of the series' span. The last is nearly a random walk.
const MEMORIES: [f64; 4] = [0.06, 0.2, 0.6, 10.0];

/// Covariances of the changes: `white` alone, and mixed with Ornstein-Uhlenbeck processes, which run
/// either by the clock or from sample to sample.
pub(super) fn candidates(design: &ModelDesign, white: &Square) -> Vec<Square> {
    let (first, last) = (design.times[0], design.times[design.times.len() - 1]);
    let indices = || design.later.iter().map(|later| later.0);
    let by_clock: Vec<f64> = indices().map(|index| (design.times[index] - first) / (last - first)).collect();
    let by_sample: Vec<f64> = indices().map(|index| index as f64 / (design.times.len() - 1) as f64).collect();
    let even = by_clock.iter().zip(&by_sample).all(|(a, b)| (a - b).abs() < 1e-6);
    let mut candidates = vec![white.clone()];
    for times in [by_clock, by_sample].iter().skip(usize::from(even)) {
        for memory in MEMORIES {
            let kernel = |lag: f64| (-lag.abs() / memory).exp();
            let drift = Square::from_fn(times.len(), |i, j| {
                kernel(times[i] - times[j]) - kernel(times[i]) - kernel(times[j]) + 1.0
            });
            let scale = white.trace() / drift.trace();
            candidates.extend(SHARES.map(|share| {
                Square::from_fn(times.len(), |i, j| (1.0 - share) * white[i][j] + share * scale * drift[i][j])
            }));
        }
    }
    candidates
}

/// For each candidate, the log likelihood of each course's direction. Sizes are ignored, so that a few
/// large responses count no more than other genes.
pub(super) fn log_likelihoods(candidates: &[Square], courses: &[&[f64]]) -> Vec<Vec<f64>> {
    let likelihoods = candidates.iter().map(|covariance| {
        let (factor, mut whitened) = (covariance.clone().cholesky(), vec![0.0; covariance.size()]);
        let ln_determinant = factor.ln_determinant();
        let each = courses.iter().map(|course| {
            whitened.copy_from_slice(course);
            factor.whiten(&mut whitened);
            -(ln_determinant + course.len() as f64 * dot(&whitened, &whitened).ln()) / 2.0
        });
        each.collect()
    });
    likelihoods.collect()
}
