//! The kinetic equations, with posterior draws that follow the calibrated scores.

use std::collections::HashMap;

use rand::RngExt;
use rayon::prelude::*;

use super::{Builder, Draws, Equations, Hold, Influence, Rate};
use crate::model::kinetic::{Activity, Kinetics, Network, Standard, Term};
use crate::model::{Model, Shape, Transform};
use crate::prepare::{Dataset, Layout};
use crate::random::{Random, stream};
use crate::statistics::median;

/// The steps, and their length in lifetimes, after which a push to a stable network has faded.
const PUSH_STEPS: usize = 1000;
const PUSH_STEP: f64 = 0.2;

pub(super) struct Posterior<'a> {
    network: &'a Network,
    draws: usize,
    /// For each gene, the variants that go without a regulator of theirs, with that regulator; sorted.
    dropped: Vec<Vec<(usize, usize)>>,
}

impl<'a> Posterior<'a> {
    pub fn new(model: &Model, network: &'a Network, drawn: bool) -> Self {
        let draws = network.targets.iter().flatten().next().filter(|_| drawn).map_or(0, |t| t.draws.len());
        let mut scores = vec![HashMap::new(); network.targets.len()];
        // A lower score than this is owed no draw to speak of.
        let least = 0.1 / draws as f64;
        for edge in model.findings.edges.iter().filter(|edge| edge.score >= least) {
            scores[edge.target].insert(edge.regulator, edge.score);
        }
        let (seed, genes) = (model.settings.seed, model.data.course.genes());
        let dropped = (network.targets.par_iter().zip(scores).zip(genes)).map(|((target, scores), gene)| {
            let own = target.as_ref().map_or(&[][..], |target| &target.draws[..draws]);
            thin(own, &scores, &mut stream(seed, &gene.id, 0))
        });
        Self { network, draws, dropped: dropped.collect() }
    }

    /// A target's point model (variant 0) or one of its draws.
    fn kinetics(&self, variant: usize, gene: usize) -> Option<&'a Kinetics> {
        let target = self.network.targets[gene].as_ref()?;
        Some(if variant == 0 { &target.point } else { &target.draws[variant - 1] })
    }

    fn keeps(&self, variant: usize, gene: usize, term: &Term) -> bool {
        self.dropped[gene].binary_search(&(variant, term.regulator)).is_err()
    }

    fn standard(&self, gene: usize) -> Standard {
        self.network.standards[gene].expect("targets and measured regulators have a scale")
    }
}

/// The sampler takes the model at its word, and calibration then lowers the scores. So each regulator
/// is dropped from random draws until the share that keep it is its score.
fn thin(draws: &[Kinetics], scores: &HashMap<usize, f64>, random: &mut Random) -> Vec<(usize, usize)> {
    let mut uses: Vec<(usize, usize)> = (draws.iter().zip(1..))
        .flat_map(|(draw, variant)| draw.terms.iter().map(move |term| (term.regulator, variant)))
        .collect();
    uses.sort_unstable();
    uses.dedup();
    let mut dropped = Vec::new();
    for same in uses.chunk_by_mut(|a, b| a.0 == b.0) {
        let owed = scores.get(&same[0].0).map_or(0.0, |score| score * draws.len() as f64);
        same.rotate_left(random.random_range(0..same.len()));
        let surplus = same.iter().skip((owed + random.random::<f64>()) as usize);
        dropped.extend(surplus.map(|&(regulator, variant)| (variant, regulator)));
    }
    dropped.sort_unstable();
    dropped
}

