//! What steady states after a knockout, knockdown or overexpression say about a regulator's edges.
//!
//! A target that does not move is unlikely to be regulated by the perturbed gene. One that moves is
//! somewhere downstream, which says the more, the fewer genes move. Unlike a correlation, this has
//! a direction.

use std::collections::BTreeMap;

use rayon::prelude::*;

use crate::data::PerturbationKind;
use crate::methods::bayes::design::context::Context;
use crate::statistics::{MAD_TO_SD, mean, median};

/// A gene's usual spread needs this many steady states.
const FEWEST_STATES: usize = 5;

/// The steady states in which one regulator was perturbed in one way.
struct Intervention {
    regulator: usize,
    samples: Vec<usize>,
    /// 1 if the regulator was raised, and -1 if it was lowered.
    direction: f64,
    /// The share of its direct targets that a perturbation of this kind moves.
    potency: f64,
    /// The share of all genes that this one moved.
    reach: f64,
}

pub(crate) struct Perturbations {
    interventions: Vec<Intervention>,
    states: Vec<usize>,
}

/// The density of a response of `z` standard deviations if the gene moved, over that if it did not.
fn moved(z: f64) -> f64 {
    /// The typical size of a response.
    const WIDTH: f64 = 4.0;
    /// Student's tails keep one outlier from deciding an edge.
    const FREEDOM: i32 = 19;
    let student = |z: f64| (1.0 + z * z / f64::from(FREEDOM)).powi(-(FREEDOM + 1) / 2);
    student(z / WIDTH) / WIDTH / student(z)
}

impl Perturbations {
    pub(crate) fn new(context: &Context) -> Self {
        let design = context.data.course.design();
        let states = design.steady_states();
        let mut groups: BTreeMap<(usize, PerturbationKind), Vec<usize>> = BTreeMap::new();
        for (&gene, samples) in context.layout.perturbed.iter().filter(|_| states.len() >= FEWEST_STATES) {
            for &(sample, kind) in samples {
                if design.samples[sample].time.is_none() && design.samples[sample].perturbations.len() == 1 {
                    groups.entry((gene, kind)).or_default().push(sample);
                }
            }
        }
        let interventions = groups.into_iter().map(|((regulator, kind), samples)| Intervention {
            regulator,
            samples,
            direction: if kind == PerturbationKind::Overexpression { 1.0 } else { -1.0 },
            potency: if kind == PerturbationKind::Knockdown { 0.3 } else { 0.8 },
            reach: 0.0,
        });
        let mut all = Self { interventions: interventions.collect(), states };
        if all.interventions.is_empty() {
            return all;
        }
        let ratios: Vec<Vec<f64>> = context
            .data
            .targets
            .par_iter()
            .map(|&gene| all.responses(context, gene).into_iter().map(moved).collect())
            .collect();
        for (t, intervention) in all.interventions.iter_mut().enumerate() {
            let ratios: Vec<f64> =
                ratios.iter().map(|ratios| ratios[t]).filter(|ratio| !ratio.is_nan()).collect();
            // Expectation-maximisation of the mixture's weight.
            intervention.reach = (0..20).fold(0.1, |share, _| {
                let moved: f64 =
                    ratios.iter().map(|ratio| share * ratio / (share * ratio + 1.0 - share)).sum();
                (moved + 0.5) / (ratios.len() as f64 + 1.0)
            });
        }
        all
    }

    /// A gene's response in each intervention, in standard errors and as if the regulator had been raised.
    fn responses(&self, context: &Context, gene: usize) -> Vec<f64> {
        let mut levels = context.levels(gene);
        context
            .layout
            .perturbed
            .get(&gene)
            .into_iter()
            .flatten()
            .for_each(|&(sample, _)| levels[sample] = f64::NAN);
        let of = |samples: &[usize]| samples.iter().map(|&sample| levels[sample]).collect::<Vec<_>>();
        let states = of(&self.states);
        let centre = median(&states);
        let spread =
            MAD_TO_SD * median(&states.iter().map(|level| (level - centre).abs()).collect::<Vec<_>>());
        let error =
            |intervention: &Intervention| spread.max(0.05) / (intervention.samples.len() as f64).sqrt();
        self.interventions
            .iter()
            .map(|intervention| {
                intervention.direction * (mean(&of(&intervention.samples)) - centre) / error(intervention)
            })
            .collect()
    }

    /// For each intervention, its regulator with the log likelihood ratios of activating and of repressing `gene`.
    pub(crate) fn log_ratios(&self, context: &Context, gene: usize) -> Vec<(usize, [f32; 2])> {
        if self.interventions.is_empty() {
            return Vec::new();
        }
        let responses =
            self.interventions.iter().zip(self.responses(context, gene)).filter(|(_, z)| !z.is_nan());
        responses
            .map(|(intervention, z)| {
                let ratio = moved(z);
                let agreement = 1.0 + 0.9 * (z / 2.0).tanh();
                let [up, down] = [agreement, 2.0 - agreement].map(|agreement| {
                    let with_edge = intervention.potency * ratio * agreement + 1.0 - intervention.potency;
                    (with_edge / (intervention.reach * ratio + 1.0 - intervention.reach)).ln() as f32
                });
                (intervention.regulator, [up, down])
            })
            .collect()
    }
}
