//! A model's equations, with the regulators that they have, fitted to other values of the same samples.

use rayon::prelude::*;

use super::{bayes, sde, second_order};
use crate::Result;
use crate::model::kinetic::{Activity, Solver};
use crate::model::{Dynamics, Model, Regulation};
use crate::prepare::Dataset;

/// One target's equation, in brief.
pub(crate) struct Refit {
    /// Each regulator with its coefficient.
    pub weights: Vec<(usize, f64)>,
    pub r_squared: f64,
}

/// A refit for at least each gene that has a regulator.
pub(crate) fn refit(model: &Model, data: &Dataset, activities: &[Activity]) -> Result<Vec<Option<Refit>>> {
    fn briefly<F: Sync>(
        fits: Vec<Option<F>>,
        brief: impl Fn(usize, &F) -> Refit + Sync,
    ) -> Vec<Option<Refit>> {
        fits.par_iter().enumerate().map(|(gene, fit)| Some(brief(gene, fit.as_ref()?))).collect()
    }
    let published = |regulation: &Regulation, r_squared| Refit {
        weights: regulation.inputs.iter().map(|input| (input.regulator, input.coefficient)).collect(),
        r_squared,
    };
    Ok(match &model.findings.dynamics {
        Dynamics::Kinetic(network) => {
            let solver = Solver::new(network, data, activities);
            briefly(bayes::refit(data, activities, network), |gene, fit| Refit {
                weights: fit.terms.iter().map(|term| (term.regulator, term.coefficient)).collect(),
                r_squared: solver.r_squared(gene, fit),
            })
        }
        Dynamics::Sde(network) => {
            briefly(sde::refit(data, network), |_, fit| published(&fit.drift, fit.r_squared))
        }
        Dynamics::SecondOrder(network) => {
            let fits = second_order::refit(data, network, &model.settings.second_order)?;
            briefly(fits, |_, fit| published(&fit.regulation, fit.r_squared))
        }
    })
}
