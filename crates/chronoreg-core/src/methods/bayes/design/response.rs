//! A gene's standardised levels, row by row.

use crate::model::Transform;
use crate::model::kinetic::Standard;
use crate::prepare::{Layout, replicate_mean};
use crate::statistics::{mean, sd};

/// What the likelihood needs to know of a target.
pub(crate) struct Response {
    /// The mean level in each row; 0 where there is none.
    pub levels: Vec<f32>,
    /// The number of values behind each mean.
    pub counts: Vec<f32>,
    /// The sum of squares of replicates around their means,
    pub scatter: f32,
    /// and its degrees of freedom.
    pub scatter_freedom: f32,
}

/// The scale that gives the transformed `values` mean 0 and standard deviation 1.
pub(crate) fn standard(values: &[f64], transform: Transform) -> Standard {
    let levels: Vec<f64> = values.iter().map(|&v| transform.apply(v)).collect();
    Standard { transform, mean: mean(&levels), sd: sd(&levels).max(1e-100) }
}

impl Response {
    /// Gaps are left out, and so are the samples in which the experimenter set the gene's level.
    pub(crate) fn new(layout: &Layout, gene: usize, mut levels: Vec<f64>) -> Self {
        for &(sample, _) in layout.perturbed.get(&gene).into_iter().flatten() {
            levels[sample] = f64::NAN;
        }
        let rows = layout.rows.len();
        let mut response =
            Self { levels: vec![0.0; rows], counts: vec![0.0; rows], scatter: 0.0, scatter_freedom: 0.0 };
        for (k, row) in layout.rows.iter().enumerate() {
            let centre = replicate_mean(&row.samples, |s| levels[s]);
            if centre.is_nan() {
                continue;
            }
            let (mut present, mut count, mut scatter) = (0.0, 0.0, 0.0);
            for &s in row.samples.iter().filter(|&&s| !levels[s].is_nan()) {
                present += 1.0;
                count += layout.weights[s];
                scatter += layout.weights[s] * (levels[s] - centre).powi(2);
            }
            (response.levels[k], response.counts[k]) = (centre as f32, count as f32);
            response.scatter += scatter as f32;
            response.scatter_freedom += (count * (1.0 - 1.0 / present)) as f32;
        }
        response
    }

    /// The degrees of freedom that are left beside the intercept.
    pub(crate) fn freedom(&self) -> f32 {
        (self.counts.iter().filter(|&&count| count > 0.0).count() as f32 - 1.0).max(0.0)
            + self.scatter_freedom
    }
}
