//! The steps in order, and each target's edges at their end.

use std::collections::HashSet;

use faer::Mat;

use super::activities::Activities;
use super::at_work::at_work;
use super::hidden::{Hidden, Kinetic, Prediction};
use super::known::Known;
use super::likeness::{Likeness, centred};
use super::logistic::Logistic;
use super::matched::Matched;
use super::profiles::{Changes, correlating, fold_changes, normalise, shapes, usable};
use super::scores::Scores;
use super::sources::Weights;
use super::{LEADING, PriorCheck, SourceWeight};
use crate::contrast::Contrast;
use crate::model::Edge;
use crate::prepare::Dataset;
use crate::response::Response;
use crate::settings::Settings;

/// The log likelihood ratio from which a prior is believed to say something about these data.
const INFORMATIVE: f64 = 6.0;
/// The drivers that keep their likeliest targets.
const DRIVERS: usize = 25;
/// Each keeps so many of its likeliest targets, or a tenth of all if that is more.
const DRIVERS_TARGETS: usize = 500;

/// What the edges are scored from. In the matrices a gene is a column, and zero if it is not usable.
pub(crate) struct Evidence<'a, 'b> {
    pub data: &'a Dataset,
    pub settings: &'a Settings,
    /// Standardised levels, without gaps.
    pub courses: Mat<f32>,
    pub contrasts: &'b [Contrast],
    /// For each gene, the kinetic model's [`LEADING`] edges.
    pub kinetic: Vec<Vec<Edge>>,
    /// The number of edges that each target keeps, beside the known ones and those of drivers.
    pub most_edges: usize,
}

/// A prior, fitted to an experiment.
pub(crate) struct Regulons<'a> {
    data: &'a Dataset,
    /// The known pairs of genes.
    pairs: HashSet<(usize, usize)>,
    /// The gene of each column, rising.
    genes: Vec<usize>,
    known: Known,
    most_edges: usize,
    /// Unless the prior says nothing about these data.
    fitted: Option<Fitted>,
    pub check: PriorCheck,
}

struct Fitted {
    predictions: Vec<Prediction>,
    at_work: Vec<Vec<f64>>,
    scores: Scores,
    activities: Activities,
    /// The column of each driver, and the score from which it keeps a target.
    drivers: Vec<(usize, f64)>,
}

impl<'a> Regulons<'a> {
    pub fn learn(evidence: Evidence<'a, '_>) -> Self {
        let Evidence { data, settings, most_edges, .. } = evidence;
        let responses: Vec<&Response> =
            evidence.contrasts.iter().map(|contrast| &contrast.response).collect();
        let weights = Weights::learn(data, &responses);
        let mut candidates: Vec<(usize, usize)> = (data.prior.regulators().iter().enumerate())
            .filter_map(|(number, regulator)| {
                Some((*regulator.genes.iter().find(|&&g| data.regulators.binary_search(&g).is_ok())?, number))
            })
            .collect();
        candidates.sort_unstable();
        candidates.dedup_by_key(|candidate| candidate.0);
        let (genes, columns): (Vec<usize>, Vec<usize>) = candidates.into_iter().unzip();
        let known = Known::new(data, &weights.regulons(&data.prior), &columns);
        let pairs = data.prior.pairs();
        let hidden = (0..data.status.len()).map(|gene| known.taught(gene).len()).sum();
        let check = PriorCheck { hidden, ..PriorCheck::default() };
        let mut regulons = Self { data, pairs, genes, known, most_edges, fitted: None, check };
        if hidden > 0 {
            let drivers = leading_drivers(evidence.contrasts, &columns);
            regulons.fitted = regulons.fit(evidence, &responses, drivers);
        }
        regulons.check.informative = regulons.fitted.is_some();
        regulons.check.sources = regulons.sources(&weights, &columns);
        regulons.limit_drivers(settings.all_edges);
        regulons
    }

