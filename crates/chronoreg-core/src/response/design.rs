//! The linear model of one comparison: its observations, their groups, contrasts and blocking factors.

use std::collections::BTreeMap;

use super::{Comparison, Test};
use crate::data::{Design, Series};
use crate::linalg::least_squares::dot;
use crate::linalg::square::Square;
use crate::prepare::Dataset;
use crate::statistics::mean;

/// A series with more times than this is cells on pseudotime, whatever its column is called.
const MOST_TIMES: usize = 100;
/// Cells on pseudotime are pooled into this many stretches, and each into pools that show its scatter.
const STRETCHES: usize = 16;
const POOLS: usize = 3;
/// More columns than this with one time and the same labels are cells of one sample.
const MOST_REPLICATES: usize = 30;
/// Without replicates, fewer changes than this leave nothing to measure noise by.
const FEWEST_CHANGES: usize = 3;

/// An independent observation: a sample, or a pool of cells.
pub(super) struct Observation {
    pub columns: Vec<usize>,
    /// Observations of one group, a series at a time, share their mean.
    pub group: usize,
}

/// The groups of one series, in time.
pub(super) struct Course {
    pub times: Vec<f64>,
    pub groups: Vec<usize>,
}

/// A weighted sum of group means.
pub(super) type Difference = Vec<(usize, f64)>;

pub(super) struct ModelDesign {
    /// By group.
    pub observations: Vec<Observation>,
    pub groups: usize,
    pub courses: Vec<Course>,
    /// The times of the response, from its start.
    pub times: Vec<f64>,
    /// The series less its control at the start; empty where both start from the same samples.
    pub start: Difference,
    /// The same later, each with its index in `times`. Times with the same samples in both are left out.
    pub later: Vec<(usize, Difference)>,
    /// Columns over the observations that span the effects of batches, donors and cultures.
    pub blocks: Vec<Vec<f64>>,
    /// Whether batches go with times in such a way that their effects cannot be told from a response.
    pub confounded: bool,
    pub test: Test,
}

impl ModelDesign {
    /// `None` if nothing differs between the series and its control.
    pub fn new(data: &Dataset, comparison: &Comparison) -> Option<Self> {
        let design = data.course.design();
        let terms =
            || [(&comparison.series, 1.0)].into_iter().chain(comparison.others.iter().map(|o| (&o.0, o.1)));
        let pseudotime = design.pseudotime || terms().any(|(series, _)| series.points.len() > MOST_TIMES);
        let mut model = Self {
            observations: Vec::new(),
            groups: 0,
            courses: Vec::new(),
            times: Vec::new(),
            start: Vec::new(),
            later: Vec::new(),
            blocks: Vec::new(),
            confounded: false,
            test: Test::Pseudotime,
        };
        let mut known = BTreeMap::new();
        for (series, _) in terms() {
            model.add_course(design, series, pseudotime, &mut known);
        }
        model.contrast(&terms().map(|term| term.1).collect::<Vec<_>>(), pseudotime);
        if model.later.is_empty() {
            return None;
        }
        if !pseudotime {
            let mut members = model.observations.chunk_by(|a, b| a.group == b.group).collect::<Vec<_>>();
            members.retain(|members| members.len() > 1);
            model.test = if 2 * members.len() >= model.groups {
                model.block(data);
                Test::Replicates
            } else if model.later.len() >= FEWEST_CHANGES {
                Test::Smoothness
            } else {
                Test::Unreplicated
            };
        }
        Some(model)
    }

    /// The residual degrees of freedom of a gene without gaps.
    pub fn df(&self) -> usize {
        self.observations.len() - self.groups - self.blocks.len()
    }

