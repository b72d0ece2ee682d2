//! The inner loops on their own, for the benchmark that sets them against the processor's peak.

use std::hint::black_box;

use pulp::{Arch, Simd};
use pulp_macro::with_simd;

use super::design::context::Context;
use super::design::packed::PackedMatrix;
use super::likelihood::grid::{Column, GRID};
use super::likelihood::kalman::{Input, dot};
use super::likelihood::marginal::{Factor, SLOTS};
use super::mcmc::conditional::{ConditionalInputs, FullConditional};
use crate::prepare::Dataset;
use crate::simd::{Buffer, Vector};

/// Sums in flight: enough to keep two multipliers of any latency busy.
const CHAINS: usize = 12;
const STEPS: usize = 1000;

/// Nothing but independent multiply-adds. Returns how many operations that made.
#[with_simd(multiply_add = Arch::new())]
#[inline(always)]
fn multiply_add_with<S: Simd>(simd: S, factor: f32) -> usize {
    let (factor, mut sums) = (Vector::all(simd, factor), [Vector::all(simd, 0.0); CHAINS]);
    for sum in &mut sums {
        *sum = Vector::all(simd, black_box(0.0));
    }
    for _ in 0..STEPS {
        for sum in &mut sums {
            *sum = sum.plus(factor, factor);
        }
    }
    black_box(sums);
    2 * CHAINS * STEPS * S::F32_LANES
}

/// Calls `measure` with the name, the floating-point operations and the body of each kernel, at the
/// number of samples that `data` has. The first is the peak.
pub fn each_kernel(data: &Dataset, mut measure: impl FnMut(&str, usize, &mut dyn FnMut())) {
    measure("Multiply-adds alone", multiply_add(0.5), &mut || _ = multiply_add(black_box(0.5)));
    let context = Context::choose(data);
    let (rows, batch) = (context.layout.rows.len(), 32);
    let (vectors, mut products) = (vec![0.5; rows * batch], Buffer::zeros(6400 * batch));
    let [all, shortlist] = [6400, 128].map(|bases| {
        let mut packed = PackedMatrix::zeros(rows, bases);
        (0..bases).for_each(|basis| packed.set_column(basis, vectors.iter().copied().take(rows)));
        packed
    });
    measure("Screening 1,600 regulators", 2 * rows * 6400 * batch, &mut || {
        all.times_many(&vectors, &mut products)
    });
    measure("Products with the shortlist", 2 * rows * 128, &mut || {
        shortlist.times(&vectors[..rows], &mut products[..128])
    });

    let (filter, mut column) = (&context.complete.filter, Column::zeros(rows));
    measure("Whitening on the grid", 10 * rows * GRID, &mut || {
        _ = black_box(filter.whiten(Input::Basis(&vectors[..rows]), &mut column))
    });
    let other = Column::from_fn(rows, |_, _| 0.5);
    measure("Products on the grid", 2 * rows * GRID, &mut || _ = black_box(dot(&column, &other)));

    let (values, mut conditional) = (&products[..128], FullConditional::new(128));
    let inputs = ConditionalInputs {
        factor: &Factor { size: 2, residual: 1e4, ..Factor::default() },
        with_slots: [values; SLOTS],
        with_target: values,
        squares: values,
        log_odds: values,
        sign_log_odds: values,
        ridge: 1e4,
        power: 10.0,
        vacancies: 4.0,
    };
    // A candidate takes 12 operations beside two other slots, 17 for its marginal likelihood, 13 in each of two
    // logarithms and 18 for the exponential.
    measure("Weighing the shortlist", 73 * 128, &mut || conditional.weigh(black_box(&inputs)));
}
