//! Calibration on the user's own data: known edges are hidden, and found again.

use rand::RngExt;
use rayon::prelude::*;

use super::known::Known;
use super::likeness::{Feature, Features, Likeness};
use super::logistic::{Example, Logistic, sigmoid};
use super::matched::{Matched, Statistics};
use crate::random::stream;

/// So many hidden edges or genes settle the few weights of the logistic model.
const ENOUGH_EDGES: usize = 8000;
const ENOUGH_GENES: usize = 4000;
/// Of the unknown pairs, about so many are drawn evenly, and more of those that look like edges.
const EVEN_DRAWS: f64 = 20_000.0;

/// For each gene, the kinetic model's leading regulators as columns, with their probabilities.
pub(super) type Kinetic = Vec<Vec<(usize, f64)>>;

/// What is kept of one gene.
#[derive(Clone, Default)]
pub(super) struct Prediction {
    /// Columns with the log odds of being listed had the gene's edges been hidden, best first.
    pub pairs: Vec<(u32, f32)>,
    pub statistics: Statistics,
    /// Its response along the activity of each driver.
    pub along: Vec<f32>,
}

impl Prediction {
    /// The log odds of a column that was kept.
    pub fn log_odds(&self, column: usize) -> Option<f32> {
        self.pairs.iter().find(|pair| pair.0 as usize == column).map(|pair| pair.1)
    }
}

pub(super) struct Hidden<'a> {
    pub known: &'a Known,
    pub likeness: &'a Likeness<'a>,
    pub kinetic: &'a Kinetic,
}

impl Hidden<'_> {
    fn add_kinetic(&self, gene: usize, features: &mut Features) {
        let log_odds = |probability: f64| ((probability + 0.001) / (1.01 - probability)).ln() as f32;
        let values = &mut features[Feature::Kinetic as usize];
        values.fill(log_odds(0.0));
        self.kinetic[gene].iter().for_each(|&(column, probability)| values[column] = log_odds(probability));
    }

    /// All hidden edges of a sample of the studied genes, and a sample of their other pairs.
    pub fn examples(&self, seed: u64) -> Vec<Example> {
        let Self { known, likeness, .. } = self;
        let (mut families, mut genes, mut edges) = (0, 0, 0);
        while families < likeness.studied_families && genes < ENOUGH_GENES && edges < ENOUGH_EDGES {
            genes += likeness.families[families].len();
            edges += likeness.families[families].iter().map(|&gene| known.labels[gene].len()).sum::<usize>();
            families += 1;
        }
        let (even, start) = (EVEN_DRAWS / (genes * known.columns) as f64, Logistic::start());
        let of_block = |block: std::ops::Range<usize>| {
            let (mut examples, mut random) = (Vec::new(), stream(seed, "hidden pairs", block.start as u64));
            likeness.measure(block, |gene, features| {
                self.add_kinetic(gene, features);
                let mut chances: Vec<f64> = (start.in_columns(features, known.columns).iter())
                    .map(|&log_odds| (even + 3.0 * sigmoid(log_odds.into())).min(1.0))
                    .collect();
                known.labels[gene].iter().for_each(|label| chances[label.column] = 1.0);
                self.kinetic[gene]
                    .iter()
                    .for_each(|&(column, probability)| chances[column] += 3.0 * probability);
                for (column, chance) in
                    chances.into_iter().enumerate().filter(|pair| random.random::<f64>() < pair.1)
                {
                    examples.push(Example {
                        features: features.each_ref().map(|values| values[column]),
                        label: known.weight(gene, column),
                        count: chance.min(1.0).recip() as f32,
                    });
                }
            });
            examples
        };
        Likeness::blocks(0..families).into_par_iter().flat_map_iter(of_block).collect()
    }

    /// For each gene, its `most` leading pairs, those that are known or kinetic, and those of the `drivers`.
    pub fn predict(
        &self,
        model: &Logistic,
        matched: &Matched,
        most: usize,
        drivers: &[usize],
    ) -> Vec<Prediction> {
        let Self { known, likeness, .. } = self;
        let of_block = |block| {
            let mut predictions = Vec::new();
            likeness.measure(block, |gene, features| {
                self.add_kinetic(gene, features);
                let log_odds = model.in_columns(features, known.columns);
                let by_odds = |a: &usize, b: &usize| log_odds[*b].total_cmp(&log_odds[*a]).then(a.cmp(b));
                let mut columns = Vec::from_iter(0..known.columns);
                if most < columns.len() {
                    columns.select_nth_unstable_by(most, by_odds);
                    columns.truncate(most);
                }
                columns.extend(known.labels[gene].iter().map(|label| label.column));
                columns.extend(self.kinetic[gene].iter().map(|pair| pair.0).chain(drivers.iter().copied()));
                columns.sort_unstable_by(by_odds);
                columns.dedup();
                let pairs = columns.iter().map(|&column| (column as u32, log_odds[column])).collect();
                let along = drivers.iter().map(|&column| features[Feature::Along as usize][column]).collect();
                predictions.push((
                    gene,
                    Prediction { pairs, along, statistics: matched.keep(known, gene, &log_odds) },
                ));
            });
            predictions
        };
        let blocks = Likeness::blocks(0..likeness.families.len());
        let mut predictions = vec![Prediction::default(); known.labels.len()];
        for (gene, prediction) in blocks.into_par_iter().flat_map_iter(of_block).collect::<Vec<_>>() {
            predictions[gene] = prediction;
        }
        predictions
    }
}
