//! Model files of format 1, and their migration to the [`schema`](super::schema).
//!
//! Format 1 has no names: a struct is an array of its fields, so the types here are frozen. What the
//! schema gains later is left at its default.
#![expect(clippy::needless_update, reason = "the schema may gain fields")]

mod data;
mod network;

use serde::Deserialize;
use serde_json::{Value, json};

use super::schema::{self, remarks};

/// The severity and the text of each.
type Notices = Vec<(String, String)>;

#[derive(Deserialize)]
pub(super) struct Run {
    model: Model,
    reading: Reading,
}

#[derive(Deserialize)]
struct Model {
    settings: Settings,
    data: data::Dataset,
    findings: Findings,
}

#[derive(Deserialize)]
struct Settings {
    method: String,
    scale: Option<String>,
    fdr: f64,
    all_edges: bool,
    shortlist: usize,
    seed: u64,
    sde: (String, String, usize, bool),
    second_order: (Option<usize>, Value, Option<f64>),
}

#[derive(Deserialize)]
struct Findings {
    edges: Vec<network::Edge>,
    credible_sets: Vec<network::CredibleSet>,
    dynamics: network::Dynamics,
    verdict: (String, String, Vec<String>),
    notices: Notices,
}

#[derive(Deserialize)]
struct Reading {
    inputs: Vec<(String, String, Option<String>)>,
    facts: Vec<(String, String)>,
    notices: Notices,
}

impl Run {
    pub(super) fn migrate(self) -> schema::Run {
        let Model { settings, data, findings } = self.model;
        let (support, summary, advice) = findings.verdict;
        let input = |(role, name, sha256)| remarks::Input { role, name, sha256, ..Default::default() };
        schema::Run {
            settings: settings.migrate(),
            reading: remarks::Reading {
                inputs: self.reading.inputs.into_iter().map(input).collect(),
                facts: self.reading.facts,
                notices: remarks::Notices(self.reading.notices),
                ..Default::default()
            },
            data: data.migrate(),
            network: Some(network::migrate(&findings.edges, findings.credible_sets, findings.dynamics)),
            verdict: remarks::Verdict { support, summary, advice, ..Default::default() },
            notices: remarks::Notices(findings.notices),
            ..Default::default()
        }
    }
}

impl Settings {
    fn migrate(self) -> Value {
        let (search, criterion, max_regulators, interactions) = self.sde;
        let (harmonics, min_correlation, gamma) = self.second_order;
        json!({
            "method": self.method,
            "scale": self.scale,
            "fdr": self.fdr,
            "all_edges": self.all_edges,
            "shortlist": self.shortlist,
            "seed": self.seed,
            "sde": {
                "search": search,
                "criterion": criterion,
                "max_regulators": max_regulators,
                "interactions": interactions,
            },
            "second_order": {"harmonics": harmonics, "min_correlation": min_correlation, "gamma": gamma},
        })
    }
}
