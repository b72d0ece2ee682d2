//! What is said about a run: notices, the verdict, and how the input was read.

use chronoreg_core::{Notice, model};
use serde::{Deserialize, Serialize};

use super::{Restored, Word};
use crate::read;

/// The severity and the text of each.
#[derive(Default, Serialize, Deserialize)]
pub struct Notices(pub Vec<(String, String)>);

impl Notices {
    pub fn store(notices: &[Notice]) -> Self {
        Self(notices.iter().map(|notice| (notice.severity.word(), notice.text.clone())).collect())
    }

    pub fn restore(self) -> Restored<Vec<Notice>> {
        self.0
            .into_iter()
            .map(|(severity, text)| Ok(Notice { severity: Word::of(&severity)?, text }))
            .collect()
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Verdict {
    pub support: String,
    pub summary: String,
    pub advice: Vec<String>,
}

impl Verdict {
    pub fn store(verdict: &model::Verdict) -> Self {
        let model::Verdict { support, summary, advice } = verdict.clone();
        Self { support: support.word(), summary, advice }
    }

    pub fn restore(self) -> Restored<model::Verdict> {
        Ok(model::Verdict { support: Word::of(&self.support)?, summary: self.summary, advice: self.advice })
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Input {
    pub role: String,
    pub name: String,
    pub sha256: Option<String>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Reading {
    pub inputs: Vec<Input>,
    /// The topic and the text of each.
    pub facts: Vec<(String, String)>,
    pub notices: Notices,
}

impl Reading {
    pub fn store(reading: &read::Reading) -> Self {
        let input = |read::Input { role, name, sha256 }| Input { role, name, sha256 };
        Self {
            inputs: reading.inputs.iter().cloned().map(input).collect(),
            facts: reading.facts.iter().map(|fact| (fact.topic.clone(), fact.text.clone())).collect(),
            notices: Notices::store(&reading.notices),
        }
    }

    pub fn restore(self) -> Restored<read::Reading> {
        let input = |Input { role, name, sha256 }| read::Input { role, name, sha256 };
        Ok(read::Reading {
            inputs: self.inputs.into_iter().map(input).collect(),
            facts: self.facts.into_iter().map(|(topic, text)| read::Fact { topic, text }).collect(),
            notices: self.notices.restore()?,
        })
    }
}
