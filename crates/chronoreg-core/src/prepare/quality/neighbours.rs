//! The samples that a sample should resemble.

use crate::data::Design;
use crate::prepare::replicate_mean;
use crate::statistics::{MAD_TO_SD, median};

/// One time point of a series.
pub(super) struct Point {
    pub time: f64,
    pub samples: Vec<usize>,
    /// The points before and after it in its series.
    pub before: Option<usize>,
    pub after: Option<usize>,
    /// Whether a gene was perturbed in it.
    pub perturbed: bool,
}

/// The time points of all series in turn.
pub(super) struct Neighbours {
    pub points: Vec<Point>,
    /// Whether most points have replicates.
    pub replicated: bool,
}

impl Neighbours {
    pub(super) fn new(design: &Design) -> Self {
        let mut points = Vec::new();
        for series in design.series() {
            let (first, count) = (points.len(), series.points.len());
            points.extend(series.points.into_iter().enumerate().map(|(k, point)| Point {
                time: point.time,
                before: (k > 0).then(|| first + k - 1),
                after: (k + 1 < count).then_some(first + k + 1),
                perturbed: point.samples.iter().any(|&s| !design.samples[s].perturbations.is_empty()),
                samples: point.samples,
            }));
        }
        let replicated = 2 * points.iter().filter(|point| point.samples.len() > 1).count() >= points.len();
        Self { points, replicated }
    }

    /// The mean of `values` at a point; NaN if there is none.
    pub(super) fn level(&self, values: &[f64], point: Option<usize>) -> f64 {
        point.map_or(f64::NAN, |point| replicate_mean(&self.points[point].samples, |s| values[s]))
    }

    /// `values` with each replaced by the mean of its replicates.
    pub(super) fn means(&self, values: &[f64]) -> Vec<f64> {
        let mut means = values.to_vec();
        for (index, point) in self.points.iter().enumerate() {
            let level = self.level(values, Some(index));
            point.samples.iter().for_each(|&sample| means[sample] = level);
        }
        means
    }

    /// How far `values` lie from their replicates or, without these, from the line between the times
    /// before and after. Under independent noise, each has the variance of that noise.
    pub(super) fn residuals(&self, values: &[f64]) -> Vec<f64> {
        let mut residuals = Vec::with_capacity(values.len());
        for (index, point) in self.points.iter().enumerate() {
            let level = self.level(values, Some(index));
            if self.replicated {
                let count = point.samples.iter().filter(|&&s| !values[s].is_nan()).count() as f64;
                let scale = if count > 1.0 { (count / (count - 1.0)).sqrt() } else { f64::NAN };
                residuals.extend(point.samples.iter().map(|&s| scale * (values[s] - level)));
            } else if let (Some(before), Some(after)) = (point.before, point.after) {
                let (from, to) = (self.points[before].time, self.points[after].time);
                let late = (point.time - from) / (to - from);
                let line =
                    (1.0 - late) * self.level(values, point.before) + late * self.level(values, point.after);
                residuals.push((level - line) / (1.0 + late * late + (1.0 - late).powi(2)).sqrt());
            }
        }
        residuals
    }

    /// The degrees of freedom of the [`residuals`](Self::residuals), which overlap without replicates.
    pub(super) fn freedom(&self) -> f64 {
        let interior = |point: &Point| f64::from(point.before.is_some() && point.after.is_some());
        let each = |point: &Point| {
            if self.replicated { point.samples.len() as f64 - 1.0 } else { 0.5 * interior(point) }
        };
        self.points.iter().map(each).sum()
    }

    /// A robust standard deviation of the noise in `values`.
    pub(super) fn noise(&self, values: &[f64]) -> f64 {
        MAD_TO_SD * median(&self.residuals(values).into_iter().map(f64::abs).collect::<Vec<_>>())
    }
}
