//! Narrowing many candidates down to those worth sampling, with one matrix product for many targets.
//!
//! Each of a target's slots is weighed over all candidates, given the others. So the survivors are
//! the rivals of its present regulators and the best additions to them.

use super::candidates::CandidateSet;
use super::chain::Inclusion;
use super::conditional::{ConditionalInputs, FullConditional};
use super::state::State;
use super::workspace::Workspace;
use crate::methods::bayes::design::basis::{DesignMatrix, SHAPES};
use crate::methods::bayes::design::context::TargetData;
use crate::methods::bayes::design::packed::PackedMatrix;
use crate::methods::bayes::likelihood::adjoint::Adjoint;
use crate::methods::bayes::likelihood::marginal::{Factor, REGULATOR_SLOTS, SLOTS, TARGET};
use crate::methods::bayes::prior::inclusion::Prior;
use crate::simd::Buffer;

/// The columns that are multiplied at once: enough to run at full speed, and few enough for the cache.
const BATCH: usize = 32;
/// So many values of basis functions stay in the cache, where a batch gains less than its bookkeeping costs.
const CACHED: usize = 250_000;

/// A target whose columns wait in the batch.
pub(crate) struct QueuedTarget {
    state: State,
    /// Where each slot's column, and the target's, stands in the batch.
    places: [usize; SLOTS + 1],
    /// For each filled regulator slot and one empty one, the factor of the others.
    factors: Vec<(usize, Factor)>,
    power: f32,
}

pub(crate) struct Screening<'a> {
    bases: &'a DesignMatrix,
    candidates: CandidateSet,
    conditional: FullConditional,
    vectors: Vec<f32>,
    adjoint: Adjoint,
    products: Buffer,
    /// For each source, the expected number of slots that it fills.
    pub importance: Vec<f32>,
}

impl<'a> Screening<'a> {
    pub(crate) fn new(bases: &'a DesignMatrix) -> Self {
        let (rows, sources, columns) = (bases.packed.rows, bases.sources.len(), bases.packed.columns());
        Self {
            bases,
            candidates: CandidateSet::new(sources),
            conditional: FullConditional::new(columns),
            vectors: Vec::with_capacity(BATCH * rows),
            adjoint: Adjoint::new(rows),
            products: Buffer::zeros(BATCH * columns),
            importance: vec![0.0; sources],
        }
    }

    /// Whether a target in this `state` should join the batch.
    pub(crate) fn has_room(&self, state: &State) -> bool {
        let PackedMatrix { rows, .. } = self.bases.packed;
        let batched = rows * self.bases.packed.columns() > CACHED;
        self.vectors.is_empty() || batched && self.vectors.len() / rows + state.filled().count() < BATCH
    }

    /// Adds the target on the `workspace` to the batch, which must have room for its columns.
    pub(crate) fn enter(&mut self, workspace: &Workspace, target_data: &TargetData) -> QueuedTarget {
        let (state, rows) = (workspace.state, self.bases.packed.rows);
        self.adjoint.move_to(&target_data.view().filter, state.point);
        let mut places = [0; SLOTS + 1];
        for column in state.filled().chain([TARGET]) {
            places[column] = self.vectors.len() / rows;
            self.adjoint.take(&workspace.regression.columns[column]);
            self.vectors.extend_from_slice(self.adjoint.transpose());
        }
        let empty = (0..REGULATOR_SLOTS).find(|&slot| state.slots[slot].is_none());
        let factors = (state.filled().filter(|&slot| slot < REGULATOR_SLOTS).chain(empty))
            .map(|slot| {
                let mut ridges = state.ridges();
                ridges[slot] = None;
                (slot, workspace.regression.factor(state.point, &ridges))
            })
            .collect();
        QueuedTarget { state, places, factors, power: workspace.regression.power() }
    }

    /// Multiplies the batch with all candidates, and starts a new one.
    pub(crate) fn multiply(&mut self) {
        self.bases.packed.times_many(&self.vectors, &mut self.products);
        self.vectors.clear();
    }

    /// A source's importance as an inclusion probability, with the effect that it would have as an addition.
    pub(crate) fn inclusion(&self, source: usize, queued: &QueuedTarget) -> Inclusion {
        let (basis, regulator, probability) =
            (source * SHAPES, self.bases.sources[source], self.importance[source]);
        let ([mean, square], contrast) =
            (self.conditional.moments(basis, 2.0 * queued.power), self.bases.contrasts[basis]);
        Inclusion {
            regulator: regulator as u32,
            moments: [1.0, mean * contrast, square * contrast * contrast].map(|moment| probability * moment),
            variance: 0.0,
            basis: (basis as u32, 0.0),
        }
    }

    /// Sets [`importance`](Self::importance) for a target of the batch that was last multiplied.
    pub(crate) fn weigh(&mut self, queued: &QueuedTarget, prior: &Prior) {
        let (bases, state) = (self.bases, &queued.state);
        self.candidates.offer(0..bases.sources.len() as u32, prior);
        state.bases().for_each(|basis| self.candidates.set_regulator(basis, None));
        self.importance.fill(0.0);
        let columns = bases.packed.columns();
        let products = |column: usize| &self.products[queued.places[column] * columns..][..columns];
        for (slot, factor) in &queued.factors {
            let own = state.slots[*slot].map(|basis| basis as usize);
            own.into_iter().for_each(|basis| self.candidates.set_regulator(basis, Some(prior)));
            self.conditional.weigh(&ConditionalInputs {
                factor,
                with_slots: factor.slots.map(products),
                with_target: products(TARGET),
                // Gaps can only shorten a column, so those of a complete target are a safe stand-in.
                squares: &bases.squares[state.point],
                log_odds: self.candidates.log_odds(),
                sign_log_odds: self.candidates.sign_log_odds(),
                ridge: state.ridge(*slot),
                power: queued.power,
                vacancies: state.vacancies(*slot) + f32::from(own.is_some()),
            });
            own.into_iter().for_each(|basis| self.candidates.set_regulator(basis, None));
            let scale = if own.is_some() { 1.0 } else { state.vacancies(*slot) } / self.conditional.total;
            for (importance, w) in
                self.importance.iter_mut().zip(self.conditional.weights.as_chunks::<SHAPES>().0)
            {
                *importance += scale * w.iter().sum::<f32>();
            }
        }
    }
}
