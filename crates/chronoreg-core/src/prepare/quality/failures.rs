//! Samples that failed or were mislabelled: many of their genes lie outside all that surrounds them.

use super::neighbours::{Neighbours, Point};
use super::table::LogTable;
use super::{LARGEST_PANEL, SampleQuality};
use crate::statistics::{median, quantile, range};

/// A sample has failed from this discordance, and this multiple of the usual one.
const FAILED: f64 = 4.0;
/// Its best replicate must be this much closer, or nothing says which of them is wrong.
const CLEARLY_WORSE: f64 = 1.5;

/// Records each sample's discordance, and turns the failed ones into gaps.
pub(super) fn remove(table: &mut LogTable, neighbours: &Neighbours, samples: &mut [SampleQuality]) {
    let noise = table.noise(neighbours);
    for point in &neighbours.points {
        // In a panel of responders without replicates, a failure looks like a brief response.
        let flanked = point.before.is_some() && point.after.is_some();
        if point.samples.len() > 1 || flanked && table.rows.len() >= LARGEST_PANEL {
            for &sample in &point.samples {
                samples[sample].discordance = discordance(table, &noise, neighbours, point, sample);
            }
        }
    }
    let judged: Vec<f64> = samples.iter().map(|sample| sample.discordance).filter(|&d| d > 0.0).collect();
    let bar = FAILED * median(&judged).max(1.0);
    for point in &neighbours.points {
        let best = point.samples.iter().map(|&s| samples[s].discordance).fold(f64::INFINITY, f64::min);
        for &sample in &point.samples {
            let discordance = samples[sample].discordance;
            if discordance > bar && (point.samples.len() == 1 || discordance > CLEARLY_WORSE * best) {
                samples[sample].failed = true;
                table.rows.iter_mut().for_each(|row| row[sample] = f64::NAN);
            }
        }
    }
}

/// 1 plus how far a quarter of the genes (half, without replicates) lie outside the range of the
/// sample's replicates and the times before and after.
fn discordance(
    table: &LogTable,
    noise: &[f64],
    neighbours: &Neighbours,
    point: &Point,
    sample: usize,
) -> f64 {
    let mut around = Vec::new();
    let excess = table.rows.iter().zip(noise).filter(|(row, _)| !row[sample].is_nan()).map(|(row, noise)| {
        around.clear();
        around.extend(point.samples.iter().filter(|&&other| other != sample).map(|&other| row[other]));
        around.extend([point.before, point.after].map(|other| neighbours.level(row, other)));
        let (low, high) = range(&around);
        if low > high { f64::NAN } else { (low - row[sample]).max(row[sample] - high).max(0.0) / noise }
    });
    let excess = quantile(&excess.collect::<Vec<_>>(), if point.samples.len() > 1 { 0.75 } else { 0.5 });
    if excess.is_nan() { 0.0 } else { 1.0 + excess }
}
