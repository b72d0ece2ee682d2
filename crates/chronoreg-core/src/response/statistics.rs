//! Moderated t statistics along the axes of a frame, and the p-values that follow from them.

use rayon::prelude::*;

use super::changes::GeneFit;
use super::design::ModelDesign;
use super::drift;
use super::frame::Frame;
use super::shapes::Shapes;
use crate::hypothesis::{Moderated, moderate, q_values};
use crate::linalg::least_squares::dot;
use crate::linalg::square::Square;
use crate::statistics::thin;

/// Genes under this q-value teach the shapes of responses, and do not teach the drift.
const CLEAR: f64 = 0.05;
/// The drift is learned from this many genes, in this many rounds.
const DRIFT_GENES: usize = 1000;
const DRIFT_ROUNDS: usize = 3;

pub(super) struct Statistics {
    pub frame: Frame,
    /// For each gene, one an axis.
    pub values: Vec<f64>,
    pub variances: Vec<Moderated>,
    /// The number of axes that are tested; the others measured the noise.
    pub tested: usize,
    /// The standard errors of the changes for unit variance, where all genes share them.
    pub errors: Option<Vec<f64>>,
}

impl Statistics {
    /// With `variances` from replicates, for the way to treat the start that has this `index` in the fits.
    pub fn replicated(fits: &[GeneFit], index: usize, noise: &Square, variances: Vec<Moderated>) -> Self {
        let (frame, size) = (Frame::new(noise), noise.size());
        let mut values = vec![0.0; fits.len() * size];
        values
            .par_chunks_mut(size)
            .zip(fits)
            .for_each(|(out, fit)| frame.axes.multiply(&fit.changes[index].whitened, out));
        Self::scaled(frame, values, variances, size, None)
    }

    /// Without replicates, the rough axes measure the noise. Its drift is that of the genes that do not
    /// respond, and the axes follow those that do, so these are found in turn. The second statistics are
    /// for noise without drift. `None` if no gene has any noise.
    pub fn unreplicated(
        design: &ModelDesign,
        fits: &[GeneFit],
        white: &Square,
        levels: &[f64],
    ) -> Option<[Self; 2]> {
        let changes = |row: usize| &fits[row].changes[0].estimates[..];
        let moving: Vec<usize> =
            (0..fits.len()).filter(|&row| dot(changes(row), changes(row)) > 1e-20).collect();
        let whole: Vec<usize> = moving.iter().copied().filter(|&row| fits[row].fit.gaps == 0).collect();
        let rows: Vec<usize> =
            thin(if 4 * whole.len() > moving.len() { &whole } else { &moving }, DRIFT_GENES)
                .copied()
                .collect();
        let candidates = drift::candidates(design, white);
        let likelihoods =
            drift::log_likelihoods(&candidates, &rows.iter().map(|&row| changes(row)).collect::<Vec<_>>());
        let likeliest = |responds: &[bool]| {
            let sum = |each: &[f64]| {
                each.iter().zip(responds).filter(|pair| !pair.1).map(|pair| pair.0).sum::<f64>()
            };
            (0..candidates.len()).rev().max_by(|&a, &b| sum(&likelihoods[a]).total_cmp(&sum(&likelihoods[b])))
        };
        let (sample, sample_levels): (Vec<&GeneFit>, Vec<f64>) =
            rows.iter().map(|&row| (&fits[row], levels[row])).unzip();
        let (mut noise, mut responders) = (&candidates[likeliest(&vec![false; rows.len()])?], Vec::new());
        for _ in 0..DRIFT_ROUNDS {
            let responds = Self::under_drift(&sample, noise, &responders, &sample_levels)?.clear_responders();
            if !(responds.contains(&false) && responds.contains(&true)) {
                break;
            }
            noise = &candidates[likeliest(&responds)?];
            responders =
                rows.iter().zip(responds).filter(|pair| pair.1).map(|pair| changes(*pair.0)).collect();
        }
        let all: Vec<&GeneFit> = fits.iter().collect();
        Some([
            Self::under_drift(&all, noise, &responders, levels)?,
            Self::under_drift(&all, white, &responders, levels)?,
        ])
    }

    fn under_drift(fits: &[&GeneFit], noise: &Square, responders: &[&[f64]], levels: &[f64]) -> Option<Self> {
        let size = noise.size();
        // Half of the axes of a short series, and a quarter of those of a long one.
        let tested = size.div_ceil(2).min(size.div_ceil(4) + 2);
        let frame = Frame::new(noise).adapted(responders, tested);
        let mut values = vec![0.0; fits.len() * size];
        values
            .par_chunks_mut(size)
            .zip(fits)
            .for_each(|(out, fit)| frame.coordinates(&fit.changes[0].estimates, out));
        let sums = values.chunks(size).zip(fits).map(|(values, fit)| {
            match (size - tested).saturating_sub(fit.fit.gaps) {
                0 => (0.0, 0.0),
                df => (dot(&values[tested..], &values[tested..]), df as f64),
            }
        });
        let variances = moderate(&sums.collect::<Vec<_>>(), levels)?;
        let errors = (0..size).map(|i| noise[i][i].sqrt()).collect();
        Some(Self::scaled(frame, values, variances, tested, Some(errors)))
    }

    fn scaled(
        frame: Frame,
        mut values: Vec<f64>,
        variances: Vec<Moderated>,
        tested: usize,
        errors: Option<Vec<f64>>,
    ) -> Self {
        for (values, moderated) in values.chunks_mut(frame.axes.size()).zip(&variances) {
            let scale = 1.0 / moderated.variance.sqrt();
            values.iter_mut().for_each(|value| *value *= scale);
        }
        Self { frame, values, variances, tested, errors }
    }

    pub fn row(&self, row: usize) -> &[f64] {
        &self.values[row * self.frame.axes.size()..][..self.frame.axes.size()]
    }

    pub fn p_values(&self, shapes: &Shapes) -> Vec<f64> {
        let test = shapes.test(self.tested);
        self.variances
            .par_iter()
            .enumerate()
            .map(|(row, moderated)| test.p_value(self.row(row), moderated.df))
            .collect()
    }

    /// Whether each gene responds clearly by the test for smooth shapes, which has learned nothing from the data.
    pub fn clear_responders(&self) -> Vec<bool> {
        let p_values = self.p_values(&Shapes::new(&self.frame, std::iter::empty()));
        q_values(&p_values).iter().map(|&q_value| q_value < CLEAR).collect()
    }

    /// The shapes of the genes that are `clear`.
    pub fn shapes(&self, clear: &[bool]) -> Shapes {
        Shapes::new(&self.frame, (0..clear.len()).filter(|&row| clear[row]).map(|row| self.row(row)))
    }
}
