//! What is published about human and mouse: a prior, the regulators, and the names of the genes.
//!
//! A file is fetched from its publisher when it is first needed, and kept in a [`Cache`]. A
//! [`Knowledge`] then gives the reader whatever the user did not.

mod cache;
mod download;
mod knowledge;
mod nomenclature;
mod orthologues;
mod resource;
mod rows;

use std::fmt;
use std::str::FromStr;

pub use cache::Cache;
pub use knowledge::Knowledge;
use serde::{Deserialize, Serialize};

/// An organism whose prior can be fetched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", try_from = "String")]
pub enum Organism {
    /// *Homo sapiens*.
    Human,
    /// *Mus musculus*.
    Mouse,
}

impl Organism {
    /// All of them.
    pub const ALL: [Self; 2] = [Self::Human, Self::Mouse];
}

impl fmt::Display for Organism {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Human => "human",
            Self::Mouse => "mouse",
        })
    }
}

impl FromStr for Organism {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        match name.to_lowercase().replace([' ', '_', '.'], "").as_str() {
            "human" | "homosapiens" | "hsapiens" => Ok(Self::Human),
            "mouse" | "musmusculus" | "mmusculus" => Ok(Self::Mouse),
            _ => Err(format!(
                "only human and mouse can be fetched, not {name:?}; for another organism give ⟦prior⟧, which ⟦scan()⟧ \
                 can make from its genome"
            )),
        }
    }
}

impl TryFrom<String> for Organism {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        name.parse()
    }
}
