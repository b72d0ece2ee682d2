//! What a target believes before it sees its own data: what the other targets found, and
//! how it answered to perturbations.

use super::inclusion::{EXCLUDED, Prior, allowed_points};
use super::statistics::{Contribution, SufficientStatistics, log_shares};
use crate::methods::bayes::Bayes;
use crate::methods::bayes::design::basis::DesignMatrix;

/// The number of regulators that a target is expected to have.
const USUAL_REGULATORS: f32 = 2.0;
/// The shape of the prior on a regulator's number of targets; below 1, a few regulators are hubs.
const HUB_SHAPE: f32 = 0.35;

/// The part of the prior that all targets of a block share in a round.
pub(crate) struct InclusionPrior<'a> {
    bayes: &'a Bayes<'a>,
    bases: &'a DesignMatrix,
    /// The share of the targets that a listed regulator is expected to have, before any is fitted.
    rate: f32,
    statistics: &'a SufficientStatistics,
    pub common: Prior,
}

fn logit(probability: f32) -> f32 {
    (probability / (1.0 - probability)).ln()
}

/// The mean and half the difference of the log odds of the two signs.
fn split([up, down]: [f32; 2]) -> (f32, f32) {
    (0.5 * (up + down), 0.5 * (up - down))
}

/// The log ratios of both signs where activation is more likely than repression by `lean`.
fn leaning(lean: f32) -> [f32; 2] {
    [1.0 + lean.clamp(-0.9, 0.9), 1.0 - lean.clamp(-0.9, 0.9)].map(f32::ln)
}

impl<'a> InclusionPrior<'a> {
    pub(crate) fn new(
        bayes: &'a Bayes<'a>,
        bases: &'a DesignMatrix,
        statistics: &'a SufficientStatistics,
    ) -> Self {
        let covariates = statistics.slabs.iter().sum::<f32>() * bayes.context.covariates.len() as f32;
        let common = Prior {
            log_odds: Vec::new(),
            sign_log_odds: Vec::new(),
            shapes: log_shares(&statistics.shapes, 10.0),
            points: statistics.point_prior(),
            slabs: log_shares(&statistics.slabs, 4.0),
            covariate: logit(((statistics.covariates + 2.0) / (covariates + 10.0)).min(0.5)),
        };
        let rate = (USUAL_REGULATORS / bayes.candidates.counts().0 as f32).min(0.3);
        let mut inclusion_prior = Self { bayes, bases, rate, statistics, common };
        let unseen = |source| inclusion_prior.of(&Contribution { source, probability: 0.0, sign: 0.0 });
        (inclusion_prior.common.log_odds, inclusion_prior.common.sign_log_odds) =
            (0..bases.sources.len() as u32).map(unseen).unzip();
        inclusion_prior
    }

    /// A source's log odds and sign log-odds, from the sufficient statistics without the target's `own` share in it.
    fn of(&self, own: &Contribution) -> (f32, f32) {
        let (statistics, source, worth) = (self.statistics, own.source as usize, HUB_SHAPE / self.rate);
        // The unlisted genes together are expected to explain no more than the listed ones.
        let (listed, unlisted) = self.bayes.candidates.counts();
        let rate = self.rate * if source < listed { 1.0 } else { (listed as f32 / unlisted as f32).min(1.0) };
        let others = statistics.edges.get(source).map_or(0.0, |edges| (edges - own.probability).max(0.0));
        let targets = if source < statistics.edges.len() { statistics.targets } else { 0.0 };
        let rate = ((others + worth * rate) / (targets + worth)).clamp(1e-6, 0.5);
        let lean = statistics.signs.get(source).map_or(0.0, |signs| signs - own.sign) / (others + 2.0);
        split(leaning(lean).map(|sign| sign + logit(rate)))
    }

    /// Sets `prior` for a target that had `own` shares in the sufficient statistics.
    pub(crate) fn apply(&self, gene: usize, own: &[Contribution], prior: &mut Prior) {
        let Bayes { context, perturbations, .. } = self.bayes;
        prior.log_odds.copy_from_slice(&self.common.log_odds);
        prior.sign_log_odds.copy_from_slice(&self.common.sign_log_odds);
        for share in own {
            (prior.log_odds[share.source as usize], prior.sign_log_odds[share.source as usize]) =
                self.of(share);
        }
        for (regulator, ratios) in perturbations.log_ratios(context, gene) {
            let (log_odds, sign_log_odds) = split(ratios);
            if let Some(source) = self.bases.source_of(regulator) {
                prior.log_odds[source] += log_odds;
                prior.sign_log_odds[source] += sign_log_odds;
            }
        }
        let itself = context.data.quality.original_of(gene).unwrap_or(gene);
        self.bases.source_of(itself).into_iter().for_each(|own| prior.log_odds[own] = EXCLUDED);
        prior.points = allowed_points(&self.common.points, context.measured_decay(gene));
    }
}
