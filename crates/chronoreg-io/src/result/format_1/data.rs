//! The dataset of format 1.

use serde::Deserialize;

use super::Notices;
use crate::result::schema::column::Column;
use crate::result::schema::{course, data, prior, remarks};

#[derive(Deserialize)]
pub(super) struct Dataset {
    course: Course,
    scale: String,
    scale_reason: String,
    size_factors: Vec<f64>,
    status: Vec<Status>,
    regulators: Vec<usize>,
    targets: Vec<usize>,
    prior: Vec<KnownEdge>,
    decay_rates: Vec<(usize, f64)>,
    notices: Notices,
}

#[derive(Deserialize)]
struct Course {
    genes: Vec<(String, Option<String>)>,
    design: (Vec<Sample>, Option<String>, bool),
    values: Vec<f64>,
}

#[derive(Deserialize)]
struct Sample {
    name: String,
    series: String,
    time: Option<f64>,
    replicate: Option<String>,
    batch: Option<String>,
    perturbations: Vec<(String, String)>,
}

#[derive(Deserialize)]
enum Status {
    Fitted,
    NotATarget,
    NoValues,
    TooManyGaps,
    Constant,
    LowCounts,
}

#[derive(Deserialize)]
struct KnownEdge {
    regulator: usize,
    target: usize,
    sign: Option<Sign>,
    weight: f64,
}

#[derive(Clone, Copy, Deserialize)]
enum Sign {
    Activation = 1,
    Repression = -1,
}

impl Dataset {
    pub(super) fn migrate(self) -> data::Dataset {
        let word = |status: &Status| match status {
            Status::Fitted => "fitted",
            Status::NotATarget => "not_a_target",
            Status::NoValues => "no_values",
            Status::TooManyGaps => "too_many_gaps",
            Status::Constant => "constant",
            Status::LowCounts => "low_counts",
        };
        data::Dataset {
            course: self.course.migrate(),
            scale: self.scale,
            scale_reason: self.scale_reason,
            size_factors: self.size_factors[..].into(),
            status: self.status.iter().map(word).map(str::to_owned).collect(),
            regulators: self.regulators[..].into(),
            targets: self.targets[..].into(),
            prior: prior::Prior {
                regulator: Column::of(&self.prior, |edge| edge.regulator),
                target: Column::of(&self.prior, |edge| edge.target),
                sign: Column::of(&self.prior, |edge| edge.sign.map(|sign| f64::from(sign as i8))),
                weight: Column::of(&self.prior, |edge| edge.weight),
                ..Default::default()
            },
            decay_rates: self.decay_rates,
            notices: remarks::Notices(self.notices),
            ..Default::default()
        }
    }
}

impl Course {
    fn migrate(self) -> course::Course {
        let (rows, time_unit, pseudotime) = self.design;
        let mut samples = course::Samples { time: Column::of(&rows, |row| row.time), ..Default::default() };
        for row in rows {
            samples.name.push(row.name);
            samples.series.push(row.series);
            samples.replicate.push(row.replicate);
            samples.batch.push(row.batch);
            samples.perturbations.push(row.perturbations);
        }
        let values = self.values.into_iter().collect();
        course::Course { genes: self.genes, samples, time_unit, pseudotime, values, ..Default::default() }
    }
}
