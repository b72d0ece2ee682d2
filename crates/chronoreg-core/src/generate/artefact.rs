//! Technical faults that real tables have, and that the sample sheet does not mention.

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::{Column, Plan, spread};
use crate::random::stream;
use crate::settings::Scale;

/// The standard deviations of a sample's loading, of a failed sample's values and of a batch's
/// offsets, as natural logarithms.
const LOADING: f64 = 0.3;
const FAILURE: f64 = 1.0;
const BATCH: f64 = 0.35;
/// The share of values that are lost and written as zeros.
const LOST: f64 = 0.01;
/// The error by which a second probe differs from the first, as a share of the noise.
const SECOND_PROBE: f64 = 0.3;

/// A fault of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Artefact {
    /// All genes of each sample are shifted together.
    Shifts,
    /// One sample in the first series has values that are far off.
    FailedSample,
    /// Every other culture has an offset in each gene.
    HiddenBatch,
    /// One value in a hundred is a zero that stands for a gap.
    Zeros,
    /// Each regulator has a second, almost equal row.
    Twins,
}

/// A measured `value` of an amount that is `factor` times as large.
fn scaled(plan: &Plan, value: f64, factor: f64) -> f64 {
    match plan.values {
        Scale::Counts => (value * factor).round(),
        Scale::Linear => value * factor,
        Scale::Log => value + factor.log2(),
    }
}

/// Adds the plan's artefacts to the measured `columns`. Twins follow the genes, in the order of the regulators.
pub(super) fn add(plan: &Plan, columns: &mut [Column]) {
    let (has, times) = (|artefact| plan.artefacts.contains(&artefact), plan.times.len());
    let random = &mut stream(plan.seed, "artefacts", 0);
    let offsets: Vec<f64> = (0..plan.genes).map(|_| spread(random, BATCH)).collect();
    for (number, (_, values)) in columns.iter_mut().enumerate().filter(|_| !plan.artefacts.is_empty()) {
        let loading = if has(Artefact::Shifts) { spread(random, LOADING) } else { 1.0 };
        let failed = has(Artefact::FailedSample) && number == times / 2;
        let in_batch = has(Artefact::HiddenBatch) && number / times % 2 == 1;
        for (value, &offset) in values.iter_mut().zip(&offsets) {
            let failure = if failed { spread(random, FAILURE) } else { 1.0 };
            *value = scaled(plan, *value, loading * failure * if in_batch { offset } else { 1.0 });
        }
        for regulator in (0..plan.regulator_count()).filter(|_| has(Artefact::Twins)) {
            values.push(scaled(plan, values[regulator], spread(random, SECOND_PROBE * plan.noise)));
        }
        values
            .iter_mut()
            .filter(|_| has(Artefact::Zeros) && random.random_bool(LOST))
            .for_each(|value| *value = 0.0);
    }
}
