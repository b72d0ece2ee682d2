//! The shapes that the responding genes of a series share.

use serde::{Deserialize, Serialize};

use super::clusters::{Clusters, unit};
use super::enrichment::{Enrichment, enriched};
use super::{Response, Timing};
use crate::data::GeneSet;
use crate::statistics::thin;

/// Patterns are added until genes and their patterns have this mean cosine.
const CLOSE_ENOUGH: f64 = 0.95;
/// A reader takes in no more than this many, and each should stand for some genes.
const MOST_PATTERNS: usize = 8;
const GENES_A_PATTERN: usize = 15;

/// A shape that responding genes share.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pattern {
    /// From 1, and unique among all series.
    pub number: usize,
    /// The shape in words, such as "up early, transient".
    pub description: String,
    /// The mean log2 fold change of its genes at each time.
    pub mean: Vec<f64>,
    /// The number of its genes.
    pub n_genes: usize,
    /// The regulators whose known targets it is enriched for, best first.
    pub regulators: Vec<Enrichment>,
    /// The gene sets that it is enriched for, best first.
    pub gene_sets: Vec<Enrichment>,
}

/// Groups the responders of a series into patterns, numbered from `first`, and tests those for enrichment.
pub(crate) fn find_patterns(
    response: &mut Response,
    first: usize,
    regulons: &[GeneSet],
    sets: &[GeneSet],
    fdr: f64,
) {
    let responding = (0..response.genes.len()).filter(|&row| response.genes[row].responds);
    let (rows, shapes): (Vec<usize>, Vec<Vec<f64>>) =
        responding.filter_map(|row| Some((row, unit(response.changes(row).collect())?))).unzip();
    if rows.is_empty() {
        return;
    }
    let most = (rows.len() / GENES_A_PATTERN).min(MOST_PATTERNS);
    let clusters =
        Clusters::new(&thin(&shapes, 1500).cloned().collect::<Vec<_>>(), false, most, CLOSE_ENOUGH);
    let mut members = vec![Vec::new(); clusters.centres.len()];
    rows.iter().zip(&shapes).for_each(|(&row, shape)| members[clusters.nearest(shape).0].push(row));
    let times = &response.times;
    let mut found: Vec<_> = (members.into_iter().filter(|rows| !rows.is_empty()))
        .map(|rows| {
            let at = |k: usize| {
                rows.iter().map(|&row| f64::from(response.curve(row)[k])).sum::<f64>() / rows.len() as f64
            };
            let mean: Vec<f64> = (0..times.len()).map(at).collect();
            (Timing::of(times, &mean, &vec![0.0; times.len()]), mean, rows)
        })
        .collect();
    found.sort_by(|a, b| a.0.0.onset.total_cmp(&b.0.0.onset));
    for (number, ((timing, height), mean, rows)) in (first..).zip(found) {
        rows.iter().for_each(|&row| response.genes[row].pattern = Some(number));
        let description = describe(&response.times, &mean, &timing, height);
        let (regulators, gene_sets) = Default::default();
        response.patterns.push(Pattern {
            number,
            description,
            mean,
            n_genes: rows.len(),
            regulators,
            gene_sets,
        });
    }
    let enrichments = enriched(response, regulons, fdr).into_iter().zip(enriched(response, sets, fdr));
    for (pattern, found) in response.patterns.iter_mut().zip(enrichments) {
        (pattern.regulators, pattern.gene_sets) = found;
    }
}

/// Early and late go by the samples, of which most designs have more at the beginning.
fn describe(times: &[f64], mean: &[f64], timing: &Timing, height: f64) -> String {
    let (direction, opposite) = if height > 0.0 { ("up", "down") } else { ("down", "up") };
    if times.len() < 3 {
        return direction.into();
    }
    let steps = times.partition_point(|&time| time < timing.onset).max(1) - 1;
    let when = ["early", "midway", "late"][3 * steps / (times.len() - 1)];
    let after = &mean[times.partition_point(|&time| time < timing.peak)..];
    let lowest = after.iter().map(|level| level / height).fold(1.0, f64::min);
    let ending = after[after.len() - 1] / height;
    let course = match () {
        () if ending - lowest > 0.5 => "oscillating".into(),
        () if ending < -0.5 => format!("then {opposite}"),
        () if ending < 0.5 => "transient".into(),
        () if after.len() == 1 => "growing".into(),
        () => "sustained".to_owned(),
    };
    format!("{direction} {when}, {course}")
}
