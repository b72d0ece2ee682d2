//! How well a prior did on the data that it was used with.

use serde::{Deserialize, Serialize};

use super::likeness::Feature;
use super::logistic::{Example, Logistic};

/// The points of [`PriorCheck::curve`].
const POINTS: f64 = 50.0;

/// One source of a prior, in one experiment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SourceWeight {
    /// The mean learned weight of its edges, from 0 to 1, which is that of the best edges of any source.
    pub weight: f64,
    /// The number of its edges from a candidate regulator to a usable gene.
    pub edges: usize,
    /// The expected number of those that are at work.
    pub at_work: f64,
}

/// What happened when known edges were hidden, a few near-identical genes at a time.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PriorCheck {
    /// Whether known edges fit the data better than random ones. If not, the prior changed no score.
    pub informative: bool,
    /// The number of known edges that were hidden.
    pub hidden: usize,
    /// The number of edges that were then called for their targets, at the fit's false discovery rate.
    pub called: usize,
    /// The number of those that were hidden edges.
    pub recovered: usize,
    /// The average precision with which hidden edges were ranked,
    pub aupr: f64,
    /// and that of ranking regulators by their number of known targets.
    pub aupr_by_size: f64,
    /// Recall and precision along the ranking.
    pub curve: Vec<(f64, f64)>,
    /// For each of the prior's sources.
    pub sources: Vec<SourceWeight>,
}

impl PriorCheck {
    /// The outcome in plain words.
    pub fn sentence(&self) -> String {
        let Self { hidden, called, recovered, aupr, aupr_by_size, .. } = self;
        if !self.informative {
            return "The known edges fit these data no better than random ones, so they changed no edge's score.".into();
        }
        let ranking =
            format!("average precision {aupr:.2}, against {aupr_by_size:.2} from regulon size alone");
        match called {
            0 => format!(
                "With {hidden} known edges hidden in turn, none was found again surely enough to be called ({ranking})."
            ),
            _ => format!(
                "With {hidden} known edges hidden in turn, {:.0}% of the {called} edges called for those genes were the \
                 hidden ones ({ranking}).",
                100.0 * *recovered as f64 / *called as f64
            ),
        }
    }

    /// Fills in how well `model` ranks the hidden edges among `examples`.
    pub(super) fn rank(&mut self, model: &Logistic, examples: &[Example]) {
        (self.aupr, self.curve) = precision_and_recall(examples, |example| model.log_odds(example));
        // Rounding keeps an edge from being ranked last in its regulon for having been hidden.
        let by_size =
            |example: &Example| (4.0 * f64::from(example.features[Feature::RegulonSize as usize])).round();
        self.aupr_by_size = precision_and_recall(examples, by_size).0;
    }

    /// Fills in the calls among `pairs`, each a probability and whether it is a hidden edge.
    pub(super) fn call(&mut self, mut pairs: Vec<(f64, bool)>, fdr: f64) {
        pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut false_edges = 0.0;
        for (probability, is_hidden) in pairs {
            false_edges += 1.0 - probability;
            if false_edges > fdr * (self.called + 1) as f64 {
                break;
            }
            self.called += 1;
            self.recovered += usize::from(is_hidden);
        }
    }
}

/// The average precision, and points of the curve, where each example stands for several pairs.
fn precision_and_recall(examples: &[Example], score: impl Fn(&Example) -> f64) -> (f64, Vec<(f64, f64)>) {
    let mut ranked: Vec<(f64, &Example)> = examples.iter().map(|example| (score(example), example)).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let all: f64 = examples.iter().map(|example| f64::from(example.label)).sum::<f64>().max(1e-9);
    let (mut pairs, mut recall, mut area, mut curve) = (0.0, 0.0, 0.0, Vec::new());
    for tied in ranked.chunk_by(|a, b| a.0 == b.0) {
        let found = tied.iter().map(|pair| f64::from(pair.1.label)).sum::<f64>() / all;
        pairs += tied.iter().map(|pair| f64::from(pair.1.count)).sum::<f64>();
        let is_new_point = ((recall + found) * POINTS + 1e-6).floor() > (recall * POINTS + 1e-6).floor();
        recall += found;
        let precision = recall * all / pairs;
        area += found * precision;
        curve.extend(is_new_point.then_some((recall.min(1.0), precision)));
    }
    (area, curve)
}
