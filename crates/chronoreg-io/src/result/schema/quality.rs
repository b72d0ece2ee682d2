//! The faults that were found in the table.

use chronoreg_core::prepare::{self, SampleQuality};
use serde::{Deserialize, Serialize};

use super::Column;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Quality {
    /// This and the next three have a row for each sample, or none.
    pub shift: Column<f64>,
    pub discordance: Column<f64>,
    pub failed: Column<bool>,
    pub batch: Column<Option<u32>>,
    /// The gene and the sample of each.
    pub dropouts: Vec<(usize, usize)>,
    /// The copy and the original of each.
    pub duplicates: Vec<(usize, usize)>,
}

impl Quality {
    pub fn store(quality: &prepare::Quality) -> Self {
        Self {
            shift: Column::of(&quality.samples, |sample| sample.shift),
            discordance: Column::of(&quality.samples, |sample| sample.discordance),
            failed: Column::of(&quality.samples, |sample| sample.failed),
            batch: Column::of(&quality.samples, |sample| sample.batch),
            dropouts: quality.dropouts.clone(),
            duplicates: quality.duplicates.clone(),
        }
    }

    pub fn restore(self) -> prepare::Quality {
        let sample = |(row, shift)| SampleQuality {
            shift,
            discordance: self.discordance.at(row),
            failed: self.failed.at(row),
            batch: self.batch.at(row),
        };
        let samples = self.shift.to_vec().into_iter().enumerate().map(sample).collect();
        prepare::Quality { samples, dropouts: self.dropouts, duplicates: self.duplicates }
    }
}
