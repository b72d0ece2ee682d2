//! Cultures or donors that are followed through time, whose noise at one time lingers to the next.
//!
//! Such noise is smooth, as responses are, so a test that took it for white would call too many genes.

use std::collections::BTreeMap;
use std::f64::consts::PI;

use super::design::ModelDesign;
use super::levels::Levels;
use super::linear_model::LinearModel;
use crate::data::Design;
use crate::linalg::least_squares::dot;
use crate::linalg::square::Square;
use crate::statistics::{mean, thin};

/// The variogram is fitted to this many genes, with these memories as shares of the series' span.
const GENES: usize = 1000;
const MEMORIES: [f64; 5] = [0.03, 0.1, 0.3, 1.0, 3.0];
/// Noise counts as white while neighbouring times differ nearly as much as any two.
const NEARLY: f64 = 0.9;
/// A culture's slow noise is that along this many cosines.
const SLOW_AXES: usize = 2;

pub(super) struct Cultures {
    /// For each culture, the time and the index of its observations, in order.
    members: Vec<Vec<(f64, usize)>>,
    /// For unit residual variance, the white part of the noise, and the covariance of the rest over the start
    /// and the later times.
    pub noise: (f64, Square),
}

impl Cultures {
    /// `None` unless most observations are of cultures with three times, and their noise lingers.
    pub fn new(samples: &Design, design: &ModelDesign, levels: &Levels) -> Option<Self> {
        let mut labelled: BTreeMap<_, Vec<(f64, usize)>> = BTreeMap::new();
        for (index, observation) in design.observations.iter().enumerate() {
            let sample = &samples.samples[observation.columns[0]];
            if let (Some(replicate), Some(time)) = (&sample.replicate, sample.time) {
                labelled.entry((&sample.series, replicate)).or_default().push((time, index));
            }
        }
        let members: Vec<_> = labelled.into_values().filter(|members| members.len() > SLOW_AXES).collect();
        if 2 * members.iter().map(Vec::len).sum::<usize>() <= design.observations.len() {
            return None;
        }
        let span = design.times[design.times.len() - 1] - design.times[0];
        let (lags, halves) = variogram(&members, design, levels);
        let fits = MEMORIES.map(|memory| {
            let shape: Vec<f64> = lags.iter().map(|lag| -(-lag / (memory * span)).exp_m1()).collect();
            let centre = mean(&shape);
            let centred: Vec<f64> = shape.iter().map(|x| x - centre).collect();
            // The variogram has mean 1, rises with the lag, and keeps a little white noise.
            let sill = (dot(&centred, &halves) / dot(&centred, &centred)).max(0.0).min(0.95 / centre);
            (
                sill * (2.0 * dot(&centred, &halves) - sill * dot(&centred, &centred)),
                memory * span,
                sill,
                1.0 - sill * centre,
            )
        });
        let (_, memory, sill, nugget) = fits.into_iter().max_by(|a, b| a.0.total_cmp(&b.0))?;
        let shortest = lags.iter().copied().fold(f64::INFINITY, f64::min);
        let times: Vec<f64> = [0]
            .into_iter()
            .chain(design.later.iter().map(|later| later.0))
            .map(|k| design.times[k])
            .collect();
        let lingering =
            Square::from_fn(times.len(), |i, j| sill * (-(times[i] - times[j]).abs() / memory).exp());
        (nugget - sill * (-shortest / memory).exp_m1() < NEARLY)
            .then_some(Self { members, noise: (nugget, lingering) })
    }

    /// The slow part of a gene's `residuals`, which is what could pass for a response.
    pub fn slow_parts(&self, residuals: &[f64]) -> Vec<f64> {
        let parts = self.members.iter().flat_map(|members| {
            (1..=SLOW_AXES).map(move |axis| {
                let cosine = |k: usize| (PI * axis as f64 * (k as f64 + 0.5) / members.len() as f64).cos();
                members.iter().enumerate().map(|(k, member)| cosine(k) * residuals[member.1]).sum::<f64>()
            })
        });
        parts.collect()
    }

    /// The degrees of freedom of [`slow_parts`](Self::slow_parts).
    pub fn slow_df(&self, design: &ModelDesign) -> usize {
        SLOW_AXES * self.members.len().saturating_sub(design.courses.len()).max(1)
    }
}

/// For each pair of a culture's observations, their lag and the squared difference of their residuals, which
/// is scaled to a mean of 1 in each gene.
fn variogram(members: &[Vec<(f64, usize)>], design: &ModelDesign, levels: &Levels) -> (Vec<f64>, Vec<f64>) {
    let pairs = members
        .iter()
        .flat_map(|all| (1..all.len()).flat_map(move |k| all[..k].iter().map(move |a| (a, &all[k]))));
    let pairs: Vec<_> = pairs.collect();
    let model = LinearModel::new(design, levels.typical_weights(design), None);
    let whole: Vec<usize> =
        (0..levels.genes.len()).filter(|&row| levels.row(row).iter().all(|x| !x.is_nan())).collect();
    let mut sums = vec![0.0; pairs.len()];
    for &row in thin(&whole, GENES) {
        let residuals = model.fit(levels.row(row)).residuals;
        let squares: Vec<f64> =
            pairs.iter().map(|(a, b)| (residuals[a.1] - residuals[b.1]).powi(2)).collect();
        let scale = 1.0 / mean(&squares).max(1e-20);
        sums.iter_mut().zip(squares).for_each(|(sum, square)| *sum += square * scale);
    }
    let typical = mean(&sums).max(1e-20);
    (pairs.iter().map(|(a, b)| (b.0 - a.0).abs()).collect(), sums.iter().map(|sum| sum / typical).collect())
}
