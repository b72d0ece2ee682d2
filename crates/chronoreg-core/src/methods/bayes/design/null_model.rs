//! What holds for all genes alike, chosen by the marginal likelihood of a model without regulators.

use std::sync::Arc;

use rayon::prelude::*;

use super::covariate::{Cause, Covariate};
use super::response::{Response, standard};
use crate::methods::bayes::likelihood::grid::{Column, GRID, Lanes, Transition};
use crate::methods::bayes::likelihood::kalman::{KalmanFilter, dot};
use crate::methods::bayes::likelihood::marginal::{Regression, TARGET};
use crate::model::Transform;
use crate::prepare::Dataset;
use crate::prepare::Layout;
use crate::settings::Scale;
use crate::simd::{exp_in_place, ln_in_place};
use crate::statistics::mean;

/// So many genes settle each choice; more would only cost time.
pub(crate) const SUBSAMPLE: usize = 256;
/// The variances that a series' first distance from steady state may have, in units of the noise.
const STARTS: [f32; 5] = [0.3, 1.0, 10.0, 30.0, 100.0];
/// The variances that a gene's response to the stimulus may have.
const RESPONSES: [f32; 3] = [1e-6, 4.0, 30.0];
/// The most durations of the stimulus that are tried.
const DURATIONS: usize = 24;

/// The scale on which noise is even.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stabiliser {
    Nothing,
    SquareRoot,
    /// The logarithm, after adding this share of the gene's mean.
    Log(f64),
}

impl Stabiliser {
    /// The transform of a gene with these values.
    pub(crate) fn transform(self, values: &[f64]) -> Transform {
        match self {
            Self::Nothing => Transform::Identity,
            Self::SquareRoot => Transform::SquareRoot { shift: 0.05 * mean(values) },
            Self::Log(share) => Transform::Log { shift: share * mean(values) },
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct NullFit {
    pub stabiliser: Stabiliser,
    /// One of [`STARTS`].
    pub start: f32,
    /// How long a stimulus acts, in steps; 0 if there is none.
    pub duration: f64,
}

/// A gene as the marginal likelihood sees it, with the log of the Jacobian that leads to its levels.
struct SampledGene(Response, f64);

struct NullModel<'a> {
    layout: &'a Layout,
    transition: &'a Arc<Transition>,
}

impl NullFit {
    pub(crate) fn choose(data: &Dataset, layout: &Layout, transition: &Arc<Transition>) -> Self {
        let null_model = NullModel { layout, transition };
        let genes: Vec<usize> =
            data.targets.iter().copied().step_by(data.targets.len().div_ceil(SUBSAMPLE)).collect();
        let subsample = |stabiliser| -> Vec<SampledGene> {
            genes.par_iter().map(|&gene| SampledGene::new(data, layout, gene, stabiliser)).collect()
        };

        let stabilisers = if data.scale == Scale::Log || data.course.values().iter().any(|&v| v < 0.0) {
            &[Stabiliser::Nothing][..]
        } else {
            &[Stabiliser::Nothing, Stabiliser::SquareRoot, Stabiliser::Log(0.05), Stabiliser::Log(0.3)]
        };
        let stabiliser =
            best(stabilisers, |&stabiliser| null_model.log_marginal(&subsample(stabiliser), 1.0, &[0.0])[0]);
        let subsample = subsample(stabiliser);
        let start =
            |duration| best(&STARTS, |&start| null_model.log_marginal(&subsample, start, &[duration])[0]);

        let durations = durations(layout);
        let log_marginal = null_model.log_marginal(&subsample, start(0.0), &durations);
        let duration = durations[best(&(0..durations.len()).collect::<Vec<_>>(), |&d| log_marginal[d])];
        Self { stabiliser, start: start(duration), duration }
    }
}

fn best<T: Copy>(options: &[T], merit: impl Fn(&T) -> f64) -> T {
    let merits = options.iter().map(|option| (*option, merit(option)));
    merits.reduce(|best, next| if next.1 > best.1 { next } else { best }).expect("there is an option").0
}

/// No stimulus, one that ends at a sampled time, or one that lasts.
fn durations(layout: &Layout) -> Vec<f64> {
    let mut times: Vec<f64> = layout.rows.iter().map(|row| row.time).collect();
    times.sort_by(f64::total_cmp);
    times.dedup();
    times.pop();
    let stride = times.len().div_ceil(DURATIONS);
    times.into_iter().step_by(stride).chain([f64::INFINITY]).collect()
}

impl SampledGene {
    fn new(data: &Dataset, layout: &Layout, gene: usize, stabiliser: Stabiliser) -> Self {
        let values = &data.corrected(gene);
        let standard = standard(values, stabiliser.transform(values));
        let response = Response::new(layout, gene, standard.levels(layout, values));
        let log_slopes: Vec<f64> = values.iter().map(|&value| standard.transform.slope(value).ln()).collect();
        let jacobian = f64::from(response.freedom()) * (mean(&log_slopes) - standard.sd.ln());
        Self(response, jacobian)
    }
}

/// The stimulus of each series under one whitening.
struct Stimuli {
    column: Column,
    /// For each series, the squared length of its part of the column, and that along the intercept.
    measures: Vec<(Lanes, Lanes)>,
}

impl NullModel<'_> {
    /// The subsample's log marginal likelihood for each duration of the stimulus.
    fn log_marginal(&self, subsample: &[SampledGene], start: f32, durations: &[f64]) -> Vec<f64> {
        let Self { layout, transition } = *self;
        let covariates: Vec<Vec<Covariate>> = (durations.iter())
            .map(|&duration| {
                let series = layout.series.iter().enumerate().filter(|_| duration > 0.0);
                series
                    .map(|(s, rows)| transition.stimulus(layout, Cause::Stimulus(s), rows.clone(), duration))
                    .collect()
            })
            .collect();
        let set_up = |counts: &[f32]| {
            let filter = KalmanFilter::new(layout, transition, counts, start);
            let stimuli: Vec<Stimuli> =
                covariates.iter().map(|covariates| Stimuli::new(layout, &filter, covariates)).collect();
            (filter, stimuli)
        };
        let counts = layout.counts();
        let complete = set_up(&counts);
        let by_gene: Vec<Vec<f64>> = (subsample.par_iter())
            .map_init(
                || Regression::new(counts.len(), 1.0),
                |regression, SampledGene(response, jacobian)| {
                    let own = (response.counts != counts).then(|| set_up(&response.counts));
                    let (filter, stimuli) = own.as_ref().unwrap_or(&complete);
                    regression.set_target(filter, response);
                    stimuli
                        .iter()
                        .map(|stimuli| jacobian + stimuli.log_marginal(layout, regression))
                        .collect()
                },
            )
            .collect();
        (0..durations.len()).map(|d| by_gene.iter().map(|verdict| verdict[d]).sum()).collect()
    }
}

impl Stimuli {
    fn new(layout: &Layout, filter: &KalmanFilter, covariates: &[Covariate]) -> Self {
        let mut column = Column::zeros(layout.rows.len());
        for covariate in covariates {
            column[covariate.rows.clone()]
                .iter_mut()
                .zip(filter.whiten_locally(covariate))
                .for_each(|(row, value)| *row = value);
        }
        Self { column, measures: covariates.iter().map(|covariate| filter.measure(covariate)).collect() }
    }

