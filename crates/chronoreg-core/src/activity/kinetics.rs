//! A regulator's activity as the hidden input of its targets' kinetic equations.
//!
//! ```text
//! d change / dt = decay (gain activity(t) - change)
//! ```
//!
//! mRNA lags behind the activity by about its half-life, which is unknown and differs between genes. That
//! difference is what dates the activity: fast targets follow it closely, and slow ones sum it up.

use std::f64::consts::{LN_2, PI};

use super::regulons::{Regulon, Regulons};
use super::score::AtWork;
use crate::linalg::least_squares::dot;
use crate::linalg::square::Square;
use crate::model::kinetic::relaxation;
use crate::response::Response;
use crate::response::clusters::unit;
use crate::statistics::softmax;

/// The number of half-lives, evenly spaced in their logarithm.
const HALF_LIVES: usize = 9;
/// Each fit takes one of these as the typical half-life, around which those of the targets are log-normal with
/// this standard deviation, as half-lives are in a transcriptome.
const TYPICAL: [usize; 5] = [0, 2, 4, 6, 8];
const SPREAD: f64 = 0.8;
/// The half-life of targets that say too little for a fit.
const ASSUMED: usize = 3;
const ITERATIONS: usize = 10;
/// The targets that are likeliest at work are fitted, if there are enough to differ in their decay.
const MOST_TARGETS: usize = 60;
const FEWEST_TARGETS: usize = 4;
/// The penalty on the steps of an activity, against the misfit of one mean course.
const ROUGHNESS: f64 = 0.01;
/// Targets have other regulators too, so each counts as this share of an independent one when fits are averaged.
const LIKELIHOOD_POWER: f64 = 0.25;

/// An activity at each time of the response.
pub(super) struct Course {
    pub activity: Vec<f64>,
    pub sd: Vec<f64>,
    /// The part of `sd` that changes the shape and not only the size.
    pub shape_sd: Vec<f64>,
}

pub(super) struct Kinetics<'a> {
    response: &'a Response,
    rows: &'a [usize],
    /// For each half-life, the matrix from an activity to the change that follows it, and its Gram matrix.
    filters: Vec<(Square, Square)>,
    /// The logarithm of the ratio between neighbouring half-lives.
    spacing: f64,
    /// The squared steps of an activity, as a quadratic form.
    steps: Square,
    /// For each background gene, the activity that its changes imply at the assumed half-life.
    inputs: Vec<Vec<f64>>,
}

/// A target's direction of change, the variance of that from noise, and the probability that it is at work.
struct Target {
    shape: Vec<f64>,
    noise: f64,
    probability: f64,
}

/// An activity of unit length, with its variances, and the change of its mean target.
struct Fit {
    ln_likelihood: f64,
    activity: Vec<f64>,
    variances: Vec<f64>,
    followed: Vec<f64>,
}

impl<'a> Kinetics<'a> {
    pub fn new(response: &'a Response, regulons: &'a Regulons) -> Self {
        let (times, size) = (&response.times, response.times.len() - 1);
        // Experimenters sample at the pace of their system. Outside this range half-lives look alike anyway.
        let shortest = times.windows(2).map(|pair| pair[1] - pair[0]).fold(f64::INFINITY, f64::min) / 4.0;
        let longest = (times[size] - times[0]) / 2.0;
        let spacing = (longest / shortest).ln() / (HALF_LIVES - 1) as f64;
        let half_life = |k: usize| shortest * (spacing * k as f64).exp();
        let mut steps = Square::zeros(size);
        for k in 1..size {
            steps.add_outer(
                1.0,
                &(0..size).map(|i| f64::from(i == k) - f64::from(i + 1 == k)).collect::<Vec<_>>(),
            );
        }
        let filters = (0..HALF_LIVES).map(|k| filter(times, LN_2 / half_life(k))).collect();
        let mut kinetics =
            Self { response, rows: &regulons.rows, filters, spacing, steps, inputs: Vec::new() };
        let inputs = regulons.rows.iter().map(|&row| response.changes(row).collect());
        let inputs = inputs.map(kinetics.deconvolution(ASSUMED)).collect();
        kinetics.inputs = inputs;
        kinetics
    }

