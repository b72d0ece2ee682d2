//! A target's regression, kept in step with the sampler's state.

use super::state::State;
use crate::methods::bayes::design::basis::DesignMatrix;
use crate::methods::bayes::design::context::{Context, TargetData};
use crate::methods::bayes::likelihood::grid::GRID;
use crate::methods::bayes::likelihood::kalman::Input;
use crate::methods::bayes::likelihood::marginal::{REGULATOR_SLOTS, Regression, SLOTS};

/// A target's [`Regression`], kept in step with its [`State`].
pub(crate) struct Workspace<'a> {
    pub context: &'a Context<'a>,
    pub bases: &'a DesignMatrix,
    pub state: State,
    pub regression: Regression,
    /// What each slot's column holds at every grid point.
    whitened: [Option<u32>; SLOTS],
    basis: Vec<f32>,
}

impl<'a> Workspace<'a> {
    pub(crate) fn new(context: &'a Context<'a>, bases: &'a DesignMatrix, likelihood_power: f32) -> Self {
        let rows = context.layout.rows.len();
        Self {
            context,
            bases,
            state: State::default(),
            regression: Regression::new(rows, likelihood_power),
            whitened: [None; SLOTS],
            basis: vec![0.0; rows],
        }
    }

    pub(crate) fn load(&mut self, target_data: &TargetData, state: &State) {
        self.regression.set_target(&target_data.view().filter, &target_data.response);
        (self.state, self.whitened) = (*state, [None; SLOTS]);
        self.catch_up(target_data);
    }

    /// Moves to the grid point with the highest marginal likelihood.
    pub(crate) fn settle_point(&mut self) {
        let log_marginal = self.regression.log_marginal(&self.state.ridges());
        self.state.point =
            (0..GRID).max_by(|&a, &b| log_marginal[a].total_cmp(&log_marginal[b])).unwrap_or_default();
    }

    /// Brings the regression up to date at every grid point.
    pub(crate) fn catch_up(&mut self, target_data: &TargetData) {
        for slot in 0..SLOTS {
            self.whitened[slot] = self.whitened[slot].filter(|&held| self.state.slots[slot] == Some(held));
        }
        for slot in 0..SLOTS {
            let (Some(index), None) = (self.state.slots[slot], self.whitened[slot]) else { continue };
            let input = if slot < REGULATOR_SLOTS {
                let column = self.bases.packed.column(index as usize);
                self.basis.iter_mut().zip(column).for_each(|(slot, value)| *slot = value);
                Input::Basis(&self.basis)
            } else {
                Input::Covariate(&self.context.covariates[index as usize])
            };
            let others = (0..SLOTS).filter(|&other| self.whitened[other].is_some());
            self.regression.fill(slot, &target_data.view().filter, input, others);
            self.whitened[slot] = Some(index);
        }
    }
}
