//! The expression table and its design.

use std::collections::BTreeMap;

use chronoreg_core::data::{Design, Gene, Perturbation, Sample, TimeCourse};
use serde::{Deserialize, Serialize};

use super::{Column, Restored, Word};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Course {
    /// The id and the symbol of each.
    pub genes: Vec<(String, Option<String>)>,
    pub samples: Samples,
    pub time_unit: Option<String>,
    pub pseudotime: bool,
    pub controls: BTreeMap<String, String>,
    /// One gene after another.
    pub values: Column<f64>,
}

impl Course {
    pub fn store(course: &TimeCourse) -> Self {
        let design = course.design();
        Self {
            genes: course.genes().iter().map(|gene| (gene.id.clone(), gene.symbol.clone())).collect(),
            samples: Samples::store(&design.samples),
            time_unit: design.unit.map(Word::word),
            pseudotime: design.pseudotime,
            controls: design.controls.clone(),
            values: course.values().into(),
        }
    }

    pub fn restore(self) -> Restored<TimeCourse> {
        let genes = self.genes.into_iter().map(|(id, symbol)| Gene { id, symbol }).collect();
        let design = Design {
            samples: self.samples.restore()?,
            unit: self.time_unit.as_deref().map(Word::of).transpose()?,
            pseudotime: self.pseudotime,
            controls: self.controls,
        };
        TimeCourse::new(genes, design, self.values.to_vec()).map_err(|error| format!("a table ({error})"))
    }
}

/// A row for each sample.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Samples {
    pub name: Vec<String>,
    pub series: Vec<String>,
    pub time: Column<Option<f64>>,
    pub replicate: Vec<Option<String>>,
    pub batch: Vec<Option<String>>,
    /// The gene and the kind of each.
    pub perturbations: Vec<Vec<(String, String)>>,
    pub cells: Column<Option<u32>>,
}

impl Samples {
    fn store(samples: &[Sample]) -> Self {
        let perturbation = |one: &Perturbation| (one.gene.clone(), one.kind.word());
        Self {
            name: samples.iter().map(|sample| sample.name.clone()).collect(),
            series: samples.iter().map(|sample| sample.series.clone()).collect(),
            time: Column::of(samples, |sample| sample.time),
            replicate: samples.iter().map(|sample| sample.replicate.clone()).collect(),
            batch: samples.iter().map(|sample| sample.batch.clone()).collect(),
            perturbations: samples
                .iter()
                .map(|s| s.perturbations.iter().map(perturbation).collect())
                .collect(),
            cells: Column::of(samples, |sample| sample.cells),
        }
    }

    fn restore(mut self) -> Restored<Vec<Sample>> {
        let perturbation = |(gene, kind): (String, String)| Ok(Perturbation { gene, kind: Word::of(&kind)? });
        let sample = |row| {
            Ok(Sample {
                name: take(&mut self.name, row),
                series: take(&mut self.series, row),
                time: self.time.at(row),
                replicate: take(&mut self.replicate, row),
                batch: take(&mut self.batch, row),
                perturbations: (take(&mut self.perturbations, row).into_iter().map(perturbation))
                    .collect::<Restored<_>>()?,
                cells: self.cells.at(row),
            })
        };
        self.time.rows().map(sample).collect()
    }
}

/// As [`Column::at`], for a column that is not of numbers.
fn take<T: Default>(column: &mut [T], row: usize) -> T {
    column.get_mut(row).map(std::mem::take).unwrap_or_default()
}