    /// Samples that series share, by name, form one group in `known`.
    fn add_course<'a>(
        &mut self,
        design: &'a Design,
        series: &Series,
        pseudotime: bool,
        known: &mut BTreeMap<Vec<&'a str>, usize>,
    ) {
        let mut course = Course { times: Vec::new(), groups: Vec::new() };
        let points = if pseudotime { stretches(series) } else { by_sample(design, series) };
        for (time, pools) in points {
            let names = pools.iter().flatten().map(|&column| design.samples[column].name.as_str()).collect();
            let group = *known.entry(names).or_insert(self.groups);
            if group == self.groups {
                self.groups += 1;
                self.observations.extend(pools.into_iter().map(|columns| Observation { columns, group }));
            }
            course.times.push(time);
            course.groups.push(group);
        }
        self.courses.push(course);
    }

    fn contrast(&mut self, coefficients: &[f64], pseudotime: bool) {
        let courses = &self.courses;
        let covers = |course: &Course, time: f64| {
            course.times[0] <= time && time <= course.times[course.times.len() - 1]
        };
        self.times =
            courses[0].times.iter().copied().filter(|&t| courses.iter().all(|c| covers(c, t))).collect();
        let Some(&first) = self.times.first() else { return };
        let difference = |time: f64| {
            let mut sum = BTreeMap::new();
            for (course, coefficient) in courses.iter().zip(coefficients) {
                let after = course.times.partition_point(|&t| t < time);
                let before = after.saturating_sub(1);
                let span = course.times[after] - course.times[before];
                let share = if span > 0.0 { (time - course.times[before]) / span } else { 1.0 };
                for (point, weight) in [(before, 1.0 - share), (after, share)] {
                    *sum.entry(course.groups[point]).or_insert(0.0) += coefficient * weight;
                }
            }
            sum.into_iter().filter(|term| term.1 != 0.0).collect::<Difference>()
        };
        // A series that was not sampled beside its control at time 0 is taken to branch off from it then.
        let origin = courses.iter().map(|course| course.times[0]).fold(0.0, f64::min);
        if courses.len() > 1 && first > origin && (first > 0.0 || self.times.len() == 1) && !pseudotime {
            self.times.insert(0, origin);
        } else {
            self.start = difference(first);
        }
        let later = self.times.iter().enumerate().skip(1).map(|(index, &time)| (index, difference(time)));
        self.later = later.filter(|(_, difference)| !difference.is_empty()).collect();
    }

    /// Blocks on batches, then on donors, then on each series' own cultures, while enough residual degrees
    /// of freedom remain. Labels that are all different so drop out by themselves.
    fn block(&mut self, data: &Dataset) {
        type Factor<'a> = &'a dyn Fn(usize) -> Option<(usize, &'a str, &'a str)>;
        let (df, batches, samples) = (self.df(), data.batches(), &data.course.design().samples);
        let replicate = |column: usize| samples[column].replicate.as_deref();
        let factors: [(Factor, usize); 3] = [
            (
                &|column| {
                    Some((batches.iter().position(|batch| batch.binary_search(&column).is_ok())?, "", ""))
                },
                df.div_ceil(3),
            ),
            (&|column| Some((0, "", replicate(column)?)), df.div_ceil(3)),
            (&|column| Some((0, &samples[column].series, replicate(column)?)), df.div_ceil(2)),
        ];
        let mut indicators: Vec<Vec<f64>> = Vec::new();
        for (index, (factor, least_df)) in factors.into_iter().enumerate() {
            let mut levels = BTreeMap::new();
            for (row, observation) in self.observations.iter().enumerate() {
                if let Some(level) = factor(observation.columns[0]) {
                    levels.entry(level).or_insert_with(|| vec![0.0; self.observations.len()])[row] = 1.0;
                }
            }
            let all: Vec<Vec<f64>> = indicators.iter().cloned().chain(levels.into_values()).collect();
            let (estimable, aliased) = self.split(&all);
            if index == 0 {
                self.confounded = aliased.iter().any(|effect| self.changes(effect));
            }
            if estimable.len() > self.blocks.len() && estimable.len() + least_df <= df {
                (indicators, self.blocks) = (all, estimable);
            }
        }
    }

    /// The combinations of `indicators` that vary within groups, and those that do not.
    fn split(&self, indicators: &[Vec<f64>]) -> (Vec<Vec<f64>>, Vec<Vec<f64>>) {
        let centred: Vec<Vec<f64>> = (indicators.iter())
            .map(|column| {
                let means = self.group_means(column);
                column.iter().zip(&self.observations).map(|(x, row)| x - means[row.group]).collect()
            })
            .collect();
        let (values, vectors) = Square::from_fn(centred.len(), |i, j| dot(&centred[i], &centred[j])).eigen();
        let combine = |k: usize| {
            let entry =
                |row: usize| indicators.iter().zip(&vectors[k]).map(|(column, v)| column[row] * v).sum();
            (0..self.observations.len()).map(entry).collect()
        };
        let rank = values.partition_point(|&value| value > 1e-8);
        ((0..rank).map(combine).collect(), (rank..values.len()).map(combine).collect())
    }

    /// Whether an `effect` on the observations would pass for a response.
    fn changes(&self, effect: &[f64]) -> bool {
        let means = self.group_means(effect);
        let value =
            |difference: &Difference| difference.iter().map(|(group, c)| c * means[*group]).sum::<f64>();
        self.later.iter().any(|(_, difference)| (value(difference) - value(&self.start)).abs() > 1e-6)
    }

    fn group_means(&self, column: &[f64]) -> Vec<f64> {
        let mut rest = column;
        let groups = self.observations.chunk_by(|a, b| a.group == b.group);
        groups.map(|members| mean(rest.split_off(..members.len()).expect("a value an observation"))).collect()
    }
}

