//! One round of one timing, for a block of targets.

use std::collections::VecDeque;

use super::chain::{Chain, keep_likeliest};
use super::gibbs::Sampler;
use super::run::Block;
use super::schedule::{SWEEPS, Schedule};
use super::screening::{QueuedTarget, Screening};
use super::workspace::Workspace;
use crate::methods::bayes::calibration::shrinkage::LikelihoodPower;
use crate::methods::bayes::design::basis::{DesignMatrix, SHAPES};
use crate::methods::bayes::design::context::TargetData;
use crate::methods::bayes::posterior::equation::equation;
use crate::methods::bayes::prior::empirical_bayes::InclusionPrior;
use crate::methods::bayes::prior::inclusion::Prior;
use crate::methods::bayes::prior::statistics::{SufficientStatistics, add_all};
use crate::methods::bayes::{Bayes, TIMINGS};
use crate::random::stream;

pub(crate) struct Round<'a> {
    bayes: &'a Bayes<'a>,
    bases: &'a DesignMatrix,
    schedule: Schedule,
    timing: usize,
    inclusion_prior: InclusionPrior<'a>,
    prior: Prior,
    sampler: Sampler<'a>,
    /// The sources that the present target samples among.
    shortlist: Vec<u32>,
    /// Sources with their importance, as numbers that sort best first.
    keys: Vec<u64>,
    statistics: SufficientStatistics,
}

impl<'a> Round<'a> {
    pub(crate) fn new(
        bayes: &'a Bayes<'a>,
        block: &Block,
        schedule: Schedule,
        timing: usize,
        last: &'a SufficientStatistics,
        likelihood_power: LikelihoodPower,
    ) -> Self {
        let run = &bayes.runs[block.run];
        let bases = &run.bases[timing];
        let (inclusion_prior, count) =
            (InclusionPrior::new(bayes, bases, &run.hyperprior, last), bases.sources.len());
        let shortlist: Vec<u32> = (0..schedule.shortlist(count, bayes.settings.shortlist) as u32).collect();
        Self {
            bayes,
            bases,
            schedule,
            timing,
            prior: inclusion_prior.common.clone(),
            inclusion_prior,
            sampler: Sampler::new(
                &bayes.context,
                bases,
                shortlist.len(),
                likelihood_power.power(bayes.context.data.course.design().pseudotime),
            ),
            shortlist,
            keys: Vec::new(),
            statistics: SufficientStatistics::new(count),
        }
    }

    pub(crate) fn run(
        mut self,
        genes: &[usize],
        targets: &[TargetData],
        chains: &mut [Chain],
    ) -> SufficientStatistics {
        let mut screening =
            (self.bases.sources.len() > self.shortlist.len()).then(|| Screening::new(self.bases));
        let mut queue = VecDeque::new();
        for k in 0..genes.len() {
            let mut loaded = None;
            if let Some(screening) = screening.as_mut().filter(|_| queue.is_empty()) {
                for next in k..genes.len() {
                    if !screening.has_room(&chains[next].state) {
                        break;
                    }
                    self.sampler.workspace.load(&targets[next], &chains[next].state);
                    if self.schedule.round == 0 {
                        self.sampler.workspace.settle_point();
                    }
                    queue.push_back(screening.enter(&self.sampler.workspace, &targets[next]));
                    loaded = Some(next);
                }
                screening.multiply();
            }
            self.inclusion_prior.apply(genes[k], &chains[k].shares, &mut self.prior);
            if let (Some(screening), Some(queued)) = (&mut screening, queue.pop_front()) {
                self.narrow(genes[k], screening, &queued, &mut chains[k]);
            }
            if loaded != Some(k) {
                self.sampler.workspace.load(&targets[k], &chains[k].state);
            }
            self.sample(genes[k], &targets[k], &mut chains[k]);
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

        if self.schedule.closing && self.bayes.settings.all_edges {
            let dropped = (0..importance.len()).filter(|&source| screening.importance[source] > 0.0);
            chain.screened_out = dropped.map(|source| screening.inclusion(source, queued)).collect();
            keep_likeliest(&mut chain.screened_out, self.bayes.most_edges());
        }
    }

    /// Samples the target in the workspace.
    fn sample(&mut self, gene: usize, target_data: &TargetData, chain: &mut Chain) {
        let (Bayes { context, settings, .. }, sampler) = (self.bayes, &mut self.sampler);
        let Schedule { round, iterations, weight, closing, .. } = self.schedule;
        let random = &mut stream(
            settings.seed,
            &context.data.course.genes()[gene].id,
            (TIMINGS * round + self.timing) as u64,
        );
        sampler.start(&self.shortlist, &self.prior);
        // The chain needs a moment to follow the new prior and shortlist.
        sampler.iteration(target_data, &self.prior, if round == 0 { 2 } else { 1 }, random);
        sampler.forget();
        let draws = self.schedule.draws[self.timing];
        chain.draws.reserve_exact(draws);
        chain.visits.reserve_exact(iterations * draws.min(1));
        for iteration in 0..iterations {
            sampler.iteration(target_data, &self.prior, SWEEPS, random);
            if draws > 0 {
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
        chain.record(sampler, self.bases, weight, &mut self.statistics);
        let itself = context.data.quality.original_of(gene).unwrap_or(gene);
        chain.inclusions.retain(|inclusion| inclusion.regulator as usize != itself);
        if closing {
            chain.close(settings.all_edges);
        }
    }
}
