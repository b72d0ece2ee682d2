//! The genes that respond in each series, their fold changes and their patterns.

use chronoreg_core::contrast::Contrast;
use chronoreg_core::response::{Enrichment, GeneResponse, Response, Test};
use serde::Serialize;

use super::packing::{Levels, brief};

/// Only the strongest genes are held, where more would have so many fold changes or rows over all series.
const MOST_FOLD_CHANGES: usize = 1_500_000;
const MOST_ROWS: usize = 200_000;
/// The regulators and the gene sets that are named for a pattern.
const MOST_ENRICHED: usize = 4;

/// Gene, log2 fold change at the peak, q-value, onset, peak, and pattern.
#[derive(Serialize)]
pub(super) struct GeneRow(usize, f32, Option<f32>, f32, f32, Option<usize>);

impl From<&GeneResponse> for GeneRow {
    fn from(gene: &GeneResponse) -> Self {
        let [size, onset, peak] = [gene.log2_fold_change, gene.timing.onset, gene.timing.peak].map(brief);
        Self(gene.gene, size, gene.q_value.map(brief), onset, peak, gene.pattern)
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Pattern<'a> {
    number: usize,
    description: &'a str,
    mean: Vec<f32>,
    count: usize,
    regulators: Vec<&'a str>,
    gene_sets: Vec<&'a str>,
}

/// One series against its control, or against another series.
#[derive(Serialize)]
pub(super) struct Summary<'a> {
    name: &'a str,
    control: Option<&'a str>,
    test: Test,
    times: Vec<f32>,
    tested: usize,
    responding: usize,
    /// At each time, how many responding genes have risen and how many have fallen, by half their peak.
    counts: Vec<[usize; 2]>,
    /// Strongest first.
    responders: Vec<GeneRow>,
    patterns: Vec<Pattern<'a>>,
}

impl<'a> Summary<'a> {
    /// It lists only the responders that are `held`.
    pub(super) fn new(response: &'a Response, held: impl Fn(usize) -> bool) -> Self {
        let mut counts = vec![[0; 2]; response.times.len()];
        for (row, gene) in response.genes.iter().enumerate().filter(|(_, gene)| gene.responds) {
            for (count, &change) in counts.iter_mut().zip(response.curve(row)) {
                let large = change != 0.0 && 2.0 * f64::from(change).abs() >= gene.log2_fold_change.abs();
                count[usize::from(change < 0.0)] += usize::from(large);
            }
        }
        let names =
            |all: &'a [Enrichment]| all.iter().take(MOST_ENRICHED).map(|one| one.name.as_str()).collect();
        Self {
            name: &response.series,
            control: response.control.as_deref(),
            test: response.test,
            times: response.times.iter().map(|&time| time as f32).collect(),
            tested: response.genes.len(),
            responding: response.responders().count(),
            counts,
            responders: strongest_first(response).filter(|gene| held(gene.gene)).map(Into::into).collect(),
            patterns: (response.patterns.iter())
                .map(|pattern| Pattern {
                    number: pattern.number,
                    description: &pattern.description,
                    mean: pattern.mean.iter().copied().map(brief).collect(),
                    count: pattern.n_genes,
                    regulators: names(&pattern.regulators),
                    gene_sets: names(&pattern.gene_sets),
                })
                .collect(),
        }
    }
}

#[derive(Serialize)]
pub(super) struct Responses<'a> {
    fdr: f64,
    /// Genes that respond in any series.
    genes: Vec<usize>,
    summaries: Vec<Summary<'a>>,
    /// For each series, the fold changes of `genes` one after another, as square roots with their signs:
    /// small changes then keep their precision beside large ones.
    roots: Vec<Levels>,
}

impl<'a> Responses<'a> {
    pub(super) fn new(contrasts: &'a [Contrast], fdr: f64) -> Self {
        let responses = || contrasts.iter().map(|contrast| &contrast.response);
        let mut genes = leading_responders(contrasts);
        genes.truncate(MOST_FOLD_CHANGES / responses().map(|response| response.times.len()).sum::<usize>());
        genes.truncate(MOST_ROWS / contrasts.len());
        genes.sort_unstable();
        let roots = |response: &Response| {
            let changes = genes.iter().flat_map(|&gene| along(response, gene, Response::curve));
            changes.map(|change| change.abs().sqrt().copysign(change)).collect()
        };
        Self {
            fdr,
            summaries: responses()
                .map(|one| Summary::new(one, |gene| genes.binary_search(&gene).is_ok()))
                .collect(),
            roots: responses().map(roots).collect(),
            genes,
        }
    }
}

/// A gene's `list` at each time of a response; NaN throughout where the response lacks the gene.
pub(super) fn along(
    response: &Response,
    gene: usize,
    list: fn(&Response, usize) -> &[f32],
) -> impl Iterator<Item = f64> {
    let values = response.row(gene).map(|row| list(response, row));
    (0..response.times.len()).map(move |k| values.map_or(f64::NAN, |values| f64::from(values[k])))
}

fn strongest_first(response: &Response) -> impl Iterator<Item = &GeneResponse> {
    let mut genes: Vec<_> = response.responders().collect();
    genes.sort_by(|a, b| b.log2_fold_change.abs().total_cmp(&a.log2_fold_change.abs()));
    genes.into_iter()
}

/// The genes that respond in any series, by their best place in one.
pub(super) fn leading_responders(contrasts: &[Contrast]) -> Vec<usize> {
    super::merged(contrasts.iter().map(|contrast| strongest_first(&contrast.response).map(|gene| gene.gene)))
}
