//! The equations of `bayes`. Lists within lists are laid end to end, beside a column of their lengths.

use chronoreg_core::model::kinetic::{self, Kinetics, Network, Standard, Target, Term};
use serde::{Deserialize, Serialize};

use super::Column;
use super::transform::{Shapes, Transform};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Kinetic {
    /// For each gene, its transform, mean and standard deviation.
    pub standards: Vec<Option<(Transform, f64, f64)>>,
    /// For each gene, the number of its `equations`: none, or the point model and then the draws.
    pub n_equations: Column<usize>,
    pub equations: Equations,
    pub lag: f64,
    pub stimulus_duration: f64,
    pub start_variance: f64,
    pub activities: Vec<Activity>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Activity {
    pub regulator: usize,
    pub levels: Column<f64>,
}

impl Kinetic {
    pub fn store(network: &Network) -> Self {
        let standard = |Standard { transform, mean, sd }| (Transform::store(transform), mean, sd);
        let activity =
            |one: &kinetic::Activity| Activity { regulator: one.regulator, levels: one.levels[..].into() };
        let targets = network.targets.iter().flatten();
        let equations: Vec<&Kinetics> =
            targets.flat_map(|t| [&t.point].into_iter().chain(&t.draws)).collect();
        Self {
            standards: network.standards.iter().map(|one| one.map(standard)).collect(),
            n_equations: Column::of(&network.targets, |t| t.as_ref().map_or(0, |t| 1 + t.draws.len())),
            equations: Equations::store(&equations),
            lag: network.lag,
            stimulus_duration: network.stimulus_duration,
            start_variance: network.start_variance,
            activities: network.activities.iter().map(activity).collect(),
        }
    }

    pub fn restore(self) -> Network {
        let standard =
            |(transform, mean, sd)| Standard { transform: Transform::restore(transform), mean, sd };
        let activity =
            |one: &Activity| kinetic::Activity { regulator: one.regulator, levels: one.levels.to_vec() };
        let mut equations = self.equations.restore();
        let target = |count: usize| {
            let mut own = equations.by_ref().take(count);
            Some(Target { point: own.next()?, draws: own.collect() })
        };
        Network {
            standards: self.standards.iter().map(|one| one.map(standard)).collect(),
            targets: self.n_equations.iter().map(target).collect(),
            lag: self.lag,
            stimulus_duration: self.stimulus_duration,
            start_variance: self.start_variance,
            activities: self.activities.iter().map(activity).collect(),
        }
    }
}

/// A row for each equation.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Equations {
    pub decay: Column<f64>,
    pub basal: Column<f64>,
    pub noise_sd: Column<f64>,
    pub n_terms: Column<usize>,
    pub terms: Terms,
    pub n_stimuli: Column<usize>,
    pub stimulus_series: Column<usize>,
    pub stimulus_strength: Column<f64>,
}

impl Equations {
    fn store(equations: &[&Kinetics]) -> Self {
        let stimuli = || equations.iter().flat_map(|equation| &equation.stimuli);
        Self {
            decay: Column::of(equations, |equation| equation.decay),
            basal: Column::of(equations, |equation| equation.basal),
            noise_sd: Column::of(equations, |equation| equation.noise_sd),
            n_terms: Column::of(equations, |equation| equation.terms.len()),
            terms: Terms::store(&equations.iter().flat_map(|equation| &equation.terms).collect::<Vec<_>>()),
            n_stimuli: Column::of(equations, |equation| equation.stimuli.len()),
            stimulus_series: stimuli().map(|stimulus| stimulus.0).collect(),
            stimulus_strength: stimuli().map(|stimulus| stimulus.1).collect(),
        }
    }

    fn restore(&self) -> impl Iterator<Item = Kinetics> {
        let mut terms = self.terms.regulator.rows().map(|row| self.terms.term(row));
        let mut stimuli = self.stimulus_series.iter().zip(self.stimulus_strength.iter());
        self.decay.rows().map(move |row| Kinetics {
            decay: self.decay.at(row),
            basal: self.basal.at(row),
            terms: next(&mut terms, self.n_terms.at(row)),
            stimuli: next(&mut stimuli, self.n_stimuli.at(row)),
            noise_sd: self.noise_sd.at(row),
        })
    }
}

/// The next `count` items, in a list with no room to spare: most hold one or two.
fn next<T>(items: &mut impl Iterator<Item = T>, count: usize) -> Vec<T> {
    let mut list = Vec::with_capacity(count);
    list.extend(items.take(count));
    list
}

/// A row for each term.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Terms {
    pub regulator: Column<usize>,
    pub activity: Column<Option<u32>>,
    pub delayed: Column<bool>,
    pub shape: Shapes,
    pub coefficient: Column<f64>,
}

impl Terms {
    fn store(terms: &[&Term]) -> Self {
        Self {
            regulator: Column::of(terms, |term| term.regulator),
            activity: Column::of(terms, |term| term.activity),
            delayed: Column::of(terms, |term| term.delayed),
            shape: Shapes::store(terms, |term| term.shape),
            coefficient: Column::of(terms, |term| term.coefficient),
        }
    }

    fn term(&self, row: usize) -> Term {
        Term {
            regulator: self.regulator.at(row),
            activity: self.activity.at(row),
            delayed: self.delayed.at(row),
            shape: self.shape.at(row),
            coefficient: self.coefficient.at(row),
        }
    }
}
