//! Each fault is found where it is, and real biology that resembles it is left alone.

use rand::RngExt;
use rand_distr::StandardNormal;

use super::{Quality, SampleQuality};
use crate::data::{Design, Gene, Sample, TimeCourse};
use crate::prepare::{Dataset, Status, prepare};
use crate::random::stream;
use crate::settings::{Scale, Settings};
use crate::statistics::{mean, sd};

const TIMES: usize = 8;
const SERIES: usize = 3;

fn normal(name: &str, index: usize) -> f64 {
    stream(1, name, index as u64).sample(StandardNormal)
}

/// Log2 levels of which a third respond, with `added(gene, sample, level)` applied to each.
fn examined(genes: usize, replicates: usize, added: impl Fn(usize, usize, f64) -> f64) -> Dataset {
    let count = SERIES * TIMES * replicates;
    let samples = (0..count).map(|s| Sample {
        name: format!("s{s:03}"),
        series: (s / replicates / TIMES).to_string(),
        time: Some((s / replicates % TIMES) as f64),
        ..Sample::default()
    });
    let design = Design { samples: samples.collect(), ..Design::default() };
    let value = |(gene, s): (usize, usize)| {
        let rise = 1.0 - (-design.samples[s].time.unwrap() / (1 + gene % 4) as f64).exp();
        let size = f64::from(gene % 3 == 0) * normal("size", gene * SERIES + s / replicates / TIMES);
        added(gene, s, 9.0 + normal("level", gene) + size * rise + 0.1 * normal("noise", gene * count + s))
    };
    let values = (0..genes).flat_map(|gene| (0..count).map(move |s| (gene, s))).map(value).collect();
    let genes = (0..genes).map(|gene| Gene::new(format!("g{gene:03}"))).collect();
    let settings = Settings { scale: Some(Scale::Log), ..Settings::default() };
    prepare(TimeCourse::new(genes, design, values).unwrap().into(), &settings).unwrap()
}

fn is_clean(Quality { samples, dropouts, duplicates }: &Quality) -> bool {
    let untouched = |sample: &SampleQuality| sample.shift == 0.0 && !sample.failed && sample.batch.is_none();
    samples.iter().all(untouched) && dropouts.is_empty() && duplicates.is_empty()
}

fn says(data: &Dataset, words: &str) -> bool {
    data.notices.iter().any(|notice| notice.text.contains(words))
}

/// A rise of four genes in five, each by its own amount.
fn global_response(gene: usize, time: usize) -> f64 {
    f64::from(!gene.is_multiple_of(5)) * (2.0 + 0.5 * normal("global", gene)) * (1.0 - (-(time as f64)).exp())
}

#[test]
fn a_clean_table_and_a_response_of_most_genes_are_left_alone() {
    for (genes, replicates) in [(150, 1), (150, 2), (25, 1), (25, 3), (10, 2)] {
        assert!(is_clean(&examined(genes, replicates, |_, _, level| level).quality), "{genes} {replicates}");
        let data = examined(genes, replicates, |gene, s, level| {
            level + global_response(gene, s / replicates % TIMES)
        });
        assert!(is_clean(&data.quality), "{genes} {replicates}: {:?}", data.notices);
    }
}

#[test]
fn shifts_are_measured_beside_a_response_of_most_genes() {
    for (replicates, response) in [(1, 0.0), (2, 0.0), (2, 1.0)] {
        let data = examined(150, replicates, |gene, s, level| {
            level + 0.4 * normal("shift", s) + response * global_response(gene, s / replicates % TIMES)
        });
        let errors: Vec<f64> = data
            .quality
            .samples
            .iter()
            .enumerate()
            .map(|(s, q)| q.shift - 0.4 * normal("shift", s))
            .collect();
        assert!(sd(&errors) < 0.15 && says(&data, "shifted"), "{replicates} {response}: {}", sd(&errors));
        let rises: Vec<f64> =
            (0..150).map(|g| data.corrected(g)[7 * replicates] - data.corrected(g)[0]).collect();
        assert!((mean(&rises) - 1.6 * response).abs() < 0.35, "{}", mean(&rises));
    }
}

#[test]
fn a_failed_sample_is_left_out_and_named() {
    for replicates in [1, 2] {
        let data =
            examined(150, replicates, |gene, s, level| level + f64::from(s == 11) * normal("failed", gene));
        let failed: Vec<usize> = (0..24 * replicates).filter(|&s| data.quality.samples[s].failed).collect();
        assert_eq!(failed, [11]);
        assert!(data.corrected(0)[11].is_nan() && says(&data, "s011"));
    }
}

#[test]
fn batches_are_found_across_replicates_and_across_series() {
    type Batch = fn(usize) -> usize;
    let layouts: [(usize, Batch); 4] =
        [(2, |s| s % 2), (3, |s| s % 3), (2, |s| s / 16 % 2), (1, |s| s / 8 % 2)];
    for (replicates, batch) in layouts {
        let data =
            examined(150, replicates, |gene, s, level| level + 0.4 * normal("batch", 3 * gene + batch(s)));
        let found: Vec<_> = data.quality.samples.iter().map(|sample| sample.batch).collect();
        assert_eq!(found, (0..24 * replicates).map(|s| Some(batch(s) as u32)).collect::<Vec<_>>());
        assert!(says(&data, "batches"));
    }
}

#[test]
fn different_starts_that_fade_are_no_batches() {
    let start = |gene: usize, s: usize| normal("start", 3 * gene + s / 8) * (-0.5 * (s % 8) as f64).exp();
    assert!(is_clean(&examined(150, 1, |gene, s, level| level + start(gene, s)).quality));
}

#[test]
fn scattered_zeros_are_gaps_but_a_gene_may_start_from_zero() {
    let missing = |gene: usize, s: usize| (gene * 24 + s) % 97 == 5;
    let data = examined(150, 1, |gene, s, level| if missing(gene, s) { 0.0 } else { level });
    assert_eq!(data.quality.dropouts.len(), 38);
    assert!(data.corrected(0)[5].is_nan() && says(&data, "missing values"));
    let induced = examined(150, 2, |gene, s, level| if gene < 10 && s % 16 < 2 { 0.0 } else { level });
    assert!(induced.quality.dropouts.is_empty());
}

#[test]
fn a_row_that_repeats_another_is_a_duplicate() {
    let first = examined(30, 2, |_, _, level| level);
    let copy = |s: usize| first.course.row(3)[s] + 1.0 + 0.04 * normal("probe", s);
    let data = examined(30, 2, |gene, s, level| if gene == 20 { copy(s) } else { level });
    assert_eq!(data.quality.duplicates, [(20, 3)]);
    assert!(says(&data, "g020 (of g003)"));
}

#[test]
fn a_gene_at_the_limit_of_detection_is_left_out_but_one_that_is_switched_on_is_not() {
    let reads = |gene: usize, s: usize, level: f64| match gene {
        0 => [0.0, 0.0, 1.0, 14.0][s % 8 / 2],
        1 => [0.0, 0.0, 1.0, 300.0][s % 8 / 2],
        _ => level.exp2().round(),
    };
    let logs = examined(30, 2, |gene, s, level| (1.0 + reads(gene, s, level)).log2());
    let values = logs.course.values().iter().map(|log| (log.exp2() - 1.0).round()).collect();
    let counts = TimeCourse::new(logs.course.genes().into(), logs.course.design().clone(), values).unwrap();
    for data in [prepare(counts.into(), &Settings::default()).unwrap(), logs] {
        assert_eq!(data.status[..2], [Status::LowCounts, Status::Fitted], "{:?}", data.scale);
    }
}
