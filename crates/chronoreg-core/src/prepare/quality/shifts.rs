//! Shifts common to all genes of a sample, as unequal loading causes them.
//!
//! The common level of a sample is that of its steadiest genes. A real response of most genes moves
//! it too, but genes respond by different amounts, so such a response also leads the differences
//! between genes, and replicates share it. That part of the common level stays. The rest is a shift,
//! if the typical gene is clearly smoother without it. In a panel without steady genes,
//! only what differs between replicates is a shift.

use super::neighbours::Neighbours;
use super::table::{LogTable, principal_axes};
use super::{LARGEST_PANEL, SampleQuality};
use crate::statistics::{dot, mean, median, quantile, sd};

const REWEIGHTINGS: usize = 4;
/// A panel has steady genes if this share of them
const STEADY_SHARE: f64 = 0.1;
/// varies by less than this multiple of the noise.
const STEADY: f64 = 2.0;
/// Neighbouring residuals of noise have a correlation of -2/3, and those of a random walk -1/2.
const ALTERNATING: f64 = -0.2;
/// The patterns of response that may explain the common level.
const RESPONSE_AXES: usize = 3;
/// Their F statistic must reach this.
const SIGNIFICANT: f64 = 4.0;
/// A shift matters from this share of a gene's noise,
const MATERIAL: f64 = 0.5;
/// and is real from so many of its standard errors.
const STANDARD_ERRORS: f64 = 4.0;

/// Records the shifts of a table that has any, and takes them out.
pub(super) fn remove(table: &mut LogTable, neighbours: &Neighbours, samples: &mut [SampleQuality]) {
    let common = common_level(table, samples.len());
    let differences = LogTable { rows: table.rows.iter().map(|row| less(row, &common)).collect() };
    let noise = median(&differences.noise(neighbours));
    let steadiest = quantile(&differences.rows.iter().map(|row| sd(row)).collect::<Vec<_>>(), STEADY_SHARE);
    let real = if table.rows.len() >= LARGEST_PANEL || steadiest < STEADY * noise {
        response(&common, &differences, neighbours)
    } else {
        neighbours.means(&common)
    };
    let shifts = less(&common, &real);
    let roughness = neighbours.residuals(&shifts);
    // Without replicates, the bends of a smooth course look rough too, but they do not alternate.
    let lagged: Vec<f64> = roughness.windows(2).map(|pair| pair[0] * pair[1]).collect();
    let jagged = neighbours.replicated || mean(&lagged) < ALTERNATING * mean_square(&roughness);
    let bar = noise * MATERIAL.max(STANDARD_ERRORS / (table.rows.len() as f64).sqrt());
    let rough = |row: &[f64]| mean_square(&neighbours.residuals(row));
    let gains: Vec<f64> = table.rows.iter().map(|row| rough(row) - rough(&less(row, &shifts))).collect();
    if jagged && median(&gains) > bar * bar {
        let centre = median(&shifts);
        let shifts: Vec<f64> = shifts.iter().map(|shift| shift - centre).collect();
        table.rows.iter_mut().for_each(|row| *row = less(row, &shifts));
        samples.iter_mut().zip(shifts).for_each(|(sample, shift)| sample.shift = shift);
    }
}

fn less(values: &[f64], others: &[f64]) -> Vec<f64> {
    values.iter().zip(others).map(|(value, other)| value - other).collect()
}

fn mean_square(values: &[f64]) -> f64 {
    mean(&values.iter().map(|value| value * value).collect::<Vec<_>>())
}

/// The median of each sample, refined with Cauchy weights that favour the steady genes.
fn common_level(table: &LogTable, samples: usize) -> Vec<f64> {
    let or_zero = |level: f64| if level.is_nan() { 0.0 } else { level };
    let mut common: Vec<f64> = (0..samples).map(|sample| or_zero(median(&table.column(sample)))).collect();
    for _ in 0..REWEIGHTINGS {
        let centred = |row: &Vec<f64>| {
            let mut deviations = less(row, &common);
            let centre = median(&deviations);
            deviations.iter_mut().for_each(|deviation| *deviation -= centre);
            deviations
        };
        let deviations: Vec<Vec<f64>> = table.rows.iter().map(centred).collect();
        let variances: Vec<f64> = deviations.iter().map(|row| mean_square(row)).collect();
        // Without a floor, all weight would gather on one gene.
        let floor = quantile(&variances, STEADY_SHARE).max(1e-12);
        for (sample, level) in common.iter_mut().enumerate() {
            let (mut sum, mut total) = (0.0, 0.0);
            for (row, variance) in deviations.iter().zip(&variances).filter(|pair| !pair.0[sample].is_nan()) {
                let weight = (floor + variance + row[sample].powi(2)).powi(-2);
                (sum, total) = (sum + weight * row[sample], total + weight);
            }
            *level += or_zero(sum / total);
        }
    }
    common
}

/// The part of the `common` level that the leading `differences` between genes explain, if they
/// explain most of what is smooth in it.
fn response(common: &[f64], differences: &LogTable, neighbours: &Neighbours) -> Vec<f64> {
    let centred = |mut row: Vec<f64>| {
        let centre = mean(&row);
        row.iter_mut().for_each(|level| *level -= centre);
        row
    };
    let rows: Vec<Vec<f64>> = differences.rows.iter().map(|row| centred(neighbours.means(row))).collect();
    let axes = principal_axes(&rows, (neighbours.points.len() / 3).clamp(1, RESPONSE_AXES));
    let (common, mut fitted) = (centred(common.to_vec()), vec![0.0; common.len()]);
    for axis in &axes {
        let coefficient = dot(axis, &common);
        fitted.iter_mut().zip(axis).for_each(|(level, along)| *level += coefficient * along);
    }
    let (explained, left) = (mean_square(&fitted), less(&common, &fitted));
    let smooth_left = mean_square(&left) - mean_square(&neighbours.residuals(&left));
    let ratio = explained / mean_square(&left) * (common.len() - axes.len() - 1) as f64 / axes.len() as f64;
    if explained > smooth_left && ratio > SIGNIFICANT { fitted } else { vec![0.0; common.len()] }
}
