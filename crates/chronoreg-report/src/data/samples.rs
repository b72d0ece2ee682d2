//! The quality of the samples.

use chronoreg_core::analysis::samples::survey;
use chronoreg_core::prepare::Dataset;
use serde::Serialize;

use super::packing::{brief, spread};

/// More samples are single cells, of which so many show the picture.
const MOST_SAMPLES: usize = 2000;

#[derive(Serialize)]
struct Sample<'a> {
    name: &'a str,
    /// `None` at steady state.
    series: Option<usize>,
    time: Option<f32>,
    batch: Option<String>,
    depth: Option<f64>,
    quartiles: [f32; 3],
    /// On the first two principal components.
    place: [f32; 2],
    flag: Option<String>,
}

#[derive(Serialize)]
pub(super) struct Samples<'a> {
    samples: Vec<Sample<'a>>,
    total: usize,
    genes: usize,
    explained: [f32; 2],
}

impl<'a> Samples<'a> {
    pub(super) fn new(data: &'a Dataset) -> Self {
        let (design, survey) = (data.course.design(), survey(data));
        let series = design.series();
        let sample = |index: usize| {
            let (sample, summary, quality) =
                (&design.samples[index], &survey.samples[index], data.quality.samples.get(index));
            let inferred =
                quality.and_then(|quality| quality.batch).map(|batch| format!("{} (inferred)", batch + 1));
            Sample {
                name: &sample.name,
                series: sample.time.and(series.iter().position(|series| series.name == sample.series)),
                time: sample.time.map(|time| time as f32),
                batch: inferred.or_else(|| sample.batch.clone()),
                depth: summary.depth.map(f64::round),
                quartiles: summary.quartiles.map(brief),
                place: summary.components.map(brief),
                flag: quality.and_then(|quality| quality.flag()),
            }
        };
        Self {
            samples: spread(design.samples.len(), MOST_SAMPLES).map(sample).collect(),
            total: design.samples.len(),
            genes: survey.genes,
            explained: survey.explained.map(brief),
        }
    }
}