    fn fit(&mut self, evidence: Evidence, responses: &[&Response], drivers: Vec<usize>) -> Option<Fitted> {
        let changes = Changes::new(self.data, responses);
        let (known, settings) = (&self.known, evidence.settings);
        let in_column = |edge: &Edge| Some((self.genes.binary_search(&edge.regulator).ok()?, edge.score));
        let kinetic: Kinetic =
            evidence.kinetic.iter().map(|edges| edges.iter().filter_map(in_column).collect()).collect();
        let courses = correlating(evidence.courses);
        let shapes = shapes(&courses);
        let centred = centred(&shapes, known);
        let likeness =
            Likeness::learn(known, [&shapes, &centred], &changes, &usable(self.data), settings.seed);
        let (hidden, matched) =
            (Hidden { known, likeness: &likeness, kinetic: &kinetic }, Matched::new(known));
        let examples = hidden.examples(settings.seed);
        let model = Logistic::fit(&examples);
        self.check.rank(&model, &examples);
        let mut predictions = hidden.predict(&model, &matched, self.most_edges, &drivers);

        let studied = &likeness.families[..likeness.studied_families];
        let scores = Scores::new(known, studied, &predictions, &kinetic);
        let statistics: Vec<_> =
            predictions.iter_mut().map(|one| std::mem::take(&mut one.statistics)).collect();
        let at_work = at_work(known, &matched.p_values(known, &statistics), &likeness.families);
        if at_work.evidence < INFORMATIVE {
            return None;
        }
        let calls = studied.iter().flatten().flat_map(|&gene| {
            let (pairs, scores) = (predictions[gene].pairs.iter().take(LEADING), &scores);
            pairs.map(move |&(column, odds)| {
                (scores.of_unstudied(odds), known.position(gene, column as usize).is_some())
            })
        });
        self.check.call(calls.collect(), settings.fdr);

        // What a control does too says nothing of a sign.
        let mut profiles = courses;
        if responses.iter().any(|response| response.control.is_some()) {
            profiles = fold_changes(self.data, responses);
            (0..profiles.ncols()).for_each(|gene| normalise(profiles.col_as_slice_mut(gene)));
        }
        let by_mrna = |gene: usize, column: usize| {
            evidence.kinetic[gene].iter().find(|e| e.regulator == self.genes[column])
        };
        let activities = Activities::new(profiles, known, &at_work.probabilities, by_mrna);
        let drivers = drivers.into_iter().map(|column| (column, 0.0)).collect();
        Some(Fitted { predictions, at_work: at_work.probabilities, scores, activities, drivers })
    }

    fn sources(&self, weights: &Weights, columns: &[usize]) -> Vec<SourceWeight> {
        let prior = &self.data.prior;
        let mut column_of = vec![None; prior.regulators().len()];
        columns.iter().enumerate().for_each(|(column, &regulator)| column_of[regulator] = Some(column));
        let of_source = |source| {
            let edges = || prior.edges().iter().filter(move |edge| edge.source == source);
            let labels = || {
                edges()
                    .filter_map(|e| Some((e.target, self.known.position(e.target, column_of[e.regulator]?)?)))
            };
            SourceWeight {
                weight: edges().map(|edge| weights.of(edge)).sum::<f64>() / edges().count() as f64,
                edges: labels().count(),
                at_work: self
                    .fitted
                    .as_ref()
                    .map_or(0.0, |f| labels().map(|(gene, at)| f.at_work[gene][at]).sum()),
            }
        };
        (0..prior.sources().len()).map(of_source).collect()
    }

    fn limit_drivers(&mut self, all_edges: bool) {
        let (targets, Some(mut fitted)) = (&self.data.targets, self.fitted.take()) else { return };
        let kept = DRIVERS_TARGETS.max(targets.len() / 10);
        for at in (0..fitted.drivers.len()).filter(|_| !all_edges && kept < targets.len()) {
            let column = fitted.drivers[at].0;
            let score = |&gene: &usize| {
                let pair = fitted.predictions[gene].pairs.iter().find(|pair| pair.0 as usize == column);
                pair.map_or(0.0, |pair| self.score(&fitted, gene, column, pair.1))
            };
            let mut scores: Vec<f64> = targets.iter().map(score).collect();
            fitted.drivers[at].1 = *scores.select_nth_unstable_by(kept - 1, |a, b| b.total_cmp(a)).1;
        }
        self.fitted = Some(fitted);
    }

