//! The first stage: a, b and the regulatory function G, from the target alone.
//!
//! ```text
//! X(k) = -a X(k-1) - b X(k-2) + G(k),      G(k) = Σ α_n cos(n ω k) + β_n sin(n ω k)
//! ```

use std::f64::consts::TAU;
use std::ops::Range;

use crate::linalg::least_squares::{Basis, LeastSquares};
use crate::model::Profiles;
use crate::settings::Method;
use crate::settings::require;
use crate::{Error, Notice, Result};

/// The paper's N. With ω = 1, as it has, fewer harmonics would miss the slow rhythms, which those
/// frequencies reach only by aliasing; below this number ω is therefore one turn in a series.
const PUBLISHED_HARMONICS: usize = 16;

/// What the first stage finds for one target.
pub(super) struct Extraction {
    pub a: f64,
    pub b: f64,
    /// G in each row.
    pub regulation: Vec<f64>,
    /// What the stage leaves unexplained in each row.
    pub residual: Vec<f64>,
}

/// The Fourier terms of all series.
pub(super) struct Fourier {
    /// For each row, the position of X(k) in a profile.
    pub positions: Vec<usize>,
    /// Each series' rows, with the span of its terms.
    spans: Vec<(Range<usize>, Basis)>,
}

/// The most harmonics whose 2 N + 3 coefficients leave `free` of `rows` over.
fn most_harmonics(rows: usize, free: usize) -> usize {
    rows.saturating_sub(free + 3) / 2
}

impl Fourier {
    pub(super) fn new(profiles: &Profiles, wanted: Option<usize>, notices: &mut Vec<Notice>) -> Result<Self> {
        let usual = |rows: usize| most_harmonics(rows, rows.div_ceil(5));
        let harmonics = |rows: usize| match wanted {
            Some(wanted) => wanted.min(most_harmonics(rows, 1)),
            None => usual(rows).min(PUBLISHED_HARMONICS),
        };
        let longest = profiles.series.iter().map(|series| series.times.len()).max().unwrap_or(0);
        if longest < Method::SecondOrder.fewest_times() {
            return Err(Error::Input(format!(
                "at the one step that all series must share, the longest has only {longest} time points; fit \
                 series with very different steps apart, or use another method"
            )));
        }
        let (rows, taken) = (longest - 2, harmonics(longest - 2));
        if let Some(wanted) = wanted {
            let limit = format!("at most {taken}, which is all that {longest} time points can carry");
            require(wanted == taken, "harmonics", wanted, &limit)?;
        }
        if taken > usual(rows) {
            notices.push(Notice::warning(format!(
                "{taken} harmonics nearly saturate the model: they take {} coefficients for {rows} data \
                 points, so a and b are poorly determined",
                2 * taken + 3
            )));
        }

        let (mut positions, mut spans, mut reduced) = (Vec::new(), Vec::new(), Vec::new());
        for series in profiles.series.iter().filter(|series| series.times.len() > 2) {
            let (length, start) = (series.times.len(), positions.len());
            let count = harmonics(length - 2);
            positions.extend(series.columns.clone().skip(2));
            spans.push((start..positions.len(), span(length, count)));
            reduced.extend((count < PUBLISHED_HARMONICS).then_some(count));
        }
        if let (Some(least), Some(most)) = (reduced.iter().min(), reduced.iter().max()) {
            let count = if least == most { most.to_string() } else { format!("{least} to {most}") };
            notices.push(Notice::note(format!(
                "the regulatory function has {count} harmonics of the series' length, in place of the paper's \
                 {PUBLISHED_HARMONICS} of one radian a step"
            )));
        }
        Ok(Self { positions, spans })
    }

    /// Fits a profile. Taking the Fourier terms out of both sides leaves a regression on two columns.
    pub(super) fn extract(&self, x: &[f64]) -> Extraction {
        let [now, last, before_last] = [0, 1, 2].map(|lag| {
            let mut column: Vec<f64> = self.positions.iter().map(|k| x[k - lag]).collect();
            for (rows, span) in &self.spans {
                span.reject(&mut column[rows.clone()]);
            }
            column
        });
        let (fit, estimates) = LeastSquares::of(&now, [last, before_last]);
        let (a, b) = (-estimates[0].value, -estimates[1].value);
        let rows = self.positions.iter().zip(fit.residual());
        let regulation = rows.map(|(&k, residual)| x[k] + a * x[k - 1] + b * x[k - 2] - residual).collect();
        Extraction { a, b, regulation, residual: fit.residual().to_vec() }
    }
}

/// The span of the Fourier terms over k = 3..=length. The zero column sin(0 k) drops out by itself.
fn span(length: usize, harmonics: usize) -> Basis {
    let omega = if harmonics < PUBLISHED_HARMONICS { TAU / length as f64 } else { 1.0 };
    let mut basis = Basis::default();
    for n in 0..=harmonics {
        for wave in [f64::cos, f64::sin] {
            basis.push(&(3..=length).map(|k| wave(omega * (n * k) as f64)).collect::<Vec<_>>());
        }
    }
    basis
}
