//! A rhythm that many genes share, such as the cell cycle or the day.
//!
//! Genes that follow one outside clock explain each other well. Offered as a cause of its own, the
//! clock takes that credit away from regulators.

use std::f64::consts::{PI, TAU};

use rayon::prelude::*;

use super::covariate::{Cause, Covariate};
use crate::methods::bayes::likelihood::grid::Transition;
use crate::prepare::Layout;
use crate::statistics::mean;

/// A rhythm needs so many time points and cycles in a typical series, and so many steps in a cycle.
const FEWEST_TIMES: usize = 10;
const FEWEST_CYCLES: f64 = 1.4;
const FEWEST_STEPS: f64 = 4.0;
/// The periods that are tried, from a series' span down.
const PERIODS: usize = 96;
/// The phases on offer; a coefficient's sign gives the opposite ones.
const PHASES: usize = 4;

/// The period, in steps, at which the `courses` have most power, unless that is a mere trend.
pub(crate) fn period(layout: &Layout, courses: &[Vec<f64>]) -> Option<f64> {
    let mut series: Vec<_> = layout.series.iter().collect();
    series.sort_by_key(|rows| rows.len());
    let typical = series[series.len() / 2];
    let span = layout.rows[typical.end - 1].time;
    if span < 2.0 * FEWEST_STEPS || typical.len() < FEWEST_TIMES {
        return None;
    }
    let power = |period: f64| {
        let wave: Vec<(f64, f64)> =
            layout.rows.iter().map(|row| (TAU * row.time / period).sin_cos()).collect();
        let each = layout
            .series
            .iter()
            .flat_map(|rows| courses.iter().map(|course| (&course[rows.clone()], &wave[rows.clone()])));
        each.map(|(levels, wave)| {
            let centre = mean(levels);
            let sums = levels.iter().zip(wave).fold((0.0, 0.0), |(sin, cos), (level, wave)| {
                (sin + (level - centre) * wave.0, cos + (level - centre) * wave.1)
            });
            (sums.0 * sums.0 + sums.1 * sums.1) / levels.len() as f64
        })
        .sum::<f64>()
    };
    let periods = (0..PERIODS)
        .into_par_iter()
        .map(|k| span * (FEWEST_STEPS / span).powf(k as f64 / (PERIODS - 1) as f64));
    let powers: Vec<(f64, f64)> = periods.map(|period| (period, power(period))).collect();
    let (best, most) = powers.iter().copied().max_by(|a, b| a.1.total_cmp(&b.1))?;
    // White noise peaks somewhere too, but not far above the rest.
    let least = powers.iter().map(|power| power.1).fold(f64::INFINITY, f64::min);
    (span / best >= FEWEST_CYCLES && most > 2.0 * least).then_some(best)
}

/// A wave of each phase in each series, and in all series alike.
pub(crate) fn covariates(layout: &Layout, transition: &Transition, period: f64) -> Vec<Covariate> {
    let own = layout.series.iter().filter(|rows| rows.len() > 2).cloned();
    let stretches = own.chain((layout.series.len() > 1).then(|| 0..layout.timed()));
    let waves = stretches
        .flat_map(|rows| (0..PHASES).map(move |phase| (rows.clone(), PI * phase as f64 / PHASES as f64)));
    waves
        .map(|(rows, phase)| {
            let size = |row: usize| (TAU * layout.rows[row].time / period + phase).cos() as f32;
            transition.offset(Cause::Rhythm, rows, size)
        })
        .collect()
}