    /// The mean input of a regulon's targets, with their own decay rates if enough are `at_work`.
    pub fn activity(&self, regulon: &Regulon, at_work: &[AtWork]) -> Course {
        let targets: Vec<Target> =
            at_work.iter().take(MOST_TARGETS).filter_map(|edge| self.target(edge)).collect();
        let (size, informative) =
            (self.steps.size(), targets.len() >= FEWEST_TARGETS && self.steps.size() > 2);
        let mut course = match informative.then(|| self.fit(&targets)).flatten() {
            Some(fit) => {
                let gain = |gene: usize| {
                    let changes = self.response.changes(self.rows[gene]);
                    changes.zip(&fit.followed).map(|(a, b)| a * b).sum::<f64>()
                        / dot(&fit.followed, &fit.followed)
                };
                let (gain, error) = signed_mean(regulon, gain);
                let shape_sd: Vec<f64> =
                    fit.variances.iter().map(|variance| gain.abs() * variance.sqrt()).collect();
                Course {
                    activity: fit.activity.iter().map(|level| gain * level).collect(),
                    sd: fit
                        .activity
                        .iter()
                        .zip(&shape_sd)
                        .map(|(level, sd)| sd.hypot(error * level))
                        .collect(),
                    shape_sd,
                }
            }
            None => {
                let (activity, sd): (Vec<f64>, Vec<f64>) =
                    (0..size).map(|k| signed_mean(regulon, |gene| self.inputs[gene][k])).unzip();
                Course { activity, shape_sd: sd.clone(), sd }
            }
        };
        [&mut course.activity, &mut course.sd, &mut course.shape_sd]
            .into_iter()
            .for_each(|values| values.insert(0, 0.0));
        course
    }

    /// Decay is linear in the amount, and noise is even in its logarithm. Shapes are fitted half way between, on
    /// the square root.
    fn target(&self, edge: &AtWork) -> Option<Target> {
        let changes: Vec<f64> =
            self.response.changes(edge.row).map(|change| (change / 2.0).exp2() - 1.0).collect();
        let sds = self.response.sd(edge.row)[1..]
            .iter()
            .zip(&changes)
            .map(|(&sd, change)| f64::from(sd) * (change + 1.0) * LN_2 / 2.0);
        let noise =
            sds.map(|sd| (sd * sd).max(0.0)).sum::<f64>() / (changes.len() as f64 * dot(&changes, &changes));
        Some(Target { shape: unit(changes)?, noise, probability: edge.probability.min(0.95) })
    }

    /// From the changes of a gene with this half-life to the smooth activity behind them.
    fn deconvolution(&self, half_life: usize) -> impl Fn(Vec<f64>) -> Vec<f64> {
        let (filter, gram) = &self.filters[half_life];
        let penalty = ROUGHNESS * gram.trace() / gram.size() as f64;
        let factor = Square::from_fn(gram.size(), |i, j| gram[i][j] + penalty * self.steps[i][j]).cholesky();
        move |changes| {
            let mut activity = vec![0.0; changes.len()];
            add_transposed(filter, &changes, &mut activity);
            factor.solve(&mut activity);
            activity
        }
    }

    /// The fits for all typical half-lives, averaged by their likelihood, so that the variances hold their disagreement.
    fn fit(&self, targets: &[Target]) -> Option<Fit> {
        let mut scatter = Square::zeros(self.steps.size());
        targets.iter().for_each(|target| scatter.add_outer(target.probability, &target.shape));
        let common = scatter.eigen().1[0].to_vec();
        let fits = TYPICAL
            .map(|typical| self.refine(targets, typical, unit(self.deconvolution(typical)(common.clone()))?));
        let fits: Vec<Fit> = fits.into_iter().flatten().filter(|fit| fit.ln_likelihood.is_finite()).collect();
        fits.first()?;
        let mut weights: Vec<f64> = fits.iter().map(|fit| LIKELIHOOD_POWER * fit.ln_likelihood).collect();
        softmax(&mut weights);
        let average = |value: &dyn Fn(&Fit, usize) -> f64| -> Vec<f64> {
            (0..common.len())
                .map(|k| fits.iter().zip(&weights).map(|(fit, weight)| weight * value(fit, k)).sum())
                .collect()
        };
        let activity = average(&|fit, k| fit.activity[k]);
        Some(Fit {
            ln_likelihood: 0.0,
            variances: average(&|fit, k| fit.variances[k] + (fit.activity[k] - activity[k]).powi(2)),
            followed: average(&|fit, k| fit.followed[k]),
            activity,
        })
    }

