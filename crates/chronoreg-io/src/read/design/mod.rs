//! The third stage: what is said of the samples, to a design.
//!
//! Headers, GEO's `!Sample_` lines, the columns beside the genes and a sample sheet all say things
//! about each sample. They become [`Attributes`], and those a [`SampleMap`]: first the times, then the
//! part that each other attribute plays ([`factors`]), then the samples.

mod ambiguous_times;
mod attributes;
mod controls;
mod crossing;
mod factors;
mod foreign_sheets;
mod levels;
mod matching;
mod name_fields;
mod roles;
mod sample_names;
mod samples;
mod series;
mod sheet;
mod sheet_rows;
mod time;
mod time_column;
mod time_tokens;
mod timestamp;

use std::collections::BTreeMap;

pub(super) use attributes::{Attribute, Attributes};
use chronoreg_core::data::{Design, Sample, TimeUnit};
pub(super) use sheet::Sheet;
use time::TimeOptions;
pub(super) use time::unit_of_column;
pub use time::{convert, unit_in};
pub(super) use time_tokens::is_time;

use super::vocabulary::Role;

/// The samples, each with the place of its values in the table.
#[derive(Clone, Debug, Default)]
pub(super) struct SampleMap {
    /// A place may come several times, as a shared control, or not at all.
    pub samples: Vec<(usize, Sample)>,
    pub unit: Option<TimeUnit>,
    pub pseudotime: bool,
    pub controls: BTreeMap<String, String>,
    pub origin: Origin,
}

/// Where a design came from, in words.
#[derive(Clone, Debug, Default)]
pub(super) struct Origin {
    pub times: String,
    /// The part that each attribute plays.
    pub attributes: Vec<String>,
}

impl SampleMap {
    pub fn into_design(self) -> (Design, Origin) {
        let Self { samples, unit, pseudotime, controls, origin } = self;
        let samples = samples.into_iter().map(|(_, sample)| sample).collect();
        (Design { samples, unit, pseudotime, controls }, origin)
    }
}

/// Whether most of `labels` are sample names with a time in them.
pub(super) fn are_timed(labels: &[String]) -> bool {
    sample_names::parse(labels, TimeOptions::LENIENT).is_ok()
}

/// Whether a label names a replicate and nothing else, as `rep 2` does.
pub(super) fn is_replicate(label: &str) -> bool {
    name_fields::replicate_in(&super::vocabulary::key(label)).is_some()
}

/// Whether the name of a column says that it is about the samples.
pub(super) fn describes_samples(name: &str) -> bool {
    !matches!(roles::of(name).1, Role::Unknown | Role::Blank)
}
