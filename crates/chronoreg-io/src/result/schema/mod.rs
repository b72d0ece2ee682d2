//! What a model file of format 2 holds, apart from the working types, which change freely.
//!
//! Each section is a struct of named fields in a file of its own, with a `store` that makes it from
//! the working type and a `restore` that undoes that. Bulk numbers are [`Column`]s.
//!
//! A reader passes over fields that it does not know, and gives those that a file lacks their
//! `Default`. So a field or a section may be added without a new format, if its default means "not
//! recorded": `None`, `false` or empty. A released field keeps its name and its meaning.

pub(super) mod calibration;
pub(super) mod column;
pub(super) mod contrasts;
pub(super) mod course;
pub(super) mod data;
pub(super) mod edges;
pub(super) mod kinetic;
pub(super) mod network;
pub(super) mod prior;
mod prior_check;
pub(super) mod published;
pub(super) mod quality;
pub(super) mod remarks;
mod settings;
#[cfg(test)]
mod tests;
pub(super) mod transform;
mod word;

use chronoreg_core::model::{Findings, Model};
use column::Column;
use serde::{Deserialize, Serialize};
use word::Word;

/// A working value, or what the file holds that this version cannot use.
pub(super) type Restored<T> = Result<T, String>;

/// All sections. `E` is the list of [`edges::Edges`], which is made while it is written.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Run<E: Default = Vec<edges::Edges>> {
    pub settings: serde_json::Value,
    pub reading: remarks::Reading,
    pub data: data::Dataset,
    pub contrasts: Option<Vec<contrasts::Contrast>>,
    pub network: Option<network::Network<E>>,
    pub prior_check: Option<prior_check::PriorCheck>,
    pub calibration: Option<calibration::Calibration>,
    pub verdict: remarks::Verdict,
    pub notices: remarks::Notices,
}

impl<'a> Run<edges::Blocks<'a>> {
    pub fn store(super::Run { model, reading }: &'a super::Run) -> Self {
        let Model { settings, data, contrasts, findings } = model;
        Self {
            settings: settings::store(settings),
            reading: remarks::Reading::store(reading),
            data: data::Dataset::store(data),
            contrasts: contrasts.as_ref().map(|all| all.iter().map(contrasts::Contrast::store).collect()),
            network: Some(network::Network::store(findings)),
            calibration: findings.calibration.map(calibration::Calibration::store),
            prior_check: findings.prior_check.as_ref().map(prior_check::PriorCheck::store),
            verdict: remarks::Verdict::store(&findings.verdict),
            notices: remarks::Notices::store(&findings.notices),
        }
    }
}

impl Run {
    pub fn restore(self) -> Restored<super::Run> {
        let calibration = self.calibration.map(calibration::Calibration::restore);
        let (data, prior_check) = (self.data.restore()?, self.prior_check.map(|check| check.restore()));
        let (edges, credible_sets, dynamics) =
            self.network.ok_or("a result without a network")?.restore(&data.prior)?;
        let (verdict, notices) = (self.verdict.restore()?, self.notices.restore()?);
        let model = Model {
            settings: settings::restore(self.settings)?,
            contrasts: (self
                .contrasts
                .map(|all| all.into_iter().map(contrasts::Contrast::restore).collect()))
            .transpose()?,
            data,
            findings: Findings { edges, credible_sets, dynamics, prior_check, calibration, verdict, notices },
        };
        Ok(super::Run { model, reading: self.reading.restore()? })
    }
}
