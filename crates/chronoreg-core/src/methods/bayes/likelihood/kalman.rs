//! Turning correlated noise into independent noise, in time linear in the rows.
//!
//! A target's noise is an Ornstein-Uhlenbeck process, its response to a hidden cause that is one too,
//! a start offset that fades at its decay rate, and white noise. The Kalman filter reduces to two
//! recurrences, for a column's innovations `e` and the hidden cause `h` that they suggest:
//!
//! ```text
//! e = forcing + carry e' - push h',    h = persistence h' + gain e
//! ```
//!
//! The forcing is what the column gains beyond its own decay. Scaled to unit variance and with the
//! intercept projected out, the innovations are the whitened column.

use std::sync::Arc;

use pulp::{Arch, Simd};
use pulp_macro::with_simd;

use super::grid::{Column, GRID, Lanes, Noise, Transition, noise};
use crate::methods::bayes::design::covariate::Covariate;
use crate::prepare::Layout;
use crate::simd::{Vector, ln_in_place, vectors, vectors_mut};

/// What a column of the regression is made from.
#[derive(Clone, Copy)]
pub(crate) enum Input<'a> {
    /// Measured levels.
    Levels(&'a [f32]),
    /// A basis function, which the target follows at its decay rate.
    Basis(&'a [f32]),
    /// A stimulus or an offset.
    Covariate(&'a Covariate),
}

/// The filter's coefficients in one row, at one grid point.
#[derive(Clone, Copy)]
pub(crate) struct Step {
    pub carry: f32,
    pub push: f32,
    pub persistence: f32,
    pub gain: f32,
    pub old: f32,
    pub new: f32,
    pub scale: f32,
    pub intercept: f32,
}

/// The whitening for one pattern of replicates and gaps, at every grid point.
pub(crate) struct KalmanFilter {
    transition: Arc<Transition>,
    carry: Column,
    gain: Column,
    /// 1 over the innovation's standard deviation; 0 in a row without a value.
    scale: Column,
    /// The whitened intercept, with length 1.
    intercept: Column,
    /// The length that it had.
    pub intercept_length: Lanes,
    /// Half the log determinant of the noise covariance, with the intercept integrated out.
    pub log_determinant: Lanes,
}

impl KalmanFilter {
    /// `start` is the variance of a series' first distance from steady state, in units of the noise.
    pub(crate) fn new(layout: &Layout, transition: &Arc<Transition>, counts: &[f32], start: f32) -> Self {
        let rows = counts.len();
        let mut filter = Self {
            transition: Arc::clone(transition),
            carry: Column::zeros(rows),
            gain: Column::zeros(rows),
            scale: Column::zeros(rows),
            intercept: Column::zeros(rows),
            intercept_length: [0.0; GRID],
            log_determinant: [0.0; GRID],
        };
        let noises: [Noise; GRID] = std::array::from_fn(noise);
        let (white, smooth) = (noises.map(|noise| noise.white), noises.map(|noise| noise.smooth));
        // The covariance of the target (x) and the cause (h), less the stationary one.
        let [mut xx, mut xh, mut hh, mut unexplained] = [[0.0; GRID]; 4];
        for (k, &count) in counts.iter().enumerate() {
            let offset = if k < layout.timed() && layout.rows[k].gap.is_none() { start } else { 0.0 };
            let (keep, push, persistence) =
                (&transition.keep[k], &transition.push[k], transition.persistence[k]);
            let (carry, gain, scale) = (&mut filter.carry[k], &mut filter.gain[k], &mut filter.scale[k]);
            let mut logs = [0.0; GRID];
            for g in 0..GRID {
                let (along_x, along_h) =
                    (keep[g] * xx[g] + push[g] * xh[g], keep[g] * xh[g] + push[g] * hh[g]);
                let variance = (keep[g] * along_x + push[g] * along_h + 1.0 - white[g] + offset).max(0.0);
                let covariance = persistence * along_h + smooth[g];
                let precision = count / (count * variance + white[g]);
                carry[g] = keep[g] * unexplained[g];
                gain[g] = covariance * precision;
                scale[g] = precision.sqrt();
                unexplained[g] = 1.0 - variance * precision;
                xx[g] = variance * unexplained[g] - (1.0 - white[g]);
                xh[g] = covariance * unexplained[g] - smooth[g];
                hh[g] = persistence * persistence * hh[g] - covariance * gain[g];
                logs[g] = precision;
            }
            if count > 0.0 {
                ln_in_place(&mut logs);
                filter.log_determinant.iter_mut().zip(logs).for_each(|(sum, log)| *sum -= 0.5 * log);
            }
        }

        let mut ones = Column::zeros(rows);
        filter.whiten(Input::Levels(&vec![1.0; rows]), &mut ones);
        filter.intercept_length = dot(&ones, &ones).map(|square| square.sqrt().max(1e-12));
        for g in 0..GRID {
            filter.log_determinant[g] += filter.intercept_length[g].ln();
        }
        for row in ones.iter_mut() {
            row.iter_mut().zip(&filter.intercept_length).for_each(|(value, length)| *value /= length);
        }
        filter.intercept = ones;
        filter
    }

    /// Whitens `input` into `column`, and returns how much of the unit intercept was taken out.
    pub(crate) fn whiten(&self, input: Input, column: &mut [Lanes]) -> Lanes {
        whiten(self, input, column)
    }

    /// The coefficients of all rows at one grid point.
    pub(crate) fn steps(&self, g: usize) -> impl Iterator<Item = Step> {
        let Transition { old, new, push, persistence, .. } = &*self.transition;
        let rows = persistence.len();
        let [old, new, push, carry, gain, scale, intercept] =
            [old, new, push, &self.carry, &self.gain, &self.scale, &self.intercept]
                .map(|column| &column[..rows]);
        (0..rows).map(move |k| Step {
            carry: carry[k][g],
            push: push[k][g],
            persistence: persistence[k],
            gain: gain[k][g],
            old: old[k][g],
            new: new[k][g],
            scale: scale[k][g],
            intercept: intercept[k][g],
        })
    }

    /// A covariate's whitened values over its own rows, before the intercept is taken out.
    pub(crate) fn whiten_locally(&self, covariate: &Covariate) -> impl Iterator<Item = Lanes> {
        let [mut innovation, mut cause] = [[0.0; GRID]; 2];
        covariate.rows.clone().zip(covariate.forcing.iter()).map(move |(k, forcing)| {
            let (carry, gain, scale) = (&self.carry[k], &self.gain[k], &self.scale[k]);
            let (push, persistence) = (&self.transition.push[k], self.transition.persistence[k]);
            std::array::from_fn(|g| {
                innovation[g] = flushed(carry[g] * innovation[g] + forcing[g] - push[g] * cause[g]);
                cause[g] = flushed(persistence * cause[g] + gain[g] * innovation[g]);
                scale[g] * innovation[g]
            })
        })
    }

    /// A covariate's squared whitened length, and the part of it along the unit intercept.
    pub(crate) fn measure(&self, covariate: &Covariate) -> (Lanes, Lanes) {
        let (mut square, mut along) = ([0.0; GRID], [0.0; GRID]);
        for (value, intercept) in self.whiten_locally(covariate).zip(&self.intercept[covariate.rows.clone()])
        {
            for g in 0..GRID {
                square[g] += value[g] * value[g];
                along[g] += value[g] * intercept[g];
            }
        }
        (square, along)
    }
}

/// Keeps a fading response out of the subnormal range, where arithmetic is slow.
#[inline(always)]
pub(crate) fn flushed(value: f32) -> f32 {
    value + 1e-10 - 1e-10
}

#[with_simd(whiten = Arch::new())]
#[inline(always)]
fn whiten_with<'a, S: Simd>(
    simd: S,
    filter: &'a KalmanFilter,
    input: Input<'a>,
    column: &'a mut [Lanes],
) -> Lanes {
    let width = GRID / S::F32_LANES;
    let zero = Vector::all(simd, 0.0);
    let [mut innovation, mut cause, mut along] = [[zero; GRID]; 3];
    let rows = column.len();
    let (keep, old, new) =
        (&filter.transition.keep[..rows], &filter.transition.old[..rows], &filter.transition.new[..rows]);
    let (carry, scale, intercept) = (&filter.carry[..rows], &filter.scale[..rows], &filter.intercept[..rows]);
    let (push, persistence, gain) =
        (&filter.transition.push[..rows], &filter.transition.persistence[..rows], &filter.gain[..rows]);
    for k in 0..rows {
        let before = k.saturating_sub(1);
        for v in 0..width {
            macro_rules! at {
                ($lanes:expr) => {
                    Vector(simd, vectors::<S>(&$lanes)[v])
                };
            }
            let forcing = match input {
                Input::Levels(y) => Vector::all(simd, y[k]) - at!(keep[k]) * y[before],
                Input::Basis(u) => (at!(new[k]) * u[k]).plus(at!(old[k]), Vector::all(simd, u[before])),
                Input::Covariate(covariate) if covariate.rows.contains(&k) => {
                    at!(covariate.forcing[k - covariate.rows.start]) + 1e-12
                }
                Input::Covariate(_) => zero,
            };
            innovation[v] = forcing.plus(at!(carry[k]), innovation[v]).minus(at!(push[k]), cause[v]);
            cause[v] = (cause[v] * persistence[k]).plus(at!(gain[k]), innovation[v]);
            let value = innovation[v] * at!(scale[k]);
            along[v] = along[v].plus(value, at!(intercept[k]));
            vectors_mut::<S>(&mut column[k])[v] = value.1;
        }
    }
    for (row, intercept) in column.iter_mut().zip(intercept) {
        for (v, value) in vectors_mut::<S>(row).iter_mut().enumerate() {
            *value = Vector(simd, *value).minus(along[v], Vector(simd, vectors::<S>(intercept)[v])).1;
        }
    }
    collect(&along)
}

/// The product of two whitened columns.
#[with_simd(dot = Arch::new())]
#[inline(always)]
pub(crate) fn dot_with<'a, S: Simd>(simd: S, a: &'a [Lanes], b: &'a [Lanes]) -> Lanes {
    let mut sums = [Vector::all(simd, 0.0); GRID];
    for (a, b) in a.iter().zip(b) {
        for (sum, (&a, &b)) in sums.iter_mut().zip(vectors::<S>(a).iter().zip(vectors::<S>(b))) {
            *sum = sum.plus(Vector(simd, a), Vector(simd, b));
        }
    }
    collect(&sums)
}

#[inline(always)]
fn collect<S: Simd>(parts: &[Vector<S>]) -> Lanes {
    let mut lanes = [0.0; GRID];
    for (lane, part) in vectors_mut::<S>(&mut lanes).iter_mut().zip(parts) {
        *lane = part.1;
    }
    lanes
}
