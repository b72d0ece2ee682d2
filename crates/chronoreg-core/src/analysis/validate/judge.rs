//! Comparing one refit's forecasts with what was hidden from it.

use std::collections::HashMap;
use std::ops::Range;

use rayon::prelude::*;

use super::forecast::{Errors, GeneForecast};
use crate::Result;
use crate::analysis::simulate::Forecaster;
use crate::data::{TimeCourse, TimePoint};
use crate::model::{Model, Transform};
use crate::prepare::{Dataset, replicate_mean};
use crate::settings::Scale;
use crate::statistics::{mean, range, sd};

/// For each sample of `full`, its column in `kept`.
fn columns(full: &Dataset, kept: &Dataset) -> Vec<Option<usize>> {
    let columns: HashMap<&String, usize> =
        kept.course.design().samples.iter().map(|s| &s.name).zip(0..).collect();
    full.course.design().samples.iter().map(|sample| columns.get(&sample.name).copied()).collect()
}

/// All samples, normalised like the `kept` ones.
pub(super) fn renormalised(full: &Dataset, kept: &Dataset) -> Result<Dataset> {
    let columns = columns(full, kept);
    let ratios = columns
        .iter()
        .zip(&full.size_factors)
        .filter_map(|(&c, factor)| Some(factor / kept.size_factors[c?]));
    let depth = mean(&ratios.collect::<Vec<_>>());
    let values = (0..full.status.len()).flat_map(|gene| {
        let pairs = columns.iter().zip(full.course.row(gene));
        pairs.map(move |(column, value)| column.map_or(value * depth, |column| kept.course.row(gene)[column]))
    });
    let course =
        TimeCourse::new(full.course.genes().to_vec(), full.course.design().clone(), values.collect())?;
    Ok(Dataset { course, ..full.clone() })
}

pub(super) struct Judge<'a> {
    targets: &'a [usize],
    forecaster: Forecaster<'a>,
    /// For each sample, whether the refit saw it, perhaps as the control of another series.
    seen: Vec<bool>,
    /// For each target of the refit, the scale of its errors, with its mean and standard deviation there.
    yardsticks: Vec<(Transform, f64, f64)>,
}

impl<'a> Judge<'a> {
    /// `full` is [`renormalised`].
    pub fn new(full: &'a Dataset, refit: &'a Model) -> Self {
        let kept = &refit.data;
        // Every method is judged on one scale: the logarithm, wherever the values have one.
        let yardsticks = kept.targets.par_iter().map(|&gene| {
            let row = kept.course.row(gene);
            let has_log = kept.scale != Scale::Log && range(full.course.row(gene)).0 >= 0.0;
            let transform =
                if has_log { Transform::Log { shift: 0.1 * mean(row) } } else { Transform::Identity };
            let levels: Vec<f64> = row.iter().map(|&value| transform.apply(value)).collect();
            (transform, mean(&levels), sd(&levels))
        });
        Self {
            targets: &kept.targets,
            forecaster: Forecaster::new(refit, full),
            seen: columns(full, kept).iter().map(Option::is_some).collect(),
            yardsticks: yardsticks.collect(),
        }
    }

    /// Adds the errors in one series, of which the refit had so many points.
    pub fn score(&self, series: usize, seen: usize, genes: &mut [GeneForecast]) {
        let Self { forecaster, .. } = self;
        let points = &forecaster.observed.series[series].points;
        let ahead = seen.max(forecaster.order())..points.len();
        if ahead.is_empty() {
            return;
        }
        let hidden: Vec<bool> =
            points.iter().map(|point| !point.samples.iter().any(|&s| self.seen[s])).collect();
        let steps: Vec<_> =
            ahead.clone().into_par_iter().map(|k| forecaster.free(series, k..k + 1)).collect();
        let (whole, guided) =
            (forecaster.free(series, ahead.clone()), forecaster.guided(series, ahead.clone()));
        for (place, (&gene, &(transform, centre, spread))) in
            self.targets.iter().zip(&self.yardsticks).enumerate()
        {
            let values = forecaster.observed.data.corrected(gene);
            let level = |point: &TimePoint| replicate_mean(&point.samples, |s| transform.apply(values[s]));
            let truth: Vec<f64> = points.iter().map(level).collect();
            let add = |errors: &mut Errors, ahead: Range<usize>, path: &[f64]| {
                for (k, &value) in ahead.clone().zip(path).filter(|(k, _)| hidden[*k]) {
                    let guesses = [transform.apply(value), truth[ahead.start - 1], centre];
                    let squares = guesses.map(|guess| ((guess - truth[k]) / spread).powi(2));
                    if !squares.iter().any(|square| square.is_nan()) {
                        errors.add(&Errors { count: 1, squares });
                    }
                }
            };
            let own = &mut genes[gene];
            add(&mut own.whole, ahead.clone(), &whole[place]);
            add(&mut own.guided, ahead.clone(), &guided[place]);
            ahead.clone().zip(&steps).for_each(|(k, paths)| add(&mut own.next, k..k + 1, &paths[place]));
        }
    }
}
