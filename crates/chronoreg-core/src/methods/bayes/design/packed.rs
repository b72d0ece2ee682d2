//! Candidate basis functions, stored so that a scan reads memory in order.

use faer::linalg::matmul::matmul;
use faer::{Accum, MatMut, MatRef, Par};
use pulp::{Arch, Simd};
use pulp_macro::with_simd;

use crate::methods::bayes::likelihood::kalman::Step;
use crate::simd::{Buffer, Vector, vectors, vectors_mut};

/// The columns of one panel.
pub(crate) const WIDTH: usize = 64;
/// The vectors that a kernel keeps in flight, to hide the latency of their sums.
const GROUP: usize = 4;

/// A matrix in panels of [`WIDTH`] columns, each of which holds one row after another.
pub(crate) struct PackedMatrix {
    pub rows: usize,
    values: Buffer,
}

impl PackedMatrix {
    pub(crate) fn zeros(rows: usize, columns: usize) -> Self {
        Self { rows, values: Buffer::zeros(rows * columns.next_multiple_of(WIDTH)) }
    }

    /// The number of columns, padded to whole panels.
    pub(crate) fn columns(&self) -> usize {
        self.values.len() / self.rows
    }

    fn start(&self, column: usize) -> usize {
        column / WIDTH * WIDTH * self.rows + column % WIDTH
    }

    pub(crate) fn column(&self, column: usize) -> impl Iterator<Item = f32> {
        self.values[self.start(column)..].iter().step_by(WIDTH).take(self.rows).copied()
    }

    pub(crate) fn set_column(&mut self, column: usize, values: impl Iterator<Item = f32>) {
        let start = self.start(column);
        self.values[start..].iter_mut().step_by(WIDTH).zip(values).for_each(|(slot, value)| *slot = value);
    }

    /// Copies group `from` of `source` to group `to`, where a group is `N` neighbouring columns.
    pub(crate) fn copy_group<const N: usize>(&mut self, to: usize, source: &Self, from: usize) {
        let (to, from) = (self.start(to * N), source.start(from * N));
        let (own, other) = (self.values[to..].chunks_mut(WIDTH), source.values[from..].chunks(WIDTH));
        own.zip(other).take(self.rows).for_each(|(own, other)| own[..N].copy_from_slice(&other[..N]));
    }

    /// The product of `vector` with each column.
    pub(crate) fn times(&self, vector: &[f32], products: &mut [f32]) {
        times(&self.values, vector, products);
    }

    /// The products of many vectors, one after another, with each column.
    pub(crate) fn times_many(&self, vectors: &[f32], products: &mut [f32]) {
        let (count, columns) = (vectors.len() / self.rows, self.columns());
        let vectors = MatRef::from_column_major_slice(vectors, self.rows, count);
        let mut products =
            MatMut::from_column_major_slice_mut(&mut products[..columns * count], columns, count);
        for (p, panel) in self.values.chunks(WIDTH * self.rows).enumerate() {
            let panel = MatRef::from_column_major_slice(panel, WIDTH, self.rows);
            matmul(
                products.as_mut().subrows_mut(p * WIDTH, WIDTH),
                Accum::Replace,
                panel,
                vectors,
                1.0,
                Par::Seq,
            );
        }
    }

    /// The squared length that each column would have if it were whitened by these `steps`.
    pub(crate) fn whitened_squares(&self, steps: &[Step], squares: &mut [f32]) {
        whitened_squares(&self.values, steps, squares);
    }
}

#[with_simd(times = Arch::new())]
#[inline(always)]
fn times_with<'a, S: Simd>(simd: S, panels: &'a [f32], vector: &'a [f32], products: &'a mut [f32]) {
    for (panel, products) in
        panels.chunks_exact(WIDTH * vector.len()).zip(products.as_chunks_mut::<WIDTH>().0)
    {
        for (group, products) in vectors_mut::<S>(products).as_chunks_mut::<GROUP>().0.iter_mut().enumerate()
        {
            let mut sums = [Vector::all(simd, 0.0); GROUP];
            for (row, &weight) in panel.as_chunks::<WIDTH>().0.iter().zip(vector) {
                let row = &vectors::<S>(row).as_chunks::<GROUP>().0[group];
                for v in 0..GROUP {
                    sums[v] = sums[v].plus(Vector(simd, row[v]), Vector::all(simd, weight));
                }
            }
            for v in 0..GROUP {
                products[v] = sums[v].1;
            }
        }
    }
}

#[with_simd(whitened_squares = Arch::new())]
#[inline(always)]
fn whitened_squares_with<'a, S: Simd>(simd: S, panels: &'a [f32], steps: &'a [Step], squares: &'a mut [f32]) {
    for (panel, squares) in panels.chunks_exact(WIDTH * steps.len()).zip(squares.as_chunks_mut::<WIDTH>().0) {
        for (group, squares) in vectors_mut::<S>(squares).as_chunks_mut::<GROUP>().0.iter_mut().enumerate() {
            let [mut before, mut innovation, mut cause, mut square, mut along] =
                [[Vector::all(simd, 0.0); GROUP]; 5];
            for (row, step) in panel.as_chunks::<WIDTH>().0.iter().zip(steps) {
                let row = &vectors::<S>(row).as_chunks::<GROUP>().0[group];
                for v in 0..GROUP {
                    let now = Vector(simd, row[v]);
                    let forcing = (now * step.new).plus(before[v], Vector::all(simd, step.old));
                    innovation[v] = forcing
                        .plus(innovation[v], Vector::all(simd, step.carry))
                        .minus(cause[v], Vector::all(simd, step.push));
                    cause[v] =
                        (cause[v] * step.persistence).plus(innovation[v], Vector::all(simd, step.gain));
                    let value = innovation[v] * step.scale;
                    square[v] = square[v].plus(value, value);
                    along[v] = along[v].plus(value, Vector::all(simd, step.intercept));
                    before[v] = now;
                }
            }
            for v in 0..GROUP {
                squares[v] = square[v].minus(along[v], along[v]).at_least(0.0).1;
            }
        }
    }
}
