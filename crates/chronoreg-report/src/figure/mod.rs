//! The figures of the report as SVG documents, each with its title and caption.

mod engine;
mod simulation;

use chronoreg_core::Result;
use chronoreg_core::model::Model;
use serde::{Deserialize, Serialize};
pub use simulation::trajectories;

use crate::data::Parcels;

/// Which edges a network shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Edges {
    /// Known and new ones.
    #[default]
    All,
    /// Those of the prior.
    Known,
    /// The others.
    New,
}

/// What to draw. `script/figures/catalogue.js` has the figures, and says what each makes of the rest.
#[derive(Clone, Debug, Serialize)]
pub struct Request<'a> {
    /// The name of the figure.
    pub name: &'a str,
    /// The genes to show.
    pub genes: &'a [usize],
    /// A regulator of the prior, by name.
    pub regulator: Option<&'a str>,
    /// Series, by name.
    pub series: &'a [String],
    /// Which edges a network shows.
    pub edges: Edges,
    /// In pixels, of which 96 make an inch. Text keeps its size.
    pub width: u32,
}

/// Draws a figure of `model`, or says why it has none such.
pub fn draw(model: &Model, request: &Request) -> Result<String> {
    engine::draw("#figures/catalogue.js", request, Some(&Parcels::new(model)))
}
