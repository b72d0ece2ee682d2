//! When, and under which conditions, each sample was taken.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// The unit of all times, rates and half-lives of an experiment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum TimeUnit {
    Seconds,
    Minutes,
    Hours,
    Days,
    Weeks,
    Months,
    Years,
}

impl TimeUnit {
    /// Its length in seconds.
    pub fn seconds(self) -> f64 {
        match self {
            Self::Seconds => 1.0,
            Self::Minutes => 60.0,
            Self::Hours => 3600.0,
            Self::Days => 86_400.0,
            Self::Weeks => 604_800.0,
            Self::Months => 2_629_800.0,
            Self::Years => 31_557_600.0,
        }
    }

    /// The usual abbreviation.
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Seconds => "s",
            Self::Minutes => "min",
            Self::Hours => "h",
            Self::Days => "d",
            Self::Weeks => "wk",
            Self::Months => "mo",
            Self::Years => "yr",
        }
    }
}

/// What was done to a perturbed gene.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum PerturbationKind {
    Knockout,
    Knockdown,
    Overexpression,
}

/// A gene whose level the experimenter set.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Perturbation {
    /// The id of a gene of the table.
    pub gene: String,
    /// What was done to it.
    pub kind: PerturbationKind,
}

/// One column of a [`TimeCourse`](super::TimeCourse).
///
/// A control that several series share, like a cell on several branches, is listed once for each
/// series, under one name and with the same values.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sample {
    /// Its name in the expression table.
    pub name: String,
    /// The time course that it belongs to; empty where there is just one.
    pub series: String,
    /// A finite time, or `None` for a sample at steady state.
    pub time: Option<f64>,
    /// The culture, where a series follows several.
    pub replicate: Option<String>,
    /// Samples of one batch may share an offset.
    pub batch: Option<String>,
    /// The genes that were perturbed in it.
    pub perturbations: Vec<Perturbation>,
    /// The number of single cells that it holds, where that is known: one, or a pool.
    pub cells: Option<u32>,
}

/// The samples of an experiment.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Design {
    /// One for each column.
    pub samples: Vec<Sample>,
    /// The unit of the times, where it is known.
    pub unit: Option<TimeUnit>,
    /// Whether samples are cells or pools of them, and times are pseudotimes.
    pub pseudotime: bool,
    /// The series that have a control of their own, each with the name of that series.
    pub controls: BTreeMap<String, String>,
}

/// The replicates of a series at one time.
#[derive(Clone, Debug, PartialEq)]
pub struct TimePoint {
    /// The time.
    pub time: f64,
    /// Indices into [`Design::samples`].
    pub samples: Vec<usize>,
}

/// One time course.
#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    /// Its name; empty where there is just one.
    pub name: String,
    /// Its distinct times, rising.
    pub points: Vec<TimePoint>,
}

impl Series {
    /// Its distinct times, rising.
    pub fn times(&self) -> Vec<f64> {
        self.points.iter().map(|point| point.time).collect()
    }
}

impl Design {
    /// The timed samples, grouped into series in the order of their names.
    pub fn series(&self) -> Vec<Series> {
        let mut groups: BTreeMap<&str, Vec<(f64, usize)>> = BTreeMap::new();
        for (index, sample) in self.samples.iter().enumerate() {
            if let Some(time) = sample.time {
                groups.entry(&sample.series).or_default().push((time, index));
            }
        }
        groups
            .into_iter()
            .map(|(name, mut members)| {
                members.sort_by(|a, b| a.0.total_cmp(&b.0));
                let points = members
                    .chunk_by(|a, b| a.0 == b.0)
                    .map(|same| TimePoint { time: same[0].0, samples: same.iter().map(|m| m.1).collect() })
                    .collect();
                Series { name: name.to_owned(), points }
            })
            .collect()
    }

    /// Whether each sample is one cell, and not a pool or a bulk sample.
    pub fn has_single_cells(&self) -> bool {
        self.samples.iter().all(|sample| sample.cells.map_or(self.pseudotime, |cells| cells == 1))
    }

    /// A time for a message, as in "1.5 h" or "time 1.5".
    pub fn describe_time(&self, time: f64) -> String {
        let time = crate::rounded(time);
        self.unit.map_or(format!("time {time}"), |unit| format!("{time} {}", unit.symbol()))
    }

    /// The indices of the samples without a time.
    pub fn steady_states(&self) -> Vec<usize> {
        (0..self.samples.len()).filter(|&s| self.samples[s].time.is_none()).collect()
    }
}
