//! The observations that a run starts from.

use std::ops::Range;

use rayon::prelude::*;

use super::Simulator;
use crate::data::Series;
use crate::prepare::{Dataset, Layout, along, pooled_series, replicate_mean};

/// A dataset on the model's scale, with replicates averaged; a gap is NaN.
pub(crate) struct Observed<'a> {
    pub data: &'a Dataset,
    /// Cells along pseudotime are in pools.
    pub series: Vec<Series>,
    /// For each gene of the model, its level at each point of each series, and then at rest.
    pub levels: Vec<Vec<f64>>,
    /// The same for each activity, standardised.
    pub activities: Vec<Vec<f64>>,
}

impl<'a> Observed<'a> {
    /// `data` has the model's genes. Activities are known only for the samples that were fitted.
    pub(super) fn new(simulator: &Simulator, data: &'a Dataset) -> Self {
        let (design, layout) = (data.course.design(), Layout::new(data));
        let series = pooled_series(design);
        // At rest are the unperturbed samples that no stimulus has reached yet.
        let mut rest = design.steady_states();
        rest.extend(series.iter().flat_map(|series| &series.points[0].samples));
        rest.retain(|&sample| design.samples[sample].perturbations.is_empty());
        let means = |levels: &[f64]| {
            let groups = series.iter().flat_map(|series| &series.points).map(|point| &point.samples);
            groups.chain([&rest]).map(|samples| replicate_mean(samples, |sample| levels[sample])).collect()
        };
        let levels = simulator.scales.par_iter().enumerate().map(|(gene, scale)| match scale.measured {
            true => means(&simulator.equations.levels(data, &layout, gene, &|value| scale.level(value))),
            false => Vec::new(),
        });
        let fitted =
            simulator.equations.activities().iter().filter(|_| std::ptr::eq(data, &simulator.model.data));
        let (levels, activities) =
            (levels.collect(), fitted.map(|activity| means(&activity.levels)).collect());
        Self { data, series, levels, activities }
    }

    /// Where the points of a series lie in the lists of levels.
    pub fn columns(&self, series: usize) -> Range<usize> {
        let start = self.series[..series].iter().map(|series| series.points.len()).sum();
        start..start + self.series[series].points.len()
    }
}

/// Levels without gaps. Beyond its last time, a gene without an equation keeps its last level.
pub(super) struct Course {
    pub times: Vec<f64>,
    /// For each gene, its level from the first time for as long as it is known; empty if it is not in the model.
    pub levels: Vec<Vec<f64>>,
    /// The same for each activity.
    pub activities: Vec<Vec<f64>>,
    /// The index of its series in the fit, which gives its stimulus.
    pub series: Option<usize>,
    /// When that series began.
    pub origin: f64,
    /// Genes that the experimenter perturbed in it; their equations do not hold.
    pub imposed: Vec<usize>,
    /// Whether it is only a first guess at the steady state.
    pub rests: bool,
    /// Whether equations read their regulators from it, rather than from the run.
    pub guides: bool,
}

impl Course {
    /// Some `points` of one series.
    pub fn new(simulator: &Simulator, observed: &Observed, series: usize, points: Range<usize>) -> Self {
        let (Series { name, points: all }, table) = (&observed.series[series], &observed.data.course);
        let (first, own) = (observed.columns(series).start + points.start, &all[points]);
        let samples = own.iter().flat_map(|point| &point.samples).map(|&s| &table.design().samples[s]);
        let mut imposed: Vec<usize> =
            samples.flat_map(|s| &s.perturbations).filter_map(|one| table.position(&one.gene)).collect();
        imposed.dedup();
        Self {
            series: simulator.series.iter().position(|fitted| fitted == name),
            origin: all[0].time,
            imposed,
            ..Self::of(simulator, observed, first, own.iter().map(|point| point.time).collect())
        }
    }

    /// The levels at rest, at time 0.
    pub fn at_rest(simulator: &Simulator, observed: &Observed) -> Self {
        let column = observed.columns(observed.series.len() - 1).end;
        Self { rests: true, ..Self::of(simulator, observed, column, vec![0.0]) }
    }

    fn of(simulator: &Simulator, observed: &Observed, first: usize, times: Vec<f64>) -> Self {
        let part =
            |means: &[f64], otherwise| filled(&times, means.get(first..first + times.len()), otherwise);
        let mut levels = vec![Vec::new(); simulator.scales.len()];
        for &gene in &simulator.genes {
            levels[gene] = part(&observed.levels[gene], simulator.scales[gene].mean);
        }
        let activities = observed.activities.iter().map(|means| part(means, 0.0)).collect();
        let imposed = Vec::new();
        Self { times, levels, activities, series: None, origin: 0.0, imposed, rests: false, guides: false }
    }

    /// A gene's level at any time.
    pub fn level(&self, gene: usize, time: f64) -> f64 {
        along(&self.times[..self.levels[gene].len()], &self.levels[gene], time)
    }

    pub fn end(&self) -> f64 {
        self.times[self.times.len() - 1]
    }
}

/// The `means` with their gaps interpolated, or `otherwise` throughout if there are none.
fn filled(times: &[f64], means: Option<&[f64]>, otherwise: f64) -> Vec<f64> {
    if let Some(means) = means.filter(|means| !means.iter().any(|mean| mean.is_nan())) {
        return means.to_vec();
    }
    let (at, known): (Vec<f64>, Vec<f64>) =
        times.iter().zip(means.unwrap_or_default()).filter(|point| !point.1.is_nan()).unzip();
    times.iter().map(|&time| if known.is_empty() { otherwise } else { along(&at, &known, time) }).collect()
}
