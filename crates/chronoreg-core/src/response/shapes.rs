//! The empirical prior of responses: the shapes that genes share, at a mixture of sizes.
//!
//! Everything here is in the coordinates of a [`Frame`], in which a gene without a response is white noise.

use rayon::prelude::*;

use super::frame::{Frame, PRIOR_GENES};
use crate::hypothesis::{Moderated, quadratic_form_tail};
use crate::linalg::least_squares::dot;
use crate::linalg::square::Square;
use crate::statistics::{softmax, thin};

/// The test is most powerful for a response of this squared length, which is about the least that is found.
const BORDERLINE: f64 = 10.0;
/// The prior's sizes rise by this factor in variance.
const SIZE_STEP: f64 = 4.0;

/// The covariance of responses of unit length.
pub(super) struct Shapes(Square);

impl Shapes {
    /// Smooth shapes, updated by the t statistics of `responders`.
    pub fn new<'a>(frame: &Frame, responders: impl Iterator<Item = &'a [f64]>) -> Self {
        let size = frame.shares.len();
        let mut sum = Square::from_fn(size, |i, j| if i == j { PRIOR_GENES * frame.shares[i] } else { 0.0 });
        let mut noise = 0.0;
        for statistics in responders {
            let weight = 1.0 / dot(statistics, statistics).max(size as f64);
            sum.add_outer(weight, statistics);
            noise += weight;
        }
        // No shape is ruled out: each keeps a hundredth of an even share.
        let (values, vectors) = sum.eigen();
        let values: Vec<f64> =
            values.iter().map(|v| (v - noise).max(0.0) + 0.01 * sum.trace() / size as f64).collect();
        let (mut covariance, total) = (Square::zeros(size), values.iter().sum::<f64>());
        values.iter().enumerate().for_each(|(i, value)| covariance.add_outer(value / total, &vectors[i]));
        Self(covariance)
    }

    /// The likelihood ratio test for these shapes, within the first `tested` axes.
    pub fn test(&self, tested: usize) -> ShapeTest {
        let (values, mut axes) = Square::from_fn(tested, |i, j| self.0[i][j]).eigen();
        let weights: Vec<f64> = values.iter().map(|v| BORDERLINE * v / (1.0 + BORDERLINE * v)).collect();
        (0..tested).for_each(|i| axes[i].iter_mut().for_each(|x| *x *= weights[i].sqrt()));
        ShapeTest { weights, axes }
    }

    /// Learns how common each size of response is among genes with these t `statistics`.
    pub fn prior(&self, frame: &Frame, statistics: &[f64], variances: &[Moderated]) -> ResponsePrior {
        let size = self.0.size();
        let (values, axes) = self.0.eigen();
        let longest = statistics.chunks(size).map(|t| dot(t, t)).fold(1.0, f64::max);
        let sizes = std::iter::successors(Some(1.0), |&s: &f64| {
            (s < 100.0 * longest && s < 1e12).then_some(s * SIZE_STEP)
        });
        let kept: Vec<Vec<f64>> = [0.0]
            .into_iter()
            .chain(sizes)
            .map(|s| values.iter().map(|v| s * v / (1.0 + s * v)).collect())
            .collect();
        let mut curves = axes.times(&frame.axes);
        (0..size).for_each(|i| frame.factor.colour(&mut curves[i]));
        let mut prior = ResponsePrior {
            ln_weights: kept.iter().map(|shares| shares.iter().map(|k| (-k).ln_1p() / 2.0).sum()).collect(),
            variance_shares: Square::from_fn(size, |time, i| curves[i][time].powi(2) / frame.variances[time]),
            curves: Square::from_fn(size, |time, i| curves[i][time]),
            kept,
            axes,
        };
        let rows: Vec<usize> = thin(&(0..variances.len()).collect::<Vec<_>>(), 4000).copied().collect();
        let likelihoods: Vec<Vec<f64>> = rows
            .par_iter()
            .map(|&row| prior.posterior(&statistics[row * size..][..size], variances[row].df).0)
            .collect();
        let shares = mixture_shares(&likelihoods, prior.kept.len());
        prior.ln_weights.iter_mut().zip(shares).for_each(|(weight, share)| *weight += share.ln());
        prior
    }
}

/// Expectation-maximisation, with one gene of each component added so that no share reaches zero.
fn mixture_shares(likelihoods: &[Vec<f64>], components: usize) -> Vec<f64> {
    (0..60).fold(vec![1.0; components], |shares, _| {
        let mut counts = vec![0.0; components];
        for likelihood in likelihoods {
            let scale = 1.0 / dot(likelihood, &shares);
            counts.iter_mut().zip(likelihood).for_each(|(count, l)| *count += l * scale);
        }
        counts.iter().zip(shares).map(|(count, share)| count * share + 1.0).collect()
    })
}

/// A moderated F test that weights each axis by how much responses use it.
pub(super) struct ShapeTest {
    weights: Vec<f64>,
    /// As rows, each times the root of its weight.
    axes: Square,
}

impl ShapeTest {
    pub fn p_value(&self, statistics: &[f64], df: f64) -> f64 {
        let tested = &statistics[..self.weights.len()];
        quadratic_form_tail(
            (0..tested.len()).map(|i| dot(&self.axes[i], tested).powi(2)).sum(),
            &self.weights,
            df,
        )
    }
}

/// A mixture of normal distributions with the covariance of the [`Shapes`] at rising sizes, from zero.
pub(super) struct ResponsePrior {
    /// The principal axes of the shapes, as rows.
    axes: Square,
    /// For each size, the share of each axis that a posterior mean keeps.
    kept: Vec<Vec<f64>>,
    ln_weights: Vec<f64>,
    /// The change at each time (a row) for a unit along each axis, and its share of that time's noise.
    curves: Square,
    variance_shares: Square,
}

impl ResponsePrior {
    /// The probability of each size, and the squared statistics along the axes.
    fn posterior(&self, statistics: &[f64], df: f64) -> (Vec<f64>, Vec<f64>) {
        let squares: Vec<f64> =
            (0..statistics.len()).map(|i| dot(&self.axes[i], statistics).powi(2)).collect();
        let (total, power) = (squares.iter().sum::<f64>(), (df + squares.len() as f64) / 2.0);
        let mut weights: Vec<f64> = (self.kept.iter().zip(&self.ln_weights))
            .map(|(kept, weight)| weight - power * (df + (total - dot(kept, &squares)).max(0.0)).ln())
            .collect();
        softmax(&mut weights);
        (weights, squares)
    }

    /// Replaces a gene's `changes` and their standard `errors` by their posterior means and deviations.
    pub fn shrink(
        &self,
        frame: &Frame,
        statistics: &[f64],
        df: f64,
        changes: &mut [f64],
        errors: &mut [f64],
    ) {
        let size = changes.len();
        let (weights, squares) = self.posterior(statistics, df);
        let (mut coordinates, mut means, mut variances) = (vec![0.0; size], vec![0.0; size], vec![0.0; size]);
        frame.coordinates(changes, &mut coordinates);
        for i in 0..size {
            let (first, second) = (self.kept.iter().zip(&weights))
                .fold((0.0, 0.0), |(a, b), (kept, weight)| {
                    (a + weight * kept[i], b + weight * kept[i] * kept[i])
                });
            means[i] = first * dot(&self.axes[i], &coordinates);
            variances[i] = first + (second - first * first).max(0.0) * squares[i];
        }
        self.curves.multiply(&means, changes);
        errors
            .iter_mut()
            .enumerate()
            .for_each(|(time, error)| *error *= dot(&self.variance_shares[time], &variances).sqrt());
    }
}
