//! The decay rates and noise shares that a target may have, and what follows from them alone.
//!
//! The grid points are the lanes of vectors, so one pass over the rows serves all of them.

use crate::model::kinetic::relaxation;
use crate::prepare::Layout;
use crate::simd::Buffer;

pub(crate) const DECAYS: usize = 8;
pub(crate) const SHARES: usize = 6;
/// The number of grid points.
pub(crate) const GRID: usize = DECAYS * SHARES;

/// The rate at which a hidden cause fades, per step. It must not be one of the decay rates.
pub(crate) const CAUSE_DECAY: f64 = 0.25;

/// A number for each grid point.
pub(crate) type Lanes = [f32; GRID];

/// The decay rate of a grid point, per step.
pub(crate) fn decay(point: usize) -> f64 {
    0.05 * f64::from(1 << (point / SHARES))
}

/// Shares of a target's unexplained variance. The rest is the fluctuation of its own transcription.
#[derive(Clone, Copy)]
pub(crate) struct Noise {
    /// Measurement noise.
    pub white: f32,
    /// Its response to a cause that was not measured.
    pub smooth: f32,
}

/// The noise of a grid point.
pub(crate) fn noise(point: usize) -> Noise {
    let (white, hidden_cause) =
        [(0.1, false), (0.35, false), (0.8, false), (0.015, true), (0.08, true), (0.35, true)]
            [point % SHARES];
    Noise { white, smooth: if hidden_cause { 1.0 - white } else { 0.0 } }
}

/// The share of a grid point's noise that is measurement noise.
pub(crate) fn white_share(point: usize) -> f32 {
    noise(point).white
}

/// [`Lanes`] for each row.
pub(crate) struct Column(Buffer);

impl Column {
    pub(crate) fn zeros(rows: usize) -> Self {
        Self(Buffer::zeros(rows * GRID))
    }

    pub(crate) fn from_fn(rows: usize, value: impl Fn(usize, usize) -> f32) -> Self {
        let mut column = Self::zeros(rows);
        for (row, lanes) in column.iter_mut().enumerate() {
            *lanes = std::array::from_fn(|point| value(row, point));
        }
        column
    }
}

impl std::ops::Deref for Column {
    type Target = [Lanes];

    #[inline]
    fn deref(&self) -> &[Lanes] {
        self.0.as_chunks().0
    }
}

impl std::ops::DerefMut for Column {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Lanes] {
        self.0.as_chunks_mut().0
    }
}

/// The solution of the target's equation from row to row: x = keep x' + old u' + new u.
pub(crate) struct Transition {
    pub keep: Column,
    pub old: Column,
    pub new: Column,
    /// What the hidden cause of the row before adds to the target,
    pub push: Column,
    /// and the share of it that is left.
    pub persistence: Vec<f32>,
}

impl Transition {
    pub(crate) fn new(layout: &Layout) -> Self {
        let solved: Vec<[[f64; 3]; DECAYS]> = (layout.rows.iter())
            .map(|row| {
                std::array::from_fn(|d| {
                    row.gap.map_or([0.0, 0.0, 1.0], |gap| relaxation(decay(d * SHARES) * gap))
                })
            })
            .collect();
        let part = |which: usize| {
            Column::from_fn(solved.len(), |row, point| solved[row][point / SHARES][which] as f32)
        };
        let persistence: Vec<f32> = layout
            .rows
            .iter()
            .map(|row| row.gap.map_or(0.0, |gap| (-CAUSE_DECAY * gap).exp() as f32))
            .collect();
        let keep = part(0);
        let push = Column::from_fn(solved.len(), |row, point| {
            (persistence[row] - keep[row][point]) * (decay(point) / (decay(point) - CAUSE_DECAY)) as f32
        });
        Self { keep, old: part(1), new: part(2), push, persistence }
    }
}
