//! One round of one timing, for a block of targets.

use std::collections::VecDeque;

use super::chain::{Chain, keep_likeliest};
use super::gibbs::Sampler;
use super::schedule::{Phase, SWEEPS, Step};
use super::screening::{QueuedTarget, Screening};
use super::workspace::Workspace;
use crate::methods::bayes::design::basis::{DesignMatrix, SHAPES};
use crate::methods::bayes::design::context::TargetData;
use crate::methods::bayes::posterior::equation::equation;
use crate::methods::bayes::prior::empirical_bayes::InclusionPrior;
use crate::methods::bayes::prior::hyperparameters::Hyperparameters;
use crate::methods::bayes::prior::inclusion::Prior;
use crate::methods::bayes::prior::statistics::{SufficientStatistics, add_all};
use crate::methods::bayes::{Bayes, TIMINGS};
use crate::random::stream;

pub(crate) struct Round<'a> {
    bayes: &'a Bayes<'a>,
    bases: &'a DesignMatrix,
    step: Step,
    timing: usize,
    /// The posterior draws that each target keeps.
    draws: usize,
    inclusion_prior: InclusionPrior<'a>,
    prior: Prior,
    sampler: Sampler<'a>,
    /// The sources that the present target samples among.
    shortlist: Vec<u32>,
    /// Sources with their importance, as numbers that sort best first.
    keys: Vec<u64>,
    statistics: SufficientStatistics,
}

/// A target in a round.
pub(crate) struct Task<'a> {
    pub gene: usize,
    pub data: &'a TargetData<'a>,
    pub chain: &'a mut Chain,
}

impl<'a> Round<'a> {
    pub(crate) fn new(
        bayes: &'a Bayes<'a>,
        step: Step,
        timing: usize,
        hyperparameters: &'a Hyperparameters,
    ) -> Self {
        let bases = &bayes.bases(step)[timing];
        let last = &hyperparameters.challenged.as_ref().unwrap_or(&hyperparameters.listed)[timing];
        let (inclusion_prior, count) = (InclusionPrior::new(bayes, bases, last), bases.sources.len());
        let shortlist: Vec<u32> = (0..step.shortlist(count, bayes.settings.shortlist) as u32).collect();
        Self {
            bayes,
            bases,
            step,
            timing,
            draws: step.draws(hyperparameters.timing_weights())[timing],
            prior: inclusion_prior.common.clone(),
            inclusion_prior,
            sampler: Sampler::new(&bayes.context, bases, shortlist.len(), bayes.likelihood_power),
            shortlist,
            keys: Vec::new(),
            statistics: SufficientStatistics::new(count),
        }
    }

    pub(crate) fn run(mut self, tasks: &mut [Task]) -> SufficientStatistics {
        let screened = self.bases.sources.len() > self.shortlist.len() && !tasks.is_empty();
        let (mut screening, mut queue) = (screened.then(|| Screening::new(self.bases)), VecDeque::new());
        for k in 0..tasks.len() {
            let mut loaded = None;
            if let Some(screening) = screening.as_mut().filter(|_| queue.is_empty()) {
                for (next, Task { data, chain, .. }) in tasks.iter().enumerate().skip(k) {
                    if !screening.has_room(&chain.state) {
                        break;
                    }
                    self.sampler.workspace.load(data, &chain.state);
                    if self.step.round == 0 {
                        self.sampler.workspace.settle_point();
                    }
                    queue.push_back(screening.enter(&self.sampler.workspace, data));
                    loaded = Some(next);
                }
                screening.multiply();
            }
            let Task { gene, data, ref mut chain } = tasks[k];
            self.inclusion_prior.apply(gene, &chain.shares, &mut self.prior);
            if let (Some(screening), Some(queued)) = (&mut screening, queue.pop_front()) {
                self.narrow(gene, screening, &queued, chain);
            }
            if loaded != Some(k) {
                self.sampler.workspace.load(data, &chain.state);
            }
            self.sample(gene, data, chain);
        }
        self.statistics
    }

