//! The test of a regulator: do its known targets change more, the way of their signs, than genes like them?
//!
//! Like genes have about as many known regulators and a similar level. Targets share noise as well as
//! responses, so the variance of their sum is inflated by what their residuals show, as in limma's camera.

use std::f64::consts::SQRT_2;

use rayon::prelude::*;
use statrs::function::erf::erfc_inv;

use super::regulons::{Regulon, Regulons, STRATUM_SIZE, rank_shares, stratify};
use crate::hypothesis::{moderate, quadratic_form_tail};
use crate::linalg::least_squares::dot;
use crate::linalg::square::Square;
use crate::response::Evidence;

/// Each stratum of known regulators is split into at most this many by level.
const LEVELS: usize = 3;

/// The background genes, each with a score for its change and the residuals that show its noise.
struct Background {
    strata: Vec<usize>,
    sizes: Vec<f64>,
    /// A gene's components, with its length replaced by the normal score of its rank in its stratum.
    scores: Centred,
    /// Its residuals, with the length that noise alone would have on that scale.
    noises: Centred,
}

/// A vector for each gene, less the mean of its stratum.
struct Centred {
    rows: Vec<Vec<f64>>,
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
}

pub(super) fn p_values(regulons: &Regulons, evidence: &Evidence, levels: &[f64]) -> Vec<f64> {
    let background = Background::new(regulons, evidence, levels);
    let mut covariance = Square::zeros(evidence.components[0].len());
    let freedom = (regulons.rows.len() - background.sizes.len()).max(1) as f64;
    background.scores.rows.iter().for_each(|score| covariance.add_outer(1.0 / freedom, score));
    let weights: Vec<f64> = covariance.eigen().0.into_iter().filter(|&value| value > 1e-9).collect();

    let sums: Vec<Sums> =
        regulons.all.par_iter().map(|regulon| background.sums(regulon, covariance.trace())).collect();
    let inflations: Vec<(f64, f64)> =
        sums.iter().map(|sums| (sums.inflation * evidence.df, evidence.df)).collect();
    let sizes: Vec<f64> = regulons.all.iter().map(|regulon| (regulon.edges.len() as f64).ln()).collect();
    let Some(inflations) = moderate(&inflations, &sizes) else { return vec![1.0; sums.len()] };
    let p_values = sums.par_iter().zip(inflations).map(|(sums, inflation)| {
        // Only the noise's part of the variance is estimated, which gives Satterthwaite's degrees of freedom.
        let estimated = sums.noise_share * inflation.variance;
        let variance = 1.0 - sums.noise_share + estimated;
        quadratic_form_tail(
            sums.statistic / variance,
            &weights,
            (inflation.df * (variance / estimated).powi(2)).min(1e5),
        )
    });
    p_values.collect()
}

impl Background {
    fn new(regulons: &Regulons, evidence: &Evidence, levels: &[f64]) -> Self {
        let (rows, mut strata, mut sizes) = (&regulons.rows, regulons.strata.clone(), Vec::new());
        for stratum in 0..=regulons.strata.iter().copied().max().unwrap_or(0) {
            let genes: Vec<usize> =
                (0..rows.len()).filter(|&gene| regulons.strata[gene] == stratum).collect();
            let levels: Vec<f64> = genes.iter().map(|&gene| levels[rows[gene]]).collect();
            let first = sizes.len();
            for (&gene, part) in genes.iter().zip(stratify(&levels, (genes.len() / STRATUM_SIZE).min(LEVELS)))
            {
                strata[gene] = first + part;
                sizes.resize(sizes.len().max(first + part + 1), 0.0);
                sizes[first + part] += 1.0;
            }
        }
        let length = |vector: &[f64]| dot(vector, vector).sqrt();
        let lengths: Vec<f64> = rows.iter().map(|&row| length(&evidence.components[row])).collect();
        let normal: Vec<f64> =
            rank_shares(&lengths, &strata).iter().map(|&share| SQRT_2 * erfc_inv(share)).collect();
        let at_length = |vector: &[f64], wanted: f64| {
            let scale = if length(vector) > 0.0 { wanted / length(vector) } else { 0.0 };
            vector.iter().map(|x| x * scale).collect::<Vec<_>>()
        };
        // A gene that stands far above its noise owes little of its score to that noise.
        let noise = |gene: usize| normal[gene] * (2.0 * evidence.noise.sqrt() / lengths[gene]).min(1.0);
        let scores =
            rows.iter().enumerate().map(|(gene, &row)| at_length(&evidence.components[row], normal[gene]));
        let noises =
            rows.iter().enumerate().map(|(gene, &row)| at_length(&evidence.residuals[row], noise(gene)));
        let (scores, noises) = (
            Centred::new(scores.collect(), &strata, &sizes),
            Centred::new(noises.collect(), &strata, &sizes),
        );
        Self { strata, sizes, scores, noises }
    }

    fn sums(&self, regulon: &Regulon, variance: f64) -> Sums {
        let mut weights = vec![0.0; self.sizes.len()];
        regulon.edges.iter().for_each(|&(gene, weight)| weights[self.strata[gene]] += weight);
        // Targets are drawn without replacement, which matters for a regulon that holds much of a stratum.
        let squares: f64 = regulon.edges.iter().map(|edge| edge.1 * edge.1).sum();
        let drawn = (squares
            - weights.iter().zip(&self.sizes).map(|(sum, size)| sum * sum / size).sum::<f64>())
        .max(1e-9);

        let (centred, residual) = (self.scores.sum(regulon), self.noises.sum(regulon));
        // Targets that stay put while other genes rise are no sign of repression: they must differ from zero too.
        let mut plain = centred.clone();
        for (weight, mean) in weights.iter().zip(&self.scores.means) {
            plain.iter_mut().zip(mean).for_each(|(sum, x)| *sum += weight * x);
        }
        let noises = regulon
            .edges
            .iter()
            .map(|&(gene, weight)| weight * weight * dot(&self.noises.rows[gene], &self.noises.rows[gene]));
        let noise = (noises.sum::<f64>() / squares).max(1e-12);
        let owns = regulon
            .edges
            .iter()
            .map(|&(gene, weight)| weight * weight * dot(&self.scores.rows[gene], &self.scores.rows[gene]));
        Sums {
            statistic: dot(&centred, &centred).min(dot(&plain, &plain)) / drawn,
            noise_share: (noise / (owns.sum::<f64>() / squares).max(1e-6 * variance)).min(1.0),
            inflation: dot(&residual, &residual) / (drawn * noise),
        }
    }
}

impl Centred {
    fn new(mut rows: Vec<Vec<f64>>, strata: &[usize], sizes: &[f64]) -> Self {
        let mut means = vec![vec![0.0; rows[0].len()]; sizes.len()];
        for (row, &stratum) in rows.iter().zip(strata) {
            means[stratum].iter_mut().zip(row).for_each(|(mean, x)| *mean += x / sizes[stratum]);
        }
        for (row, &stratum) in rows.iter_mut().zip(strata) {
            row.iter_mut().zip(&means[stratum]).for_each(|(x, mean)| *x -= mean);
        }
        Self { rows, means }
    }

    fn sum(&self, regulon: &Regulon) -> Vec<f64> {
        let mut sums = vec![0.0; self.rows[0].len()];
        for &(gene, weight) in &regulon.edges {
            sums.iter_mut().zip(&self.rows[gene]).for_each(|(sum, x)| *sum += weight * x);
        }
        sums
    }
}
