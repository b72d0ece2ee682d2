//! A regulator's activity as the course that its targets at work share, and each gene's response to it.
//!
//! Many regulators are switched by modification or by a ligand, so their mRNA says little, even of
//! the sign of their edges.

use faer::Mat;

use super::known::{Known, Label};
use super::profiles::{add, dot, normalise};
use crate::data::Sign;
use crate::model::Edge;

const ITERATIONS: usize = 3;
/// An idle target still counts this much, so that an idle regulator has an activity too.
const IDLE_WEIGHT: f32 = 0.02;
/// A target of unknown sign has this vote for activation, where a known sign has 1.
const USUALLY_ACTIVATES: f32 = 0.2;
/// A gene's correlation with the activity must be this strong to overturn its known sign, and half
/// of that to overturn the sign that all the other targets have.
const EXPECTATION: f32 = 0.5;
/// If the kinetic model finds this share of a regulator's edges at work, its mRNA is its activity.
const TRANSCRIBED: f32 = 0.25;

#[derive(Clone, Default)]
struct Activity {
    /// Targets, rising, with their parts in `sum`.
    loadings: Vec<(usize, f32)>,
    sum: Vec<f32>,
    /// The mean sign of the targets at work.
    usual_sign: f32,
    follows_mrna: bool,
}

pub(super) struct Activities {
    profiles: Mat<f32>,
    columns: Vec<Activity>,
}

impl Activities {
    /// `profiles` have length 1. `at_work` has a probability for each gene and label, and `kinetic`
    /// gives the kinetic model's edge of a gene and column.
    pub fn new<'a>(
        profiles: Mat<f32>,
        known: &Known,
        at_work: &[Vec<f64>],
        kinetic: impl Fn(usize, usize) -> Option<&'a Edge>,
    ) -> Self {
        let mut members = vec![Vec::new(); known.columns];
        for (gene, labels) in known.labels.iter().enumerate() {
            for (label, &at_work) in labels.iter().zip(&at_work[gene]) {
                members[label.column].push((gene, label, at_work as f32 + IDLE_WEIGHT * label.weight));
            }
        }
        let of_column = |(column, members): (usize, Vec<(usize, &Label, f32)>)| {
            let profile = |gene| profiles.col_as_slice(gene);
            let sum_of = |loadings: &[(usize, f32)]| {
                let mut sum = vec![0.0; profiles.nrows()];
                loadings.iter().for_each(|&(gene, loading)| add(&mut sum, loading, profile(gene)));
                sum
            };
            let mut loadings: Vec<_> = members
                .iter()
                .map(|&(gene, label, weight)| (gene, weight * label.signed_weight().signum()))
                .collect();
            for _ in 0..ITERATIONS {
                let mut direction = sum_of(&loadings);
                normalise(&mut direction);
                loadings = members
                    .iter()
                    .map(|&(gene, _, weight)| (gene, weight * dot(profile(gene), &direction)))
                    .collect();
            }
            // Targets tell an activity only up to its sign, which known signs and the kinetic model settle.
            let (mut vote, mut found, mut all) = (0.0, 0.0, 0.0);
            for (&(gene, label, weight), &(_, loading)) in members.iter().zip(&loadings) {
                let by_mrna =
                    kinetic(gene, column).map_or(0.0, |edge| (edge.score * edge.sign().value()) as f32);
                vote +=
                    loading * (label.sign.map_or(USUALLY_ACTIVATES, |sign| sign.value() as f32) + by_mrna);
                (found, all) = (found + weight * by_mrna.abs(), all + weight);
            }
            loadings.iter_mut().for_each(|loading| loading.1 *= f32::signum(vote));
            let (net, gross) = loadings.iter().fold((0.0, 1e-9), |sum, l| (sum.0 + l.1, sum.1 + l.1.abs()));
            Activity {
                sum: sum_of(&loadings),
                loadings,
                usual_sign: net / gross,
                follows_mrna: found > TRANSCRIBED * all,
            }
        };
        let columns = members.into_iter().enumerate().map(of_column).collect();
        Self { profiles, columns }
    }

    /// Whether the regulator's own mRNA explains its known targets.
    pub fn follows_mrna(&self, column: usize) -> bool {
        self.columns[column].follows_mrna
    }

    /// The genes whose weighted sum is the activity.
    pub fn loadings(&self, column: usize) -> &[(usize, f32)] {
        &self.columns[column].loadings
    }

    /// A gene's change, in its standard deviations, as the activity of the other targets goes from
    /// one below its mean to one above; and the uncertainty of that.
    pub fn effect(&self, gene: usize, column: usize, known_sign: Option<Sign>) -> (f64, f64) {
        let (Activity { loadings, sum, usual_sign, .. }, profile) =
            (&self.columns[column], self.profiles.col_as_slice(gene));
        let own = loadings.binary_search_by_key(&gene, |loading| loading.0).map_or(0.0, |at| loadings[at].1);
        let (product, square) = (dot(sum, profile), dot(sum, sum));
        let rest = (square - 2.0 * own * product + own * own).max(1e-4 * square).max(1e-20);
        let correlation = ((product - own) / rest.sqrt()).clamp(-1.0, 1.0);
        let expected = known_sign.map_or(usual_sign / 2.0, |sign| sign.value() as f32);
        let effect = (2.0 * correlation.abs()).max(1e-3).copysign(correlation + EXPECTATION * expected);
        (effect.into(), 2.0 * f64::from((1.0 - correlation * correlation) / profile.len() as f32).sqrt())
    }
}