    /// Chooses the shortlist. The other sources' importance goes straight into the sufficient statistics, which
    /// would otherwise miss every regulator that is screened out for many targets.
    fn narrow(&mut self, gene: usize, screening: &mut Screening, queued: &QueuedTarget, chain: &mut Chain) {
        screening.weigh(queued, &self.prior);
        let (importance, len) = (&mut screening.importance, self.shortlist.len());
        chain.shares.iter().for_each(|share| importance[share.source as usize] += share.probability);
        chain.state.bases().for_each(|basis| importance[basis / SHAPES] = f32::MAX);
        // The best of each stretch already fill a shortlist, so nothing below the worst of them is needed.
        let best = |stretch: &[f32]| stretch.iter().fold(0, |best, value| best.max(value.to_bits()));
        let bar =
            importance.chunks_exact(importance.len() / len).take(len).map(best).min().unwrap_or_default();
        let hopeful = (0u64..).zip(&*importance).filter(|(_, value)| value.to_bits() >= bar);
        self.keys.clear();
        self.keys.extend(hopeful.map(|(source, value)| u64::from(!value.to_bits()) << 32 | source));
        self.keys.select_nth_unstable(len - 1);
        self.shortlist.iter_mut().zip(&self.keys).for_each(|(source, &key)| *source = key as u32);
        self.shortlist.sort_unstable();
        self.shortlist.iter().for_each(|&source| importance[source as usize] = 0.0);
        self.bases.source_of(gene).into_iter().for_each(|own| importance[own] = 0.0);
        add_all(&mut self.statistics.edges, importance, 1.0);

        if self.step.closing && self.step.phase == Phase::Posterior && self.bayes.settings.all_edges {
            let dropped = (0..importance.len()).filter(|&source| screening.importance[source] > 0.0);
            chain.screened_out = dropped.map(|source| screening.inclusion(source, queued)).collect();
            keep_likeliest(&mut chain.screened_out, self.bayes.most_edges());
        }
    }

    /// Samples the target in the workspace.
    fn sample(&mut self, gene: usize, target_data: &TargetData, chain: &mut Chain) {
        let (Bayes { context, settings, .. }, sampler) = (self.bayes, &mut self.sampler);
        let (Step { round, phase, closing, .. }, iterations) =
            (self.step, self.step.iterations(&chain.shares));
        let random = &mut stream(
            settings.seed,
            &context.data.course.genes()[gene].id,
            (TIMINGS * round + self.timing) as u64,
        );
        sampler.start(&self.shortlist, &self.prior);
        // The chain needs a moment to follow the new prior and shortlist.
        sampler.iteration(target_data, &self.prior, if round == 0 { 2 } else { 1 }, random);
        sampler.forget();
        let draws = self.draws;
        chain.draws.reserve_exact(draws);
        chain.visits.reserve_exact(if phase == Phase::Posterior { iterations } else { 0 });
        for iteration in 0..iterations {
            sampler.iteration(target_data, &self.prior, SWEEPS, random);
            if phase == Phase::Posterior {
                let regulator = |basis: u32| self.bases.sources[basis as usize / SHAPES] as u32;
                chain.visits.push(std::array::from_fn(|slot| {
                    sampler.workspace.state.slots[slot].map_or(u32::MAX, regulator)
                }));
            }
            for _ in iteration * draws / iterations..(iteration + 1) * draws / iterations {
                let Workspace { state, regression, .. } = &sampler.workspace;
                chain.draws.push(equation(
                    context,
                    target_data,
                    &self.bases.bases,
                    state,
                    regression,
                    Some(random),
                ));
            }
        }
        chain.record(sampler, self.bases, self.step, &mut self.statistics);
        let itself = context.data.quality.original_of(gene).unwrap_or(gene);
        chain.inclusions.retain(|inclusion| inclusion.regulator as usize != itself);
        if closing && phase == Phase::Posterior {
            chain.close(self.bayes.schedule.batches(), settings.all_edges);
        }
    }
}
