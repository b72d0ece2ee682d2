//! How far a result can be trusted, in plain words.

use serde::{Deserialize, Serialize};

/// What the data support, of a network.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Support {
    /// A network, at the stated error rate.
    Network,
    /// Only a ranking of hypotheses.
    Ranking,
    /// Nothing.
    Nothing,
    /// No network was fitted.
    Untested,
}

/// The conclusion of a fit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Verdict {
    /// What the data support.
    pub support: Support,
    /// The same in a sentence or two, with the figures behind it.
    pub summary: String,
    /// What would help, most useful first.
    pub advice: Vec<String>,
}
