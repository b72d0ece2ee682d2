//! Logistic regression that learns, on hidden known edges, what each kind of evidence is worth.

use super::likeness::{FEATURES, Feature, Features};
use super::profiles::add;

/// The pull towards the starting weights, for features of unit spread. It is what a small prior,
/// with few edges to hide, has to go by.
const PENALTY: f64 = 20.0;
const SIZE: usize = FEATURES + 1;

/// A pair of a regulator and a studied gene.
pub(super) struct Example {
    pub features: [f32; FEATURES],
    /// The weight of its known edge, or zero.
    pub label: f32,
    /// The number of pairs that it stands for.
    pub count: f32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Logistic {
    weights: [f64; FEATURES],
    intercept: f64,
    /// The factor on positive log odds. The many unlikely pairs set the weights, and the few likely
    /// ones need not be as sure as a straight line makes them.
    upper_slope: f64,
}

pub(super) fn sigmoid(log_odds: f64) -> f64 {
    1.0 / (1.0 + (-log_odds).exp())
}

impl Logistic {
    /// The average of the three estimates of the log odds.
    pub fn start() -> Self {
        let mut weights = [0.0; FEATURES];
        for feature in [Feature::Broad, Feature::Sharp, Feature::Vote] {
            weights[feature as usize] = 1.0 / 3.0;
        }
        Self { weights, intercept: 0.0, upper_slope: 1.0 }
    }

    pub fn log_odds(&self, example: &Example) -> f64 {
        let line = self.intercept
            + self.weights.iter().zip(example.features).map(|(w, x)| w * f64::from(x)).sum::<f64>();
        line.min(self.upper_slope * line.max(0.0))
    }

    /// The log odds of a gene in so many `columns`.
    pub fn in_columns(&self, features: &Features, columns: usize) -> Vec<f32> {
        let mut log_odds = vec![self.intercept as f32; columns];
        for (&weight, values) in self.weights.iter().zip(features).filter(|(weight, _)| **weight != 0.0) {
            add(&mut log_odds, weight as f32, values);
        }
        log_odds.iter_mut().for_each(|line| *line = line.min(self.upper_slope as f32 * line.max(0.0)));
        log_odds
    }

    /// Newton's method, with no negative weight on evidence. A negative weight could only be earned
    /// from the hiding itself, which makes a hidden edge's regulon a little less like its target.
    pub fn fit(examples: &[Example]) -> Self {
        let (start, mut model) = (Self::start(), Self::start());
        let (mut gradient, mut hessian) = model.derivatives(examples);
        let mass = hessian[FEATURES][FEATURES];
        let penalties: [f64; FEATURES] = std::array::from_fn(|k| {
            PENALTY * (hessian[k][k] / mass - (hessian[FEATURES][k] / mass).powi(2)).max(0.0) + 1e-3
        });
        let loss = |model: &Self| {
            let pull = |k: usize| penalties[k] * (model.weights[k] - start.weights[k]).powi(2) / 2.0;
            examples.iter().map(|example| model.loss(example)).sum::<f64>()
                + (0..FEATURES).map(pull).sum::<f64>()
        };
        let mut least = loss(&model);
        for _ in 0..30 {
            for k in 0..FEATURES {
                gradient[k] += penalties[k] * (model.weights[k] - start.weights[k]);
                hessian[k][k] += penalties[k];
            }
            let step = model.bounded_step(&gradient, &hessian);
            let trials = (0..12).map(|halvings| model.moved(&step, 0.5f64.powi(halvings)));
            let Some((lower, next)) = trials.map(|next| (loss(&next), next)).find(|trial| trial.0 < least)
            else {
                break;
            };
            model = next;
            if std::mem::replace(&mut least, lower) - lower < 0.05 {
                break;
            }
            (gradient, hessian) = model.derivatives(examples);
        }
        let likely: Vec<&Example> = examples.iter().filter(|example| model.log_odds(example) > 0.0).collect();
        let bent = (6..=20).rev().map(|step| model.bent(f64::from(step) / 20.0));
        let losses = bent.map(|bent| (likely.iter().map(|example| bent.loss(example)).sum::<f64>(), bent));
        losses.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(model, |least| least.1)
    }

    fn bent(self, upper_slope: f64) -> Self {
        Self { upper_slope, ..self }
    }

    /// The negative log likelihood.
    fn loss(&self, example: &Example) -> f64 {
        let log_odds = self.log_odds(example);
        let normaliser = log_odds.max(0.0) + (-log_odds.abs()).exp().ln_1p();
        f64::from(example.count) * (normaliser - f64::from(example.label) * log_odds)
    }

    /// Of the negative log likelihood, by the weights and then the intercept.
    fn derivatives(&self, examples: &[Example]) -> ([f64; SIZE], [[f64; SIZE]; SIZE]) {
        let (mut gradient, mut hessian) = ([0.0; SIZE], [[0.0; SIZE]; SIZE]);
        for example in examples {
            let (p, count) = (sigmoid(self.log_odds(example)), f64::from(example.count));
            let x: [f64; SIZE] = std::array::from_fn(|k| example.features.get(k).map_or(1.0, |&x| x.into()));
            for k in 0..SIZE {
                gradient[k] += count * (p - f64::from(example.label)) * x[k];
                let weight = count * p * (1.0 - p) * x[k];
                hessian[k].iter_mut().zip(x).for_each(|(sum, x)| *sum += weight * x);
            }
        }
        hessian[FEATURES][FEATURES] += 1e-9;
        (gradient, hessian)
    }

    /// Minimises the quadratic model within the bounds, one coordinate at a time.
    fn bounded_step(&self, gradient: &[f64; SIZE], hessian: &[[f64; SIZE]; SIZE]) -> [f64; SIZE] {
        let mut step = [0.0; SIZE];
        for k in (0..SIZE).cycle().take(4000 * SIZE) {
            let slope = gradient[k] + hessian[k].iter().zip(step).map(|(h, s)| h * s).sum::<f64>();
            let is_free = k == FEATURES || k == Feature::RegulonSize as usize;
            let bound = if is_free { f64::MIN } else { -self.weights[k] };
            step[k] = (step[k] - slope / hessian[k][k]).max(bound);
        }
        step
    }

    fn moved(&self, step: &[f64; SIZE], share: f64) -> Self {
        let weights = std::array::from_fn(|k| self.weights[k] + share * step[k]);
        Self { weights, intercept: self.intercept + share * step[FEATURES], ..*self }
    }
}
