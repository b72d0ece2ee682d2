//! A regulator's activity, read off its known targets.
//!
//! Many regulators are switched by modification or by a ligand, so their mRNA says little. Their
//! targets' levels are modelled as sums of activities times loadings, and the two are fitted in turn.

use crate::data::KnownEdge;
use crate::statistics::mean;

const PASSES: usize = 6;
/// A regulator claims only this part of what it explains in a target, since regulators that have
/// the same targets should each keep them, not split them by accident of order.
const CLAIM: f64 = 0.5;

/// A gene's standardised level in each row.
pub(crate) type Profile = Vec<f64>;

pub(crate) fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// Shifts and scales to mean 0 and mean square 1; a flat course becomes 0.
pub(crate) fn standardise(mut course: Profile) -> Profile {
    let centre = mean(&course);
    course.iter_mut().for_each(|value| *value -= centre);
    let spread = (dot(&course, &course) / course.len() as f64).sqrt().max(1e-12);
    course.iter_mut().for_each(|value| *value /= spread);
    course
}

fn add(sums: &mut [f64], values: &[f64], weight: f64) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += weight * value);
}

/// The activity of each regulator of `edges`, which are grouped by regulator. `courses` is by gene.
pub(crate) fn estimate(edges: &[KnownEdge], courses: &[Profile]) -> Vec<(usize, Profile)> {
    let regulons: Vec<&[KnownEdge]> = edges.chunk_by(|a, b| a.regulator == b.regulator).collect();
    let mut residuals = vec![Vec::new(); courses.len()];
    let mut regulators_of = vec![0.0; courses.len()];
    for edge in edges {
        residuals[edge.target].clone_from(&courses[edge.target]);
        regulators_of[edge.target] += 1.0;
    }
    let rows = edges.first().map_or(0, |edge| courses[edge.target].len());
    let mut activities = vec![vec![0.0; rows]; regulons.len()];
    let mut loadings: Vec<Vec<f64>> = regulons
        .iter()
        .map(|regulon| {
            regulon.iter().map(|edge| edge.weight * edge.sign.map_or(1.0, |s| s.value())).collect()
        })
        .collect();

    for _ in 0..PASSES {
        for ((regulon, activity), loadings) in regulons.iter().zip(&mut activities).zip(&mut loadings) {
            let mut sum = vec![0.0; rows];
            for (edge, &loading) in regulon.iter().zip(&*loadings) {
                add(&mut residuals[edge.target], activity, CLAIM * loading);
                add(&mut sum, &residuals[edge.target], loading / regulators_of[edge.target]);
            }
            *activity = standardise(sum);
            for (edge, loading) in regulon.iter().zip(loadings) {
                let fitted = dot(&residuals[edge.target], activity) / rows as f64;
                // A loading against a known sign is evidence that the edge is idle here.
                *loading = match edge.sign {
                    Some(sign) => sign.value() * (sign.value() * fitted).max(0.05),
                    None => fitted,
                };
                add(&mut residuals[edge.target], activity, -CLAIM * *loading);
            }
        }
    }
    regulons.iter().map(|regulon| regulon[0].regulator).zip(activities).collect()
}
