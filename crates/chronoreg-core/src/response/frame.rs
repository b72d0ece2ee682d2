//! Axes for a gene's changes that make its noise white, from the likeliest response to the roughest.

use super::clusters::unit;
use crate::linalg::least_squares::dot;
use crate::linalg::square::{Cholesky, Square};

/// Smooth shapes count as this many clear responders, so that a few of those cannot set the prior.
pub(super) const PRIOR_GENES: f64 = 20.0;
/// Responders may add this many shapes to the axes, if this share of each is smooth. More would let in the
/// noise that single samples share across genes.
const LEARNED_SHAPES: usize = 2;
const SMOOTH_SHARE: f64 = 2.0 / 3.0;

pub(super) struct Frame {
    /// Of a typical gene's noise.
    pub factor: Cholesky,
    pub variances: Vec<f64>,
    /// The axes, as rows, after whitening.
    pub axes: Square,
    /// The share of a response's variance that is expected along each axis.
    pub shares: Vec<f64>,
}

impl Frame {
    /// For responses that are a step after the start, a slow curve or a quicker one. Experimenters sample
    /// densely where things change fast, so smooth means from sample to sample.
    pub fn new(noise: &Square) -> Self {
        let (size, factor) = (noise.size(), noise.clone().cholesky());
        let mut expected = Square::zeros(size);
        for (share, reach) in [(0.3, f64::INFINITY), (0.45, size as f64 / 2.5), (0.25, size as f64 / 10.0)] {
            let mut kernel =
                Square::from_fn(size, |i, j| (-0.5 * (i.abs_diff(j) as f64 / reach.max(1.0)).powi(2)).exp());
            for _ in 0..2 {
                (0..size).for_each(|row| factor.whiten(&mut kernel[row]));
                kernel = Square::from_fn(size, |i, j| kernel[j][i]);
            }
            let scale = share / kernel.trace();
            expected = Square::from_fn(size, |i, j| expected[i][j] + scale * kernel[i][j]);
        }
        let (values, axes) = expected.eigen();
        let shares = values.iter().map(|value| value.max(0.0)).collect();
        Self { factor, variances: (0..size).map(|i| noise[i][i]).collect(), axes, shares }
    }

    /// Turns the first `smooth` axes towards the main shapes of `responders`, so that less of a real response
    /// is taken for noise.
    pub fn adapted(self, responders: &[&[f64]], smooth: usize) -> Self {
        let size = self.shares.len();
        let mut scatter = Square::zeros(size);
        for changes in responders {
            let mut coordinates = vec![0.0; size];
            self.coordinates(changes, &mut coordinates);
            unit(coordinates).into_iter().for_each(|direction| scatter.add_outer(1.0, &direction));
        }
        let mut expected =
            Square::from_fn(size, |i, j| if i == j { PRIOR_GENES * self.shares[i] } else { 0.0 });
        let (values, shapes) = scatter.eigen();
        for k in
            (0..LEARNED_SHAPES).filter(|&k| dot(&shapes[k][..smooth], &shapes[k][..smooth]) > SMOOTH_SHARE)
        {
            expected.add_outer(values[k], &shapes[k]);
        }
        let (values, turn) = expected.eigen();
        let shares = values.iter().map(|value| value.max(0.0) / expected.trace()).collect();
        Self { axes: turn.times(&self.axes), shares, ..self }
    }

    /// Writes the coordinates of `changes`, for a gene with the typical noise.
    pub fn coordinates(&self, changes: &[f64], out: &mut [f64]) {
        let mut whitened = changes.to_vec();
        self.factor.whiten(&mut whitened);
        self.axes.multiply(&whitened, out);
    }
}