impl Equations for Posterior<'_> {
    fn transform(&self, _: &Dataset, gene: usize) -> Option<Transform> {
        self.network.standards[gene].map(|standard| standard.transform)
    }

    fn regulators(&self, variant: usize, gene: usize) -> Vec<usize> {
        let terms = self.kinetics(variant, gene).into_iter().flat_map(|kinetics| &kinetics.terms);
        terms.filter(|term| self.keeps(variant, gene, term)).map(|term| term.regulator).collect()
    }

    /// Undoes the standardisation, z = (x - mean) / sd, of the target and of its measured inputs.
    fn rate(&self, builder: &mut Builder, variant: usize, gene: usize) -> Option<Rate> {
        let (kinetics, own) = (self.kinetics(variant, gene)?, self.standard(gene));
        let weight = kinetics.decay * own.sd;
        let mut rate = Rate {
            constant: kinetics.decay * own.mean + weight * kinetics.basal,
            stimulus: weight * builder.course.series.map_or(0.0, |series| kinetics.stimulus(series)),
            decay: kinetics.decay,
            ..Rate::default()
        };
        for term in &kinetics.terms {
            let mut coefficient = weight * term.coefficient;
            if !self.keeps(variant, gene, term) {
                rate.constant += coefficient * term.shape.at(0.0);
                continue;
            }
            let measured = term.activity.is_none().then(|| self.standard(term.regulator));
            let (mean, sd) = measured.map_or((0.0, 1.0), |standard| (standard.mean, standard.sd));
            let shape = match term.shape {
                Shape::Linear => {
                    coefficient /= sd;
                    rate.constant -= coefficient * mean;
                    Shape::Linear
                }
                Shape::Sigmoid { centre, slope } => {
                    Shape::Sigmoid { centre: mean + sd * centre, slope: slope / sd }
                }
            };
            let input = builder.input(term.regulator, term.activity);
            let source = if term.delayed { builder.delayed(input, self.network.lag) } else { input };
            rate.influences.push(Influence { source, shape, coefficient });
        }
        Some(rate)
    }

    fn draws(&self) -> Draws {
        Draws::Posterior(self.draws)
    }

    fn levels(&self, data: &Dataset, layout: &Layout, gene: usize, _: &dyn Fn(f64) -> f64) -> Vec<f64> {
        let standard = self.standard(gene);
        let levels = standard.levels(layout, &data.corrected(gene));
        levels.into_iter().map(|level| standard.mean + standard.sd * level).collect()
    }

    fn activities(&self) -> &[Activity] {
        &self.network.activities
    }

    fn stimulus_duration(&self) -> f64 {
        self.network.stimulus_duration
    }

    fn time_constants(&self) -> Option<[f64; 2]> {
        let (targets, lag) = (self.network.targets.iter().flatten(), self.network.lag);
        let lives: Vec<f64> = targets.clone().map(|target| 1.0 / target.point.decay).collect();
        let all = targets.flat_map(|target| target.draws[..self.draws].iter().chain([&target.point]));
        Some([all.map(|kinetics| 1.0 / kinetics.decay).fold(lag, f64::min), median(&lives) + lag])
    }

    /// Only linear responses can grow, so the push is followed through them alone.
    fn growing(&self, genes: usize, holds: &[Hold]) -> Vec<bool> {
        let free = (0..genes).filter(|&gene| !Hold::any(holds, gene));
        let links: Vec<(usize, &Term)> = (free.filter_map(|gene| Some((gene, self.kinetics(0, gene)?))))
            .flat_map(|(gene, kinetics)| kinetics.terms.iter().map(move |term| (gene, term)))
            .filter(|(_, term)| term.shape == Shape::Linear && term.activity.is_none())
            .collect();
        // Unequal, lest it miss a loop whose genes move against each other.
        let mut push: Vec<f64> = (0..genes).map(|gene| 1.0 + (gene as f64).sin() / 2.0).collect();
        for _ in 0..PUSH_STEPS {
            let mut next: Vec<f64> = push.iter().map(|level| (1.0 - PUSH_STEP) * level).collect();
            for &(gene, term) in &links {
                next[gene] += PUSH_STEP * term.coefficient * push[term.regulator];
            }
            push = next;
        }
        push.iter().map(|level| !(0.0..1.0).contains(&level.abs())).collect()
    }
}
