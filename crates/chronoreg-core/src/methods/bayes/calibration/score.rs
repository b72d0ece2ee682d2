//! The probability that an edge is real, after all that may have fooled its posterior.

use super::decoys::win;
use super::evidence::{Candidate, Evidence};
use super::graph::Graph;
use crate::model::Calibration;

/// What an edge loses in log odds if its genes share a regulator. Their mRNA follows that
/// regulator's protein, so each can stand in for it.
const SIBLINGS: f64 = 2.0;
/// The same if the reverse edge is there too: feedback is rarer than one edge that is seen twice.
const REVERSE: f64 = 1.5;
/// The chance that the first gene of a path of two steps regulates the last, for which the middle one stood in.
const SHORTCUT: f64 = 0.05;
/// So many convincing edges turn up by chance. Where a table has no more, each has half its odds.
const FLUKES: f64 = 1.5;
/// The most that a score can be on co-expression alone,
const COEXPRESSION: f64 = 0.35;
/// in which, for want of a direction, the reverse edge counts for this much,
const UNDIRECTED: f64 = 0.5;
/// and a path of two steps for the square of that.
const INDIRECT: f64 = UNDIRECTED * UNDIRECTED;
/// No chain is long enough to support a higher probability.
const CERTAIN: f64 = 0.998;

/// The calibration of a whole table.
pub(crate) struct Calibrator<'a> {
    record: Calibration,
    graph: Graph<'a>,
    /// The number of convincing edges.
    wins: f64,
}

/// The calibration of one target's edges.
pub(crate) struct TargetCalibrator<'a> {
    table: &'a Calibrator<'a>,
    gene: usize,
    /// The probability that what explains the target is mere co-expression.
    coexpression: f64,
    paths: Vec<(usize, f64)>,
}

impl<'a> Calibrator<'a> {
    pub(crate) fn new(targets: &'a [Evidence], genes: usize, record: Calibration) -> Self {
        let wins = targets.iter().flat_map(|target| &target.candidates).map(|edge| win(edge.major)).sum();
        Self { record, graph: Graph::new(targets, genes), wins }
    }

    pub(crate) fn target(&self, target: &Evidence) -> TargetCalibrator<'_> {
        TargetCalibrator {
            table: self,
            gene: target.gene,
            coexpression: 1.0 - (1.0 - self.record.coexpression_share) * (1.0 - target.instantaneous),
            paths: self.graph.paths(target.gene),
        }
    }
}

impl TargetCalibrator<'_> {
    pub(crate) fn score(&self, edge: &Candidate) -> f64 {
        let (Calibrator { record, graph, wins }, regulator) = (self.table, edge.regulator);
        let reverse = graph.edge(self.gene, regulator);
        let paths =
            self.paths.binary_search_by_key(&regulator, |path| path.0).map_or(0.0, |at| self.paths[at].1);

        let probability = (edge.major + record.unlisted_weight * (edge.challenged - edge.major)).min(CERTAIN);
        let doubt = SIBLINGS * graph.siblings(self.gene, regulator)
            + REVERSE * reverse.map_or(0.0, |edge| edge.major);
        let support = probability * (-doubt).exp() * (wins + 0.5) / (wins + 0.5 + FLUKES);
        let regulation =
            1.0 - (1.0 - probability) / (1.0 - probability + support) * (-SHORTCUT * paths).exp();

        let closeness =
            edge.probability + UNDIRECTED * reverse.map_or(0.0, |edge| edge.probability) + INDIRECT * paths;
        (1.0 - self.coexpression) * regulation
            + self.coexpression * COEXPRESSION * closeness / (1.0 + closeness)
    }

    /// The score that `edge` would have if the posterior were sure of it.
    pub(crate) fn ceiling(&self, edge: &Candidate) -> f64 {
        let scale = edge.probability.max(1e-30).recip();
        let (major, challenged) = (scale * edge.major, (scale * edge.challenged).min(1.0));
        self.score(&Candidate { probability: 1.0, major, challenged, ..*edge })
    }
}
