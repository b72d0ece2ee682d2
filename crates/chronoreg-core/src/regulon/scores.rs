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
/// A driver's unknown targets among the studied genes, for each known edge at work.
const MISSED: f64 = 2.0;
const MOST_COMPLETE: f64 = 0.95;

pub(super) struct Scores {
    /// The odds that no new edge passes. A hundred successes cannot vouch for one error in a thousand.
    ceiling: f64,
    /// The edges that the prior misses for each that it lists, going by its surest pairs.
    missed: f64,
    /// The factor on the kinetic model's odds. It is under 1 if hidden edges belie them where they are
    /// higher than all the evidence together makes them.
    kinetic_factor: f64,
    /// For each column, the share of the kinetic model's edges to studied genes that is listed.
    recaptured: Vec<f64>,
    /// For each column, the share of those edges that may be real. A regulator whose mRNA merely follows another's
    /// activity wins that one's targets, so fewer of its edges are listed than of other regulators'.
    genuine: Vec<f64>,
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
        let ceiling = 1.0 + families.iter().filter(|family| family.iter().any(is_found)).count() as f64 / 2.0;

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
                if predictions[gene].log_odds(column).is_some_and(|odds| probability > sigmoid(odds.into())) {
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
        let mut sizes = vec![0.0; known.columns];
        studied
            .iter()
            .flat_map(|&gene| &known.labels[gene])
            .for_each(|label| sizes[label.column] += f64::from(label.weight));
        let genuine = catches.iter().zip(sizes).map(|(&(own_listed, own_expected), size)| {
            // A regulator with few known targets cannot have more of its edges listed than those.
            let usual =
                ((listed - own_listed) / (expected - own_expected + POOLED_EDGES)).min(size / own_expected);
            let at_most =
                (own_listed + own_listed.sqrt() + POOLED_EDGES * usual) / (own_expected + POOLED_EDGES);
            (at_most / usual).min(1.0)
        });
        Self {
            ceiling,
            genuine: genuine.collect(),
            missed: ((1.0 - completeness) / completeness).min(MISSED),
            kinetic_factor: ((borne_out + 2.0 * f64::sqrt(borne_out) + 1.0) / (completeness * claimed))
                .min(1.0),
            recaptured: catches.into_iter().map(recaptured).collect(),
        }
    }

    /// The probability of an edge to a gene of which the prior says nothing, or whose edges are hidden.
    pub fn of_unstudied(&self, log_odds: f32) -> f64 {
        1.0 / (1.0 + f64::from(-log_odds).exp().hypot(1.0 / self.ceiling))
    }

    /// The probability of an edge, had the prior not listed it. `following` are the odds that a
    /// driver's activity gives, and a studied gene has a `degree` of other known edges.
    ///
    /// Genes with many known regulators have more unknown ones too. But hidden edges cannot show how
    /// many edges a prior misses, so what rests on that never makes an edge likelier than not.
    pub fn of_unknown(&self, log_odds: f32, following: f64, degree: Option<f32>) -> f64 {
        let under_half = |odds: f64| odds / (1.0 + 2.0 * odds);
        match degree {
            Some(degree) => {
                under_half((sigmoid(log_odds.into()) + MISSED * following) * (1.0 + f64::from(degree)).sqrt())
            }
            None => self.of_unstudied(log_odds).max(under_half(self.missed * following)),
        }
    }

    /// The kinetic model's `probability` of an edge from the regulator of this `column`, in the light of the
    /// prior. The edge may be `known`, and its target `studied`.
    pub fn of_kinetic(&self, probability: f64, column: Option<usize>, known: bool, studied: bool) -> f64 {
        let unlisted = column.filter(|_| !known);
        let probability = probability * unlisted.map_or(1.0, |column| self.genuine[column]);
        let missed = unlisted.filter(|_| studied).map_or(1.0, |column| 1.0 - self.recaptured[column]);
        let kept = probability * self.kinetic_factor * missed;
        kept / (kept + 1.0 - probability)
    }
}
