//! What it costs when genes share their noise.
//!
//! Replicates of real cultures differ along a few factors, each of which moves thousands of genes. All those
//! genes then rest on the same few draws, so that their variances are too small, or their changes too large,
//! all at once. That uncertainty of the whole experiment is taken off every gene's degrees of freedom.

use super::changes::GeneFit;
use crate::hypothesis::Moderated;
use crate::linalg::least_squares::dot;
use crate::linalg::square::Square;
use crate::statistics::thin;

/// The residuals of this many genes are compared.
const GENES: usize = 1500;
/// About this many axes carry a test for smooth shapes.
const TESTED_AXES: f64 = 2.0;

/// Lowers the degrees of freedom of `variances`, which rest on `df` from replicates.
pub(super) fn allow_for(fits: &[GeneFit], df: usize, variances: &mut [Moderated]) {
    let rows: Vec<usize> = (0..fits.len()).filter(|&row| fits[row].fit.df == df as f64).collect();
    let Some(&first) = rows.first().filter(|_| df > 1) else { return };
    let (mut gram, mut own) = (Square::zeros(fits[first].fit.residuals.len()), 0.0);
    for &row in thin(&rows, GENES) {
        let (residuals, precision) = (&fits[row].fit.residuals, 1.0 / variances[row].variance);
        gram.add_outer(precision, residuals);
        own += (precision * dot(residuals, residuals)).powi(2);
    }
    // Independent genes give the Gram matrix equal eigenvalues; r shared factors spread them by (df + 1) / r.
    // A gene's product with itself is left out, as it says nothing of the others.
    let squares: f64 = (0..gram.size()).map(|row| dot(&gram[row], &gram[row])).sum();
    let spread = df as f64 * (squares - own) / (gram.trace().powi(2) - own) - 1.0;
    let per_factor = (spread / (df + 1) as f64).max(0.0);
    let extra = per_factor * (1.0 / df as f64 + 1.0 / TESTED_AXES);
    variances.iter_mut().for_each(|moderated| moderated.df = 1.0 / (1.0 / moderated.df + extra));
}
