//! The method of Chen, Wang, Tseng, Huang and Kao, Bioinformatics 21:2883 (2005): each target's
//! changes are regressed on the sigmoids of a few regulators, chosen by an information criterion.

mod design;
mod search;

use design::Design;
use search::Selection;

use super::published::{self, Account, Published, candidate};
use crate::Notice;
use crate::linalg::least_squares::dots;
use crate::model::regulation::rounded;
use crate::model::sde::{Equation, Network};
use crate::model::{Dynamics, Findings, Transform};
use crate::prepare::Dataset;
use crate::settings::Scale;
use crate::settings::sde::Options;
use crate::statistics::{quantile, range};

/// The method, set up for one dataset.
pub(crate) struct Sde<'a> {
    design: Design<'a>,
    options: &'a Options,
    transform: Transform,
}

impl<'a> Sde<'a> {
    pub(crate) fn new(data: &'a Dataset, options: &'a Options) -> Self {
        let transform = to_log(data);
        Self { design: Design::new(data, transform), options, transform }
    }
}

/// The way to log2 levels. Values are shifted only where some have no logarithm.
fn to_log(data: &Dataset) -> Transform {
    let values = data.course.values();
    match (data.scale, range(values).0) {
        (Scale::Log, _) => Transform::Identity,
        (Scale::Counts, _) => Transform::Log { shift: 1.0 },
        (Scale::Linear, least) if least > 0.0 => Transform::Log { shift: 0.0 },
        (Scale::Linear, least) => {
            let above: Vec<f64> = values.iter().map(|v| v - least).filter(|&v| v > 0.0).collect();
            Transform::Log { shift: quantile(&above, 0.05) - least }
        }
    }
}

impl Published for Sde<'_> {
    type Equation = Equation;

    fn data(&self) -> &Dataset {
        self.design.data
    }

    fn equations(&self, targets: &[usize]) -> Vec<Equation> {
        let Self { design, options, .. } = self;
        let mut responses = Vec::with_capacity(targets.len() * design.rows());
        targets.iter().for_each(|&target| responses.extend(design.response(target)));
        let alone = dots(&design.directions, &responses, design.rows());
        let each = responses.chunks(design.rows()).zip(alone.chunks(design.data.regulators.len()));
        let equations = targets.iter().zip(each).map(|(&target, (response, alone))| {
            let own = candidate(design.data, target);
            design.equation(target, &Selection { design, options, response, alone, own }.run())
        });
        equations.collect()
    }

    fn findings(&self, targets: Vec<Option<Equation>>) -> Findings {
        let data = self.design.data;
        let notice = match self.transform {
            Transform::Log { shift: 0.0 } => Some("log2 of the values".to_owned()),
            Transform::Log { shift } => Some(format!("log2(value + {})", rounded(shift))),
            _ => None,
        };
        let account = Account {
            rows: self.design.rows(),
            cap: search::cap(&self.design, self.options),
            caveat: "this method finds regulators for every target, even in pure noise",
            remedy: "⟦search=ranked⟧, ⟦criterion=aicc⟧ or ⟦max_regulators⟧",
            notices: notice.iter().map(|scale| Notice::note(format!("sde is fitted to {scale}"))).collect(),
        };
        let network = Network { transform: self.transform, targets };
        published::conclude(data, Dynamics::Sde(network), account)
    }
}

/// The equations of `network`, fitted to other values of the same genes with the same terms.
pub(crate) fn refit(data: &Dataset, network: &Network) -> Vec<Option<Equation>> {
    let design = Design::new(data, network.transform);
    let refit = |target: usize, old: &Equation| {
        let wanted: Vec<usize> =
            old.drift.inputs.iter().filter_map(|i| candidate(data, i.regulator)).collect();
        let mut choice = design.choose(&design.response(target).collect::<Vec<_>>(), wanted.clone());
        for pair in old.drift.interactions.iter().map(|interaction| interaction.inputs) {
            if choice.regulators == wanted && choice.fit.push(&design.product(pair.map(|i| wanted[i]))) {
                choice.pairs.push(pair);
            }
        }
        design.equation(target, &choice)
    };
    network.targets.iter().enumerate().map(|(target, old)| Some(refit(target, old.as_ref()?))).collect()
}
