//! Which genes carry enough information to be fitted.

use serde::{Deserialize, Serialize};

use super::quality::FEWEST_GENES;
use super::replicate_mean;
use crate::data::TimeCourse;
use crate::settings::Scale;
use crate::statistics::{median, range};
use crate::{Notice, some_of};

/// A gene needs this many reads on average at one time point; with fewer, counting noise alone
/// passes for a change of a half or more.
const PEAK_READS: f64 = 20.0;
/// A gene that sits at the table's lowest value in this share of its samples is at the limit of detection.
const UNDETECTED: f64 = 0.25;
/// A single cell holds so few molecules that one is a signal, if this many cells have it.
const COUNTED_CELLS: usize = 10;

/// Whether a gene is fitted, or why not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Status {
    /// It is a target of the model.
    Fitted,
    /// It is usable, and may regulate, but the target list leaves it out.
    NotATarget,
    /// It is usable, and was tested for a response, but no network was fitted.
    NoNetwork,
    /// Every value is missing.
    NoValues,
    /// Over half of its timed values are missing.
    TooManyGaps,
    /// It has one value throughout.
    Constant,
    /// It has too few reads to show a change.
    LowCounts,
}

impl Status {
    /// Whether the gene carries enough information, be it a target or not.
    pub fn is_usable(self) -> bool {
        matches!(self, Self::Fitted | Self::NotATarget | Self::NoNetwork)
    }

    /// The words that users see.
    pub fn reason(self) -> &'static str {
        match self {
            Self::Fitted => "fitted",
            Self::NotATarget => "not in the target list",
            Self::NoNetwork => "tested; no network",
            Self::NoValues => "no values",
            Self::TooManyGaps => "over half of the values missing",
            Self::Constant => "constant",
            Self::LowCounts => "low counts",
        }
    }
}

/// Tells the genes that were barely detected.
struct ExpressionFilter {
    scale: Scale,
    cells: bool,
    /// The replicates of each time point, and each steady state.
    groups: Vec<Vec<usize>>,
    /// The table's lowest value, which stands for no reads if genes keep returning to it.
    floor: f64,
    /// The peak of the typical gene; NaN where there are too few to tell.
    typical: f64,
}

impl ExpressionFilter {
    fn new(course: &TimeCourse, scale: Scale) -> Self {
        let design = course.design();
        let points = design.series().into_iter().flat_map(|series| series.points).map(|point| point.samples);
        let groups = points.chain(design.steady_states().into_iter().map(|sample| vec![sample])).collect();
        let cells = design.has_single_cells();
        let mut filter = Self { scale, cells, groups, floor: range(course.values()).0, typical: 0.0 };
        let peaks = course.values().chunks(design.samples.len()).map(|row| filter.peak(row));
        let peaks: Vec<f64> = peaks.filter(|&peak| peak > filter.floor).collect();
        filter.typical = if peaks.len() < FEWEST_GENES { f64::NAN } else { median(&peaks) };
        filter
    }

    fn peak(&self, row: &[f64]) -> f64 {
        self.groups.iter().map(|group| replicate_mean(group, |sample| row[sample])).fold(f64::NAN, f64::max)
    }

    fn rejects(&self, row: &[f64]) -> bool {
        let detected = || row.iter().copied().filter(|&value| value > self.floor);
        match self.scale {
            Scale::Counts if self.cells => row.iter().filter(|&&reads| reads > 0.0).count() < COUNTED_CELLS,
            _ if self.cells => false,
            Scale::Counts => {
                self.peak(row) < PEAK_READS || row.iter().filter(|&&reads| reads > 0.0).count() < 2
            }
            // Reads are not known, but the smallest step above the floor is about one.
            Scale::Linear | Scale::Log => {
                let undetected = row.iter().filter(|&&value| value == self.floor).count();
                let linear = |value: f64| if self.scale == Scale::Log { value.exp2() } else { value };
                let above = |value: f64| linear(value) - linear(self.floor);
                undetected as f64 >= UNDETECTED * row.len() as f64
                    && self.peak(row) < self.typical
                    && above(self.peak(row)) < PEAK_READS * above(detected().fold(f64::INFINITY, f64::min))
            }
        }
    }
}

pub(super) fn assess(course: &TimeCourse, scale: Scale) -> Vec<Status> {
    let design = course.design();
    let timed = design.samples.iter().filter(|s| s.time.is_some()).count();
    let filter = ExpressionFilter::new(course, scale);
    (0..course.genes().len())
        .map(|gene| {
            let row = course.row(gene);
            let (low, high) = range(&row[..timed]);
            if row.iter().all(|v| v.is_nan()) {
                Status::NoValues
            } else if 2 * row[..timed].iter().filter(|v| v.is_nan()).count() > timed {
                Status::TooManyGaps
            } else if high - low <= 1e-12 * high.abs() {
                Status::Constant
            } else if filter.rejects(row) {
                Status::LowCounts
            } else {
                Status::Fitted
            }
        })
        .collect()
}

pub(super) fn notices(course: &TimeCourse, status: &[Status]) -> Vec<Notice> {
    [Status::NoValues, Status::TooManyGaps, Status::Constant, Status::LowCounts]
        .into_iter()
        .filter_map(|kind| {
            let genes = course.genes().iter().zip(status);
            let ids: Vec<&str> = genes.filter(|(_, s)| **s == kind).map(|(g, _)| g.id.as_str()).collect();
            (!ids.is_empty())
                .then(|| Notice::warning(format!("left out ({}): {}", kind.reason(), some_of(&ids))))
        })
        .collect()
}
