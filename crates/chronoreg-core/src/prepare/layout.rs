//! The samples as rows: one for each time point of a series, and for each steady state.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use super::{Dataset, replicate_mean};
use crate::data::{Design, PerturbationKind, Series, TimePoint};
use crate::statistics::{mean, median};

/// Cells along pseudotime are pooled into at most this many rows a branch,
const MOST_POOLS: usize = 24;
/// of at least this many cells where the branch has enough.
const SMALLEST_POOL: usize = 8;
/// Cells of one age also vary together, which the pools average away. So many get a row of their own.
const SINGLE_CELLS: usize = 300;

/// Replicates that are measured at one time.
pub(crate) struct Row {
    /// The time since the series' first row, in steps; 0 at steady state.
    pub time: f64,
    /// The time as the design has it.
    pub clock: f64,
    /// The time since the row before, in steps; `None` at a series' start and at steady state.
    pub gap: Option<f64>,
    /// The samples.
    pub samples: Vec<usize>,
}

/// The rows of all series in turn, then those of steady states.
pub(crate) struct Layout {
    pub rows: Vec<Row>,
    /// The rows of each series.
    pub series: Vec<Range<usize>>,
    /// The median time between rows, in the unit of the design.
    pub step: f64,
    /// For each sample, 1 over the number of series that share it.
    pub weights: Vec<f64>,
    /// For each perturbed gene, the samples in which its level was set, and how.
    pub perturbed: BTreeMap<usize, Vec<(usize, PerturbationKind)>>,
    /// The samples of each batch, if there are several.
    pub batches: Vec<Vec<usize>>,
    /// The groups of samples that differ only by their batch and by noise.
    alike: Vec<Vec<usize>>,
}

impl Layout {
    pub(crate) fn new(data: &Dataset) -> Self {
        let (course, design) = (&data.course, data.course.design());
        let all = pooled_series(design);
        let gaps: Vec<f64> =
            all.iter().flat_map(|s| s.points.windows(2).map(|p| p[1].time - p[0].time)).collect();
        let step = median(&gaps);

        let (mut rows, mut series) = (Vec::new(), Vec::new());
        for Series { points, .. } in &all {
            series.push(rows.len()..rows.len() + points.len());
            rows.extend(points.iter().enumerate().map(|(k, point)| Row {
                time: (point.time - points[0].time) / step,
                clock: point.time,
                gap: (k > 0).then(|| (point.time - points[k - 1].time) / step),
                samples: point.samples.clone(),
            }));
        }
        let mut untimed = design.steady_states();
        if design.pseudotime {
            let cells: Vec<usize> = rows.iter().flat_map(|row| row.samples.iter().copied()).collect();
            untimed.extend(cells.iter().step_by(cells.len().div_ceil(SINGLE_CELLS)));
        }
        rows.extend(untimed.into_iter().map(|s| Row {
            time: 0.0,
            clock: f64::NAN,
            gap: None,
            samples: vec![s],
        }));

        let mut perturbed: BTreeMap<usize, Vec<_>> = BTreeMap::new();
        for (index, sample) in design.samples.iter().enumerate() {
            for perturbation in &sample.perturbations {
                if let Some(gene) = course.position(&perturbation.gene) {
                    perturbed.entry(gene).or_default().push((index, perturbation.kind));
                }
            }
        }
        let mut alike: Vec<Vec<usize>> = rows.iter().map(|row| row.samples.clone()).collect();
        // Batches that the data revealed were measured on the starts of the series too.
        if data.quality.samples.iter().any(|sample| sample.batch.is_some()) {
            let is_start = |row: &Row| {
                row.gap.is_none()
                    && row.clock == rows[0].clock
                    && design.samples[row.samples[0]].perturbations.is_empty()
            };
            let starts = rows.iter().zip(&mut alike).filter(|pair| is_start(pair.0));
            let starts = starts.flat_map(|pair| std::mem::take(pair.1)).collect();
            alike.push(starts);
        }
        alike.retain(|group| group.len() > 1);
        Self { alike, rows, series, step, weights: weights(design), perturbed, batches: data.batches() }
    }

