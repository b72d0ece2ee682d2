//! Which genes respond in a series, by how much and when.
//!
//! A weighted linear model gives each gene's change at each time, from the series' control or its
//! start. Variances are moderated across genes, and the shapes that clear responders share become
//! an empirical prior, which both weights the test and shrinks the fold changes.

mod changes;
pub(crate) mod clusters;
mod control;
mod cultures;
mod design;
mod drift;
mod enrichment;
mod estimate;
mod frame;
mod levels;
mod linear_model;
mod patterns;
mod shapes;
mod shared_noise;
mod statistics;
mod timing;

pub(crate) use control::{Comparison, between, comparisons};
pub use enrichment::Enrichment;
pub(crate) use estimate::{Estimate, Residuals, estimate};
pub use patterns::Pattern;
pub(crate) use patterns::find_patterns;
use serde::{Deserialize, Serialize};
pub use timing::Timing;

/// What a response's p-values rest on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Test {
    /// The scatter of replicates.
    Replicates,
    /// The rough part of each course, under a null of autocorrelated drift.
    Smoothness,
    /// No test: cells on pseudotime, which was itself built from these genes.
    Pseudotime,
    /// No test: no replicates, and too few times to tell a response from noise.
    #[default]
    Unreplicated,
}

impl Test {
    /// Whether there are p-values.
    pub fn is_valid(self) -> bool {
        matches!(self, Self::Replicates | Self::Smoothness)
    }
}

/// One gene in one series.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GeneResponse {
    /// The gene.
    pub gene: usize,
    /// Whether it is within the false discovery rate or, without a valid test, changes twofold.
    pub responds: bool,
    /// For no change at any time.
    pub p_value: Option<f64>,
    /// Among all genes and series.
    pub q_value: Option<f64>,
    /// The shrunken change at the peak.
    pub log2_fold_change: f64,
    /// When it changes.
    pub timing: Timing,
    /// The [`Pattern::number`] of a gene that responds.
    pub pattern: Option<usize>,
    /// How it differed from the control at the start, which is no response.
    pub start: Option<StartDifference>,
}

impl GeneResponse {
    /// Whether its shrunken change is at least twofold.
    pub fn is_twofold(&self) -> bool {
        self.log2_fold_change.abs() >= 1.0
    }
}

/// A difference from the control that is already there at the first time.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct StartDifference {
    /// Its size, not shrunk.
    pub log2_fold_change: f64,
    /// Among the genes of the series; it needs replicates.
    pub q_value: Option<f64>,
}

impl StartDifference {
    /// Whether it is at least twofold and, where that can be tested, beyond doubt.
    pub fn is_clear(self) -> bool {
        self.log2_fold_change.abs() >= 1.0 && self.q_value.is_none_or(|q_value| q_value <= 0.05)
    }
}

/// All genes in one series.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Response {
    /// The name of the series.
    pub series: String,
    /// The series that it is compared with; `None` for its own start.
    pub control: Option<String>,
    /// What the p-values rest on.
    pub test: Test,
    /// The times, rising. At the first, every change is zero.
    pub times: Vec<f64>,
    /// The genes that were measured well enough in this series, rising.
    pub genes: Vec<GeneResponse>,
    /// Shrunken log2 fold changes: for each of `genes`, one a time.
    pub fold_changes: Vec<f32>,
    /// Their posterior standard deviations; NaN where noise cannot be measured.
    pub sds: Vec<f32>,
    /// The shapes that responding genes share, earliest first.
    pub patterns: Vec<Pattern>,
}

impl Response {
    /// The fold changes of the gene in this `row` of [`genes`](Self::genes).
    pub fn curve(&self, row: usize) -> &[f32] {
        &self.fold_changes[row * self.times.len()..][..self.times.len()]
    }

    /// The standard deviations of [`curve`](Self::curve).
    pub fn sd(&self, row: usize) -> &[f32] {
        &self.sds[row * self.times.len()..][..self.times.len()]
    }

    /// The row of a gene.
    pub fn row(&self, gene: usize) -> Option<usize> {
        self.genes.binary_search_by_key(&gene, |response| response.gene).ok()
    }

    /// The genes that respond.
    pub fn responders(&self) -> impl Iterator<Item = &GeneResponse> {
        self.genes.iter().filter(|gene| gene.responds)
    }

    /// The fold changes of a row after the start.
    pub(crate) fn changes(&self, row: usize) -> impl Iterator<Item = f64> {
        self.curve(row)[1..].iter().map(|&change| f64::from(change))
    }
}
