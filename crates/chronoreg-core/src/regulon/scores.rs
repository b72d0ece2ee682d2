//! From the chance that a hidden pair is listed, and from the kinetic model, to the probability of an edge.

use super::LEADING;
use super::hidden::{Kinetic, Prediction};
use super::known::Known;
use super::logistic::sigmoid;

/// A hidden edge that scores this much has been found with confidence.
const CONFIDENT: f64 = 0.8;
/// The share of the hidden edges whose scores show how complete the prior is at least.
const SUREST: usize = 20;
/// A regulator's own record of recaptures counts beside so many edges' worth of the whole prior's.
const POOLED_EDGES: f64 = 3.0;
const MOST_COMPLETE: f64 = 0.95;

pub(super) struct Scores {
    /// The odds that no new edge passes. A hundred successes cannot vouch for one error in a thousand.
    ceiling: f64,
    /// The share of the surest pairs of studied genes that is listed.
    completeness: f64,
    typical_degree: f64,
    /// The factor on the kinetic model's odds. It is under 1 if hidden edges belie them where they are
    /// higher than all the evidence together makes them.
    kinetic_factor: f64,
    /// For each column, the share of the kinetic model's edges to studied genes that is listed.
    recaptured: Vec<f64>,
}

impl Scores {
    pub fn new(
        known: &Known,
        families: &[Vec<usize>],
        predictions: &[Prediction],
        kinetic: &Kinetic,
    ) -> Self {
        let is_found = |&gene: &usize| {
            let mut hidden = predictions[gene].statistics.of_labels.iter();
            hidden.any(|&log_odds| sigmoid(log_odds.into()) >= CONFIDENT)
        };
        let ceiling = 1.0 + families.iter().filter(|family| family.iter().any(is_found)).count() as f64;

        let studied = families.concat();
        let leading = studied.iter().flat_map(|&gene| predictions[gene].pairs.iter().take(LEADING));
        let mut chances: Vec<f64> = leading.map(|pair| sigmoid(pair.1.into())).collect();
        chances.sort_unstable_by(|a, b| b.total_cmp(a));
        chances
            .truncate((studied.iter().map(|&gene| known.labels[gene].len()).sum::<usize>() / SUREST).max(10));
        let completeness = (chances.iter().sum::<f64>() + 0.5) / (chances.len() as f64 + 1.0);

        // The prior and the kinetic model are two independent catches of the same edges.
        let (mut catches, mut borne_out, mut claimed) = (vec![(0.0, 0.0); known.columns], 0.0, 0.0);
        for &gene in &studied {
            for &(column, probability) in &kinetic[gene] {
                let pair = predictions[gene].pairs.iter().find(|pair| pair.0 as usize == column);
                if pair.is_some_and(|pair| probability > sigmoid(pair.1.into())) {
                    (borne_out, claimed) =
                        (borne_out + f64::from(known.weight(gene, column)), claimed + probability);
                }
                catches[column].0 += probability * f64::from(known.weight(gene, column));
                catches[column].1 += probability * probability;
            }
        }
        let (listed, expected) = catches.iter().fold((0.0, 0.0), |sum, one| (sum.0 + one.0, sum.1 + one.1));
        let pooled = listed / (expected + POOLED_EDGES);
        let recaptured = |(listed, expected): (f64, f64)| {
            ((listed + POOLED_EDGES * pooled) / (expected + POOLED_EDGES)).min(MOST_COMPLETE)
        };
        Self {
            ceiling,
            completeness,
            typical_degree: studied.iter().map(|&g| f64::from(known.degrees[g])).sum::<f64>()
                / studied.len() as f64,
            kinetic_factor: ((borne_out + 2.0 * f64::sqrt(borne_out) + 1.0) / (completeness * claimed))
                .min(1.0),
            recaptured: catches.into_iter().map(recaptured).collect(),
        }
    }

    /// The probability of an edge to a gene of which the prior says nothing, or whose edges are hidden.
    pub fn of_unstudied(&self, log_odds: f32) -> f64 {
        1.0 / (1.0 + f64::from(-log_odds).exp() + 1.0 / self.ceiling)
    }

    /// The probability of an edge that a studied gene lacks, beside `degree` others.
    ///
    /// A prior that lists the share c of the edges misses (1 - c) / c for each that it lists. Only
    /// a lower bound on c can be measured, so likeness alone never makes such an edge likelier than not.
    pub fn of_unlisted(&self, log_odds: f32, degree: f32) -> f64 {
        let listed = sigmoid(log_odds.into()).min(0.99);
        let missed = listed / (1.0 - listed) * (1.0 - self.completeness) / self.completeness
            * ((1.0 + f64::from(degree)) / (1.0 + self.typical_degree)).sqrt();
        missed / (1.0 + 2.0 * missed)
    }

    /// The kinetic model's `probability`, in the light of the prior. `lacking` is the column of an
    /// edge that a studied gene lacks.
    pub fn of_kinetic(&self, probability: f64, lacking: Option<usize>) -> f64 {
        let kept =
            probability * self.kinetic_factor * lacking.map_or(1.0, |column| 1.0 - self.recaptured[column]);
        kept / (kept + 1.0 - probability)
    }
}
