//! Weighted least squares for one gene: a mean a group, and an effect a block.

use super::design::{Difference, ModelDesign};
use crate::linalg::least_squares::dot;
use crate::linalg::square::{Cholesky, Square};
use crate::prepare::along;
use crate::statistics::mean;

/// A group without values is interpolated from its neighbours, and counts as this share of an observation.
const GAP_WEIGHT: f64 = 0.25;

/// All of the fit that depends on the weights alone, so that genes with equal weights share it.
pub(super) struct LinearModel<'a> {
    design: &'a ModelDesign,
    /// The square root of each observation's weight.
    roots: Vec<f64>,
    /// The weight of each group; 0 if it has no values.
    totals: Vec<f64>,
    /// For each block, its weighted mean in each group.
    block_means: Vec<f64>,
    /// For each block, its column less those means, times the root of the weights.
    centred: Vec<f64>,
    gram: Cholesky,
    /// The covariance of the start's difference and the later ones, for unit residual variance.
    pub covariance: Square,
}

/// One gene's fit.
pub(super) struct Fit {
    /// The start's difference, and then the later ones.
    pub differences: Vec<f64>,
    /// Weighted, one an observation.
    pub residuals: Vec<f64>,
    pub df: f64,
    /// The number of groups that were interpolated.
    pub gaps: usize,
}

impl<'a> LinearModel<'a> {
    /// Unless it is all white, `noise` has its white share and the covariance over time of the rest.
    pub fn new(design: &'a ModelDesign, weights: Vec<f64>, noise: Option<&(f64, Square)>) -> Self {
        let (rows, groups, blocks) = (weights.len(), design.groups, design.blocks.len());
        let mut totals = vec![0.0; groups];
        design.observations.iter().zip(&weights).for_each(|(o, weight)| totals[o.group] += weight);
        let (mut block_means, mut centred) = (vec![0.0; blocks * groups], vec![0.0; blocks * rows]);
        let roots: Vec<f64> = weights.iter().map(|weight| weight.sqrt()).collect();
        for ((block, means), out) in
            design.blocks.iter().zip(block_means.chunks_mut(groups)).zip(centred.chunks_mut(rows))
        {
            centre(design, &roots, &totals, block, means, out);
        }
        let column = |block: usize| &centred[block * rows..][..rows];
        let gram =
            Square::from_fn(blocks, |i, j| if j <= i { dot(column(i), column(j)) } else { 0.0 }).cholesky();

        let size = design.later.len() + 1;
        let gap_variance = 1.0 / (GAP_WEIGHT * mean(&weights));
        let variance = |group: usize| if totals[group] > 0.0 { 1.0 / totals[group] } else { gap_variance };
        // Uncertain block effects add to a difference as far as its groups hold different blocks.
        let mut imbalances = Vec::with_capacity(size * blocks);
        for (k, difference) in differences(design).enumerate() {
            imbalances.extend(block_means.chunks(groups).map(|means| apply(difference, means)));
            gram.whiten(&mut imbalances[k * blocks..]);
        }
        let (mut covariance, mut scaled) = (Square::zeros(size), vec![0.0; groups]);
        for (i, first) in differences(design).enumerate() {
            first.iter().for_each(|&(group, c)| scaled[group] = c * variance(group));
            for (j, second) in differences(design).enumerate().take(i + 1) {
                let blocked = dot(&imbalances[i * blocks..][..blocks], &imbalances[j * blocks..][..blocks]);
                covariance[i][j] = apply(second, &scaled) + blocked;
                covariance[j][i] = covariance[i][j];
            }
            first.iter().for_each(|&(group, _)| scaled[group] = 0.0);
        }
        if let Some((white, lingering)) = noise {
            let errors: Vec<f64> = (0..size).map(|i| covariance[i][i].sqrt()).collect();
            covariance = Square::from_fn(size, |i, j| {
                white * covariance[i][j] + errors[i] * errors[j] * lingering[i][j]
            });
        }
        Self { design, roots, totals, block_means, centred, gram, covariance }
    }

    pub fn fit(&self, levels: &[f64]) -> Fit {
        let design = self.design;
        let (mut means, mut residuals) = (vec![0.0; design.groups], vec![0.0; levels.len()]);
        centre(design, &self.roots, &self.totals, levels, &mut means, &mut residuals);
        // Replicates that are all zero, or all at a detection limit, say nothing of the noise.
        let (mut df, mut row) = (0, 0);
        for members in design.observations.chunk_by(|a, b| a.group == b.group) {
            let present = || levels[row..][..members.len()].iter().filter(|level| !level.is_nan());
            if present().next().is_some_and(|first| present().any(|level| level != first)) {
                df += present().count() - 1;
            }
            row += members.len();
        }
        let columns = || self.centred.chunks(levels.len());
        let mut effects: Vec<f64> = columns().map(|column| dot(column, &residuals)).collect();
        self.gram.solve(&mut effects);
        for ((effect, column), block_means) in
            effects.iter().zip(columns()).zip(self.block_means.chunks(design.groups))
        {
            residuals.iter_mut().zip(column).for_each(|(residual, x)| *residual -= effect * x);
            means.iter_mut().zip(block_means).for_each(|(level, x)| *level -= effect * x);
        }
        let gaps = self.totals.iter().filter(|&&total| total == 0.0).count();
        if gaps > 0 {
            self.fill_gaps(&mut means);
        }
        let differences = differences(design).map(|difference| apply(difference, &means)).collect();
        Fit { differences, residuals, df: df.saturating_sub(self.gram.rank) as f64, gaps }
    }

    fn fill_gaps(&self, means: &mut [f64]) {
        for course in &self.design.courses {
            let points = || course.times.iter().zip(&course.groups);
            let (times, levels): (Vec<f64>, Vec<f64>) = points()
                .filter(|point| self.totals[*point.1] > 0.0)
                .map(|(time, &group)| (time, means[group]))
                .unzip();
            for (&time, &group) in points().filter(|point| self.totals[*point.1] == 0.0) {
                means[group] = along(&times, &levels, time);
            }
        }
    }
}

fn differences(design: &ModelDesign) -> impl Iterator<Item = &Difference> {
    [&design.start].into_iter().chain(design.later.iter().map(|later| &later.1))
}

fn apply(difference: &Difference, means: &[f64]) -> f64 {
    difference.iter().map(|&(group, coefficient)| coefficient * means[group]).sum()
}

/// Writes the weighted group `means` of a `column`, and its weighted deviations from them.
fn centre(
    design: &ModelDesign,
    roots: &[f64],
    totals: &[f64],
    column: &[f64],
    means: &mut [f64],
    out: &mut [f64],
) {
    let present = || design.observations.iter().enumerate().filter(|(row, _)| roots[*row] > 0.0);
    present().for_each(|(row, o)| means[o.group] += roots[row] * roots[row] * column[row]);
    means.iter_mut().zip(totals).filter(|(_, total)| **total > 0.0).for_each(|(sum, total)| *sum /= total);
    present().for_each(|(row, o)| out[row] = roots[row] * (column[row] - means[o.group]));
}
