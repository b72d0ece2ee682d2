//! The shape of work that all methods share: blocks of targets, in rounds.

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::contrast::Contrast;
use crate::model::Findings;
use crate::{Monitor, Result};

/// A method, set up for one dataset.
///
/// Fitting a block in a round is a pure function, and blocks are fixed, so neither the number of
/// threads nor the machine that runs a block changes the result.
pub(crate) trait Fitter: Sync {
    /// What a block keeps from one round to the next, and finally its result.
    type Block: Send + Sync + Serialize + DeserializeOwned;
    /// The little that a block tells the others after a round.
    type Tally: Send + Serialize + DeserializeOwned;
    /// What all blocks are told before a round.
    type Shared: Sync + Default + Serialize + DeserializeOwned;

    /// The number of rounds.
    fn rounds(&self) -> usize;

    /// The number of blocks.
    fn blocks(&self) -> usize;

    /// Fits one block, going on from its `previous` round.
    fn run(
        &self,
        round: usize,
        block: usize,
        shared: &Self::Shared,
        previous: Option<Self::Block>,
    ) -> (Self::Block, Self::Tally);

    /// Turns a round's tallies, in block order, into what the next round is told.
    fn reduce(&self, round: usize, shared: Self::Shared, tallies: Vec<Self::Tally>) -> Self::Shared;

    /// Assembles the result from the last round's blocks, in order, and the dataset's `contrasts`.
    fn finish(&self, shared: Self::Shared, blocks: Vec<Self::Block>, contrasts: &[Contrast]) -> Findings;
}

/// Runs all rounds on the current thread pool.
pub(crate) fn run_locally<F: Fitter>(
    fitter: &F,
    contrasts: &[Contrast],
    monitor: &dyn Monitor,
) -> Result<Findings> {
    let (done, total) = (AtomicUsize::new(0), fitter.rounds() * fitter.blocks());
    let mut shared = F::Shared::default();
    let mut blocks: Vec<Option<F::Block>> = (0..fitter.blocks()).map(|_| None).collect();
    for round in 0..fitter.rounds() {
        let tallies = (blocks.par_iter_mut().with_max_len(1).enumerate())
            .map(|(index, block)| {
                monitor.check()?;
                let (next, tally) = fitter.run(round, index, &shared, block.take());
                *block = Some(next);
                monitor.progress(done.fetch_add(1, Ordering::Relaxed) + 1, total);
                Ok(tally)
            })
            .collect::<Result<_>>()?;
        shared = fitter.reduce(round, shared, tallies);
    }
    Ok(fitter.finish(shared, blocks.into_iter().flatten().collect(), contrasts))
}
