//! The default method: Bayesian variable selection of each target's regulators.
//!
//! Each target is a regression on the columns of [`design`], with the marginal [`likelihood`] of a
//! state-space model and a spike-and-slab [`prior`]. [`mcmc`] samples its regulators in rounds,
//! between which the targets pool their hyperparameters. [`calibration`] turns inclusion
//! probabilities into scores, and [`posterior`] assembles the result.

mod calibration;
mod design;
#[cfg(feature = "kernels")]
pub(crate) mod kernels;
mod likelihood;
mod mcmc;
mod posterior;
mod prior;
#[cfg(test)]
mod tests;

pub(crate) use posterior::refit::refit;

use self::design::basis::DesignMatrix;
use self::design::context::Context;
use self::design::genes::{Candidates, fitted};
use self::likelihood::marginal::likelihood_power;
use self::mcmc::chain::Chain;
use self::mcmc::round::{Round, Task};
use self::mcmc::schedule::{CONTENDING, Phase, Schedule, Step};
use self::prior::hyperparameters::Hyperparameters;
use self::prior::perturbation::Perturbations;
use self::prior::statistics::SufficientStatistics;
use super::fitter::Fitter;
use crate::contrast::Contrast;
use crate::model::Findings;
use crate::prepare::Dataset;
use crate::settings::Settings;

/// Regulators act promptly in one chain and through a protein stage in the other. Within one
/// chain, a target would too easily explain its own regulator.
const TIMINGS: usize = 2;
/// The edges that each target keeps,
const LEADING: usize = 10;
/// and the most of a whole result where all are wanted; these take about 2 GB.
const MOST_EDGES: usize = 10_000_000;

/// The method, set up for one dataset.
pub(crate) struct Bayes<'a> {
    context: Context<'a>,
    settings: &'a Settings,
    perturbations: Perturbations,
    candidates: Candidates,
    likelihood_power: f32,
    schedule: Schedule,
    /// The genes that are fitted, with the dataset's targets first.
    blocks: Vec<Vec<usize>>,
}

impl<'a> Bayes<'a> {
    pub(crate) fn new(data: &'a Dataset, settings: &'a Settings) -> Self {
        let context = Context::choose(data);
        let (perturbations, candidates) =
            rayon::join(|| Perturbations::new(&context), || Candidates::new(&context));
        let (genes, rows, (listed, unlisted)) =
            (fitted(data), context.layout.rows.len(), candidates.counts());
        // Small blocks keep all threads busy on a small dataset, and large ones spread the cost of setting up.
        let blocks = genes.chunks((genes.len() / 32).clamp(8, 128)).map(<[usize]>::to_vec).collect();
        let (likelihood_power, schedule) =
            (likelihood_power(rows), Schedule::new(genes.len(), listed, rows, unlisted > 0));
        Self { context, settings, perturbations, candidates, likelihood_power, schedule, blocks }
    }

    /// The basis functions on offer in a round.
    fn bases(&self, step: Step) -> &[DesignMatrix; TIMINGS] {
        let challenge = self.candidates.with_unlisted.as_ref().filter(|_| step.phase == Phase::Challenge);
        challenge.unwrap_or(&self.candidates.listed)
    }

    /// The number of edges that each target keeps.
    fn most_edges(&self) -> usize {
        let share = if self.settings.all_edges { MOST_EDGES / self.context.data.targets.len() } else { 0 };
        share.max(LEADING)
    }
}

impl Fitter for Bayes<'_> {
    type Block = Vec<[Chain; TIMINGS]>;
    type Tally = [SufficientStatistics; TIMINGS];
    type Shared = Hyperparameters;

    fn rounds(&self) -> usize {
        self.schedule.rounds()
    }

    fn blocks(&self) -> usize {
        self.blocks.len()
    }

    fn run(
        &self,
        round: usize,
        block: usize,
        hyperparameters: &Hyperparameters,
        previous: Option<Self::Block>,
    ) -> (Self::Block, Self::Tally) {
        let (genes, step) = (&self.blocks[block], self.schedule.step(round));
        let mut chains = previous.unwrap_or_else(|| vec![Default::default(); genes.len()]);
        let sampled = |chains: &[Chain; TIMINGS]| {
            let mut edges = chains.iter().flat_map(|chain| &chain.inclusions);
            step.phase != Phase::Challenge || edges.any(|edge| edge.moments[0] > CONTENDING)
        };
        let targets: Vec<_> = (genes.iter().zip(&chains))
            .map(|(&gene, chains)| sampled(chains).then(|| self.context.target_data(gene)))
            .collect();
        let tally = std::array::from_fn(|timing| {
            let (mut tasks, mut resting) = (Vec::new(), Vec::new());
            for ((&gene, data), chains) in genes.iter().zip(&targets).zip(&mut chains) {
                match data {
                    Some(data) => tasks.push(Task { gene, data, chain: &mut chains[timing] }),
                    None => resting.push(&chains[timing].shares),
                }
            }
            let mut statistics = Round::new(self, step, timing, hyperparameters).run(&mut tasks);
            resting.into_iter().for_each(|found| statistics.carry(found));
            statistics
        });
        if step.last {
            chains.iter_mut().flatten().for_each(|chain| chain.shares = Vec::new());
        }
        (chains, tally)
    }

    fn reduce(&self, round: usize, last: Hyperparameters, tallies: Vec<Self::Tally>) -> Hyperparameters {
        let step = self.schedule.step(round);
        let sums: Self::Tally = std::array::from_fn(|timing| {
            let mut sum = SufficientStatistics::new(self.bases(step)[timing].sources.len());
            tallies.iter().for_each(|tally| sum.add(&tally[timing]));
            sum
        });
        match step.phase {
            Phase::WarmUp => {
                let delay_gain = (sums[1].log_marginal - sums[0].log_marginal) as f32 / sums[0].targets;
                Hyperparameters { listed: sums, delay_gain, ..last }
            }
            Phase::Posterior => Hyperparameters { listed: sums, ..last },
            Phase::Challenge => Hyperparameters { challenged: Some(sums), ..last },
        }
    }

    fn finish(
        &self,
        hyperparameters: Hyperparameters,
        blocks: Vec<Self::Block>,
        contrasts: &[Contrast],
    ) -> Findings {
        let fit = self.blocks.iter().flatten().copied().zip(blocks.into_iter().flatten()).collect();
        posterior::summary::summarise(self, &hyperparameters, fit, contrasts)
    }
}
