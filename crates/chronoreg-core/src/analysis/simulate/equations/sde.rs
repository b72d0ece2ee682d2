//! The stochastic differential equation: drift and noise, without decay.

use super::{Builder, Equations, Rate, drive, inputs};
use crate::model::Transform;
use crate::model::sde::Network;
use crate::prepare::Dataset;

impl Equations for &Network {
    fn transform(&self, _: &Dataset, _: usize) -> Option<Transform> {
        Some(self.transform)
    }

    fn regulators(&self, _: usize, gene: usize) -> Vec<usize> {
        inputs(self.targets[gene].as_ref().map(|equation| &equation.drift))
    }

    fn rate(&self, builder: &mut Builder, _: usize, gene: usize) -> Option<Rate> {
        let equation = self.targets[gene].as_ref()?;
        Some(Rate { sigma: equation.sigma, ..drive(builder, &equation.drift) })
    }

    fn settles(&self) -> bool {
        false
    }
}
