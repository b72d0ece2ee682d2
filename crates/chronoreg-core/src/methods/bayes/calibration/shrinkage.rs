//! How far the model can be believed, judged by how often decoys fool it.

use serde::{Deserialize, Serialize};

use super::decoy::{DECOY_RUNS, Numbers};
use crate::methods::bayes::posterior::edges::ModelAverage;

/// The power to which the likelihood is raised, since no model of real data is exact.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct LikelihoodPower(f32);

impl Default for LikelihoodPower {
    fn default() -> Self {
        Self(0.75)
    }
}

impl LikelihoodPower {
    /// Below this, the ranking suffers more than the decoys do.
    const LOWEST: f32 = 0.25;
    /// The share of their expected edges that decoys may keep.
    const ALLOWANCE: f32 = 0.9;
    /// The number of decoy edges answers only weakly to the likelihood power, so the steps are long.
    const STEP: i32 = 4;

    /// Along `pseudotime`, cells count both in pools and alone.
    pub(crate) fn power(self, pseudotime: bool) -> f32 {
        if pseudotime { self.0 / 1.5 } else { self.0 }
    }

    /// Under a true model, data make decoys less likely than the prior does. So the likelihood power falls
    /// where the `decoy_runs` of every decoy experiment found about as many edges from decoys as they expected, or more.
    pub(crate) fn adjust(&mut self, decoy_runs: &[[f32; 2]]) {
        let sum = |experiment: &[[f32; 2]], which: usize| {
            experiment.iter().map(|decoy_run| decoy_run[which]).sum::<f32>()
        };
        let ratios = decoy_runs.chunks(DECOY_RUNS).map(|experiment| sum(experiment, 0) / sum(experiment, 1));
        if let Some(ratio) = ratios.reduce(f32::min).filter(|&ratio| ratio > Self::ALLOWANCE) {
            self.0 = (self.0 * (Self::ALLOWANCE / ratio).powi(Self::STEP)).max(Self::LOWEST);
        }
    }
}

/// Even in a true network decoys win this share of what regulators win, on targets that say little.
const USUAL_SHARE: f64 = 0.2;
/// From this share on, they cannot be told from regulators.
pub(crate) const HOPELESS_SHARE: f64 = 0.8;
/// So many convincing edges of 100 or more targets may be flukes, even where no decoy convinced.
const FLUKES: f64 = 0.8;
/// Even data that decoys explain as well as regulators keep their ranking.
const LEAST_WEIGHT: f64 = 0.2;
/// Cells that vary together do not say which gene leads, so along pseudotime an edge is at best as
/// likely as its reverse.
const PSEUDOTIME_WEIGHT: f64 = 0.5;

/// What the more successful kind of decoy won for each edge that as many regulators won, in the
/// inclusion probabilities of each target of a decoy experiment. Squared probabilities leave out the many unlikely edges.
pub(crate) fn decoy_share(experiment: &[(usize, ModelAverage)], numbers: &Numbers) -> Option<f64> {
    let (mut real, mut mixtures, mut reversed) = (1e-9, 0.0, 0.0);
    for (regulator, probability) in experiment.iter().flat_map(|target| target.1.probabilities()) {
        let won = probability * probability;
        if numbers.mixtures.contains(&regulator) {
            mixtures += won;
        } else if numbers.reversed.contains(&regulator) {
            reversed += won * numbers.mixtures.len() as f64 / numbers.reversed.len() as f64;
        } else {
            real += won;
        }
    }
    (!experiment.is_empty()).then_some(f64::max(mixtures, reversed) / real)
}

/// The probability that the posterior of the `fit` is right about an edge.
pub(crate) fn shrinkage_weight(fit: &[ModelAverage], decoy_share: Option<f64>, pseudotime: bool) -> f64 {
    let most = if pseudotime { PSEUDOTIME_WEIGHT } else { 1.0 };
    let Some(share) = decoy_share else { return most };
    let convincing: f64 = fit.iter().flat_map(ModelAverage::probabilities).map(|edge| edge.1.powi(4)).sum();
    let fooled = (share - USUAL_SHARE).max(0.0) / (HOPELESS_SHARE - USUAL_SHARE);
    (1.0 - fooled - FLUKES * (fit.len() as f64 / 100.0).min(1.0) / (convincing + 1.0))
        .clamp(LEAST_WEIGHT, most)
}
