//! Rows that repeat a candidate regulator, such as a second probe or transcript of one gene.
//!
//! Two genes have noise of their own, so their difference varies more than the noise of either. Rows
//! that differ by much less are one measurement, and each would explain the other perfectly. Where a
//! whole group of genes shares its noise, none of them is a copy.

use std::sync::OnceLock;

use faer::Mat;
use rayon::prelude::*;

use super::neighbours::Neighbours;
use super::table::log_row;
use crate::prepare::Dataset;
use crate::statistics::mean;

/// The most that the variance of the difference may be, as a share of that under independent noise.
const SHARE: f64 = 0.25;
/// The chance of finding any pair among independent rows.
const FALSE_ALARM: f64 = 0.01;
/// A gene has fewer copies than this, so this neighbour is another gene.
const MOST_COPIES: usize = 6;
/// The rows that are compared with all regulators at once.
const CHUNK: usize = 256;

/// A gene's centred logarithms, with gaps as 0.
struct Row {
    gene: usize,
    levels: Vec<f32>,
    square: f32,
    isolation: OnceLock<f32>,
    /// The variance of its noise.
    noise: f64,
}

fn variance(residuals: Vec<f64>) -> f64 {
    mean(&residuals.into_iter().map(|residual| residual * residual).collect::<Vec<_>>())
}

impl Row {
    fn new(data: &Dataset, gene: usize, neighbours: &Neighbours) -> Self {
        let logs = log_row(data, gene);
        let centre = mean(&logs);
        let levels: Vec<f32> =
            logs.iter().map(|log| if log.is_nan() { 0.0 } else { (log - centre) as f32 }).collect();
        let square = levels.iter().map(|level| level * level).sum();
        Self {
            gene,
            levels,
            square,
            isolation: OnceLock::new(),
            noise: variance(neighbours.residuals(&logs)),
        }
    }

    fn distance(&self, other: &Self) -> f32 {
        self.levels.iter().zip(&other.levels).map(|(a, b)| (a - b) * (a - b)).sum()
    }

    /// The squared distance to the nearest of `all` rows that cannot be a copy.
    fn isolation(&self, all: &[Self]) -> f32 {
        *self.isolation.get_or_init(|| {
            let mut distances: Vec<f32> = all.iter().map(|other| self.distance(other)).collect();
            *distances.select_nth_unstable_by(MOST_COPIES.min(all.len() - 1), f32::total_cmp).1
        })
    }
}

/// Each duplicate with its original, rising. Of two regulators, the first by name is the original.
pub(super) fn find(data: &Dataset, genes: &[usize], neighbours: &Neighbours) -> Vec<(usize, usize)> {
    let rows: Vec<Row> = genes.par_iter().map(|&gene| Row::new(data, gene, neighbours)).collect();
    let is_regulator = |gene: usize| data.regulators.binary_search(&gene).is_ok();
    let regulators: Vec<&Row> = rows.iter().filter(|row| is_regulator(row.gene)).collect();
    let samples = data.course.design().samples.len();
    // Independent rows come as close as a share s with a chance of about (2 s)^(freedom / 2).
    let pairs = (rows.len() * regulators.len()) as f64;
    let share = SHARE.min(0.5 * (FALSE_ALARM / pairs).powf(2.0 / neighbours.freedom()));
    let originals = Mat::from_fn(regulators.len(), samples, |r, sample| regulators[r].levels[sample]);
    let search = |chunk: &[Row]| {
        let products = &originals * Mat::from_fn(samples, chunk.len(), |sample, k| chunk[k].levels[sample]);
        let original = |(row, products): (&Row, &[f32])| {
            let allowance = |other: &Row| share * (row.noise + other.noise) * (samples - 1) as f64;
            let reach = (2.0 * allowance(row)) as f32 + 1e-5 * row.square;
            let near = regulators
                .iter()
                .zip(products)
                .filter(|(other, product)| row.square + other.square - 2.0 * **product <= reach);
            let mut earlier =
                near.map(|pair| pair.0).filter(|other| other.gene < row.gene || !is_regulator(row.gene));
            let found = earlier.find(|other| repeats(row, other, allowance(other), neighbours));
            let found =
                found.filter(|other| row.distance(other) <= 0.5 * SHARE as f32 * other.isolation(&rows));
            found.map(|other| (row.gene, other.gene))
        };
        let columns = (0..chunk.len()).map(|k| products.col_as_slice(k));
        chunk.iter().zip(columns).filter_map(original).collect::<Vec<_>>()
    };
    let mut found: Vec<(usize, usize)> = rows.par_chunks(CHUNK).flat_map_iter(search).collect();
    for k in 0..found.len() {
        if let Ok(at) = found.binary_search_by_key(&found[k].1, |pair| pair.0) {
            found[k].1 = found[at].1;
        }
    }
    found
}

/// Whether the squared difference of two rows is within the `allowance`, and is noise. A smooth
/// difference is that of two genes which are measured well, and whose "noise" is mostly curvature.
fn repeats(row: &Row, other: &Row, allowance: f64, neighbours: &Neighbours) -> bool {
    let difference: Vec<f64> = row.levels.iter().zip(&other.levels).map(|(a, b)| f64::from(a - b)).collect();
    let square: f64 = difference.iter().map(|d| d * d).sum();
    square <= allowance
        && square <= 2.0 * variance(neighbours.residuals(&difference)) * difference.len() as f64
}
