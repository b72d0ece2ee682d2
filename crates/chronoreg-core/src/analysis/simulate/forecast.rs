//! Running the point model through samples that it was not fitted to.

use std::ops::Range;

use super::Simulator;
use super::course::{Course, Observed};
use super::run::Run;
use crate::model::Model;
use crate::prepare::{Dataset, along};
use crate::statistics::mean;

/// The observed points that a forecast starts from; they set the delayed stages.
const HISTORY: usize = 4;

/// Forecasts of a dataset that holds the fitted samples and more.
///
/// A hidden sample has no activities, so they are read off its levels of their targets. Where the
/// levels are still to come, an activity changes as it does on average in the fitted series.
pub(crate) struct Forecaster<'a> {
    simulator: Simulator<'a>,
    fitted: Observed<'a>,
    pub observed: Observed<'a>,
    /// The activities as read off the even targets alone, and off the odd ones.
    halves: [Vec<Vec<f64>>; 2],
}

impl<'a> Forecaster<'a> {
    pub fn new(model: &'a Model, data: &'a Dataset) -> Self {
        let simulator = Simulator::without_draws(model);
        let (fitted, mut observed) =
            (Observed::new(&simulator, &model.data), Observed::new(&simulator, data));
        let targets = &model.data.targets;
        let mut regulons = vec![Vec::new(); simulator.scales.len()];
        for (place, &gene) in targets.iter().enumerate() {
            simulator.upstream(0).0[gene].iter().for_each(|&regulator| regulons[regulator].push(place));
        }
        let read = |admits: &dyn Fn(usize) -> bool| -> Vec<Vec<f64>> {
            let each = simulator.equations.activities().iter().zip(&fitted.activities);
            each.map(|(activity, levels)| {
                let places = regulons[activity.regulator].iter().filter(|&&place| admits(place));
                read_off(levels, places.map(|&place| targets[place]), &fitted, &observed)
            })
            .collect()
        };
        let (whole, halves) = (read(&|_| true), [0, 1].map(|half| read(&|place| place % 2 == half)));
        observed.activities = whole;
        Self { simulator, fitted, observed, halves }
    }

    /// The points at the start of a series that its first forecast needs.
    pub fn order(&self) -> usize {
        1 + usize::from(self.simulator.equations.fixed_step().is_some())
    }

    /// Each target's values at the `ahead` points of a series, from the points before them.
    pub fn free(&self, series: usize, ahead: Range<usize>) -> Vec<Vec<f64>> {
        let mut run = self.plan(series, ahead.clone(), ahead.start);
        let Run { course, release, times, .. } = &mut run;
        for (activity, fitted) in course.activities.iter_mut().zip(&self.fitted.activities) {
            let (last, usual) =
                (activity[activity.len() - 1], |time| self.usual(fitted, time - course.origin));
            activity.extend(times.iter().map(|&time| last + usual(time) - usual(*release)));
        }
        course.times.extend_from_slice(times);
        self.values(&run, &self.simulator.model.data.targets)
    }

    /// The same, but each target sees its regulators as measured throughout. It sees activities as read
    /// off the other half of the targets, so that none helps to forecast itself.
    pub fn guided(&self, series: usize, ahead: Range<usize>) -> Vec<Vec<f64>> {
        let (mut run, targets) =
            (self.plan(series, ahead.clone(), ahead.end), &self.simulator.model.data.targets);
        run.course.guides = true;
        let end = self.observed.columns(series).start + ahead.end;
        let mut halves = [0, 1].map(|half| {
            let own = end - run.course.times.len()..end;
            run.course.activities =
                self.halves[1 - half].iter().map(|all| all[own.clone()].to_vec()).collect();
            self.values(&run, &targets.iter().copied().skip(half).step_by(2).collect::<Vec<_>>()).into_iter()
        });
        (0..targets.len()).filter_map(|place| halves[place % 2].next()).collect()
    }

    /// A run over the `ahead` points that knows those before `known`.
    fn plan(&self, series: usize, ahead: Range<usize>, known: usize) -> Run {
        let course =
            Course::new(&self.simulator, &self.observed, series, ahead.start.saturating_sub(HISTORY)..known);
        let times = self.observed.series[series].times();
        let release = times[ahead.start - 1];
        Run { course, release, from: release, times: times[ahead].to_vec(), refined: false }
    }

    fn values(&self, run: &Run, genes: &[usize]) -> Vec<Vec<f64>> {
        let mut paths = self.simulator.trace(0, run, genes, &[]).levels;
        for (path, &gene) in paths.iter_mut().zip(genes) {
            path.iter_mut().for_each(|level| *level = self.simulator.scales[gene].value(*level));
        }
        paths
    }

    /// An activity's mean over the fitted series, so long after their starts.
    fn usual(&self, activity: &[f64], since: f64) -> f64 {
        let each = self.fitted.series.iter().enumerate().map(|(index, series)| {
            along(&series.times(), &activity[self.fitted.columns(index)], series.points[0].time + since)
        });
        Some(mean(&each.collect::<Vec<_>>())).filter(|level| !level.is_nan()).unwrap_or(0.0)
    }
}

/// An activity in each column of `observed`, by least squares from the levels of its `targets`. Each
/// target's line against the activity, and its scatter around that line, come from the `fitted` points.
fn read_off(
    activity: &[f64],
    targets: impl Iterator<Item = usize>,
    fitted: &Observed,
    observed: &Observed,
) -> Vec<f64> {
    // A standardised activity is 0 ± 1 beforehand.
    let mut sums = vec![(0.0, 1.0); observed.columns(observed.series.len() - 1).end + 1];
    for gene in targets {
        let pairs = activity.iter().zip(&fitted.levels[gene]).filter(|(a, x)| !(*a + *x).is_nan());
        let (activities, levels): (Vec<f64>, Vec<f64>) = pairs.unzip();
        let centres = [mean(&activities), mean(&levels)];
        let moment = |first: usize, second: usize| {
            let points = activities.iter().zip(&levels).map(|(a, x)| [a - centres[0], x - centres[1]]);
            points.map(|point| point[first] * point[second]).sum::<f64>() / levels.len() as f64
        };
        let slope = moment(0, 1) / moment(0, 0);
        let scatter = (moment(1, 1) - slope * moment(0, 1)).max(0.01 * moment(1, 1));
        for ((sum, precision), level) in sums.iter_mut().zip(&observed.levels[gene]) {
            let evidence = slope * (level - centres[1] + slope * centres[0]) / scatter;
            if evidence.is_finite() {
                *sum += evidence;
                *precision += slope * slope / scatter;
            }
        }
    }
    sums.into_iter().map(|(sum, precision)| sum / precision).collect()
}
