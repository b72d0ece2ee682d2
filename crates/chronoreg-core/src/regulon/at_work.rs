//! Which known edges are at work in this experiment: a two-groups model for each regulator.
//!
//! An idle or wrong edge has a uniform p-value, and one at work a small one. A regulator's share of
//! edges at work, and how small their p-values are, come from a grid whose weights all regulators
//! learn together (empirical Bayes). So a few regulators can stand out in a prior that is mostly idle.

use super::known::{Known, Label};

/// The shares of a regulon that may be at work; the first is for a regulator that is idle.
const SHARES: [f64; 8] = [0.0, 0.03, 0.1, 0.2, 0.35, 0.55, 0.75, 0.95];
/// The mean p-values that edges at work may have. One more shape is an even mixture of these.
const MEANS: [f64; 4] = [0.15, 0.05, 0.015, 0.005];
const SHAPES: usize = MEANS.len() + 1;
const GRID: usize = SHARES.len() * SHAPES;
/// Two targets that are alike vouch for each other, so each counts for half.
const POWER: f64 = 0.5;
/// Before the data, the grid has seen so many idle regulators, and one that is not.
const IDLE_REGULATORS: f64 = 2.0;

pub(super) struct AtWork {
    /// For each gene and label, the probability that the edge is at work.
    pub probabilities: Vec<Vec<f64>>,
    /// The log likelihood ratio against a prior in which no edge is.
    pub evidence: f64,
}

fn exponential(p_value: f64, mean: f64) -> f64 {
    (-p_value / mean).exp() / mean
}

/// The density of the p-value of an edge at work, over all the means that it may have.
pub(super) fn usual_density(p_value: f64) -> f64 {
    MEANS.iter().map(|&mean| exponential(p_value, mean)).sum::<f64>() / MEANS.len() as f64
}

/// At each grid point, the densities of a p-value jointly with being at work and with being idle.
/// An edge of low `weight` is that much less likely to be at work.
fn densities(p_value: f64, weight: f32) -> [(f64, f64); GRID] {
    let (pure, mixed) = (MEANS.map(|mean| exponential(p_value, mean)), usual_density(p_value));
    std::array::from_fn(|point| {
        let share = SHARES[point / SHAPES] * f64::from(weight);
        (share * pure.get(point % SHAPES).unwrap_or(&mixed), 1.0 - share)
    })
}

/// Members of one of the `families` that also have the same known regulators, as an operon or twin
/// probes do, are one piece of evidence.
pub(super) fn at_work(known: &Known, p_values: &[Vec<f64>], families: &[Vec<usize>]) -> AtWork {
    let (mut likelihoods, mut has_edges) = (vec![[0.0; GRID]; known.columns], vec![false; known.columns]);
    for family in families {
        let columns = |gene: usize| known.labels[gene].iter().map(|label| label.column);
        for &gene in family {
            let copies = family.iter().filter(|&&other| columns(other).eq(columns(gene))).count();
            for (label, &p_value) in known.labels[gene].iter().zip(&p_values[gene]) {
                for (sum, (on, off)) in
                    likelihoods[label.column].iter_mut().zip(densities(p_value, label.weight))
                {
                    *sum += POWER / copies as f64 * (on + off).ln();
                }
                has_edges[label.column] = true;
            }
        }
    }
    let mut evidence = 0.0;
    for likelihood in &mut likelihoods {
        let greatest = likelihood.iter().copied().fold(0.0, f64::max);
        *likelihood = likelihood.map(|log| (log - greatest).exp());
        evidence += greatest;
    }

    let beforehand: [f64; GRID] = std::array::from_fn(|point| match point < SHAPES {
        true => IDLE_REGULATORS / SHAPES as f64,
        false => 1.0 / (GRID - SHAPES) as f64,
    });
    let posterior = |weights: &[f64; GRID], likelihood: &[f64; GRID]| {
        let joint: [f64; GRID] = std::array::from_fn(|point| weights[point] * likelihood[point]);
        let marginal: f64 = joint.iter().sum();
        (joint.map(|joint| joint / marginal), marginal / weights.iter().sum::<f64>())
    };
    let mut weights = beforehand;
    for _ in 0..50 {
        let mut counts = beforehand;
        for (likelihood, _) in likelihoods.iter().zip(&has_edges).filter(|(_, has_edges)| **has_edges) {
            counts
                .iter_mut()
                .zip(posterior(&weights, likelihood).0)
                .for_each(|(count, share)| *count += share);
        }
        weights = counts;
    }
    let posteriors: Vec<_> = likelihoods.iter().map(|likelihood| posterior(&weights, likelihood)).collect();
    evidence += posteriors.iter().map(|posterior| posterior.1.ln()).sum::<f64>();

    let of_gene = |(labels, p_values): (&Vec<Label>, &Vec<f64>)| {
        let of_edge = |(label, &p_value): (&Label, &f64)| {
            let points = densities(p_value, label.weight).into_iter().zip(posteriors[label.column].0);
            points.map(|((on, off), posterior)| posterior * on / (on + off)).sum()
        };
        labels.iter().zip(p_values).map(of_edge).collect()
    };
    AtWork { probabilities: known.labels.iter().zip(p_values).map(of_gene).collect(), evidence }
}
