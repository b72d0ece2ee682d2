//! The test of a regulator: do its known targets change more, the way of their signs, than genes like them?
//!
//! Like genes have about as many known regulators and a similar level, and count as often as they are targets. Targets share noise as well as
//! responses, so the variance of their sum is inflated by what their residuals show, as in limma's camera.

use rayon::prelude::*;

use super::regulons::{Regulon, Regulons, STRATUM_SIZE, stratify, weighted_rank_shares};
use crate::hypothesis::{moderate, quadratic_form_tail};
use crate::linalg::least_squares::dot;
use crate::linalg::square::Square;
use crate::response::{Estimate, Residuals};

/// Each stratum of known regulators is split into at most this many by level.
const LEVELS: usize = 3;
/// From this q-value on, a gene's change is taken to be all noise; below, in proportion.
const ALL_NOISE: f64 = 0.2;

/// The background genes, each with a score for its change and the residuals that show its noise.
struct Background {
    strata: Vec<usize>,
    sizes: Vec<f64>,
    /// A gene's changes, with their length replaced by minus the logarithm of its rank share in its stratum.
    scores: Centred,
    /// Its residuals, with the length of the part of its score that may be noise.
    noises: Centred,
}

/// A vector for each gene, less the mean of its stratum.
struct Centred {
    rows: Vec<Vec<f64>>,
    squares: Vec<f64>,
    means: Vec<Vec<f64>>,
}

/// The weighted sums over one regulon.
struct Sums {
    /// The squared length of the scores' sum, over its variance for independent genes.
    statistic: f64,
    /// The share of the scores' variance that is noise.
    noise_share: f64,
    /// How much more than independent genes the residuals add up.
    inflation: f64,
    /// The number of equal weights that are worth as much as the regulon's.
    size: f64,
}

/// For each regulon, from every gene's `changes`.
pub(super) fn p_values(
    regulons: &Regulons,
    changes: &[Vec<f64>],
    estimate: &Estimate,
    residuals: &Residuals,
) -> Vec<f64> {
    let background = Background::new(regulons, changes, estimate, residuals);
    let mut covariance = Square::zeros(changes[0].len());
    let (genes, all) = (regulons.rows.len(), regulons.chances.iter().sum::<f64>());
    let scale = genes as f64 / (genes - background.sizes.len()).max(1) as f64 / all;
    let scores = background.scores.rows.iter().zip(&regulons.chances);
    scores.for_each(|(score, chance)| covariance.add_outer(scale * chance, score));
    let weights: Vec<f64> = covariance.eigen().0.into_iter().filter(|&value| value > 1e-9).collect();

    let sums: Vec<Sums> = regulons.all.par_iter().map(|regulon| background.sums(regulon)).collect();
    let inflations: Vec<(f64, f64)> =
        sums.iter().map(|sums| (sums.inflation * residuals.df, residuals.df)).collect();
    let sizes: Vec<f64> = sums.iter().map(|sums| sums.size.ln()).collect();
    let Some(inflations) = moderate(&inflations, &sizes) else { return vec![1.0; sums.len()] };
    let p_values = sums.par_iter().zip(inflations).map(|(sums, inflation)| {
        // Only the noise's part of the variance is estimated, which gives Satterthwaite's degrees of freedom.
        let estimated = sums.noise_share * inflation.variance;
        let variance = 1.0 - sums.noise_share + estimated;
        // The scores have the tails of a Laplace distribution, and their sum those of a t with this many.
        let of_tails = 2.0 * sums.size + 4.0;
        let df = 1.0 / ((estimated / variance).powi(2) / inflation.df + 1.0 / of_tails);
        quadratic_form_tail(sums.statistic / variance * of_tails / (of_tails - 2.0), &weights, df)
    });
    p_values.collect()
}

