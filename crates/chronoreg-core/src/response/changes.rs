//! Every gene's changes from the start with their errors, before any prior on their shapes.

use std::borrow::Cow;

use rayon::prelude::*;

use super::design::ModelDesign;
use super::levels::Levels;
use super::linear_model::{Fit, LinearModel};
use crate::linalg::least_squares::dot;
use crate::linalg::square::{Cholesky, Square};

/// How the difference between a series and its control at the start is treated.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Start {
    /// It is subtracted from the later ones.
    Subtracted,
    /// It is known to be zero, so that its noise stays out of the later ones.
    Equal,
}

impl Start {
    /// The covariance of the changes, from that of the start's difference and the later ones.
    pub fn covariance(self, differences: &Square) -> Square {
        let start = &differences[0];
        Square::from_fn(differences.size() - 1, |i, j| {
            differences[i + 1][j + 1]
                + match self {
                    Self::Subtracted => start[0] - start[i + 1] - start[j + 1],
                    Self::Equal => -start[i + 1] * start[j + 1] / start[0],
                }
        })
    }

    /// The share of the start's difference that is taken from the later difference at `index`.
    fn share(self, differences: &Square, index: usize) -> f64 {
        if self == Self::Subtracted { 1.0 } else { differences[0][index + 1] / differences[0][0] }
    }
}

/// One gene's changes after the start. Errors are for unit residual variance.
#[derive(Clone)]
pub(super) struct Changes {
    pub estimates: Vec<f64>,
    pub errors: Vec<f64>,
    /// The estimates, whitened by the gene's own covariance.
    pub whitened: Vec<f64>,
}

/// One gene's linear model.
pub(super) struct GeneFit {
    pub fit: Fit,
    /// The standard error of the start's difference, for unit residual variance.
    pub start_error: f64,
    /// For each way to treat the start.
    pub changes: Vec<Changes>,
}

impl GeneFit {
    /// The residual sum of squares, and its degrees of freedom.
    pub fn residual_sum(&self) -> (f64, f64) {
        (if self.fit.df > 0.0 { dot(&self.fit.residuals, &self.fit.residuals) } else { 0.0 }, self.fit.df)
    }
}

/// Fits every gene, and returns the fits with the model of a typical gene.
pub(super) fn fit_genes<'a>(
    design: &'a ModelDesign,
    levels: &Levels,
    starts: &[Start],
    noise: Option<&(f64, Square)>,
) -> (Vec<GeneFit>, LinearModel<'a>) {
    let factorise = |model: &LinearModel| -> Vec<(Vec<f64>, Cholesky)> {
        let covariances = starts.iter().map(|start| start.covariance(&model.covariance));
        covariances.map(|c| ((0..c.size()).map(|i| c[i][i].sqrt()).collect(), c.cholesky())).collect()
    };
    let typical = LinearModel::new(design, levels.typical_weights(design), noise);
    let typical_factors = factorise(&typical);
    let fits = (0..levels.genes.len()).into_par_iter().map(|row| {
        let own =
            levels.weights(design, levels.row(row)).map(|weights| LinearModel::new(design, weights, noise));
        let model = own.as_ref().unwrap_or(&typical);
        let factors = own.as_ref().map_or(Cow::Borrowed(&typical_factors), |own| Cow::Owned(factorise(own)));
        let fit = model.fit(levels.row(row));
        let changes = starts.iter().zip(factors.iter()).map(|(start, (errors, factor))| {
            let later = fit.differences[1..].iter().enumerate();
            let estimates: Vec<f64> = later
                .map(|(i, later)| later - start.share(&model.covariance, i) * fit.differences[0])
                .collect();
            let mut whitened = estimates.clone();
            factor.whiten(&mut whitened);
            Changes { estimates, errors: errors.clone(), whitened }
        });
        GeneFit { changes: changes.collect(), start_error: model.covariance[0][0].sqrt(), fit }
    });
    (fits.collect(), typical)
}