    /// The number of rows that belong to a series.
    pub(crate) fn timed(&self) -> usize {
        self.series.last().map_or(0, |rows| rows.end)
    }

    /// For each row, the number of its replicates.
    pub(crate) fn counts(&self) -> Vec<f32> {
        self.rows.iter().map(|row| row.samples.iter().map(|&s| self.weights[s]).sum::<f64>() as f32).collect()
    }

    /// Takes the batch offsets that replicates reveal out of a gene's `levels`, one for each sample.
    pub(crate) fn remove_batch_offsets(&self, levels: &mut [f64]) {
        const PASSES: usize = 4;
        if self.batches.is_empty() {
            return;
        }
        // Alternating means converge on the least-squares fit of row and batch effects.
        let mut deviations = vec![f64::NAN; levels.len()];
        for _ in 0..PASSES {
            for group in &self.alike {
                let centre = replicate_mean(group, |s| levels[s]);
                group.iter().for_each(|&s| deviations[s] = levels[s] - centre);
            }
            for batch in &self.batches {
                let offset = replicate_mean(batch, |s| deviations[s]);
                if !offset.is_nan() {
                    batch.iter().for_each(|&s| levels[s] -= offset);
                }
            }
        }
    }

    /// The mean of standardised `levels` in each row. Gaps in a series are interpolated; others get the mean, 0.
    pub(crate) fn course(&self, levels: &[f64]) -> Vec<f64> {
        let mut means: Vec<f64> =
            self.rows.iter().map(|row| replicate_mean(&row.samples, |s| levels[s])).collect();
        for rows in &self.series {
            let known: Vec<usize> = rows.clone().filter(|&k| !means[k].is_nan()).collect();
            let (Some(&first), Some(&last)) = (known.first(), known.last()) else { continue };
            let (opening, closing) = (means[first], means[last]);
            means[rows.start..first].fill(opening);
            means[last..rows.end].fill(closing);
            for pair in known.windows(2) {
                let (from, to) = (&self.rows[pair[0]], &self.rows[pair[1]]);
                let slope = (means[pair[1]] - means[pair[0]]) / (to.time - from.time);
                for k in pair[0] + 1..pair[1] {
                    means[k] = means[pair[0]] + slope * (self.rows[k].time - from.time);
                }
            }
        }
        means.iter().map(|&level| if level.is_nan() { 0.0 } else { level }).collect()
    }
}

/// The series of a design, with cells along pseudotime in pools.
pub(crate) fn pooled_series(design: &Design) -> Vec<Series> {
    design.series().into_iter().map(|s| if design.pseudotime { pool(s) } else { s }).collect()
}

fn weights(design: &Design) -> Vec<f64> {
    let mut uses: HashMap<&str, f64> = HashMap::new();
    for sample in &design.samples {
        *uses.entry(&sample.name).or_default() += 1.0;
    }
    design.samples.iter().map(|sample| 1.0 / uses[sample.name.as_str()]).collect()
}

/// Neighbouring cells become replicates, so that the fit costs the same for any number of cells.
fn pool(mut branch: Series) -> Series {
    let points = branch.points.len();
    if points > MOST_POOLS {
        let pools = (points / SMALLEST_POOL).clamp(SMALLEST_POOL, MOST_POOLS);
        branch.points = (0..pools)
            .map(|k| {
                let members = &branch.points[k * points / pools..(k + 1) * points / pools];
                TimePoint {
                    time: mean(&members.iter().map(|point| point.time).collect::<Vec<_>>()),
                    samples: members.iter().flat_map(|point| point.samples.iter().copied()).collect(),
                }
            })
            .collect();
    }
    branch
}