impl Background {
    fn new(regulons: &Regulons, changes: &[Vec<f64>], estimate: &Estimate, residuals: &Residuals) -> Self {
        let (rows, mut strata, mut sizes) = (&regulons.rows, regulons.strata.clone(), Vec::new());
        for stratum in 0..=regulons.strata.iter().copied().max().unwrap_or(0) {
            let genes: Vec<usize> =
                (0..rows.len()).filter(|&gene| regulons.strata[gene] == stratum).collect();
            let levels: Vec<f64> = genes.iter().map(|&gene| estimate.levels[rows[gene]]).collect();
            let first = sizes.len();
            for (&gene, part) in genes.iter().zip(stratify(&levels, (genes.len() / STRATUM_SIZE).min(LEVELS)))
            {
                strata[gene] = first + part;
                sizes.resize(sizes.len().max(first + part + 1), 0.0);
                sizes[first + part] += 1.0;
            }
        }
        let length = |vector: &[f64]| dot(vector, vector).sqrt();
        let shares = weighted_rank_shares(
            &rows.iter().map(|&row| length(&changes[row])).collect::<Vec<_>>(),
            &strata,
            |gene| regulons.chances[gene],
        );
        let scaled = |vectors: &[Vec<f64>], part: &dyn Fn(usize) -> f64| {
            let each = rows.iter().zip(&shares).map(|(&row, share)| {
                let scale = -share.ln() * part(row) / length(&vectors[row]).max(1e-100);
                vectors[row].iter().map(|x| x * scale).collect()
            });
            Centred::new(each.collect(), &strata, &regulons.chances)
        };
        let noise =
            |row: usize| (estimate.response.genes[row].q_value.unwrap_or(1.0) / ALL_NOISE).min(1.0).sqrt();
        let (scores, noises) = (scaled(changes, &|_| 1.0), scaled(&residuals.rows, &noise));
        Self { strata, sizes, scores, noises }
    }

    fn sums(&self, regulon: &Regulon) -> Sums {
        let mut weights = vec![0.0; self.sizes.len()];
        regulon.edges.iter().for_each(|&(gene, weight)| weights[self.strata[gene]] += weight);
        let total = |term: &dyn Fn(usize, f64) -> f64| {
            regulon.edges.iter().map(|&(gene, weight)| term(gene, weight * weight)).sum::<f64>()
        };
        let squares = total(&|_, square| square);
        // Targets are drawn without replacement, which matters for a regulon that holds much of a stratum.
        let drawn = (squares
            - weights.iter().zip(&self.sizes).map(|(sum, size)| sum * sum / size).sum::<f64>())
        .max(1e-9);

        let (centred, residual) = (self.scores.sum(regulon), self.noises.sum(regulon));
        // Targets that stay put while other genes rise are no sign of repression: they must differ from zero too.
        let mut plain = centred.clone();
        for (weight, mean) in weights.iter().zip(&self.scores.means) {
            plain.iter_mut().zip(mean).for_each(|(sum, x)| *sum += weight * x);
        }
        let noise = total(&|gene, square| square * self.noises.squares[gene]).max(1e-12);
        Sums {
            statistic: dot(&centred, &centred).min(dot(&plain, &plain)) / drawn,
            noise_share: (noise / total(&|gene, square| square * self.scores.squares[gene])).min(1.0),
            inflation: dot(&residual, &residual) * squares / (drawn * noise),
            size: squares * squares / total(&|_, square| square * square),
        }
    }
}

impl Centred {
    fn new(mut rows: Vec<Vec<f64>>, strata: &[usize], chances: &[f64]) -> Self {
        let mut totals = vec![0.0; strata.iter().max().map_or(0, |last| last + 1)];
        strata.iter().zip(chances).for_each(|(&stratum, chance)| totals[stratum] += chance);
        let mut means = vec![vec![0.0; rows[0].len()]; totals.len()];
        for ((row, &stratum), chance) in rows.iter().zip(strata).zip(chances) {
            means[stratum].iter_mut().zip(row).for_each(|(mean, x)| *mean += x * chance / totals[stratum]);
        }
        for (row, &stratum) in rows.iter_mut().zip(strata) {
            row.iter_mut().zip(&means[stratum]).for_each(|(x, mean)| *x -= mean);
        }
        Self { squares: rows.iter().map(|row| dot(row, row)).collect(), rows, means }
    }

    fn sum(&self, regulon: &Regulon) -> Vec<f64> {
        let mut sums = vec![0.0; self.rows[0].len()];
        for &(gene, weight) in &regulon.edges {
            sums.iter_mut().zip(&self.rows[gene]).for_each(|(sum, x)| *sum += weight * x);
        }
        sums
    }
}
