//! The design of a simulated experiment.

use serde::{Deserialize, Serialize};

use super::Artefact;
use crate::settings::Scale;
use crate::{Error, Result};

/// The largest table, in values; it takes about 2 GB of memory.
const MOST_VALUES: f64 = 1e8;
/// The longest series, in typical half-lives; the work grows in proportion.
const MOST_HALF_LIVES: f64 = 1000.0;
/// Experimenters choose a span that suits their system: two hours in yeast, a day or two in mammals.
const USUAL_HALF_LIVES: f64 = 12.0;

/// What sets the cultures in motion.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stimulus {
    /// Nothing: each series starts at random levels and relaxes.
    None,
    /// A treatment from the first sample on.
    Step,
    /// A treatment that is withdrawn half way.
    Pulse,
    /// Two cycles of a rhythm, which reaches each gene with its own phase.
    Periodic,
    /// A slow drift, unrelated between genes.
    Smooth,
}

/// The design of a simulated experiment.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Plan {
    /// The number of genes, regulators included.
    pub genes: usize,
    /// How many of them may regulate; by default a fifth, and at least ten.
    pub regulators: Option<usize>,
    /// When each series is sampled, rising.
    pub times: Vec<f64>,
    /// The number of conditions.
    pub series: usize,
    /// The number of separate cultures in each condition.
    pub replicates: usize,
    /// The typical relative error of a measurement.
    pub noise: f64,
    /// The relative fluctuation of transcription within a culture.
    pub biological_noise: f64,
    /// What sets the cultures in motion.
    pub stimulus: Stimulus,
    /// Whether all series get the same stimulus (or start), rather than one each.
    pub shared_stimulus: bool,
    /// The share of genes that feel a stimulus directly; by default 0.1, or 0.7 without edges.
    pub stimulated: Option<f64>,
    /// The number of regulators that each series switches, one after another, without a change in their mRNA.
    /// It brings a control series, and no gene feels the stimulus directly unless `stimulated` says so.
    pub drivers: usize,
    /// Whether there is also an untreated series, `control`, and a prior.
    pub control: bool,
    /// The share of true edges that the prior lacks.
    pub prior_missing: f64,
    /// The share of the prior's edges whose target is random.
    pub prior_wrong: f64,
    /// The typical half-life of mRNA and protein; by default a twelfth of the span of the times.
    pub half_life: Option<f64>,
    /// The scale of the table.
    pub values: Scale,
    /// Whether no gene regulates another.
    pub no_edges: bool,
    /// The number of regulators that also get knockout samples at steady state, beside a wild type.
    pub knockouts: usize,
    /// The share of values that are missing.
    pub missing: f64,
    /// The number of batches, each with its own offset for every gene.
    pub batches: usize,
    /// Technical faults, which the design does not declare.
    pub artefacts: Vec<Artefact>,
    /// The source of all randomness. The network depends only on it, `genes` and `regulators`.
    pub seed: u64,
}

impl Default for Plan {
    fn default() -> Self {
        Self {
            genes: 100,
            regulators: None,
            times: (0..13).map(f64::from).collect(),
            series: 6,
            replicates: 1,
            noise: 0.1,
            biological_noise: 0.1,
            stimulus: Stimulus::Pulse,
            shared_stimulus: false,
            stimulated: None,
            drivers: 0,
            control: false,
            prior_missing: 0.4,
            prior_wrong: 0.3,
            half_life: None,
            values: Scale::Log,
            no_edges: false,
            knockouts: 0,
            missing: 0.0,
            batches: 1,
            artefacts: Vec::new(),
            seed: 1,
        }
    }
}

impl Plan {
    pub(super) fn regulator_count(&self) -> usize {
        self.regulators.unwrap_or((self.genes / 5).max(10).min(self.genes))
    }

    pub(super) fn stimulated_share(&self) -> f64 {
        self.stimulated.unwrap_or(if self.no_edges {
            0.7
        } else if self.drivers > 0 {
            0.0
        } else {
            0.1
        })
    }

    /// Whether it is the usual experiment, with a control series and a prior.
    pub(super) fn has_control(&self) -> bool {
        self.control || self.drivers > 0
    }

    /// The number of cultures that are followed in time, the control's included.
    pub(super) fn cultures(&self) -> usize {
        (self.series + usize::from(self.has_control())) * self.replicates
    }

    pub(super) fn span(&self) -> f64 {
        self.times[self.times.len() - 1] - self.times[0]
    }

    pub(super) fn typical_half_life(&self) -> f64 {
        self.half_life.unwrap_or(self.span() / USUAL_HALF_LIVES)
    }

    pub(super) fn check(&self) -> Result<()> {
        let need = |holds: bool, text: String| if holds { Ok(()) } else { Err(Error::Input(text)) };
        let regulators = self.regulator_count();
        for (option, count, least, most) in [
            ("genes", self.genes, 2, 1_000_000),
            ("regulators", regulators, 1, self.genes),
            ("series", self.series, 1, 10_000),
            ("replicates", self.replicates, 1, 100),
            ("knockouts", self.knockouts, 0, regulators),
            ("drivers", self.drivers, 0, regulators),
            ("batches", self.batches, 1, 100),
        ] {
            need((least..=most).contains(&count), format!("⟦{option}⟧ is {count}; give {least} to {most}"))?;
        }
        for (option, share) in [
            ("noise", self.noise),
            ("biological_noise", self.biological_noise),
            ("stimulated", self.stimulated_share()),
            ("prior_missing", self.prior_missing),
            ("prior_wrong", self.prior_wrong),
            ("missing", self.missing),
        ] {
            let text = format!("⟦{option}⟧ is {share}, but it lies between 0 and 1; for 10%, give 0.1");
            need((0.0..=1.0).contains(&share), text)?;
        }
        need(
            self.times.len() > 1 && self.times.is_sorted_by(|a, b| a < b) && self.span().is_finite(),
            "⟦times⟧ needs at least two times in rising order, such as 0,1,2,4,8, or a count such as 12"
                .into(),
        )?;
        let (half_life, shortest) = (self.typical_half_life(), self.span() / MOST_HALF_LIVES);
        need(
            half_life.is_normal() && half_life >= shortest,
            format!("⟦half_life⟧ is {half_life}; give at least {shortest}, in the unit of the times"),
        )?;
        let samples = self.cultures() * self.times.len() + self.knockouts * self.replicates;
        need(
            samples as f64 * self.genes as f64 <= MOST_VALUES,
            format!("{} genes in {samples} samples are over {MOST_VALUES} values; ask for fewer", self.genes),
        )
    }
}
