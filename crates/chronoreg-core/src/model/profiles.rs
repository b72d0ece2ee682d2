//! The data as the two published methods see it: one value for each gene at each time.

use std::ops::Range;

use super::{Shape, Transform};
use crate::prepare::{Dataset, on_line, replicate_mean};
use crate::statistics::{mean, sd};

/// One series within [`Profiles`].
#[derive(Clone, Debug, PartialEq)]
pub struct Stretch {
    /// The name of the series.
    pub name: String,
    /// Its times, rising.
    pub times: Vec<f64>,
    /// Where its values lie in a [row](Profiles::row).
    pub columns: Range<usize>,
}

/// Every gene's level at each time of each series, with replicates averaged and gaps filled.
///
/// A gap is interpolated linearly, or at an end extrapolated from the two nearest values. A series
/// in which a gene has no value at all gets the gene's mean. Steady states are left out.
#[derive(Clone, Debug)]
pub struct Profiles {
    /// The series, in the order of [`Design::series`](crate::data::Design::series).
    pub series: Vec<Stretch>,
    values: Vec<f64>,
}

impl Profiles {
    /// The profiles of the values after `transform`.
    pub(crate) fn new(data: &Dataset, transform: Transform) -> Self {
        let design = data.course.design().series();
        let series = lay_out(design.iter().map(|series| (series.name.clone(), series.times())));
        let points: Vec<&[usize]> = design.iter().flat_map(|s| &s.points).map(|p| &p.samples[..]).collect();
        let genes = data.course.genes().len();
        let mut values = Vec::with_capacity(genes * points.len());
        for gene in 0..genes {
            let (measured, start) = (data.course.row(gene), values.len());
            values.extend(
                points.iter().map(|samples| replicate_mean(samples, |s| transform.apply(measured[s]))),
            );
            let row = &mut values[start..];
            if row.iter().any(|v| v.is_nan()) {
                let overall = mean(row);
                series.iter().for_each(|s| fill(&s.times, &mut row[s.columns.clone()], overall));
            }
        }
        Self { series, values }
    }

    /// The same profiles at every `step` from the start of each series.
    pub(crate) fn on_grid(&self, step: f64) -> Self {
        let series = lay_out(self.series.iter().map(|old| {
            let (first, last) = (old.times[0], old.times[old.times.len() - 1]);
            let steps = ((last - first) / step + 1e-6) as usize;
            (old.name.clone(), (0..=steps).map(|k| first + k as f64 * step).collect())
        }));
        let mut values = Vec::new();
        for row in self.values.chunks(self.width()) {
            for (old, new) in self.series.iter().zip(&series) {
                values.extend(new.times.iter().map(|&t| on_line(&old.times, &row[old.columns.clone()], t)));
            }
        }
        Self { series, values }
    }

    pub(crate) fn map(mut self, change: impl Fn(f64) -> f64) -> Self {
        self.values.iter_mut().for_each(|value| *value = change(*value));
        self
    }

    /// The number of times, over all series.
    pub fn width(&self) -> usize {
        self.series.last().map_or(0, |last| last.columns.end)
    }

    /// One gene's levels, one series after another.
    pub fn row(&self, gene: usize) -> &[f64] {
        &self.values[gene * self.width()..][..self.width()]
    }

    /// All genes' levels at one position of the rows.
    pub fn column(&self, column: usize) -> Vec<f64> {
        self.values[column..].iter().step_by(self.width()).copied().collect()
    }

    pub(crate) fn set_column(&mut self, column: usize, levels: &[f64]) {
        let width = self.width();
        self.values[column..]
            .iter_mut()
            .step_by(width)
            .zip(levels)
            .for_each(|(value, level)| *value = *level);
    }

    /// The sigmoid centred on a gene's mean, whose slope is 1 / sd unless one is given.
    pub(crate) fn sigmoid(&self, gene: usize, slope: Option<f64>) -> Shape {
        let (centre, spread) = (mean(self.row(gene)), sd(self.row(gene)));
        // Replicates can vary while their means do not.
        let natural = if spread > 1e-12 * centre.abs() { 1.0 / spread } else { 0.0 };
        Shape::Sigmoid { centre, slope: slope.unwrap_or(natural) }
    }
}

fn lay_out(series: impl Iterator<Item = (String, Vec<f64>)>) -> Vec<Stretch> {
    let mut end = 0;
    series
        .map(|(name, times)| {
            end += times.len();
            Stretch { name, columns: end - times.len()..end, times }
        })
        .collect()
}

fn fill(times: &[f64], values: &mut [f64], otherwise: f64) {
    let mut present = (Vec::with_capacity(times.len()), Vec::with_capacity(times.len()));
    present.extend(times.iter().copied().zip(values.iter().copied()).filter(|p| !p.1.is_nan()));
    let (known_times, known) = present;
    for (value, &time) in values.iter_mut().zip(times).filter(|p| p.0.is_nan()) {
        *value = if known.is_empty() { otherwise } else { on_line(&known_times, &known, time) };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gaps_are_interpolated_inside_and_extrapolated_at_the_ends() {
        let (gap, times) = (f64::NAN, [0.0, 1.0, 2.0, 5.0, 6.0, 8.0]);
        let filled = |mut values: [f64; 6]| {
            fill(&times, &mut values, 9.0);
            values
        };
        assert_eq!(filled([gap, 2.0, gap, 10.0, 7.0, gap]), [0.0, 2.0, 4.0, 10.0, 7.0, 1.0]);
        assert_eq!(filled([gap, gap, 3.0, gap, gap, gap]), [3.0; 6]);
        assert_eq!(filled([gap; 6]), [9.0; 6]);
    }
}
