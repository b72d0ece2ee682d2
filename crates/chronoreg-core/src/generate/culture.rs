//! One growing culture.
//!
//! ```text
//! d mRNA / dt    = mrna_decay (transcription(proteins) stimulus(t) exp(fluctuation) - mRNA)
//! d protein / dt = protein_decay (mRNA - protein)
//! ```
//!
//! The fluctuation is an Ornstein-Uhlenbeck process, partly the gene's own and partly the culture's.

use rand::RngExt;
use rand_distr::StandardNormal;

use super::Plan;
use super::circuit::Locus;
use super::treatment::Treatment;
use crate::random::{Random, stream};

// Durations are in typical half-lives.
const STEP: f64 = 0.1;
/// The memory of a fluctuation.
const MEMORY: f64 = 2.0;
/// How long a culture grows before its first sample, so that noise and rhythms are established.
const LEAD: f64 = 4.0;
/// Steps of one half-life that bring the regulators to their steady state.
const SETTLING_STEPS: usize = 60;

pub(super) struct Culture<'a> {
    plan: &'a Plan,
    circuit: &'a [Locus],
    random: Random,
    mrna: Vec<f64>,
    proteins: Vec<f64>,
    /// The factor on each protein's activity.
    switched: Vec<f64>,
    /// The stimulus on each gene; zero for a knockout.
    factors: Vec<f64>,
    /// Each gene's own fluctuation, and the culture's, in standard deviations.
    own: Vec<f64>,
    common: f64,
}

impl<'a> Culture<'a> {
    /// The culture of this `number`, at steady state.
    pub fn new(plan: &'a Plan, circuit: &'a [Locus], number: usize, knockout: Option<usize>) -> Self {
        let mut random = stream(plan.seed, "culture", number as u64);
        let mut culture = Self {
            plan,
            circuit,
            mrna: vec![1.0; plan.genes],
            proteins: vec![1.0; plan.regulator_count()],
            switched: vec![1.0; plan.regulator_count()],
            factors: (0..plan.genes).map(|gene| f64::from(Some(gene) != knockout)).collect(),
            own: (0..plan.genes).map(|_| random.sample(StandardNormal)).collect(),
            common: random.sample(StandardNormal),
            random,
        };
        let settling = culture.retained(plan.typical_half_life(), plan.regulator_count());
        (0..SETTLING_STEPS).for_each(|_| culture.react(&settling));
        culture.react(&culture.retained(f64::INFINITY, plan.genes));
        culture
    }

    /// Each gene's mRNA.
    pub fn harvest(self) -> Vec<f64> {
        self.mrna
    }

    /// Each gene's mRNA at each of the plan's times.
    pub fn follow(mut self, treatment: &Treatment) -> Vec<Vec<f64>> {
        let times = &self.plan.times;
        self.grow(treatment, -LEAD * self.plan.typical_half_life(), 0.0);
        for levels in [&mut self.mrna, &mut self.proteins] {
            levels.iter_mut().zip(&treatment.displacement).for_each(|(level, factor)| *level *= factor);
        }
        let mut samples = vec![self.mrna.clone()];
        for pair in times.windows(2) {
            self.grow(treatment, pair[0] - times[0], pair[1] - times[0]);
            samples.push(self.mrna.clone());
        }
        samples
    }

    fn grow(&mut self, treatment: &Treatment, from: f64, to: f64) {
        let half_lives = (to - from) / self.plan.typical_half_life();
        let steps = (half_lives / STEP).ceil();
        let step = (to - from) / steps;
        let retained = self.retained(step, self.plan.genes);
        let memory = (-half_lives / steps / MEMORY).exp();
        let fresh = (1.0 - memory * memory).sqrt();
        for k in 0..steps as usize {
            let time = from + (k as f64 + 0.5) * step;
            treatment.force(time, &mut self.factors);
            treatment
                .switches
                .iter()
                .for_each(|switch| self.switched[switch.regulator] = switch.factor(time));
            for value in self.own.iter_mut().chain([&mut self.common]) {
                *value = memory * *value + fresh * self.random.sample::<f64, _>(StandardNormal);
            }
            self.react(&retained);
        }
    }

    /// For the first `genes`, the shares of mRNA and of protein that outlast a `step`.
    fn retained(&self, step: f64, genes: usize) -> Vec<[f64; 2]> {
        let loci = self.circuit[..genes].iter();
        loci.map(|locus| [locus.mrna_decay, locus.protein_decay].map(|decay| (-decay * step).exp())).collect()
    }

    /// One step of the genes that `retained` covers. Decay is exact, so any step is stable.
    fn react(&mut self, retained: &[[f64; 2]]) {
        let active: Vec<f64> =
            self.proteins.iter().zip(&self.switched).map(|(level, factor)| level * factor).collect();
        for (gene, (locus, [kept, _])) in self.circuit.iter().zip(retained).enumerate() {
            let fluctuation = self.plan.biological_noise * (self.own[gene] + locus.loading * self.common);
            let rate = locus.transcription(&active) * self.factors[gene] * fluctuation.exp();
            self.mrna[gene] = kept * self.mrna[gene] + (1.0 - kept) * rate;
        }
        for ((protein, mrna), [_, kept]) in self.proteins.iter_mut().zip(&self.mrna).zip(retained) {
            *protein = kept * *protein + (1.0 - kept) * mrna;
        }
    }
}
