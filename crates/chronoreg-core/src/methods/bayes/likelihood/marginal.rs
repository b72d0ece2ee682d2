//! One target with its chosen columns, and the marginal likelihood for that choice.
//!
//! Coefficients have a normal prior in units of the noise, whose size has Jeffreys' prior. Both
//! integrate out, which leaves a ridge regression's determinant and residual.

use super::grid::{Column, GRID, Lanes, white_share};
use super::kalman::{Input, KalmanFilter, dot};
use crate::methods::bayes::design::response::Response;
use crate::simd::ln_in_place;

/// The most regulators that a target can have.
pub(crate) const REGULATOR_SLOTS: usize = 6;
/// All slots; those after the regulators' hold stimuli and offsets.
pub(crate) const SLOTS: usize = REGULATOR_SLOTS + 5;
/// The place of the target among the columns.
pub(crate) const TARGET: usize = SLOTS;

/// The prior precision of the coefficient in each slot; `None` for an empty one.
pub(crate) type Ridges = [Option<f32>; SLOTS];

/// The whitened columns of the slots and the target, with their products, at every grid point.
pub(crate) struct Regression {
    pub columns: Vec<Column>,
    /// How much of the unit intercept each column held.
    pub intercepts: [Lanes; SLOTS + 1],
    products: [[Lanes; SLOTS + 1]; SLOTS + 1],
    /// The part of the log marginal likelihood that no column changes.
    pub constant: Lanes,
    /// The target's degrees of freedom,
    pub freedom: f32,
    /// and the power to which the likelihood is raised, since no model of real data is exact.
    pub likelihood_power: f32,
}

/// The Cholesky factor of the filled slots at one grid point.
#[derive(Clone, Default)]
pub(crate) struct Factor {
    pub size: usize,
    /// The slot of each row.
    pub slots: [usize; SLOTS],
    /// Below the diagonal, the factor; on it, 1 over the factor.
    pub lower: [[f32; SLOTS]; SLOTS],
    /// The target's coordinates in the orthonormal basis that the factor defines.
    pub solved: [f32; SLOTS],
    /// The penalised residual sum of squares.
    pub residual: f32,
}

/// The power of the likelihood for so many `rows`. No model of real data is exact, and its errors do
/// not average out as noise does, so ever more data count for ever less (a coarsened posterior;
/// Miller and Dunson 2019).
pub(crate) fn likelihood_power(rows: usize) -> f32 {
    /// The power for few rows,
    const MOST: f32 = 0.74;
    /// and the number that halves it.
    const HALVING: f32 = 1400.0;
    MOST * HALVING / (HALVING + rows as f32)
}

/// Single precision cannot tell a smaller share of a sum of squares from rounding.
const RESOLUTION: f32 = 1e-5;

impl Regression {
    pub(crate) fn new(rows: usize, likelihood_power: f32) -> Self {
        Self {
            columns: (0..=SLOTS).map(|_| Column::zeros(rows)).collect(),
            intercepts: [[0.0; GRID]; SLOTS + 1],
            products: [[[0.0; GRID]; SLOTS + 1]; SLOTS + 1],
            constant: [0.0; GRID],
            freedom: 0.0,
            likelihood_power,
        }
    }

    /// Starts on a new target.
    pub(crate) fn set_target(&mut self, filter: &KalmanFilter, response: &Response) {
        self.intercepts[TARGET] = filter.whiten(Input::Levels(&response.levels), &mut self.columns[TARGET]);
        let square = dot(&self.columns[TARGET], &self.columns[TARGET]);
        let mut logs: Lanes = std::array::from_fn(white_share);
        ln_in_place(&mut logs);
        for g in 0..GRID {
            self.products[TARGET][TARGET][g] = (square[g] + response.scatter / white_share(g)).max(1e-6);
            self.constant[g] = -self.likelihood_power
                * (filter.log_determinant[g] + 0.5 * response.scatter_freedom * logs[g]);
        }
        self.freedom = response.freedom();
    }

    /// Puts a column into `slot`, beside the `others` that are filled.
    pub(crate) fn fill(
        &mut self,
        slot: usize,
        filter: &KalmanFilter,
        input: Input,
        others: impl Iterator<Item = usize>,
    ) {
        self.intercepts[slot] = filter.whiten(input, &mut self.columns[slot]);
        for other in others.filter(|&other| other != slot).chain([slot, TARGET]) {
            let product = dot(&self.columns[slot], &self.columns[other]);
            (self.products[slot][other], self.products[other][slot]) = (product, product);
        }
    }

    /// Sets the product of two columns at one grid point, as far as [`factor`](Self::factor) goes.
    pub(crate) fn note(&mut self, g: usize, a: usize, b: usize, product: f32) {
        (self.products[a][b][g], self.products[b][a][g]) = (product, product);
    }

