//! What one target's sampler keeps from round to round.

use serde::{Deserialize, Serialize};

use super::gibbs::Sampler;
use super::schedule::{Phase, Step};
use super::state::State;
use crate::methods::bayes::design::basis::{DesignMatrix, SHAPES};
use crate::methods::bayes::likelihood::grid::{GRID, SHARES};
use crate::methods::bayes::likelihood::marginal::REGULATOR_SLOTS;
use crate::methods::bayes::prior::statistics::{Contribution, SufficientStatistics, add_all};
use crate::model::kinetic::Kinetics;

/// The posterior of one edge.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Inclusion {
    pub regulator: u32,
    /// Its probability, and that times the effect and its square.
    pub moments: [f32; 3],
    /// The Monte Carlo variance of the probability; until a chain closes, the mean square over rounds.
    pub variance: f32,
    /// Its likeliest basis function, and how likely that was.
    pub basis: (u32, f32),
}

impl Inclusion {
    /// Its part in an average in which it has this `weight`.
    pub(crate) fn weighted(&self, weight: f32) -> Self {
        // Summed conditionals can pass 1 by chance.
        let factor = weight / self.moments[0].max(1.0);
        Self {
            regulator: self.regulator,
            moments: self.moments.map(|moment| factor * moment),
            variance: weight * weight * self.variance,
            basis: (self.basis.0, weight * self.basis.1),
        }
    }
}

/// The regulators of one state of a chain; [`u32::MAX`] fills the rest.
pub(crate) type Visit = [u32; REGULATOR_SLOTS];

/// One target's chain under one timing.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Chain {
    pub(crate) state: State,
    /// What it added to the last sufficient statistics, where that is worth taking out again.
    pub(crate) shares: Vec<Contribution>,
    /// By regulator; averaged over the rounds after the warm-up.
    pub(crate) inclusions: Vec<Inclusion>,
    /// The same where unlisted genes compete; empty if there was no edge to challenge.
    pub(crate) challenged: Vec<Inclusion>,
    /// The probability of the fastest decay.
    pub(crate) fastest: f32,
    /// The covariates of its last state among the listed regulators.
    pub(crate) covariates: Vec<u32>,
    /// Its state after each iteration that counts.
    pub(crate) visits: Vec<Visit>,
    /// Where all edges are wanted, those that did not make the shortlist or the inclusion probabilities.
    pub(crate) screened_out: Vec<Inclusion>,
    pub(crate) draws: Vec<Kinetics>,
}

/// A smaller probability changes no prior.
const NEGLIGIBLE: f32 = 1e-3;
/// The inclusion probabilities of one timing that may be among the target's leading edges.
const CONTENDERS: usize = 24;

impl Chain {
    /// Takes over a round's result, into the `statistics` and into the inclusion probabilities.
    pub(crate) fn record(
        &mut self,
        sampler: &Sampler,
        bases: &DesignMatrix,
        step: Step,
        statistics: &mut SufficientStatistics,
    ) {
        let (sums, scale) = (&sampler.sums, 1.0 / sampler.sums.sweeps);
        self.state = sampler.workspace.state;
        let (weight, challenge) = (step.weight, step.phase == Phase::Challenge);
        let inclusions = if challenge { &mut self.challenged } else { &mut self.inclusions };
        if !challenge {
            self.fastest += weight * sums.points[GRID - SHARES..].iter().sum::<f32>() / sums.iterations;
        }
        statistics.targets += 1.0;
        statistics.log_marginal += sums.log_marginal / f64::from(sums.iterations);
        statistics.covariates += scale * sums.covariates;
        add_all(statistics.points.as_flattened_mut(), &sums.points, 1.0 / sums.iterations);
        add_all(&mut statistics.slabs, &sums.slabs, 1.0 / sums.iterations);
        self.shares.clear();
        let [zeroth, first, second] = sums.bases.0.each_ref().map(|sums| sums.as_chunks::<SHAPES>().0);
        for (place, &source) in sampler.candidates.sources.iter().enumerate() {
            let contrasts = bases.contrasts.as_chunks::<SHAPES>().0[source as usize];
            let (mut moments, mut best) = ([0.0; 3], 0);
            for (v, contrast) in contrasts.into_iter().enumerate() {
                add_all(
                    &mut moments,
                    &[zeroth[place][v], first[place][v] * contrast, second[place][v] * contrast * contrast],
                    scale,
                );
                best = if zeroth[place][v] > zeroth[place][best] { v } else { best };
            }
            add_all(&mut statistics.shapes, &zeroth[place], scale);
            let probability = moments[0].min(1.0);
            let sign = probability * moments[1] / (moments[0] * moments[2]).sqrt().max(1e-15);
            statistics.edges[source as usize] += probability;
            statistics.signs[source as usize] += sign;
            if probability > NEGLIGIBLE {
                self.shares.push(Contribution { source, probability, sign });
            }
            if weight > 0.0 {
                inclusions.push(Inclusion {
                    regulator: bases.sources[source as usize] as u32,
                    moments: moments.map(|moment| weight * moment),
                    variance: weight * moments[0] * moments[0],
                    basis: (source * SHAPES as u32 + best as u32, weight * scale * zeroth[place][best]),
                });
            }
        }
        merge(inclusions);
        inclusions.shrink_to_fit();
    }

    /// Ends the posterior after so many `rounds`, and keeps only what the result needs, since a cluster has to send it.
    pub(crate) fn close(&mut self, rounds: usize, all_edges: bool) {
        self.covariates = self.state.covariates().collect();
        for inclusion in &mut self.inclusions {
            inclusion.variance =
                (inclusion.variance - inclusion.moments[0].powi(2)).max(0.0) / (rounds - 1) as f32;
        }
        self.inclusions.sort_by(|a, b| b.moments[0].total_cmp(&a.moments[0]));
        let rest = self.inclusions.split_off(CONTENDERS.min(self.inclusions.len()));
        if all_edges {
            self.screened_out
                .retain(|dropped| rest.iter().all(|inclusion| inclusion.regulator != dropped.regulator));
            self.screened_out.extend(rest);
        }
        self.inclusions.shrink_to_fit();
    }
}

/// Drops all but the `most` likeliest inclusion probabilities.
pub(crate) fn keep_likeliest(inclusions: &mut Vec<Inclusion>, most: usize) {
    if inclusions.len() > most {
        inclusions.select_nth_unstable_by(most, |a, b| b.moments[0].total_cmp(&a.moments[0]));
        inclusions.truncate(most);
    }
    inclusions.shrink_to_fit();
}

/// Sorts by regulator, and adds up the inclusion probabilities of each.
pub(crate) fn merge(inclusions: &mut Vec<Inclusion>) {
    inclusions.sort_by_key(|inclusion| inclusion.regulator);
    inclusions.dedup_by(|next, kept| {
        let same = next.regulator == kept.regulator;
        if same {
            add_all(&mut kept.moments, &next.moments, 1.0);
            kept.variance += next.variance;
            kept.basis = if next.basis.1 > kept.basis.1 { next.basis } else { kept.basis };
        }
        same
    });
}
