//! The data that was fitted.

use chronoreg_core::data::GeneSet;
use chronoreg_core::prepare;
use serde::{Deserialize, Serialize};

use super::course::Course;
use super::prior::Prior;
use super::quality::Quality;
use super::remarks::Notices;
use super::{Column, Restored, Word};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Dataset {
    pub course: Course,
    pub scale: String,
    pub scale_reason: String,
    pub size_factors: Column<f64>,
    pub quality: Quality,
    pub status: Vec<String>,
    pub regulators: Column<usize>,
    pub targets: Column<usize>,
    pub prior: Prior,
    /// The gene and the measured rate of each.
    pub decay_rates: Vec<(usize, f64)>,
    /// The name and the genes of each.
    pub gene_sets: Vec<(String, Column<usize>)>,
    pub notices: Notices,
}

impl Dataset {
    pub fn store(data: &prepare::Dataset) -> Self {
        Self {
            course: Course::store(&data.course),
            scale: data.scale.word(),
            scale_reason: data.scale_reason.clone(),
            size_factors: data.size_factors[..].into(),
            quality: Quality::store(&data.quality),
            status: data.status.iter().map(|status| status.word()).collect(),
            regulators: data.regulators[..].into(),
            targets: data.targets[..].into(),
            prior: Prior::store(&data.prior),
            decay_rates: data.decay_rates.clone(),
            gene_sets: data.gene_sets.iter().map(|set| (set.name.clone(), set.genes[..].into())).collect(),
            notices: Notices::store(&data.notices),
        }
    }

    pub fn restore(self) -> Restored<prepare::Dataset> {
        let course = self.course.restore()?;
        let prior = self.prior.restore(course.genes());
        Ok(prepare::Dataset {
            course,
            scale: Word::of(&self.scale)?,
            scale_reason: self.scale_reason,
            size_factors: self.size_factors.to_vec(),
            quality: self.quality.restore(),
            status: self.status.iter().map(|word| Word::of(word)).collect::<Restored<_>>()?,
            regulators: self.regulators.to_vec(),
            targets: self.targets.to_vec(),
            prior,
            decay_rates: self.decay_rates,
            gene_sets: self
                .gene_sets
                .into_iter()
                .map(|(name, genes)| GeneSet { name, genes: genes.to_vec() })
                .collect(),
            notices: self.notices.restore()?,
        })
    }
}
