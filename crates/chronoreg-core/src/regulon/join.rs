//! The steps by which a prior is fitted to an experiment, in order.

use std::collections::HashMap;

use faer::Mat;

use super::activities::Activities;
use super::at_work::at_work;
use super::edges::{Fitted, Regulons};
use super::hidden::{Hidden, Kinetic};
use super::known::Known;
use super::likeness::Likeness;
use super::logistic::Logistic;
use super::matched::Matched;
use super::profiles::{Changes, correlating, fold_changes, normalise, usable};
use super::scores::Scores;
use super::sources::Weights;
use super::{LEADING, PriorCheck, SourceWeight, drivers};
use crate::contrast::Contrast;
use crate::model::Edge;
use crate::prepare::Dataset;
use crate::response::Response;
use crate::settings::Settings;

/// The log likelihood ratio from which a prior is believed to say something about these data.
const INFORMATIVE: f64 = 6.0;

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

impl<'a> Regulons<'a> {
    pub fn learn(evidence: Evidence<'a, '_>) -> Self {
        let Evidence { data, most_edges, .. } = evidence;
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
            let drivers = drivers::leading(evidence.contrasts, &columns);
            regulons.fitted = regulons.fit(evidence, &responses, drivers);
        }
        regulons.check.informative = regulons.fitted.is_some();
        regulons.check.sources = regulons.sources(&weights, &columns);
        regulons
    }

    fn fit(&mut self, evidence: Evidence, responses: &[&Response], drivers: Vec<usize>) -> Option<Fitted> {
        let changes = Changes::new(self.data, responses);
        let (known, settings) = (&self.known, evidence.settings);
        let in_column = |edge: &Edge| Some((self.column(edge.regulator)?, edge.score));
        let kinetic: Kinetic =
            evidence.kinetic.iter().map(|edges| edges.iter().filter_map(in_column).collect()).collect();
        let courses = correlating(evidence.courses);
        let likeness = Likeness::learn(known, &courses, changes, &usable(self.data), settings.seed);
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
        let mut fitted = Fitted {
            predictions,
            at_work: at_work.probabilities,
            scores,
            activities,
            drivers: HashMap::new(),
        };
        for (rank, column) in drivers.into_iter().enumerate() {
            let targets = &self.data.targets;
            let kept = if settings.all_edges { targets.len() } else { drivers::kept(rank, targets.len()) };
            fitted.add_driver(known, rank, column, targets, kept);
        }
        Some(fitted)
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
}
