//! Technical faults of a table that would otherwise pass for regulation.
//!
//! Each is recognised by what the design says cannot be biology: replicates agree, a course is
//! smooth, all series start alike, and two genes have noise of their own. The table itself stays as
//! it was measured; [`Dataset::corrected`] gives a gene without its faults.

mod batches;
mod dropouts;
mod duplicates;
mod failures;
mod neighbours;
mod notices;
mod shifts;
mod table;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use self::neighbours::Neighbours;
use self::table::LogTable;
use super::Dataset;
use crate::settings::Scale;

/// With fewer usable genes, the median gene says nothing about a sample.
pub(super) const FEWEST_GENES: usize = 20;
/// A smaller table may be a panel of genes that were chosen because they respond.
const LARGEST_PANEL: usize = 100;
/// A shift of this many log2 units singles a sample out.
const LARGE_SHIFT: f64 = 1.0;

/// What is wrong with one sample.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SampleQuality {
    /// What all its genes are shifted by, in log2 units; 0 in a table that is normalised.
    pub shift: f64,
    /// How far it lies from its replicates and its neighbours in time, in units of the noise; about 1
    /// is usual, and 0 means that it could not be judged.
    pub discordance: f64,
    /// Whether it is so discordant that it is left out.
    pub failed: bool,
    /// Its batch, where the data show batches that the design does not declare.
    pub batch: Option<u32>,
}

impl SampleQuality {
    /// Why the sample stands out, if it does.
    pub fn flag(&self) -> Option<String> {
        if self.failed {
            return Some("left out: it disagrees with its replicates and its neighbours in time".into());
        }
        (self.shift.abs() >= LARGE_SHIFT)
            .then(|| format!("corrected: all its genes are shifted by {:+.1} log2", self.shift))
    }
}

/// The faults of a table. The default is that of a table that was never examined.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Quality {
    /// One for each sample, or none at all.
    pub samples: Vec<SampleQuality>,
    /// The gene and the sample of each zero that stands for a missing value, rising.
    pub dropouts: Vec<(usize, usize)>,
    /// Each gene that repeats the measurements of a candidate regulator, with that regulator, rising.
    pub duplicates: Vec<(usize, usize)>,
}

impl Quality {
    /// The regulator whose measurements this gene repeats.
    pub fn original_of(&self, gene: usize) -> Option<usize> {
        let found = self.duplicates.binary_search_by_key(&gene, |pair| pair.0);
        found.ok().map(|at| self.duplicates[at].1)
    }
}

impl Dataset {
    /// A gene's values on the dataset's scale, without the shifts of whole samples. Failed samples and
    /// zeros that stand for missing values are gaps.
    pub fn corrected(&self, gene: usize) -> Cow<'_, [f64]> {
        let mut values = Cow::Borrowed(self.course.row(gene));
        for (sample, quality) in self.quality.samples.iter().enumerate() {
            if quality.failed {
                values.to_mut()[sample] = f64::NAN;
            } else if quality.shift != 0.0 && self.scale == Scale::Log {
                values.to_mut()[sample] -= quality.shift;
            } else if quality.shift != 0.0 {
                values.to_mut()[sample] /= quality.shift.exp2();
            }
        }
        let dropouts = &self.quality.dropouts;
        let own = dropouts[dropouts.partition_point(|cell| cell.0 < gene)..].iter();
        own.take_while(|cell| cell.0 == gene).for_each(|cell| values.to_mut()[cell.1] = f64::NAN);
        values
    }

    /// The samples of each batch, as declared or else as the data show; empty if there is only one.
    pub fn batches(&self) -> Vec<Vec<usize>> {
        let mut batches: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        for (index, sample) in self.course.design().samples.iter().enumerate() {
            let inferred = self.quality.samples.get(index).and_then(|quality| quality.batch);
            batches.entry((sample.batch.as_deref().unwrap_or_default(), inferred)).or_default().push(index);
        }
        if batches.len() > 1 { batches.into_values().collect() } else { Vec::new() }
    }
}

/// Fills in the quality record of `data`, and adds its notices. Each step sees the table without the
/// faults that the steps before it found.
pub(super) fn examine(data: &mut Dataset) {
    let design = data.course.design();
    data.quality.samples = vec![SampleQuality::default(); design.samples.len()];
    // Single cells differ in depth and are full of true zeros.
    if design.pseudotime || design.has_single_cells() {
        return;
    }
    let neighbours = Neighbours::new(design);
    let usable = |&gene: &usize| data.status[gene].is_usable();
    let genes: Vec<usize> = (0..data.status.len()).filter(usable).collect();
    data.quality.dropouts = dropouts::find(data, &genes, &neighbours);
    if genes.len() >= FEWEST_GENES {
        let declared = !data.batches().is_empty();
        let mut table = LogTable::new(data, &genes);
        let samples = &mut data.quality.samples;
        shifts::remove(&mut table, &neighbours, samples);
        failures::remove(&mut table, &neighbours, samples);
        if !declared {
            batches::find(table, &neighbours, samples);
        }
    }
    // Only a network is fooled by copies, and finding them compares every pair of genes.
    if !data.targets.is_empty() {
        data.quality.duplicates = duplicates::find(data, &genes, &neighbours);
    }
    data.notices.extend(notices::describe(data));
}
