//! The fitted model: one type for all three methods.

mod edge;
mod explain;
pub mod kinetic;
mod profiles;
pub(crate) mod regulation;
pub mod sde;
pub mod second_order;
mod shape;
mod transform;
mod verdict;

pub use edge::{CredibleSet, Edge};
pub use explain::{Curve, Explain, Figure};
pub use profiles::{Profiles, Stretch};
pub use regulation::{Input, Interaction, Regulation};
use serde::{Deserialize, Serialize};
pub use shape::Shape;
pub use transform::Transform;
pub use verdict::{Support, Verdict};

use crate::Notice;
use crate::prepare::Dataset;
use crate::settings::Settings;

/// The equations that a method fitted.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Dynamics {
    /// The model of `bayes`.
    Kinetic(kinetic::Network),
    /// The model of `sde`.
    Sde(sde::Network),
    /// The model of `second-order`.
    SecondOrder(second_order::Network),
}

impl Dynamics {
    /// The regulators' activities that the equations read.
    pub fn activities(&self) -> &[kinetic::Activity] {
        if let Self::Kinetic(network) = self { &network.activities } else { &[] }
    }

    /// A target's regulatory function under one of the published methods.
    pub fn regulation(&self, target: usize) -> Option<&Regulation> {
        match self {
            Self::Kinetic(_) => None,
            Self::Sde(network) => Some(&network.targets[target].as_ref()?.drift),
            Self::SecondOrder(network) => Some(&network.targets[target].as_ref()?.regulation),
        }
    }
}

/// What a method makes of a dataset.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Findings {
    /// The scored edges, best first.
    pub edges: Vec<Edge>,
    /// Groups of regulators that the data cannot tell apart, by target.
    pub credible_sets: Vec<CredibleSet>,
    /// The equations.
    pub dynamics: Dynamics,
    /// How far the result can be trusted.
    pub verdict: Verdict,
    /// What the method chose, and what the user should check.
    pub notices: Vec<Notice>,
}

/// A fitted network, with the data and the settings that gave it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Model {
    /// The options of the fit.
    pub settings: Settings,
    /// The data that was fitted.
    pub data: Dataset,
    /// The result.
    pub findings: Findings,
}

impl Model {
    /// The edges that make up the network, best first.
    pub fn selected(&self) -> impl Iterator<Item = &Edge> {
        self.findings.edges.iter().filter(|edge| edge.selected)
    }

    /// Figures, equations and curves for each target.
    pub fn explain(&self) -> Box<dyn Explain + '_> {
        match &self.findings.dynamics {
            Dynamics::Kinetic(network) => {
                Box::new(kinetic::Solver::new(network, &self.data, &network.activities))
            }
            Dynamics::Sde(network) => Box::new(regulation::Explainer::new(network, &self.data)),
            Dynamics::SecondOrder(network) => Box::new(regulation::Explainer::new(network, &self.data)),
        }
    }
}
