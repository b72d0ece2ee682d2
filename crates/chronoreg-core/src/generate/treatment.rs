//! What is done to the cultures of one series.

use std::f64::consts::TAU;

use rand::RngExt;
use rand::seq::index::sample;

use super::switch::{Switch, switches};
use super::{Plan, Stimulus, spread};
use crate::random::stream;

/// Signalling ends at transcription factors, so they feel a stimulus this much more often.
const REGULATOR_BIAS: f64 = 3.0;

/// A gene that feels the stimulus directly.
struct Hit {
    gene: usize,
    /// The full change of its transcription, as a natural logarithm.
    size: f64,
    /// The time constant of the signal on its way to the gene.
    lag: f64,
    phases: [f64; 3],
}

pub(super) struct Treatment {
    stimulus: Stimulus,
    span: f64,
    hits: Vec<Hit>,
    pub switches: Vec<Switch>,
    /// Factors on each gene's mRNA and protein at the first sample; empty for a start from rest.
    pub displacement: Vec<f64>,
}

impl Treatment {
    /// The series after the last is the control.
    pub fn new(plan: &Plan, series: usize) -> Self {
        let random =
            &mut stream(plan.seed, "treatment", if plan.shared_stimulus { 0 } else { series as u64 });
        let mut treatment = Self {
            stimulus: plan.stimulus,
            span: plan.span(),
            hits: Vec::new(),
            switches: Vec::new(),
            displacement: Vec::new(),
        };
        if series == plan.series {
            return treatment;
        }
        treatment.switches = switches(plan, series);
        if plan.stimulus == Stimulus::None {
            treatment.displacement = (0..plan.genes).map(|_| spread(random, 0.7)).collect();
            return treatment;
        }
        let (regulators, others) = (plan.regulator_count(), plan.genes - plan.regulator_count());
        let count = (plan.stimulated_share() * plan.genes as f64).ceil();
        let weight = REGULATOR_BIAS * regulators as f64;
        let hit = ((count * weight / (weight + others as f64)).ceil() as usize).min(regulators);
        let mut genes = sample(random, regulators, hit).into_vec();
        let rest = (count as usize).saturating_sub(hit).min(others);
        genes.extend(sample(random, others, rest).iter().map(|other| regulators + other));
        treatment.hits = (genes.into_iter())
            .map(|gene| Hit {
                gene,
                size: random.random_range(2f64.ln()..8f64.ln())
                    * if random.random_bool(0.6) { 1.0 } else { -1.0 },
                lag: 0.3 * plan.typical_half_life() * spread(random, 0.8),
                phases: std::array::from_fn(|_| random.random_range(0.0..TAU)),
            })
            .collect();
        treatment
    }

    /// Writes the factor on each stimulated gene's transcription, at `time` since the first sample.
    pub fn force(&self, time: f64, factors: &mut [f64]) {
        let angle = TAU * time / self.span;
        for hit in &self.hits {
            let onset = |since: f64| -(-since.max(0.0) / hit.lag).exp_m1();
            let signal = match self.stimulus {
                Stimulus::None => 0.0,
                Stimulus::Step => onset(time),
                Stimulus::Pulse => onset(time) - onset(time - self.span / 2.0),
                Stimulus::Periodic => 0.7 * (2.0 * angle + hit.phases[0]).cos(),
                Stimulus::Smooth => {
                    let waves = [0.35, 0.8, 1.45].iter().zip(hit.phases);
                    0.35 * waves.map(|(cycles, phase)| (cycles * angle + phase).cos()).sum::<f64>()
                }
            };
            factors[hit.gene] = (hit.size * signal).exp();
        }
    }
}
