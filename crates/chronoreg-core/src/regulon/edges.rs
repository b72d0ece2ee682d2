//! A fitted prior, and each target's edges under it.

use std::collections::{HashMap, HashSet};

use super::PriorCheck;
use super::activities::Activities;
use super::drivers::followers;
use super::hidden::Prediction;
use super::known::Known;
use super::scores::Scores;
use crate::model::Edge;
use crate::prepare::Dataset;

/// An edge acts through the regulator's mRNA if the kinetic model gave it this share of its score,
/// or this share where that mRNA explains the known targets.
const OWN_SHARE: f64 = 0.5;
const OWN_SHARE_IF_TRANSCRIBED: f64 = 0.02;

/// A prior, fitted to an experiment.
pub(crate) struct Regulons<'a> {
    pub(super) data: &'a Dataset,
    /// The known pairs of genes.
    pub(super) pairs: HashSet<(usize, usize)>,
    /// The gene of each column, rising.
    pub(super) genes: Vec<usize>,
    pub(super) known: Known,
    pub(super) most_edges: usize,
    /// Unless the prior says nothing about these data.
    pub(super) fitted: Option<Fitted>,
    pub check: PriorCheck,
}

pub(super) struct Fitted {
    pub predictions: Vec<Prediction>,
    /// For each gene and label.
    pub at_work: Vec<Vec<f64>>,
    pub scores: Scores,
    pub activities: Activities,
    /// For the column of each leading driver, its [`followers`] and the score from which it keeps a target.
    pub drivers: HashMap<usize, (Vec<f32>, f64)>,
}

impl Fitted {
    /// Makes `column` the driver of this `rank`, which keeps so many of the `targets`.
    pub fn add_driver(&mut self, known: &Known, rank: usize, column: usize, targets: &[usize], kept: usize) {
        let followers = followers(known, &self.predictions, &self.at_work, rank, column);
        let score = |&gene: &usize| {
            let log_odds = self.predictions[gene].log_odds(column).unwrap_or(f32::MIN);
            self.score(known, gene, column, log_odds, followers[gene])
        };
        let mut scores: Vec<f64> = targets.iter().map(score).collect();
        let least = *scores.select_nth_unstable_by(kept - 1, |a, b| b.total_cmp(a)).1;
        self.drivers.insert(column, (followers, least));
    }

    /// The probability of a pair, from its `log_odds` of being listed and its odds of `following` a driver.
    fn score(&self, known: &Known, gene: usize, column: usize, log_odds: f32, following: f32) -> f64 {
        let degree = known.studied[gene].then(|| known.degrees[gene] - known.weight(gene, column));
        let unknown = self.scores.of_unknown(log_odds, following.into(), degree);
        known
            .position(gene, column)
            .map_or(unknown, |at| 1.0 - (1.0 - self.at_work[gene][at]) * (1.0 - unknown))
    }
}

impl Regulons<'_> {
    /// A target's edges, best first, given those of the `kinetic` model. Each comes with the position
    /// of the kinetic edge through which it acts, or none if it acts through the regulator's activity.
    pub fn edges(&self, target: usize, kinetic: impl Iterator<Item = Edge>) -> Vec<(Edge, Option<usize>)> {
        let is_known = |regulator| self.pairs.contains(&(regulator, target));
        let marked = |(at, edge): (usize, Edge)| (Edge { known: is_known(edge.regulator), ..edge }, Some(at));
        let mut edges: Vec<(Edge, Option<usize>)> = kinetic.enumerate().map(marked).collect();
        let Some(fitted) = &self.fitted else { return edges };
        for (edge, _) in &mut edges {
            let (column, studied) = (self.column(edge.regulator), self.known.studied[target]);
            edge.score = fitted.scores.of_kinetic(edge.score, column, edge.known, studied);
        }
        edges.sort_unstable_by_key(|edge| edge.0.regulator);

        let (from_kinetic, mut of_drivers) = (edges.len(), Vec::new());
        for &(column, log_odds) in &fitted.predictions[target].pairs {
            let (column, regulator) = (column as usize, self.genes[column as usize]);
            let driver = fitted.drivers.get(&column);
            let score =
                fitted.score(&self.known, target, column, log_odds, driver.map_or(0.0, |d| d.0[target]));
            of_drivers.extend(driver.filter(|driver| score >= driver.1).map(|_| regulator));
            let at = edges[..from_kinetic].binary_search_by_key(&regulator, |edge| edge.0.regulator).ok();
            let by_mrna = at.map_or(0.0, |at| edges[at].0.score);
            if by_mrna >= score || self.is_itself(regulator, target) {
                continue;
            }
            let share =
                if fitted.activities.follows_mrna(column) { OWN_SHARE_IF_TRANSCRIBED } else { OWN_SHARE };
            if let Some(at) = at.filter(|_| by_mrna > share * score) {
                (edges[at].0.score, edges[at].0.leans_on_prior) = (score, true);
                continue;
            }
            let sign = self.known.position(target, column).and_then(|at| self.known.labels[target][at].sign);
            let (effect, effect_sd) = fitted.activities.effect(target, column, sign);
            let (known, q_value) = (is_known(regulator), None);
            let edge = Edge {
                regulator,
                target,
                score,
                effect,
                effect_sd,
                q_value,
                selected: false,
                known,
                leans_on_prior: true,
                posterior: None,
            };
            match at {
                Some(at) => edges[at] = (edge, None),
                None => edges.push((edge, None)),
            }
        }
        edges.sort_unstable_by(|a, b| a.0.by_rank(&b.0));
        let is_kept = |rank: usize, edge: &Edge| {
            rank < self.most_edges || edge.known || of_drivers.contains(&edge.regulator)
        };
        (0..).zip(edges).filter(|(rank, edge)| is_kept(*rank, &edge.0)).map(|(_, edge)| edge).collect()
    }

    /// The genes whose weighted sum is the activity of a regulator that [`edges`](Self::edges) act through.
    pub fn activity(&self, regulator: usize) -> &[(usize, f32)] {
        let fitted = self.fitted.as_ref().zip(self.column(regulator));
        fitted.map_or(&[], |(fitted, column)| fitted.activities.loadings(column))
    }

    pub(super) fn column(&self, regulator: usize) -> Option<usize> {
        self.genes.binary_search(&regulator).ok()
    }

    fn is_itself(&self, regulator: usize, target: usize) -> bool {
        let genes = self.data.course.genes();
        regulator == target
            || genes[regulator].shares_symbol(&genes[target])
            || self.data.quality.original_of(target) == Some(regulator)
    }
}
