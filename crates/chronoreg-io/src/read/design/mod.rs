//! The third stage: labels to a design.
//!
//! Headers, GEO's `!Sample_` lines, the columns beside the genes and a sample sheet all say things
//! about each sample. They become [`Attributes`], and those a [`SampleMap`].

mod ambiguous_times;
mod attributes;
mod foreign_sheets;
mod name_fields;
mod sample_names;
mod series;
mod sheet;
mod time;
mod time_column;

pub(super) use attributes::{Attribute, Attributes};
use chronoreg_core::data::{Sample, TimeUnit};
pub(super) use sheet::Sheet;
pub use time::{convert, unit_in};
pub(super) use time::{is_time, unit_of_column};

/// The samples, each with the place of its values in the table.
#[derive(Clone, Debug, Default)]
pub(super) struct SampleMap {
    /// A place may come several times, as a shared control, or not at all.
    pub samples: Vec<(usize, Sample)>,
    pub unit: Option<TimeUnit>,
    pub pseudotime: bool,
    /// Where the times came from, in words.
    pub origin: String,
}

/// Whether most of `labels` are sample names with a time in them.
pub(super) fn are_timed(labels: &[String]) -> bool {
    sample_names::parse(labels, Some(TimeUnit::Hours)).is_ok()
}

/// Whether a label names a replicate and nothing else, as `rep 2` does.
pub(super) fn is_replicate(label: &str) -> bool {
    name_fields::replicate_in(&super::vocabulary::key(label)).is_some()
}
