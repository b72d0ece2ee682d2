//! Log2 levels of the observations, and the precision of each.

use std::f64::consts::LOG2_E;

use rayon::prelude::*;

use super::design::ModelDesign;
use crate::prepare::Dataset;
use crate::settings::Scale;
use crate::statistics::{mean, median, thin};

/// Linear values get this share of their median added, so that a zero is no infinite change.
const LINEAR_SHIFT: f64 = 0.05;
/// The median of a squared standard normal.
const MEDIAN_SQUARE: f64 = 0.455;
/// Even technical replicates vary by 3% beyond counting noise.
const LEAST_VARIANCE: f64 = 0.002;

pub(super) struct Levels {
    /// The genes that each series has at half of its times or more.
    pub genes: Vec<usize>,
    /// For each of them, a level an observation; NaN for a gap.
    values: Vec<f64>,
    /// For counts, the size factor of each observation, and the variance beyond counting noise.
    counting: Option<(Vec<f64>, f64)>,
    width: usize,
}

impl Levels {
    pub fn new(data: &Dataset, design: &ModelDesign) -> Self {
        let size = |column: usize| data.size_factors[column];
        let sizes: Vec<f64> =
            design.observations.iter().map(|o| o.columns.iter().map(|&c| size(c)).sum()).collect();
        let shift = match data.scale {
            Scale::Log => None,
            Scale::Counts => Some(0.5 / mean(&sizes)),
            Scale::Linear => {
                let positive: Vec<f64> =
                    thin(data.course.values(), 100_003).copied().filter(|&v| v > 0.0).collect();
                Some((LINEAR_SHIFT * median(&positive)).max(f64::MIN_POSITIVE))
            }
        };
        let usable = (0..data.status.len()).into_par_iter().filter(|&gene| data.status[gene].is_usable());
        let rows: Vec<(usize, Vec<f64>)> = usable
            .map(|gene| {
                let row = data.corrected(gene);
                let levels = design.observations.iter().map(|observation| {
                    let present = observation.columns.iter().filter(|&&c| !row[c].is_nan());
                    let (sum, total) =
                        present.fold((0.0, 0.0), |(a, b), &c| (a + row[c] * size(c), b + size(c)));
                    match shift {
                        Some(shift) if total > 0.0 => ((sum / total).max(0.0) + shift).log2(),
                        _ => sum / total,
                    }
                });
                (gene, levels.collect::<Vec<_>>())
            })
            .filter(|(_, levels)| is_covered(design, levels))
            .collect();
        let mut levels = Self {
            genes: rows.iter().map(|row| row.0).collect(),
            values: rows.into_iter().flat_map(|row| row.1).collect(),
            counting: None,
            width: sizes.len(),
        };
        if data.scale == Scale::Counts {
            let variance = levels.biological_variance(&sizes);
            levels.counting = Some((sizes, variance));
        }
        levels
    }

    pub fn row(&self, row: usize) -> &[f64] {
        &self.values[row * self.width..][..self.width]
    }

    /// Each gene's mean level.
    pub fn means(&self) -> Vec<f64> {
        self.values.chunks(self.width).map(mean).collect()
    }

    /// The inverse variances of a gene's `levels`, up to a factor; 0 for a gap. `None` if all are 1.
    ///
    /// A count is weighted by what its group's mean and its library's size lead us to expect, as in voom.
    pub fn weights(&self, design: &ModelDesign, levels: &[f64]) -> Option<Vec<f64>> {
        let Some((sizes, variance)) = &self.counting else {
            let gaps = levels.iter().any(|level| level.is_nan());
            return gaps.then(|| levels.iter().map(|level| f64::from(!level.is_nan())).collect());
        };
        let mut weights = Vec::with_capacity(levels.len());
        for members in design.observations.chunk_by(|a, b| a.group == b.group) {
            let range = weights.len()..weights.len() + members.len();
            let expected = mean(&levels[range.clone()]).exp2();
            let weight = |o: usize| 1.0 / (variance + counting_variance(expected * sizes[o]));
            weights.extend(range.map(|o| if levels[o].is_nan() { 0.0 } else { weight(o) }));
        }
        Some(weights)
    }

    /// The weights of a gene without gaps that stays at the median level.
    pub fn typical_weights(&self, design: &ModelDesign) -> Vec<f64> {
        self.weights(design, &vec![median(&self.means()); self.width]).unwrap_or(vec![1.0; self.width])
    }

    /// From neighbouring observations of the better counted genes, robustly, since some do respond.
    fn biological_variance(&self, sizes: &[f64]) -> f64 {
        let means = self.means();
        let middle = median(&means);
        let rows: Vec<usize> = (0..means.len()).filter(|&row| means[row] >= middle).collect();
        let steps = thin(&rows, 500).flat_map(|&row| self.row(row).windows(2));
        let halves: Vec<f64> = steps.map(|pair| (pair[0] - pair[1]).powi(2) / 2.0).collect();
        let typical = median(&rows.iter().map(|&row| means[row]).collect::<Vec<_>>()).exp2() * median(sizes);
        (median(&halves) / MEDIAN_SQUARE - counting_variance(typical)).max(LEAST_VARIANCE)
    }
}

/// The variance that Poisson noise gives the log2 of a count with this mean.
fn counting_variance(count: f64) -> f64 {
    LOG2_E * LOG2_E / count
}

fn is_covered(design: &ModelDesign, levels: &[f64]) -> bool {
    let mut seen = vec![false; design.groups];
    design.observations.iter().zip(levels).for_each(|(o, level)| seen[o.group] |= !level.is_nan());
    design.courses.iter().all(|course| {
        let present = course.groups.iter().filter(|&&group| seen[group]).count();
        present >= course.groups.len().div_ceil(2).max(2).min(course.groups.len())
    })
}
