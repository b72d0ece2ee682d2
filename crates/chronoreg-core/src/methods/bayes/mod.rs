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
use serde::{Deserialize, Serialize};

use self::calibration::decoy::{self, DECOY_RUNS};
use self::calibration::shrinkage::LikelihoodPower;
use self::design::context::{Context, TargetData};
use self::mcmc::chain::Chain;
use self::mcmc::round::Round;
use self::mcmc::run::{Block, Run};
use self::mcmc::schedule::{ROUNDS, Schedule};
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
/// The weight of each timing in the result.
const WEIGHTS: [f32; TIMINGS] = [0.375, 0.625];
/// The edges that each target keeps,
const LEADING: usize = 10;
/// and the most of a whole result where all are wanted; these take about 2 GB.
const MOST_EDGES: usize = 10_000_000;

/// The method, set up for one dataset.
pub(crate) struct Bayes<'a> {
    context: Context<'a>,
    settings: &'a Settings,
    perturbations: Perturbations,
    /// The real fit, then the decoy runs among decoys, in decoy experiments of [`DECOY_RUNS`] each.
    runs: Vec<Run>,
    blocks: Vec<Block>,
}

/// What the rounds so far have taught.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Hyperparameters {
    /// The latest sufficient statistics of each run.
    statistics: Vec<[SufficientStatistics; TIMINGS]>,
    likelihood_powers: [LikelihoodPower; TIMINGS],
}

impl<'a> Bayes<'a> {
    pub(crate) fn new(data: &'a Dataset, settings: &'a Settings) -> Self {
        let context = Context::choose(data);
        let perturbations = Perturbations::new(&context);
        let (mut runs, mut blocks) = (vec![Run::new(&context, &[])], Block::split(0, &data.targets));
        for decoy_run in decoy::decoy_runs(&context, settings.seed) {
            blocks.extend(Block::split(runs.len(), &decoy_run.targets));
            runs.push(Run::new(&context, &decoy_run.decoys));
        }
        Self { context, settings, perturbations, runs, blocks }
    }

    fn schedule(&self, round: usize, run: usize) -> Schedule {
        Schedule::new(round, run, self.context.data.targets.len())
    }

    /// The number of edges that each target keeps.
    fn most_edges(&self) -> usize {
        let share = if self.settings.all_edges { MOST_EDGES / self.context.data.targets.len() } else { 0 };
        share.max(LEADING)
    }
}

impl Fitter for Bayes<'_> {
    type Block = [Vec<Chain>; TIMINGS];
    type Tally = [SufficientStatistics; TIMINGS];
    type Shared = Hyperparameters;

    fn rounds(&self) -> usize {
        ROUNDS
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
        let (block, nothing) = (&self.blocks[block], Self::Tally::default());
        let mut chains =
            previous.unwrap_or_else(|| std::array::from_fn(|_| vec![Chain::default(); block.genes.len()]));
        let schedule = self.schedule(round, block.run);
        if schedule.iterations == 0 {
            return (chains, nothing);
        }
        let targets: Vec<TargetData> =
            block.genes.iter().map(|&gene| self.context.target_data(gene)).collect();
        let last = hyperparameters.statistics.get(block.run).unwrap_or(&nothing);
        let tally = std::array::from_fn(|timing| {
            Round::new(
                self,
                block,
                schedule,
                timing,
                &last[timing],
                hyperparameters.likelihood_powers[timing],
            )
            .run(&block.genes, &targets, &mut chains[timing])
        });
        (chains, tally)
    }

    fn reduce(
        &self,
        round: usize,
        mut hyperparameters: Hyperparameters,
        tallies: Vec<Self::Tally>,
    ) -> Hyperparameters {
        hyperparameters.statistics.resize(self.runs.len(), Default::default());
        for (index, (run, statistics)) in self.runs.iter().zip(&mut hyperparameters.statistics).enumerate() {
            if self.schedule(round, index).iterations > 0 {
                statistics.fill(SufficientStatistics::new(run.bases[0].sources.len()));
            }
        }
        for (block, tally) in self.blocks.iter().zip(&tallies) {
            hyperparameters.statistics[block.run]
                .iter_mut()
                .zip(tally)
                .for_each(|(sum, statistics)| sum.add(statistics));
        }
        if self.schedule(round, 0).weight == 0.0 {
            for (timing, likelihood_power) in hyperparameters.likelihood_powers.iter_mut().enumerate() {
                let decoy_runs = self.runs.iter().zip(&hyperparameters.statistics).skip(1);
                likelihood_power.adjust(
                    &decoy_runs
                        .map(|(run, statistics)| run.decoy_edges(&statistics[timing]))
                        .collect::<Vec<_>>(),
                );
            }
        }
        hyperparameters
    }

    fn finish(
        &self,
        hyperparameters: Hyperparameters,
        blocks: Vec<Self::Block>,
        contrasts: &[Contrast],
    ) -> Findings {
        let (mut fit, mut experiments) = (Vec::new(), vec![Vec::new(); self.runs.len() / DECOY_RUNS]);
        for (block, [prompt, delayed]) in self.blocks.iter().zip(blocks) {
            let chains = block.genes.iter().copied().zip(prompt.into_iter().zip(delayed).map(Into::into));
            if block.run == 0 {
                fit.extend(chains)
            } else {
                experiments[(block.run - 1) / DECOY_RUNS].extend(chains)
            }
        }
        posterior::summary::summarise(self, &hyperparameters.statistics[0], fit, experiments, contrasts)
    }
}
