//! A point in the space that the sampler explores.

use serde::{Deserialize, Serialize};

use crate::methods::bayes::likelihood::grid::GRID;
use crate::methods::bayes::likelihood::marginal::{REGULATOR_SLOTS, Ridges, SLOTS};
use crate::methods::bayes::prior::inclusion::{COVARIATE_VARIANCE, SLAB_VARIANCES};

/// A target's model, but for its coefficients and the size of its noise.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct State {
    /// A basis function in each of the regulators' slots, and a covariate in each of the others.
    pub slots: [Option<u32>; SLOTS],
    /// The grid point.
    pub point: usize,
    /// Which prior variance the regulators' coefficients have.
    pub slab: usize,
}

impl Default for State {
    fn default() -> Self {
        Self { slots: [None; SLOTS], point: GRID / 2, slab: 1 }
    }
}

impl State {
    /// The prior precision of the coefficient in a slot, in units of the noise.
    pub(crate) fn ridge(&self, slot: usize) -> f32 {
        if slot < REGULATOR_SLOTS { SLAB_VARIANCES[self.slab].recip() } else { COVARIATE_VARIANCE.recip() }
    }

    pub(crate) fn ridges(&self) -> Ridges {
        let mut ridges = [None; SLOTS];
        self.filled().for_each(|slot| ridges[slot] = Some(self.ridge(slot)));
        ridges
    }

    pub(crate) fn filled(&self) -> impl Iterator<Item = usize> {
        (0..SLOTS).filter(|&slot| self.slots[slot].is_some())
    }

    /// The basis functions in the regulators' slots.
    pub(crate) fn bases(&self) -> impl Iterator<Item = usize> {
        self.slots[..REGULATOR_SLOTS].iter().flatten().map(|&basis| basis as usize)
    }

    /// The covariates in the other slots.
    pub(crate) fn covariates(&self) -> impl Iterator<Item = u32> {
        self.slots[REGULATOR_SLOTS..].iter().flatten().copied()
    }

    /// The number of empty slots of the same kind as `slot`.
    pub(crate) fn vacancies(&self, slot: usize) -> f32 {
        let (regulators, covariates) = self.slots.split_at(REGULATOR_SLOTS);
        (if slot < REGULATOR_SLOTS { regulators } else { covariates })
            .iter()
            .filter(|slot| slot.is_none())
            .count() as f32
    }
}
