//! The conditional posterior of one slot over all candidates at once.

use pulp::{Arch, Simd};
use pulp_macro::with_simd;

use crate::methods::bayes::likelihood::marginal::{Factor, SLOTS};
use crate::simd::{Buffer, Vector, WIDEST, vectors, vectors_mut};

/// Everything that decides a slot. All slices have one entry for each candidate.
pub(crate) struct ConditionalInputs<'a> {
    /// The other slots.
    pub factor: &'a Factor,
    /// The candidates' products with the column of each of the factor's rows,
    pub with_slots: [&'a [f32]; SLOTS],
    /// with the target,
    pub with_target: &'a [f32],
    /// and with themselves.
    pub squares: &'a [f32],
    /// Their prior log odds,
    pub log_odds: &'a [f32],
    /// and what these gain if the coefficient is positive, and lose if it is negative.
    pub sign_log_odds: &'a [f32],
    /// The prior precision of their coefficient.
    pub ridge: f32,
    /// See [`Regression::power`](crate::methods::bayes::likelihood::marginal::Regression::power).
    pub power: f32,
    /// The prior weight of leaving the slot empty. With the number of empty slots here, the prior
    /// over sets is that of independent edges.
    pub vacancies: f32,
}

/// The conditional posterior of a slot.
pub(crate) struct FullConditional {
    /// Each candidate's probability, times `total`.
    pub weights: Buffer,
    /// The mean of each candidate's coefficient,
    means: Buffer,
    /// and its variance, times the target's degrees of freedom.
    variances: Buffer,
    /// The sum of all weights, that of the empty slot included.
    pub total: f32,
    len: usize,
}

/// For each candidate, sums of its probability times the first powers of its coefficient.
pub(crate) struct Moments(pub [Buffer; 3]);

impl FullConditional {
    pub(crate) fn new(capacity: usize) -> Self {
        let buffer = || Buffer::zeros(capacity);
        Self { weights: buffer(), means: buffer(), variances: buffer(), total: 1.0, len: 0 }
    }

    pub(crate) fn weigh(&mut self, inputs: &ConditionalInputs) {
        self.len = inputs.log_odds.len();
        weigh(inputs, self);
    }

    /// The candidate at this `quantile` of the distribution; `None` leaves the slot empty.
    pub(crate) fn pick(&self, quantile: f32) -> Option<usize> {
        pick(&self.weights[..self.len], quantile * self.total)
    }

    /// The mean of one candidate's coefficient.
    pub(crate) fn mean(&self, place: usize) -> f32 {
        self.means[place]
    }

    /// The first two moments of one candidate's coefficient.
    pub(crate) fn moments(&self, place: usize, freedom: f32) -> [f32; 2] {
        [self.means[place], self.means[place].powi(2) + self.variances[place] / freedom.max(1.0)]
    }

    /// Adds the distribution to `moments`.
    pub(crate) fn add_to(&self, moments: &mut Moments, freedom: f32) {
        add_moments(self, moments, 1.0 / freedom.max(1.0));
    }
}

#[with_simd(weigh = Arch::new())]
#[inline(always)]
pub(crate) fn weigh_with<'a, S: Simd>(
    simd: S,
    inputs: &'a ConditionalInputs<'a>,
    conditional: &'a mut FullConditional,
) {
    let ConditionalInputs { factor, ridge, power, .. } = *inputs;
    let len = conditional.len;
    let count = len / S::F32_LANES;
    let weights = &mut vectors_mut::<S>(&mut conditional.weights)[..count];
    let means = &mut vectors_mut::<S>(&mut conditional.means)[..count];
    let variances = &mut vectors_mut::<S>(&mut conditional.variances)[..count];
    let one = Vector::all(simd, 1.0);
    let empty = inputs.vacancies.ln();
    let mut largest = Vector::all(simd, empty);
    let mut basis = [one; SLOTS];
    for v in 0..count {
        macro_rules! at {
            ($values:expr) => {
                Vector(simd, vectors::<S>($values)[v])
            };
        }
        // What is left of each candidate, and of its product with the target, beside the other slots.
        let (mut square, mut cross) = (at!(inputs.squares), at!(inputs.with_target));
        for a in 0..factor.size.min(SLOTS) {
            let mut part = at!(inputs.with_slots[a]);
            for (&earlier, &lower) in basis[..a].iter().zip(&factor.lower[a]) {
                part = part.minus(earlier, Vector::all(simd, lower));
            }
            basis[a] = part * factor.lower[a][a];
            square = square.minus(basis[a], basis[a]);
            cross = cross.minus(basis[a], Vector::all(simd, factor.solved[a]));
        }
        let pivot = square.at_least(0.0) + ridge;
        let inverse = one / pivot;
        let mean = cross * inverse;
        let left = one.minus(mean, cross * factor.residual.recip()).at_least(1e-5);
        let prior = at!(inputs.log_odds) + at!(inputs.sign_log_odds).signed_by(mean);
        let log = prior.minus(left.ln(), Vector::all(simd, power)).plus((inverse * ridge).ln(), one * 0.5);
        largest = largest.max(log);
        (weights[v], means[v], variances[v]) = (log.1, mean.1, (left * inverse * factor.residual).1);
    }
    let largest = largest.largest();
    let mut total = Vector::all(simd, 0.0);
    for weight in weights {
        let value = (Vector(simd, *weight) - largest).exp();
        total = total + value;
        *weight = value.1;
    }
    conditional.total = total.sum() + (empty - largest).exp();
}

#[with_simd(pick = Arch::new())]
#[inline(always)]
fn pick_with<S: Simd>(simd: S, weights: &[f32], mass: f32) -> Option<usize> {
    // A barred candidate's weight is tiny rather than zero, so the search starts just above it.
    let mut mass = mass.max(1e-12);
    for (index, group) in weights.as_chunks::<WIDEST>().0.iter().enumerate() {
        let mut sum = Vector::all(simd, 0.0);
        for &weight in vectors::<S>(group) {
            sum = sum + Vector(simd, weight);
        }
        let sum = sum.sum();
        if mass > sum {
            mass = (mass - sum).max(1e-12);
            continue;
        }
        for (offset, &weight) in group.iter().enumerate() {
            if mass <= weight {
                return Some(index * WIDEST + offset);
            }
            mass = (mass - weight).max(1e-12);
        }
    }
    None
}

#[with_simd(add_moments = Arch::new())]
#[inline(always)]
fn add_moments_with<'a, S: Simd>(
    simd: S,
    conditional: &'a FullConditional,
    moments: &'a mut Moments,
    per_freedom: f32,
) {
    let scale = 1.0 / conditional.total;
    let count = conditional.len / S::F32_LANES;
    let [zeroth, first, second] = moments.0.each_mut().map(|sums| &mut vectors_mut::<S>(sums)[..count]);
    let [weights, means, variances] =
        [&conditional.weights, &conditional.means, &conditional.variances].map(|b| &vectors::<S>(b)[..count]);
    for v in 0..count {
        let (probability, mean) = (Vector(simd, weights[v]) * scale, Vector(simd, means[v]));
        let square = (Vector(simd, variances[v]) * per_freedom).plus(mean, mean);
        zeroth[v] = (Vector(simd, zeroth[v]) + probability).1;
        first[v] = Vector(simd, first[v]).plus(probability, mean).1;
        second[v] = Vector(simd, second[v]).plus(probability, square).1;
    }
}
