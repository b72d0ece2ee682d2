//! The regulatory function that both published methods fit: a constant plus weighted sigmoids.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::{Curve, Edge, Profiles, Shape};
use crate::data::Gene;
use crate::linalg::least_squares::Estimate;
use crate::prepare::Dataset;
use crate::statistics::mean;

/// One regulator's part in a [`Regulation`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Input {
    /// The regulating gene.
    pub regulator: usize,
    /// The sigmoid of its level.
    pub shape: Shape,
    /// The weight of the sigmoid.
    pub coefficient: f64,
    /// The standard error of the weight, which ignores that the regulator was selected.
    pub error: f64,
}

/// The joint part of two regulators: `coefficient (f_i - 1/2) (f_j - 1/2)`.
///
/// The sigmoids are centred so that an [`Input`]'s own coefficient remains its regulator's effect
/// while the partner is at its mean.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Interaction {
    /// Indices into [`Regulation::inputs`].
    pub inputs: [usize; 2],
    /// The weight of the product.
    pub coefficient: f64,
}

/// `basal + Σ coefficient shape(level) + Σ interactions`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Regulation {
    /// The constant term.
    pub basal: f64,
    /// The regulators, in the order of their selection.
    pub inputs: Vec<Input>,
    /// Products of two inputs; only `sde` fits them, and only on request.
    pub interactions: Vec<Interaction>,
}

impl Regulation {
    /// From the estimates for the constant, each regulator and each pair, in that order.
    pub(crate) fn new(
        regulators: impl Iterator<Item = (usize, Shape)>,
        pairs: &[[usize; 2]],
        estimates: &[Estimate],
    ) -> Self {
        let inputs: Vec<Input> = (regulators.zip(&estimates[1..]))
            .map(|((regulator, shape), e)| Input { regulator, shape, coefficient: e.value, error: e.error })
            .collect();
        let interactions = (pairs.iter().zip(&estimates[1 + inputs.len()..]))
            .map(|(&inputs, estimate)| Interaction { inputs, coefficient: estimate.value })
            .collect();
        Self { basal: estimates[0].value, inputs, interactions }
    }

    /// Its value, given the `level` of each gene.
    pub fn at(&self, level: impl Fn(usize) -> f64) -> f64 {
        let response = |input: &Input| input.shape.at(level(input.regulator));
        let alone: f64 = self.inputs.iter().map(|input| input.coefficient * response(input)).sum();
        let joint: f64 = (self.interactions.iter())
            .map(|pair| {
                pair.inputs.iter().fold(pair.coefficient, |c, &i| c * (response(&self.inputs[i]) - 0.5))
            })
            .sum();
        self.basal + alone + joint
    }

    /// The number of fitted coefficients.
    pub fn parameters(&self) -> usize {
        1 + self.inputs.len() + self.interactions.len()
    }

    pub(crate) fn edges(&self, target: usize) -> impl Iterator<Item = Edge> {
        self.inputs.iter().map(move |input| Edge {
            regulator: input.regulator,
            target,
            score: (input.coefficient / input.error).abs(),
            effect: input.coefficient,
            effect_sd: input.error,
            q_value: None,
            selected: true,
            known: false,
            leans_on_prior: false,
            posterior: None,
        })
    }

    /// The function in writing, with `suffix` after each gene's name.
    pub(super) fn written(&self, genes: &[Gene], target: usize, suffix: &str) -> String {
        let sigmoid = |input: &Input| {
            let gene = &genes[input.regulator];
            let others = self.inputs.iter().map(|i| i.regulator).chain([target]);
            let shared = others.filter(|&other| gene.shares_symbol(&genes[other])).count() > 1;
            let name = if shared { &gene.id } else { gene.label() };
            match input.shape {
                Shape::Linear => format!("{name}{suffix}"),
                // The mean of centred data is zero but for rounding.
                Shape::Sigmoid { centre, slope } if (centre * slope).abs() < 1e-9 => {
                    format!("sigmoid({} {name}{suffix})", rounded(slope))
                }
                Shape::Sigmoid { centre, slope } => {
                    format!("sigmoid({} ({name}{suffix}{}))", rounded(slope), signed(-centre))
                }
            }
        };
        let alone =
            self.inputs.iter().map(|input| format!("{} {}", signed(input.coefficient), sigmoid(input)));
        let joint = self.interactions.iter().map(|pair| {
            let [first, second] = pair.inputs.map(|index| sigmoid(&self.inputs[index]));
            format!("{} ({first} - 0.5) ({second} - 0.5)", signed(pair.coefficient))
        });
        [rounded(self.basal)].into_iter().chain(alone).chain(joint).collect()
    }

    /// A curve for each series, complete but for `fitted`, `sd` and `extracted`. `scale` turns a
    /// value of the dataset into a level.
    pub(super) fn curves(
        &self,
        target: usize,
        data: &Dataset,
        profiles: &Profiles,
        scale: impl Fn(f64) -> f64,
    ) -> Vec<Curve> {
        // Timed samples come first, in the order of their series.
        let timed = data.course.design().samples.iter().zip(data.course.row(target));
        let mut timed =
            timed.map_while(|(sample, &value)| Some((&sample.series, sample.time?, value))).peekable();
        (profiles.series.iter())
            .map(|series| Curve {
                series: series.name.clone(),
                observed: std::iter::from_fn(|| timed.next_if(|sample| *sample.0 == series.name))
                    .filter(|(.., value)| !value.is_nan())
                    .map(|(_, time, value)| (time, scale(value)))
                    .collect(),
                times: series.times.clone(),
                means: profiles.row(target)[series.columns.clone()].to_vec(),
                regulation: series.columns.clone().map(|k| self.at(|gene| profiles.row(gene)[k])).collect(),
                parts: (self.inputs.iter())
                    .map(|input| {
                        let levels = profiles.row(input.regulator)[series.columns.clone()].iter();
                        (input.regulator, levels.map(|&x| input.coefficient * input.shape.at(x)).collect())
                    })
                    .collect(),
                ..Curve::default()
            })
            .collect()
    }
}

/// Explains the network of either published method.
pub(super) struct Explainer<'a, N> {
    pub network: &'a N,
    pub data: &'a Dataset,
    /// Made once the first curve is asked for.
    pub profiles: OnceLock<Profiles>,
}

impl<'a, N> Explainer<'a, N> {
    pub(super) fn new(network: &'a N, data: &'a Dataset) -> Self {
        Self { network, data, profiles: OnceLock::new() }
    }
}

/// The share of the variance of `levels` that a fit with this `squared_error` explains.
pub(crate) fn explained(levels: &[f64], squared_error: f64) -> f64 {
    let centre = mean(levels);
    let total: f64 = levels.iter().map(|level| (level - centre).powi(2)).sum();
    if total > 0.0 { 1.0 - squared_error / total } else { 0.0 }
}

/// A number with four significant digits.
pub(crate) fn rounded(value: f64) -> String {
    match value.abs() {
        0.0 => "0".to_owned(),
        size @ 1e-4..1e6 => format!("{value:.*}", (3.0 - size.log10().floor()).max(0.0) as usize),
        _ => format!("{value:.3e}"),
    }
}

/// A further term of a sum, such as " - 0.2500".
pub(super) fn signed(value: f64) -> String {
    format!(" {} {}", if value < 0.0 { '-' } else { '+' }, rounded(value.abs()))
}
