//! The equations of `sde` and `second-order`, with a row for each target.

use chronoreg_core::model::{Input, Interaction, Regulation, sde, second_order};
use serde::{Deserialize, Serialize};

use super::Column;
use super::transform::{Shapes, Transform};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Sde {
    pub transform: Transform,
    /// For each gene, whether it has a row.
    pub is_target: Column<bool>,
    pub drift: Regulations,
    pub sigma: Column<f64>,
    pub log_likelihood: Column<f64>,
    pub squared_error: Column<f64>,
    pub r_squared: Column<f64>,
}

impl Sde {
    pub fn store(network: &sde::Network) -> Self {
        let fits = &network.targets.iter().flatten().collect::<Vec<_>>();
        Self {
            transform: Transform::store(network.transform),
            is_target: Column::of(&network.targets, Option::is_some),
            drift: Regulations::store(&fits.iter().map(|fit| &fit.drift).collect::<Vec<_>>()),
            sigma: Column::of(fits, |fit| fit.sigma),
            log_likelihood: Column::of(fits, |fit| fit.log_likelihood),
            squared_error: Column::of(fits, |fit| fit.squared_error),
            r_squared: Column::of(fits, |fit| fit.r_squared),
        }
    }

    pub fn restore(self) -> sde::Network {
        let fits = self.drift.restore().enumerate().map(|(row, drift)| sde::Equation {
            drift,
            sigma: self.sigma.at(row),
            log_likelihood: self.log_likelihood.at(row),
            squared_error: self.squared_error.at(row),
            r_squared: self.r_squared.at(row),
        });
        sde::Network { transform: self.transform.restore(), targets: by_gene(&self.is_target, fits) }
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SecondOrder {
    pub step: f64,
    /// For each gene, whether it has a row.
    pub is_target: Column<bool>,
    pub a: Column<f64>,
    pub b: Column<f64>,
    pub regulation: Regulations,
    pub extracted: Vec<Column<f64>>,
    pub expression_variance: Column<f64>,
    pub regulation_variance: Column<f64>,
    pub noise_sd: Column<f64>,
    pub r_squared: Column<f64>,
}

impl SecondOrder {
    pub fn store(network: &second_order::Network) -> Self {
        let fits = &network.targets.iter().flatten().collect::<Vec<_>>();
        Self {
            step: network.step,
            is_target: Column::of(&network.targets, Option::is_some),
            a: Column::of(fits, |fit| fit.a),
            b: Column::of(fits, |fit| fit.b),
            regulation: Regulations::store(&fits.iter().map(|fit| &fit.regulation).collect::<Vec<_>>()),
            extracted: fits.iter().map(|fit| fit.extracted[..].into()).collect(),
            expression_variance: Column::of(fits, |fit| fit.expression_variance),
            regulation_variance: Column::of(fits, |fit| fit.regulation_variance),
            noise_sd: Column::of(fits, |fit| fit.noise_sd),
            r_squared: Column::of(fits, |fit| fit.r_squared),
        }
    }

    pub fn restore(self) -> second_order::Network {
        let rows = self.regulation.restore().zip(&self.extracted).enumerate();
        let fits = rows.map(|(row, (regulation, extracted))| second_order::Equation {
            a: self.a.at(row),
            b: self.b.at(row),
            regulation,
            extracted: extracted.to_vec(),
            expression_variance: self.expression_variance.at(row),
            regulation_variance: self.regulation_variance.at(row),
            noise_sd: self.noise_sd.at(row),
            r_squared: self.r_squared.at(row),
        });
        second_order::Network { step: self.step, targets: by_gene(&self.is_target, fits) }
    }
}

fn by_gene<T>(is_target: &Column<bool>, mut rows: impl Iterator<Item = T>) -> Vec<Option<T>> {
    is_target.iter().map(|is_target| is_target.then(|| rows.next()).flatten()).collect()
}

/// A row for each regulatory function; their inputs are laid end to end.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Regulations {
    pub basal: Column<f64>,
    pub n_inputs: Column<usize>,
    pub regulator: Column<usize>,
    pub shape: Shapes,
    pub coefficient: Column<f64>,
    pub error: Column<f64>,
    /// The two inputs and the coefficient of each.
    pub interactions: Vec<Vec<([usize; 2], f64)>>,
}

impl Regulations {
    fn store(regulations: &[&Regulation]) -> Self {
        let inputs = &regulations.iter().flat_map(|regulation| &regulation.inputs).collect::<Vec<_>>();
        let pair = |pair: &Interaction| (pair.inputs, pair.coefficient);
        Self {
            basal: Column::of(regulations, |regulation| regulation.basal),
            n_inputs: Column::of(regulations, |regulation| regulation.inputs.len()),
            regulator: Column::of(inputs, |input| input.regulator),
            shape: Shapes::store(inputs, |input| input.shape),
            coefficient: Column::of(inputs, |input| input.coefficient),
            error: Column::of(inputs, |input| input.error),
            interactions: regulations.iter().map(|one| one.interactions.iter().map(pair).collect()).collect(),
        }
    }

    fn restore(&self) -> impl Iterator<Item = Regulation> {
        let mut inputs = self.regulator.rows().map(|row| Input {
            regulator: self.regulator.at(row),
            shape: self.shape.at(row),
            coefficient: self.coefficient.at(row),
            error: self.error.at(row),
        });
        self.interactions.iter().enumerate().map(move |(row, pairs)| Regulation {
            basal: self.basal.at(row),
            inputs: inputs.by_ref().take(self.n_inputs.at(row)).collect(),
            interactions: pairs
                .iter()
                .map(|&(inputs, coefficient)| Interaction { inputs, coefficient })
                .collect(),
        })
    }
}