    /// Expectation-maximisation. Each target has an unknown half-life and gain, or a shape of its own.
    fn refine(&self, targets: &[Target], typical: usize, mut activity: Vec<f64>) -> Option<Fit> {
        let size = activity.len();
        let freedom = (size - 1) as f64;
        // The density of an axis that points anywhere.
        let ln_anywhere = libm::lgamma(size as f64 / 2.0) - size as f64 / 2.0 * PI.ln();
        let mut ln_priors: [f64; HALF_LIVES] =
            std::array::from_fn(|k| -0.5 * (k.abs_diff(typical) as f64 * self.spacing / SPREAD).powi(2));
        let total = softmax(&mut { ln_priors });
        ln_priors.iter_mut().for_each(|ln_prior| *ln_prior -= total);
        let (mut misfit, mut iteration) = (0.1 / freedom, 0);
        loop {
            let mut expected = vec![vec![0.0; size]; HALF_LIVES];
            self.filters
                .iter()
                .zip(&mut expected)
                .for_each(|(filter, out)| filter.0.multiply(&activity, out));
            let lengths: Vec<f64> = expected.iter().map(|changes| dot(changes, changes)).collect();
            let (mut pulls, mut precisions) = (vec![vec![0.0; size]; HALF_LIVES], [0.0; HALF_LIVES]);
            let (mut ln_likelihood, mut shares, mut excess) = (0.0, [0.0; HALF_LIVES], (0.0, 0.0));
            for target in targets {
                let variance = misfit + target.noise;
                let products: [f64; HALF_LIVES] = std::array::from_fn(|k| dot(&expected[k], &target.shape));
                let residual = |k: usize| 1.0 - products[k].powi(2) / lengths[k];
                let constant = target.probability.ln() - freedom / 2.0 * (2.0 * PI * variance).ln();
                let mut weights = [(1.0 - target.probability).ln() + ln_anywhere; HALF_LIVES + 1];
                (0..HALF_LIVES)
                    .for_each(|k| weights[k] = constant + ln_priors[k] - residual(k) / (2.0 * variance));
                ln_likelihood += softmax(&mut weights);
                for k in (0..HALF_LIVES).filter(|&k| weights[k] > 1e-4) {
                    let (gain, weight) = (products[k] / lengths[k], weights[k] / variance);
                    pulls[k].iter_mut().zip(&target.shape).for_each(|(pull, x)| *pull += weight * gain * x);
                    precisions[k] += weight * gain * gain;
                    shares[k] += weights[k];
                    excess.0 += weight / variance * (residual(k) / freedom - target.noise);
                    excess.1 += weight / variance;
                }
            }
            // A step is typically as large as a level.
            let mut precision =
                Square::from_fn(size, |i, j| size as f64 * self.steps[i][j] + f64::from(i == j) * 1e-6);
            let mut next = vec![0.0; size];
            for (k, (filter, gram)) in self.filters.iter().enumerate() {
                (0..size).for_each(|i| {
                    precision[i].iter_mut().zip(&gram[i]).for_each(|(sum, x)| *sum += precisions[k] * x)
                });
                add_transposed(filter, &pulls[k], &mut next);
            }
            let factor = precision.cholesky();
            iteration += 1;
            if iteration == ITERATIONS {
                let variance = |k: usize| {
                    let mut axis: Vec<f64> = (0..size).map(|i| f64::from(i == k)).collect();
                    factor.whiten(&mut axis);
                    dot(&axis, &axis) / LIKELIHOOD_POWER
                };
                let total: f64 = shares.iter().sum();
                let followed = (0..size)
                    .map(|i| (0..HALF_LIVES).map(|k| shares[k] / total * expected[k][i]).sum())
                    .collect();
                return (total > 0.0).then(|| Fit {
                    ln_likelihood,
                    variances: (0..size).map(variance).collect(),
                    followed,
                    activity,
                });
            }
            factor.solve(&mut next);
            activity = unit(next)?;
            // The half-lives are a grid, so even exact data fit only so well.
            misfit = (excess.0 / excess.1).max(1e-3 / freedom);
        }
    }
}

/// The changes after the start that follow an activity which is 0 there and linear between the `times`.
fn filter(times: &[f64], decay: f64) -> (Square, Square) {
    let size = times.len() - 1;
    let (mut filter, mut gram) = (Square::zeros(size), Square::zeros(size));
    for i in 0..size {
        let [keep, old, new] = relaxation(decay * (times[i + 1] - times[i]));
        for j in 0..i {
            filter[i][j] = keep * filter[i - 1][j] + if j + 1 == i { old } else { 0.0 };
        }
        filter[i][i] = new;
        gram.add_outer(1.0, &filter[i]);
    }
    (filter, gram)
}

fn add_transposed(matrix: &Square, vector: &[f64], sums: &mut [f64]) {
    for (i, x) in vector.iter().enumerate() {
        sums.iter_mut().zip(&matrix[i]).for_each(|(sum, entry)| *sum += x * entry);
    }
}

/// The weighted mean of the targets' values, each with the sign of its edge, and its standard error.
fn signed_mean(regulon: &Regulon, value: impl Fn(usize) -> f64) -> (f64, f64) {
    let total: f64 = regulon.edges.iter().map(|edge| edge.1.abs()).sum();
    let mean = regulon.edges.iter().map(|&(gene, weight)| weight * value(gene)).sum::<f64>() / total;
    let squares =
        regulon.edges.iter().map(|&(gene, weight)| (weight * value(gene) - weight.abs() * mean).powi(2));
    let count = regulon.edges.len() as f64;
    (
        mean,
        if count > 1.0 { (squares.sum::<f64>() * count / (count - 1.0)).sqrt() / total } else { mean.abs() },
    )
}
