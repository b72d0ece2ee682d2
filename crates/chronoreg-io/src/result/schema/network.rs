//! The network: edges, credible sets, and the equations of one of the methods.

use chronoreg_core::data::Prior;
use chronoreg_core::model::{CredibleSet, Dynamics, Edge, Findings};
use serde::{Deserialize, Serialize};

use super::Restored;
use super::edges::{Blocks, Edges};
use super::kinetic::Kinetic;
use super::published::{Sde, SecondOrder};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Network<E: Default = Vec<Edges>> {
    pub edges: E,
    pub credible_sets: Vec<Set>,
    pub kinetic: Option<Kinetic>,
    pub sde: Option<Sde>,
    pub second_order: Option<SecondOrder>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Set {
    pub target: usize,
    /// The gene and the probability of each.
    pub members: Vec<(usize, f64)>,
    pub probability: f64,
}

impl<'a> Network<Blocks<'a>> {
    pub fn store(findings: &'a Findings) -> Self {
        let set = |CredibleSet { target, members, probability }| Set { target, members, probability };
        let mut stored = Self {
            edges: Blocks(&findings.edges),
            credible_sets: findings.credible_sets.iter().cloned().map(set).collect(),
            ..Self::default()
        };
        match &findings.dynamics {
            Dynamics::Kinetic(network) => stored.kinetic = Some(Kinetic::store(network)),
            Dynamics::Sde(network) => stored.sde = Some(Sde::store(network)),
            Dynamics::SecondOrder(network) => stored.second_order = Some(SecondOrder::store(network)),
        }
        stored
    }
}

impl Network {
    pub fn restore(self, prior: &Prior) -> Restored<(Vec<Edge>, Vec<CredibleSet>, Dynamics)> {
        let dynamics = match (self.kinetic, self.sde, self.second_order) {
            (Some(stored), ..) => Dynamics::Kinetic(stored.restore()),
            (_, Some(stored), _) => Dynamics::Sde(stored.restore()),
            (.., Some(stored)) => Dynamics::SecondOrder(stored.restore()),
            _ => return Err("equations of another method".into()),
        };
        let set = |Set { target, members, probability }| CredibleSet { target, members, probability };
        Ok((Edges::restore(self.edges, prior), self.credible_sets.into_iter().map(set).collect(), dynamics))
    }
}
