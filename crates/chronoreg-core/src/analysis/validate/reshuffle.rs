//! The reshuffling test: break the order of time, refit with the same regulators, and see what lasts.

use std::sync::atomic::{AtomicUsize, Ordering};

use rand::RngExt;
use rand::seq::SliceRandom;
use rayon::prelude::*;
use serde::Deserialize;

use crate::data::Series;
use crate::methods::refit;
use crate::model::kinetic::Activity;
use crate::model::{Edge, Model};
use crate::prepare::{Dataset, replicate_mean};
use crate::random::{Random, stream};
use crate::statistics::{mean, median};
use crate::{Error, Monitor, Result};

/// The most shuffles of each kind.
pub const MOST_SHUFFLES: usize = 100_000;
/// Shuffles whose results are held at once.
const BATCH: usize = 64;

/// A way to break the order of time within each series.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shuffle {
    /// One random order for all genes, which keeps every correlation between them.
    Together,
    /// A random order for each gene.
    Apart,
    /// Each gene rotated in time by its own amount, which keeps its smoothness and its rhythm.
    Shifted,
}

impl Shuffle {
    /// All of them, in the order of the results.
    pub const ALL: [Self; 3] = [Self::Together, Self::Apart, Self::Shifted];

    /// The word that users see.
    pub fn name(self) -> &'static str {
        match self {
            Self::Together => "together",
            Self::Apart => "apart",
            Self::Shifted => "shifted",
        }
    }

    /// Draws, for each series, the time point that each one takes its values from.
    fn draw(self, orders: &mut [Vec<usize>], random: &mut Random) {
        for order in orders {
            order.iter_mut().zip(0..).for_each(|(source, point)| *source = point);
            match self {
                Self::Together | Self::Apart => order.shuffle(random),
                Self::Shifted => {
                    let by = random.random_range(0..order.len());
                    order.rotate_left(by);
                }
            }
        }
    }
}

/// The options of the test.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// The number of shuffles of each kind.
    pub shuffles: usize,
    /// The source of the shuffles; `None` takes the seed of the fit.
    pub seed: Option<u64>,
}

impl Default for Options {
    fn default() -> Self {
        Self { shuffles: 100, seed: None }
    }
}

/// What lasts under one kind of shuffle.
#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    /// The kind.
    pub shuffle: Shuffle,
    /// For each of [`Reshuffling::edges`], the share of shuffles in which it keeps its sign.
    pub sign_kept: Vec<f64>,
    /// For each of [`Reshuffling::targets`], its mean R² over the shuffles.
    pub r_squared: Vec<f64>,
    /// For each target, the share of shuffles that fit it at least as well as the true order.
    pub as_good: Vec<f64>,
}

/// The result of the test.
#[derive(Clone, Debug, PartialEq)]
pub struct Reshuffling {
    /// The number of shuffles of each kind.
    pub shuffles: usize,
    /// The selected edges, best first.
    pub edges: Vec<Edge>,
    /// Their targets, rising.
    pub targets: Vec<usize>,
    /// For each target, its R² in the true order.
    pub r_squared: Vec<f64>,
    /// One for each of [`Shuffle::ALL`].
    pub outcomes: Vec<Outcome>,
}

/// An [`Outcome`] over the whole network.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Summary {
    /// The mean share of edges that keep their sign.
    pub sign_kept: f64,
    /// The median target's mean R².
    pub r_squared: f64,
    /// The share of targets that the true order fits better than 95% of the shuffles do.
    pub better: f64,
}

impl Outcome {
    /// The figures over the whole network.
    pub fn summary(&self) -> Summary {
        let better =
            self.as_good.iter().filter(|&&share| share <= 0.05).count() as f64 / self.as_good.len() as f64;
        Summary { sign_kept: mean(&self.sign_kept), r_squared: median(&self.r_squared), better }
    }
}

impl Reshuffling {
    /// The median target's R² in the true order.
    pub fn median_r_squared(&self) -> f64 {
        median(&self.r_squared)
    }
}