/// Each time with its observations. Cells of one sample are not independent, so they are pooled.
fn by_sample(design: &Design, series: &Series) -> Vec<(f64, Vec<Vec<usize>>)> {
    let points = series.points.iter().map(|point| {
        let mut labelled: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        let mut names = std::collections::BTreeSet::new();
        for &column in point.samples.iter().filter(|&&column| names.insert(&design.samples[column].name)) {
            let sample = &design.samples[column];
            labelled.entry((&sample.replicate, &sample.batch)).or_default().push(column);
        }
        (point.time, labelled.into_values().collect::<Vec<_>>())
    });
    let points: Vec<_> = points.collect();
    let is_cells =
        |columns: &Vec<usize>| columns.len() > MOST_REPLICATES || design.samples[columns[0]].cells == Some(1);
    if points.iter().flat_map(|point| &point.1).any(is_cells) {
        return points;
    }
    let apart = |pools: Vec<Vec<usize>>| pools.into_iter().flatten().map(|column| vec![column]).collect();
    points.into_iter().map(|(time, pools)| (time, apart(pools))).collect()
}

/// Stretches of pseudotime with equally many columns, at their mean times, each dealt into pools.
fn stretches(series: &Series) -> Vec<(f64, Vec<Vec<usize>>)> {
    let columns: usize = series.points.iter().map(|point| point.samples.len()).sum();
    let count = (columns / 2).clamp(2, STRETCHES);
    let (mut members, mut seen) = (vec![(Vec::new(), Vec::new()); count], 0);
    for point in &series.points {
        let (times, cells) = &mut members[(seen + point.samples.len() / 2) * count / columns];
        times.extend(point.samples.iter().map(|_| point.time));
        cells.extend(&point.samples);
        seen += point.samples.len();
    }
    let deal = |cells: &[usize]| {
        (0..POOLS.min(cells.len()))
            .map(|pool| cells[pool..].iter().copied().step_by(POOLS).collect())
            .collect()
    };
    members
        .iter()
        .filter(|(times, _)| !times.is_empty())
        .map(|(times, cells)| (mean(times), deal(cells)))
        .collect()
}
