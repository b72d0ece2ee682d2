//! Batches that the design does not declare.
//!
//! Replicates should agree, and so should the starts of all series. Where they differ along one
//! direction in most genes, and all samples fall into separate groups along it, these are batches. A
//! different start that fades, or a difference in a few genes, is biology, and forms no such groups.

use super::SampleQuality;
use super::neighbours::Neighbours;
use super::table::{LogTable, principal_axes};
use crate::prepare::replicate_mean;
use crate::statistics::{mean, median, sd};

/// The most directions that are tried; each may split every batch so far.
const DIRECTIONS: usize = 3;
/// The most groups along one direction.
const MOST_GROUPS: usize = 6;
/// Groups are separate if the gap between them is so many of their own standard deviations.
const SEPARATION: f64 = 3.0;
/// A smaller group is a few odd samples.
const SMALLEST: usize = 3;
/// The median gene's offset must be this multiple of its noise.
const MATERIAL: f64 = 1.0;

/// Records the batch of each sample, if there are several.
pub(super) fn find(mut table: LogTable, neighbours: &Neighbours, samples: &mut [SampleQuality]) {
    let mut alike: Vec<Vec<usize>> = vec![Vec::new()];
    for point in &neighbours.points {
        if point.before.is_none() && !point.perturbed && point.time == neighbours.points[0].time {
            alike[0].extend(&point.samples);
        } else {
            alike.push(point.samples.clone());
        }
    }
    alike.retain(|group| group.len() > 1);
    let mut labels = vec![0; samples.len()];
    for direction in 0..if alike.is_empty() { 0 } else { DIRECTIONS } {
        let Some(upper) = split(&mut table, neighbours, &alike) else { break };
        upper.into_iter().for_each(|sample| labels[sample] |= 1 << direction);
    }
    let mut distinct: Vec<u32> = Vec::new();
    for &label in &labels {
        if !distinct.contains(&label) {
            distinct.push(label);
        }
    }
    for (sample, label) in samples.iter_mut().zip(labels).filter(|_| distinct.len() > 1) {
        sample.batch = distinct.iter().position(|&other| other == label).map(|batch| batch as u32);
    }
}

/// One side of the clearest split of the samples, whose offsets are then taken out of the `table`.
fn split(table: &mut LogTable, neighbours: &Neighbours, alike: &[Vec<usize>]) -> Option<Vec<usize>> {
    let scores = scores(table, alike);
    let mut order: Vec<usize> = (0..scores.len()).filter(|&sample| !scores[sample].is_nan()).collect();
    order.sort_by(|&a, &b| scores[a].total_cmp(&scores[b]));
    let sorted: Vec<f64> = order.iter().map(|&sample| scores[sample]).collect();
    let cut = widest_clear_gap(&sorted)?;
    let (lower, upper) = order.split_at(cut);

    // Only samples that should be alike measure the offset, so a difference between times cannot pass for one.
    let sides = |group: &Vec<usize>| group.iter().partition::<Vec<usize>, _>(|sample| upper.contains(sample));
    let mixed: Vec<_> = alike.iter().map(sides).filter(|(a, b)| !a.is_empty() && !b.is_empty()).collect();
    let contrast =
        |row: &[f64], a: &[usize], b: &[usize]| replicate_mean(a, |s| row[s]) - replicate_mean(b, |s| row[s]);
    let offsets: Vec<f64> = (table.rows.iter())
        .map(|row| mean(&mixed.iter().map(|(a, b)| contrast(row, a, b)).collect::<Vec<_>>()))
        .collect();
    // The offset must also last, so the smaller of the two measures counts.
    let lasting: Vec<f64> = (table.rows.iter().zip(&offsets))
        .map(|(row, offset)| (contrast(row, upper, lower) * offset.signum()).min(offset.abs()))
        .collect();
    for (row, offset) in table.rows.iter_mut().zip(&offsets).filter(|pair| !pair.1.is_nan()) {
        upper.iter().for_each(|&sample| row[sample] -= offset);
    }
    let sizes: Vec<f64> =
        lasting.iter().zip(table.noise(neighbours)).map(|(size, noise)| size / noise).collect();
    (median(&sizes) > MATERIAL).then(|| upper.to_vec())
}

/// Where rising `scores` fall into separate groups, the index after the widest gap.
fn widest_clear_gap(scores: &[f64]) -> Option<usize> {
    let gap = |cut: usize| scores[cut] - scores[cut - 1];
    let mut cuts: Vec<usize> = (SMALLEST..=scores.len().checked_sub(SMALLEST)?).collect();
    cuts.sort_by(|&a, &b| gap(b).total_cmp(&gap(a)));
    let separate = |count: usize| {
        let mut bounds = [&[0, scores.len()], &cuts[..count]].concat();
        bounds.sort_unstable();
        let groups = || bounds.windows(2).map(|pair| &scores[pair[0]..pair[1]]);
        let squares: f64 = groups().map(|group| sd(group).powi(2) * group.len() as f64).sum();
        groups().all(|group| group.len() >= SMALLEST)
            && gap(cuts[count - 1]) > SEPARATION * (squares / scores.len() as f64).sqrt()
    };
    (1..MOST_GROUPS.min(cuts.len() + 1)).any(separate).then(|| cuts[0])
}

/// Each sample's place along the direction in which the samples that should be `alike` differ most.
fn scores(table: &LogTable, alike: &[Vec<usize>]) -> Vec<f64> {
    let mut contrasts = Vec::new();
    for group in alike {
        let centres: Vec<f64> = table.rows.iter().map(|row| replicate_mean(group, |s| row[s])).collect();
        let contrast =
            |&sample: &usize| table.rows.iter().zip(&centres).map(|(row, c)| row[sample] - c).collect();
        contrasts.extend(group.iter().map(contrast));
    }
    let direction = &principal_axes(&contrasts, 1)[0];
    // Genes that respond strongly would blur the groups, so each counts by its precision.
    let weights: Vec<f64> =
        table.rows.iter().zip(direction).map(|(row, along)| along / sd(row).powi(2)).collect();
    let score = |sample: usize| {
        mean(&table.rows.iter().zip(&weights).map(|(row, weight)| weight * row[sample]).collect::<Vec<_>>())
    };
    (0..table.rows[0].len()).map(score).collect()
}
