//! One column under the [`KalmanFilter`] of one grid point.
//!
//! Run backwards over a whitened column, the filter gives weights whose product with a raw basis function is
//! the column's product with the whitened basis function. So candidates are never whitened, and one copy of
//! them serves the whole grid.

use super::grid::Lanes;
use super::kalman::{KalmanFilter, Step, flushed};
use crate::methods::bayes::design::covariate::Covariate;
use crate::methods::bayes::design::packed::PackedMatrix;

pub(crate) struct Adjoint {
    point: usize,
    steps: Vec<Step>,
    /// The whitened column,
    values: Vec<f32>,
    /// and how much of the unit intercept is yet to be taken out of it.
    along: f32,
    on_basis: Vec<f32>,
    on_forcing: Vec<f32>,
}

impl Adjoint {
    pub(crate) fn new(rows: usize) -> Self {
        let [values, on_basis, on_forcing] = [(); 3].map(|()| vec![0.0; rows]);
        Self { point: 0, steps: Vec::with_capacity(rows), values, along: 0.0, on_basis, on_forcing }
    }

    pub(crate) fn move_to(&mut self, filter: &KalmanFilter, point: usize) {
        self.point = point;
        self.steps.clear();
        self.steps.extend(filter.steps(point));
    }

    pub(crate) fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Takes its lane of a `column` that is already whitened.
    pub(crate) fn take(&mut self, column: &[Lanes]) {
        self.values.iter_mut().zip(column).for_each(|(value, lanes)| *value = lanes[self.point]);
        self.along = 0.0;
    }

    pub(crate) fn whiten_basis(&mut self, basis: impl Iterator<Item = f32>) {
        let mut before = 0.0;
        self.whiten(basis, |step, now| step.new * now + step.old * std::mem::replace(&mut before, now));
    }

    pub(crate) fn whiten_covariate(&mut self, covariate: &Covariate) {
        let zeros = std::iter::repeat(0.0);
        let forcing =
            zeros.clone().take(covariate.rows.start).chain(covariate.at(self.point).iter().copied());
        self.whiten(forcing.chain(zeros), |_, forcing| forcing + 1e-12);
    }

    fn whiten(&mut self, inputs: impl Iterator<Item = f32>, mut forcing: impl FnMut(&Step, f32) -> f32) {
        let (mut innovation, mut cause, mut along) = (0.0, 0.0, 0.0);
        for ((step, value), input) in self.steps.iter().zip(&mut self.values).zip(inputs) {
            innovation = step.carry * innovation + forcing(step, input) - step.push * cause;
            cause = step.persistence * cause + step.gain * innovation;
            *value = step.scale * innovation;
            along += *value * step.intercept;
        }
        self.along = along;
    }

    /// The weights on a raw basis function.
    pub(crate) fn transpose(&mut self) -> &[f32] {
        let (mut carried, mut on_cause, mut from_next) = (0.0, 0.0, 0.0);
        let weights = self.on_basis.iter_mut().zip(&mut self.on_forcing);
        for ((step, value), (basis, forcing)) in self.steps.iter().zip(&self.values).zip(weights).rev() {
            *forcing =
                flushed(step.scale * (value - self.along * step.intercept)) + carried + step.gain * on_cause;
            on_cause = step.persistence * on_cause - step.push * *forcing;
            *basis = step.new * *forcing + from_next;
            (carried, from_next) = (step.carry * *forcing, step.old * *forcing);
        }
        &self.on_basis
    }

    /// The column's products with the basis functions in `packed`, and then with the `covariates`.
    pub(crate) fn products(&mut self, packed: &PackedMatrix, covariates: &[Covariate], products: &mut [f32]) {
        let (with_bases, with_covariates) = products.split_at_mut(packed.columns());
        packed.times(self.transpose(), with_bases);
        for (product, covariate) in with_covariates.iter_mut().zip(covariates) {
            *product = dot(covariate.at(self.point), &self.on_forcing[covariate.rows.clone()]);
        }
    }
}

/// Several partial sums let the compiler use vectors.
fn dot(a: &[f32], b: &[f32]) -> f32 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<8>(), b.as_chunks::<8>());
    let mut sums = [0.0; 8];
    for (a, b) in a.iter().zip(b) {
        sums = std::array::from_fn(|lane| sums[lane] + a[lane] * b[lane]);
    }
    sums.iter().sum::<f32>() + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f32>()
}