    /// The target's sum of squares.
    pub(crate) fn total(&self) -> Lanes {
        self.products[TARGET][TARGET]
    }

    /// The power of the residual in the marginal likelihood, negated.
    pub(crate) fn power(&self) -> f32 {
        0.5 * self.likelihood_power * self.freedom
    }

    pub(crate) fn factor(&self, g: usize, ridges: &Ridges) -> Factor {
        let total = self.products[TARGET][TARGET][g];
        let mut factor = Factor { residual: total, ..Factor::default() };
        for (slot, ridge) in ridges.iter().enumerate() {
            let (Some(ridge), a) = (ridge, factor.size) else { continue };
            let products = &self.products[slot];
            let (mut pivot, mut cross) = (products[slot][g], products[TARGET][g]);
            for b in 0..a {
                let known: f32 = (0..b).map(|q| factor.lower[a][q] * factor.lower[b][q]).sum();
                let entry = (products[factor.slots[b]][g] - known) * factor.lower[b][b];
                factor.lower[a][b] = entry;
                pivot -= entry * entry;
                cross -= entry * factor.solved[b];
            }
            factor.lower[a][a] = (pivot.max(0.0) + ridge).sqrt().recip();
            factor.solved[a] = cross * factor.lower[a][a];
            factor.residual -= factor.solved[a].powi(2);
            factor.slots[a] = slot;
            factor.size += 1;
        }
        factor.residual = factor.residual.max(RESOLUTION * total);
        factor
    }

    /// The log marginal likelihood at every grid point: [`factor`](Self::factor), in all lanes at once.
    pub(crate) fn log_marginal(&self, ridges: &Ridges) -> Lanes {
        let (mut slots, mut size) = ([TARGET; SLOTS + 1], 0);
        for slot in (0..SLOTS).filter(|&slot| ridges[slot].is_some()) {
            slots[size] = slot;
            size += 1;
        }
        let mut lower = [[[0.0; GRID]; SLOTS + 1]; SLOTS + 1];
        let mut log_marginal = self.constant;
        // With the target as the last row, the last pivot is the residual.
        for a in 0..=size {
            for b in 0..=a {
                let mut entry = self.products[slots[a]][slots[b]];
                for (own, other) in lower[a].iter().zip(&lower[b]).take(b) {
                    (0..GRID).for_each(|g| entry[g] -= own[g] * other[g]);
                }
                if b < a {
                    lower[a][b] = std::array::from_fn(|g| entry[g] * lower[b][b][g]);
                    continue;
                }
                let power = if let Some(&Some(ridge)) = ridges.get(slots[a]) {
                    lower[a][a] = entry.map(|pivot| 1.0 / (pivot.max(0.0) + ridge).sqrt());
                    entry = entry.map(|pivot| 1.0 + pivot.max(0.0) / ridge);
                    0.5
                } else {
                    entry =
                        std::array::from_fn(|g| entry[g].max(RESOLUTION * self.products[TARGET][TARGET][g]));
                    self.power()
                };
                ln_in_place(&mut entry);
                (0..GRID).for_each(|g| log_marginal[g] -= power * entry[g]);
            }
        }
        log_marginal
    }
}

impl Factor {
    /// The [`solved`](Self::solved) coordinates once another column has joined with this `coefficient`.
    /// `product` gives that column's product with the one in a slot.
    pub(crate) fn beside(&self, coefficient: f32, product: impl Fn(usize) -> f32) -> [f32; SLOTS] {
        let (mut parts, mut coordinates) = ([0.0; SLOTS], self.solved);
        for a in 0..self.size {
            let known: f32 = (0..a).map(|b| self.lower[a][b] * parts[b]).sum();
            parts[a] = (product(self.slots[a]) - known) * self.lower[a][a];
            coordinates[a] -= coefficient * parts[a];
        }
        coordinates
    }

    /// The coefficients, by row, whose coordinates in the factor's basis are `coordinates`.
    pub(crate) fn coefficients(&self, mut coordinates: [f32; SLOTS]) -> [f32; SLOTS] {
        for a in (0..self.size).rev() {
            let known: f32 = (a + 1..self.size).map(|b| self.lower[b][a] * coordinates[b]).sum();
            coordinates[a] = (coordinates[a] - known) * self.lower[a][a];
        }
        coordinates
    }

    /// The log marginal likelihood, but for the terms that depend on the grid point alone.
    pub(crate) fn log_marginal(&self, ridges: &Ridges, power: f32) -> f32 {
        let shrinkage = (0..self.size)
            .map(|a| f64::from(ridges[self.slots[a]].unwrap_or(1.0) * self.lower[a][a].powi(2)));
        0.5 * shrinkage.product::<f64>().ln() as f32 - power * self.residual.ln()
    }
}