/// Runs the test on the current rayon thread pool, whose size does not change the result.
pub fn reshuffle(model: &Model, options: Options, monitor: &dyn Monitor) -> Result<Reshuffling> {
    let Options { shuffles, seed } = options;
    if !(1..=MOST_SHUFFLES).contains(&shuffles) {
        return Err(Error::Input(format!(
            "⟦shuffles⟧ is {shuffles}; give a number from 1 to {MOST_SHUFFLES}"
        )));
    }
    let edges: Vec<Edge> = model.selected().copied().collect();
    let mut targets: Vec<usize> = edges.iter().map(|edge| edge.target).collect();
    targets.sort_unstable();
    targets.dedup();
    let mut read = vec![false; model.data.status.len()];
    edges.iter().for_each(|edge| (read[edge.regulator], read[edge.target]) = (true, true));
    let test =
        Test { model, read, series: model.data.course.design().series(), edges: &edges, targets: &targets };
    let (truth, done) = (test.refit(&test.values())?, AtomicUsize::new(0));

    let mut outcomes = Vec::new();
    for shuffle in Shuffle::ALL {
        let (mut kept, mut total, mut as_good) =
            (vec![0.0; edges.len()], vec![0.0; targets.len()], vec![0.0; targets.len()]);
        for start in (0..shuffles).step_by(BATCH).filter(|_| !edges.is_empty()) {
            let batch = (start..shuffles.min(start + BATCH)).into_par_iter().map(|index| {
                monitor.check()?;
                let mut random = stream(seed.unwrap_or(model.settings.seed), shuffle.name(), index as u64);
                let trial = test.refit(&test.shuffled(shuffle, &mut random));
                monitor.progress(done.fetch_add(1, Ordering::Relaxed) + 1, Shuffle::ALL.len() * shuffles);
                trial
            });
            for trial in batch.collect::<Result<Vec<_>>>()? {
                kept.iter_mut().zip(trial.sign_kept).for_each(|(sum, same)| *sum += f64::from(same));
                for (k, r_squared) in trial.r_squared.into_iter().enumerate() {
                    total[k] += r_squared;
                    as_good[k] += f64::from(r_squared >= truth.r_squared[k]);
                }
            }
        }
        let [sign_kept, r_squared, as_good] =
            [kept, total, as_good].map(|sums| sums.into_iter().map(|sum| sum / shuffles as f64).collect());
        outcomes.push(Outcome { shuffle, sign_kept, r_squared, as_good });
    }
    Ok(Reshuffling { shuffles, r_squared: truth.r_squared, outcomes, edges, targets })
}

struct Test<'a> {
    model: &'a Model,
    series: Vec<Series>,
    /// For each gene, whether a refit reads it.
    read: Vec<bool>,
    edges: &'a [Edge],
    targets: &'a [usize],
}

/// A dataset, with the activities of regulators that were estimated from it.
type Values = (Dataset, Vec<Activity>);

/// One refit, by edge and by target.
struct Trial {
    sign_kept: Vec<bool>,
    r_squared: Vec<f64>,
}

impl Test<'_> {
    fn values(&self) -> Values {
        (self.model.data.clone(), self.model.findings.dynamics.activities().to_vec())
    }

    fn shuffled(&self, shuffle: Shuffle, random: &mut Random) -> Values {
        let (mut data, mut activities) = self.values();
        let mut orders: Vec<_> = self.series.iter().map(|series| vec![0; series.points.len()]).collect();
        shuffle.draw(&mut orders, random);
        let rows = data.course.rows_mut().zip(&self.read).filter_map(|(row, &read)| read.then_some(row));
        for row in rows.chain(activities.iter_mut().map(|activity| &mut activity.levels[..])) {
            let before = row.to_vec();
            reorder(&self.series, &orders, &before, row);
            if shuffle != Shuffle::Together {
                shuffle.draw(&mut orders, random);
            }
        }
        (data, activities)
    }

    fn refit(&self, (data, activities): &Values) -> Result<Trial> {
        let fits = refit(self.model, data, activities)?;
        let fit = |target: usize| fits[target].as_ref().expect("every target is refitted");
        let same = |edge: &Edge| {
            let own = fit(edge.target).weights.iter().filter(|weight| weight.0 == edge.regulator);
            own.map(|weight| weight.1).sum::<f64>() * edge.sign().value() > 0.0
        };
        Ok(Trial {
            sign_kept: self.edges.iter().map(same).collect(),
            r_squared: self.targets.iter().map(|&target| fit(target).r_squared).collect(),
        })
    }
}

/// Moves each time point's replicates together. Between times with unequal numbers, their mean moves.
fn reorder(series: &[Series], orders: &[Vec<usize>], from: &[f64], to: &mut [f64]) {
    for (series, order) in series.iter().zip(orders) {
        for (point, &source) in series.points.iter().zip(order) {
            let values = series.points[source].samples.iter().map(|&sample| from[sample]);
            if values.len() == point.samples.len() {
                point.samples.iter().zip(values).for_each(|(&sample, value)| to[sample] = value);
            } else {
                let value = replicate_mean(&series.points[source].samples, |sample| from[sample]);
                point.samples.iter().for_each(|&sample| to[sample] = value);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::data::TimePoint;

    #[test]
    fn replicates_move_together_or_as_their_mean() {
        let points = [vec![0, 1], vec![2, 3], vec![4]].map(|samples| TimePoint { time: 0.0, samples });
        let series = [Series { name: String::new(), points: points.into() }];
        let mut moved = [0.0; 5];
        reorder(&series, &[vec![1, 2, 0]], &[1.0, 2.0, 3.0, 4.0, 5.0], &mut moved);
        assert_eq!(moved, [3.0, 4.0, 5.0, 5.0, 1.5]);
    }
}