    /// The probability of a pair, from its `log_odds` of being listed.
    fn score(&self, fitted: &Fitted, gene: usize, column: usize, log_odds: f32) -> f64 {
        let known = &self.known;
        let unknown = match known.studied[gene] {
            true => fitted.scores.of_unlisted(log_odds, known.degrees[gene] - known.weight(gene, column)),
            false => fitted.scores.of_unstudied(log_odds),
        };
        known.position(gene, column).map_or(unknown, |at| fitted.at_work[gene][at].max(unknown))
    }

    /// A target's edges, best first, given those of the `kinetic` model. Each comes with the position
    /// of the kinetic edge through which it acts, or none if it acts through the regulator's activity.
    pub fn edges(&self, target: usize, kinetic: impl Iterator<Item = Edge>) -> Vec<(Edge, Option<usize>)> {
        let is_known = |regulator| self.pairs.contains(&(regulator, target));
        let marked = |(at, edge): (usize, Edge)| (Edge { known: is_known(edge.regulator), ..edge }, Some(at));
        let mut edges: Vec<(Edge, Option<usize>)> = kinetic.enumerate().map(marked).collect();
        let Some(fitted) = &self.fitted else { return edges };
        for (edge, _) in &mut edges {
            let lacking = self.genes.binary_search(&edge.regulator).ok();
            edge.score = fitted
                .scores
                .of_kinetic(edge.score, lacking.filter(|_| self.known.studied[target] && !edge.known));
        }
        edges.sort_unstable_by_key(|edge| edge.0.regulator);

        let (genes, from_kinetic) = (self.data.course.genes(), edges.len());
        for &(column, log_odds) in &fitted.predictions[target].pairs {
            let (column, regulator) = (column as usize, self.genes[column as usize]);
            let score = self.score(fitted, target, column, log_odds);
            let at = edges[..from_kinetic].binary_search_by_key(&regulator, |edge| edge.0.regulator).ok();
            let by_mrna = at.map_or(0.0, |at| edges[at].0.score);
            let is_itself = regulator == target
                || genes[regulator].shares_symbol(&genes[target])
                || self.data.quality.original_of(target) == Some(regulator);
            if is_itself || by_mrna >= score {
                continue;
            }
            let share = if fitted.activities.follows_mrna(column) { 0.02 } else { 0.5 };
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
            };
            match at {
                Some(at) => edges[at] = (edge, None),
                None => edges.push((edge, None)),
            }
        }
        edges.sort_unstable_by(|a, b| a.0.by_rank(&b.0));
        let of_driver = |edge: &Edge| {
            fitted.drivers.iter().any(|d| self.genes[d.0] == edge.regulator && edge.score >= d.1)
        };
        let kept = edges
            .into_iter()
            .enumerate()
            .filter(|(rank, (e, _))| *rank < self.most_edges || e.known || of_driver(e));
        kept.map(|(_, edge)| edge).collect()
    }

    /// The genes whose weighted sum is the activity of a regulator that [`edges`](Self::edges) act through.
    pub fn activity(&self, regulator: usize) -> &[(usize, f32)] {
        let column = self.genes.binary_search(&regulator).ok();
        self.fitted.as_ref().zip(column).map_or(&[], |(fitted, column)| fitted.activities.loadings(column))
    }
}

/// The columns of the best drivers, which the series name in turn. `regulators` are those of the columns.
fn leading_drivers(contrasts: &[Contrast], regulators: &[usize]) -> Vec<usize> {
    let mut columns = Vec::new();
    for driver in (0..DRIVERS).flat_map(|rank| contrasts.iter().filter_map(move |one| one.drivers.get(rank)))
    {
        let column = regulators.iter().position(|&regulator| regulator == driver.regulator);
        columns.extend(column.filter(|column| !columns.contains(column)));
    }
    columns.truncate(DRIVERS);
    columns
}
