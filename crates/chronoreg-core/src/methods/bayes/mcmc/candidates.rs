//! The basis functions on offer to one target, with their prior odds.

use crate::methods::bayes::design::basis::SHAPES;
use crate::methods::bayes::design::packed::WIDTH;
use crate::methods::bayes::prior::inclusion::{EXCLUDED, Prior};
use crate::simd::Buffer;

/// Some of the sources, with all their shapes in turn.
pub(crate) struct CandidateSet {
    /// Rising.
    pub sources: Vec<u32>,
    log_odds: Buffer,
    sign_log_odds: Buffer,
}

impl CandidateSet {
    pub(crate) fn new(most_sources: usize) -> Self {
        let bases = (most_sources * SHAPES).next_multiple_of(WIDTH);
        Self {
            sources: Vec::with_capacity(most_sources),
            log_odds: Buffer::zeros(bases),
            sign_log_odds: Buffer::zeros(bases),
        }
    }

    pub(crate) fn offer(&mut self, sources: impl Iterator<Item = u32>, prior: &Prior) {
        self.sources.clear();
        self.sources.extend(sources);
        for (place, &source) in self.sources.iter().enumerate() {
            self.log_odds.as_chunks_mut().0[place] =
                prior.shapes.map(|shape| shape + prior.log_odds[source as usize]);
            self.sign_log_odds.as_chunks_mut().0[place] = [prior.sign_log_odds[source as usize]; SHAPES];
        }
        self.log_odds[self.sources.len() * SHAPES..].fill(EXCLUDED);
    }

    /// The number of basis functions, padded to whole panels.
    pub(crate) fn len(&self) -> usize {
        (self.sources.len() * SHAPES).next_multiple_of(WIDTH)
    }

    pub(crate) fn log_odds(&self) -> &[f32] {
        &self.log_odds[..self.len()]
    }

    pub(crate) fn sign_log_odds(&self) -> &[f32] {
        &self.sign_log_odds[..self.len()]
    }

    /// The basis function at a place in the candidate set.
    pub(crate) fn basis(&self, place: usize) -> u32 {
        self.sources[place / SHAPES] * SHAPES as u32 + (place % SHAPES) as u32
    }

    /// The place of a basis function that is in the candidate set.
    pub(crate) fn place(&self, basis: usize) -> usize {
        self.sources.partition_point(|&source| (source as usize) < basis / SHAPES) * SHAPES + basis % SHAPES
    }

    /// Bars every basis function of the regulator behind `basis`, or with a `prior` offers them again: a
    /// regulator fills at most one slot.
    pub(crate) fn set_regulator(&mut self, basis: usize, prior: Option<&Prior>) {
        let place = self.place(basis) / SHAPES;
        self.log_odds.as_chunks_mut().0[place] = prior.map_or([EXCLUDED; SHAPES], |prior| {
            prior.shapes.map(|shape| shape + prior.log_odds[basis / SHAPES])
        });
    }
}
