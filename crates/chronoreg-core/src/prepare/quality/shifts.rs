//! Shifts common to all genes of a sample, as unequal loading causes them.
//!
//! The common level of a sample is that of its typical genes. A real response of most genes moves
//! it too, but genes respond by different amounts, so such a response also leads the differences
//! between genes, and replicates share it. That part of the common level stays. The rest is a shift,
//! if the typical gene is clearly smoother without it. In a panel without steady genes,
//! only what differs between replicates is a shift.

use super::neighbours::Neighbours;
use super::table::{LogTable, principal_axes};
use super::{LARGEST_PANEL, SampleQuality};
use crate::statistics::{dot, mean, median, quantile, sd};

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
        let mut shifts: Vec<f64> = shifts.iter().map(|shift| shift - centre).collect();
        let few = isolated(&shifts, neighbours, STANDARD_ERRORS * bar);
        if rough(&less(&shifts, &few)) < bar * bar {
            shifts = few;
        }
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

/// The mean of the middle half of the genes in each sample.
fn common_level(table: &LogTable, samples: usize) -> Vec<f64> {
    let level = |sample: usize| {
        let mut levels = table.column(sample);
        let (low, high) = (quantile(&levels, 0.25), quantile(&levels, 0.75));
        levels.retain(|level| (low..=high).contains(level));
        if levels.is_empty() { 0.0 } else { mean(&levels) }
    };
    (0..samples).map(level).collect()
}

/// The `shifts` of the few samples that stand out by more than `bar` from all around them, with 0 for
/// the others. This spares a table that is otherwise normalised the error of the common level.
fn isolated(shifts: &[f64], neighbours: &Neighbours, bar: f64) -> Vec<f64> {
    let mut isolated = vec![0.0; shifts.len()];
    for point in &neighbours.points {
        let around = [point.before, point.after]
            .into_iter()
            .flatten()
            .flat_map(|other| &neighbours.points[other].samples);
        let around: Vec<usize> = around.chain(&point.samples).copied().collect();
        for &sample in point.samples.iter().filter(|&&sample| around.len() > 1 && shifts[sample].abs() > bar)
        {
            let others = around.iter().filter(|&&other| other != sample);
            let differences: Vec<f64> = others.map(|&other| shifts[sample] - shifts[other]).collect();
            if differences.iter().all(|difference| difference.abs() > bar) {
                isolated[sample] = median(&differences);
            }
        }
    }
    isolated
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
