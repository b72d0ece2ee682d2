//! Influences on a target that are no genes: stimuli, batch offsets and rhythms.

use std::ops::Range;

use crate::methods::bayes::likelihood::grid::{Column, DECAYS, SHARES, Transition};
use crate::prepare::Layout;

/// An influence on a target that is no gene.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Cause {
    /// The stimulus, in one series.
    Stimulus(usize),
    /// The stimulus, alike in all series.
    CommonStimulus,
    /// The offset of a group of samples.
    Offset,
    /// An outside clock.
    Rhythm,
}

/// A [`Cause`] as a column of the regression.
pub(crate) struct Covariate {
    pub cause: Cause,
    /// The rows that it touches; whole series.
    pub rows: Range<usize>,
    /// What it adds in each of these rows, beyond what is left from the row before.
    pub forcing: Column,
    /// The same, for one decay rate after another.
    by_decay: Vec<f32>,
}

impl Covariate {
    fn new(cause: Cause, rows: Range<usize>, forcing: Column) -> Self {
        let by_decay = (0..DECAYS).flat_map(|d| forcing.iter().map(move |lanes| lanes[d * SHARES])).collect();
        Self { cause, rows, forcing, by_decay }
    }

    /// The forcing at one grid point.
    pub(crate) fn at(&self, point: usize) -> &[f32] {
        &self.by_decay[point / SHARES * self.rows.len()..][..self.rows.len()]
    }
}

impl Transition {
    /// A unit stimulus over `rows` that lasts for `duration` steps from each series' start.
    pub(crate) fn stimulus(
        &self,
        layout: &Layout,
        cause: Cause,
        rows: Range<usize>,
        duration: f64,
    ) -> Covariate {
        let forcing = Column::from_fn(rows.len(), |k, point| {
            let (row, keep) = (&layout.rows[rows.start + k], self.keep[rows.start + k][point]);
            let Some(gap) = row.gap else { return 0.0 };
            match (row.time - duration) / gap {
                over if over <= 1e-9 => 1.0 - keep,
                over if over < 1.0 => keep.powf(over as f32) - keep,
                _ => 0.0,
            }
        });
        Covariate::new(cause, rows, forcing)
    }

    /// An offset of the measurements in `rows`, which are whole series, of the given `size` in each.
    pub(crate) fn offset(&self, cause: Cause, rows: Range<usize>, size: impl Fn(usize) -> f32) -> Covariate {
        let sizes: Vec<f32> = rows.clone().map(size).collect();
        let forcing = Column::from_fn(rows.len(), |k, point| {
            sizes[k] - self.keep[rows.start + k][point] * sizes[k.saturating_sub(1)]
        });
        Covariate::new(cause, rows, forcing)
    }
}

/// The stimuli that last for `duration` steps, and the offsets of batches.
pub(crate) fn covariates(layout: &Layout, transition: &Transition, duration: f64) -> Vec<Covariate> {
    let mut covariates = Vec::new();
    if duration > 0.0 {
        let series = layout.series.iter().enumerate().filter(|(_, rows)| rows.len() > 1);
        covariates.extend(
            series.map(|(s, rows)| transition.stimulus(layout, Cause::Stimulus(s), rows.clone(), duration)),
        );
        if covariates.len() > 1 {
            covariates.push(transition.stimulus(layout, Cause::CommonStimulus, 0..layout.timed(), duration));
        }
    }
    for batch in &layout.batches {
        let share = |samples: &[usize]| {
            samples.iter().filter(|s| batch.binary_search(s).is_ok()).count() as f32 / samples.len() as f32
        };
        let shares: Vec<f32> = layout.rows.iter().map(|row| share(&row.samples)).collect();
        // Where every row mixes batches, the replicates have already revealed the offset.
        if shares.contains(&1.0) {
            let whole = |row: usize| {
                layout.series.iter().find(|rows| rows.contains(&row)).cloned().unwrap_or(row..row + 1)
            };
            let first = shares.iter().position(|&share| share != 0.0).unwrap_or(0);
            let last = shares.iter().rposition(|&share| share != 0.0).unwrap_or(0);
            covariates.push(
                transition.offset(Cause::Offset, whole(first).start..whole(last).end, |row| shares[row]),
            );
        }
    }
    covariates
}