    /// A gene's log marginal likelihood, averaged over the grid and over [`RESPONSES`]. The stimuli of different
    /// series meet only in the intercept, so Woodbury's identity takes them one by one.
    fn log_marginal(&self, layout: &Layout, regression: &Regression) -> f64 {
        let mut residuals = [regression.total(); RESPONSES.len()];
        let mut logs = [regression.constant; RESPONSES.len()];
        let (mut intercepts, mut crosses) =
            ([[1.0f32; GRID]; RESPONSES.len()], [[0.0; GRID]; RESPONSES.len()]);
        for (rows, (square, along)) in layout.series.iter().zip(&self.measures) {
            let product = dot(&self.column[rows.clone()], &regression.columns[TARGET][rows.clone()]);
            let mut growth = RESPONSES.map(|variance| square.map(|square| 1.0 + variance * square));
            for (r, variance) in RESPONSES.into_iter().enumerate() {
                for g in 0..GRID {
                    let inverse = variance / growth[r][g];
                    residuals[r][g] -= inverse * product[g] * product[g];
                    crosses[r][g] += inverse * product[g] * along[g];
                    intercepts[r][g] -= inverse * along[g] * along[g];
                }
            }
            ln_in_place(growth.as_flattened_mut());
            logs.as_flattened_mut()
                .iter_mut()
                .zip(growth.as_flattened())
                .for_each(|(log, growth)| *log -= 0.5 * growth);
        }
        let (logs, residuals, intercepts) =
            (logs.as_flattened_mut(), residuals.as_flattened_mut(), intercepts.as_flattened_mut());
        for ((residual, intercept), cross) in
            residuals.iter_mut().zip(&mut *intercepts).zip(crosses.as_flattened())
        {
            *intercept = intercept.max(1e-6);
            *residual = (*residual - cross * cross / *intercept).max(1e-6);
        }
        ln_in_place(residuals);
        ln_in_place(intercepts);
        for ((log, residual), intercept) in logs.iter_mut().zip(residuals).zip(intercepts) {
            *log -= regression.power() * *residual + 0.5 * *intercept;
        }
        let largest = logs.iter().copied().fold(f32::MIN, f32::max);
        logs.iter_mut().for_each(|log| *log -= largest);
        exp_in_place(logs);
        f64::from(largest) + f64::from(logs.iter().sum::<f32>()).ln()
    }
}
