//! The fitted model: one type for all three methods.

mod calibration;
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

pub use calibration::{Calibration, Posterior};
pub use edge::{CredibleSet, Edge};
pub use explain::{Curve, Explain, Figure};
pub use profiles::{Profiles, Stretch};
pub use regulation::{Input, Interaction, Regulation};
use serde::{Deserialize, Serialize};
pub use shape::Shape;
pub use transform::Transform;
pub use verdict::{Support, Verdict};

use crate::contrast::{Contrast, Contrasts, headline};
use crate::prepare::Dataset;
use crate::regulon::PriorCheck;
use crate::settings::Settings;
use crate::{Error, Notice, Result};

/// A table of this many genes is worth a prior.
const GENOME: usize = 500;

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
    /// How the prior did on hidden edges, where one was used.
    pub prior_check: Option<PriorCheck>,
    /// How posterior probabilities became scores; `bayes` only.
    pub calibration: Option<Calibration>,
    /// How far the result can be trusted.
    pub verdict: Verdict,
    /// What the method chose, and what the user should check.
    pub notices: Vec<Notice>,
}

/// Responses, drivers and a network, with the data and the settings that gave them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Model {
    /// The options of the fit.
    pub settings: Settings,
    /// The data that was fitted.
    pub data: Dataset,
    /// Each series' responses and drivers; `None` in a result from before there were any.
    pub contrasts: Option<Vec<Contrast>>,
    /// The network.
    pub findings: Findings,
}

impl Model {
    /// Joins the two parts of a result. The notices of both become those of the findings.
    pub fn new(settings: Settings, data: Dataset, contrasts: Contrasts, mut findings: Findings) -> Self {
        findings.notices.splice(..0, contrasts.notices);
        Self { settings, data, contrasts: Some(contrasts.series), findings }
    }

    /// Whether a network was fitted. If not, the findings have no edge and no equation.
    pub fn has_network(&self) -> bool {
        !self.data.targets.is_empty()
    }

    /// Refuses a result without a network.
    pub fn require_network(&self) -> Result<()> {
        let remedy = if self.settings.network {
            "its series have too few times"
        } else {
            "fit again without ⟦network=false⟧"
        };
        self.has_network()
            .then_some(())
            .ok_or_else(|| Error::Input(format!("this result has no network; {remedy}")))
    }

    /// What was found, and then the verdict on the network.
    pub fn verdict(&self) -> Verdict {
        let mut verdict = self.findings.verdict.clone();
        if let Some(contrasts) = self.contrasts.as_deref().filter(|contrasts| !contrasts.is_empty()) {
            verdict.summary = format!("{} {}", headline(&self.data, contrasts), verdict.summary);
        }
        if self.data.prior.is_empty()
            && self.contrasts.iter().flatten().any(|c| c.response.genes.len() >= GENOME)
        {
            verdict.advice.insert(0, "To find the regulators that drive the response, give ⟦organism⟧ (human or mouse) or ⟦prior⟧.".into());
        }
        verdict
    }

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
