//! A fit taken apart into stages that pass only bytes, so that other machines can run its blocks.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::fitter::{Fitter, run_locally};
use crate::contrast::Contrast;
use crate::model::Findings;
use crate::{Monitor, Result};

/// A method, [`set_up`](super::set_up) for one dataset.
///
/// To fit by stages, `run` every block in every round, `reduce` after each round, and `finish`. The
/// result is that of `run_whole`, wherever each stage ran. Every stage panics on bytes that the
/// same version of this crate did not write for it.
pub trait Staged: Send + Sync {
    /// Runs all stages on the current thread pool.
    fn run_whole(&self, contrasts: &[Contrast], monitor: &dyn Monitor) -> Result<Findings>;

    /// The number of rounds.
    fn rounds(&self) -> usize;

    /// The number of blocks.
    fn blocks(&self) -> usize;

    /// Fits one block, and returns it with its tally. The first round has nothing `shared` or `previous`.
    fn run(&self, round: usize, block: usize, shared: Option<&[u8]>, previous: Option<&[u8]>)
    -> [Vec<u8>; 2];

    /// Turns a round's tallies, in block order, into what the next round shares.
    fn reduce(&self, round: usize, shared: Option<&[u8]>, tallies: &[&[u8]]) -> Vec<u8>;

    /// Assembles the result from the last round's blocks, in order.
    fn finish(&self, shared: &[u8], blocks: &[&[u8]], contrasts: &[Contrast]) -> Findings;
}

pub(super) fn stage<'a>(fitter: impl Fitter + Send + 'a) -> Box<dyn Staged + 'a> {
    Box::new(Stages(fitter))
}

struct Stages<F>(F);

impl<F: Fitter + Send> Staged for Stages<F> {
    fn run_whole(&self, contrasts: &[Contrast], monitor: &dyn Monitor) -> Result<Findings> {
        run_locally(&self.0, contrasts, monitor)
    }

    fn rounds(&self) -> usize {
        self.0.rounds()
    }

    fn blocks(&self) -> usize {
        self.0.blocks()
    }

    fn run(
        &self,
        round: usize,
        block: usize,
        shared: Option<&[u8]>,
        previous: Option<&[u8]>,
    ) -> [Vec<u8>; 2] {
        let shared = shared.map(decode).unwrap_or_default();
        let (block, tally) = self.0.run(round, block, &shared, previous.map(decode));
        [encode(&block), encode(&tally)]
    }

    fn reduce(&self, round: usize, shared: Option<&[u8]>, tallies: &[&[u8]]) -> Vec<u8> {
        let tallies = tallies.iter().copied().map(decode).collect();
        encode(&self.0.reduce(round, shared.map(decode).unwrap_or_default(), tallies))
    }

    fn finish(&self, shared: &[u8], blocks: &[&[u8]], contrasts: &[Contrast]) -> Findings {
        self.0.finish(decode(shared), blocks.iter().copied().map(decode).collect(), contrasts)
    }
}

/// The bytes in which a dataset, a model or a part of a fit travels. Every number keeps all its bits.
pub fn encode(value: &impl Serialize) -> Vec<u8> {
    rmp_serde::to_vec(value).expect("plain data can be written to memory")
}

/// Undoes [`encode`], and panics on other bytes.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> T {
    rmp_serde::from_slice(bytes).expect("the bytes come from this version of chronoreg")
}
