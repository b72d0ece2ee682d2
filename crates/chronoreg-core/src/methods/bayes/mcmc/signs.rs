//! The prior on the signs of coefficients.
//!
//! A regulator's odds depend on the sign of its coefficient, which any other move can turn. The full
//! conditionals allow only for the sign of the slot that they fill, so each is a proposal, which a
//! Metropolis step accepts by the prior of the other signs.

use rand::RngExt;

use super::state::State;
use crate::methods::bayes::design::basis::SHAPES;
use crate::methods::bayes::likelihood::marginal::{Factor, REGULATOR_SLOTS, SLOTS};
use crate::methods::bayes::prior::inclusion::Prior;
use crate::random::Random;

/// The log prior of the signs of the regulators in `factor`, whose coefficients have these `coordinates`.
pub(crate) fn log_prior(state: &State, factor: &Factor, coordinates: [f32; SLOTS], prior: &Prior) -> f32 {
    let rows = factor.slots[..factor.size].iter().zip(factor.coefficients(coordinates));
    let signed = |(&slot, coefficient): (&usize, f32)| {
        Some(prior.sign_log_odds[state.slots[slot]? as usize / SHAPES] * coefficient.signum())
    };
    rows.take_while(|row| *row.0 < REGULATOR_SLOTS).filter_map(signed).sum()
}

/// Whether to accept a move that changes that log prior by `gain`.
pub(crate) fn accepts(gain: f32, random: &mut Random) -> bool {
    gain >= 0.0 || random.random::<f32>() < gain.exp()
}
