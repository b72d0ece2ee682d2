//! How the prior did on hidden edges.

use chronoreg_core::regulon::{self, SourceWeight};
use serde::{Deserialize, Serialize};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct PriorCheck {
    pub informative: bool,
    pub hidden: usize,
    pub called: usize,
    pub recovered: usize,
    pub aupr: f64,
    pub aupr_by_size: f64,
    /// Recall and precision.
    pub curve: Vec<(f64, f64)>,
    /// The weight of each, its edges, and those at work.
    pub sources: Vec<(f64, usize, f64)>,
}

impl PriorCheck {
    pub fn store(check: &regulon::PriorCheck) -> Self {
        let &regulon::PriorCheck { informative, hidden, called, recovered, aupr, aupr_by_size, .. } = check;
        let sources =
            check.sources.iter().map(|source| (source.weight, source.edges, source.at_work)).collect();
        Self {
            informative,
            hidden,
            called,
            recovered,
            aupr,
            aupr_by_size,
            curve: check.curve.clone(),
            sources,
        }
    }

    pub fn restore(self) -> regulon::PriorCheck {
        let Self { informative, hidden, called, recovered, aupr, aupr_by_size, curve, sources } = self;
        let sources = sources
            .into_iter()
            .map(|(weight, edges, at_work)| SourceWeight { weight, edges, at_work })
            .collect();
        regulon::PriorCheck { informative, hidden, called, recovered, aupr, aupr_by_size, curve, sources }
    }
}
