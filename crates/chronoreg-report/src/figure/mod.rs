//! The figures of the report as SVG documents, each with its title and caption.

mod engine;
mod simulation;

use chronoreg_core::model::Model;
use chronoreg_core::{Error, Result};
use serde::{Deserialize, Serialize};
pub use simulation::trajectories;

use crate::data::{Parcel, Parcels};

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

/// The figures, under the parcel that they cannot do without.
const FIGURES: [(Parcel, &[&str]); 5] = [
    (Parcel::Samples, &["pca", "depth"]),
    (Parcel::Experiment, &["expression", "gene"]),
    (Parcel::Responses, &["responses", "patterns", "heatmap", "fold-change", "compare", "compare-genes"]),
    (Parcel::Drivers, &["drivers", "activity", "targets", "activities", "compare-drivers"]),
    (Parcel::Network, &["network", "regulation", "hubs", "error-rate", "hidden-edges"]),
];

/// Draws a figure of `model`, or says why it has none such.
pub fn draw(model: &Model, request: &Request) -> Result<String> {
    let Some(&(needed, _)) = FIGURES.iter().find(|(_, names)| names.contains(&request.name)) else {
        let names = FIGURES.map(|(_, names)| names.join(", ")).join(", ");
        return Err(Error::Input(format!("there is no figure {:?}; there are {names}", request.name)));
    };
    let parcels = Parcels::new(model);
    let mut offered = parcels.list(usize::MAX);
    if needed == Parcel::Network {
        model.require_network()?;
    } else if !offered.contains(&needed) {
        let remedy = if needed == Parcel::Drivers { " with ⟦organism⟧ or ⟦prior⟧" } else { "" };
        return Err(Error::Input(format!("this result has no {}; fit it again{remedy}", needed.name())));
    }
    // The scripts open every whole parcel that they are offered, which takes time.
    offered.retain(|&parcel| match parcel {
        Parcel::Samples | Parcel::Drivers => parcel == needed,
        Parcel::Responses => matches!(needed, Parcel::Responses | Parcel::Drivers),
        Parcel::Network => needed == Parcel::Network || request.name == "expression",
        _ => true,
    });
    let names: Vec<String> = offered.iter().map(|parcel| parcel.name()).collect();
    let unpack = |name: &str| Some(parcels.json(*offered.iter().find(|parcel| parcel.name() == name)?));
    engine::draw("#figures/catalogue.js", request, &names, &unpack)
}
