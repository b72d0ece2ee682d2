//! The edges and equations of format 1.

use serde::Deserialize;

use crate::result::schema::column::Column;
use crate::result::schema::transform::{self, Shapes};
use crate::result::schema::{edges, kinetic, network, published};

/// Regulator, target, score, effect, its sd, q value, selected, and whether it leans on the prior.
pub(super) type Edge = (usize, usize, f64, f64, f64, Option<f64>, bool, bool);
/// Target, members and probability.
pub(super) type CredibleSet = (usize, Vec<(usize, f64)>, f64);
/// Decay, basal, terms, stimuli and the sd of the noise.
type Kinetics = (f64, f64, Vec<Term>, Vec<(usize, f64)>, f64);
/// Regulator, activity, delayed, shape and coefficient.
type Term = (usize, Option<u32>, bool, Shape, f64);
/// Basal, inputs (regulator, shape, coefficient and error) and interactions.
type Regulation = (f64, Vec<(usize, Shape, f64, f64)>, Vec<([usize; 2], f64)>);
/// Drift, sigma, log-likelihood, squared error and r².
type SdeFit = (Regulation, f64, f64, f64, f64);
/// a, b, regulation, extracted, the variances of expression and regulation, the sd of the noise, and r².
type SecondOrderFit = (f64, f64, Regulation, Vec<f64>, f64, f64, f64, f64);

#[derive(Deserialize)]
pub(super) enum Dynamics {
    Kinetic(Kinetic),
    Sde((Transform, Vec<Option<SdeFit>>)),
    SecondOrder((f64, Vec<Option<SecondOrderFit>>)),
}

#[derive(Deserialize)]
pub(super) struct Kinetic {
    standards: Vec<Option<(Transform, f64, f64)>>,
    /// The point model and the draws.
    targets: Vec<Option<(Kinetics, Vec<Kinetics>)>>,
    lag: f64,
    stimulus_duration: f64,
    start_variance: f64,
    activities: Vec<(usize, Vec<f64>)>,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) enum Transform {
    Identity,
    SquareRoot { shift: f64 },
    Log { shift: f64 },
}

#[derive(Clone, Copy, Deserialize)]
pub(super) enum Shape {
    Linear,
    Sigmoid { centre: f64, slope: f64 },
}

pub(super) fn migrate(edges: &[Edge], sets: Vec<CredibleSet>, dynamics: Dynamics) -> network::Network {
    let block = edges::Edges {
        regulator: Column::of(edges, |edge| edge.0),
        target: Column::of(edges, |edge| edge.1),
        score: Column::of(edges, |edge| edge.2),
        effect: Column::of(edges, |edge| edge.3),
        effect_sd: Column::of(edges, |edge| edge.4),
        q_value: Column::of(edges, |edge| edge.5),
        selected: Column::of(edges, |edge| edge.6),
        leans_on_prior: Column::of(edges, |edge| edge.7),
        ..Default::default()
    };
    let set =
        |(target, members, probability)| network::Set { target, members, probability, ..Default::default() };
    let credible_sets = sets.into_iter().map(set).collect();
    let mut network = network::Network { edges: vec![block], credible_sets, ..Default::default() };
    match dynamics {
        Dynamics::Kinetic(old) => network.kinetic = Some(old.migrate()),
        Dynamics::Sde((transform, targets)) => network.sde = Some(sde(transform, &targets)),
        Dynamics::SecondOrder((step, targets)) => network.second_order = Some(second_order(step, &targets)),
    }
    network
}

impl Kinetic {
    fn migrate(self) -> kinetic::Kinetic {
        let targets = self.targets.iter().flatten();
        let rows = &targets.flat_map(|(point, draws)| [point].into_iter().chain(draws)).collect::<Vec<_>>();
        let terms = &rows.iter().flat_map(|row| &row.2).collect::<Vec<_>>();
        let stimuli = &rows.iter().flat_map(|row| &row.3).collect::<Vec<_>>();
        let activity = |(regulator, levels): &(usize, Vec<f64>)| kinetic::Activity {
            regulator: *regulator,
            levels: levels[..].into(),
            ..Default::default()
        };
        kinetic::Kinetic {
            standards: self.standards.iter().map(|one| one.map(|s| (s.0.migrate(), s.1, s.2))).collect(),
            n_equations: Column::of(&self.targets, |target| target.as_ref().map_or(0, |t| 1 + t.1.len())),
            equations: kinetic::Equations {
                decay: Column::of(rows, |row| row.0),
                basal: Column::of(rows, |row| row.1),
                noise_sd: Column::of(rows, |row| row.4),
                n_terms: Column::of(rows, |row| row.2.len()),
                terms: kinetic::Terms {
                    regulator: Column::of(terms, |term| term.0),
                    activity: Column::of(terms, |term| term.1),
                    delayed: Column::of(terms, |term| term.2),
                    shape: Shapes::of(terms, |term| term.3.sigmoid()),
                    coefficient: Column::of(terms, |term| term.4),
                    ..Default::default()
                },
                n_stimuli: Column::of(rows, |row| row.3.len()),
                stimulus_series: Column::of(stimuli, |stimulus| stimulus.0),
                stimulus_strength: Column::of(stimuli, |stimulus| stimulus.1),
                ..Default::default()
            },
            lag: self.lag,
            stimulus_duration: self.stimulus_duration,
            start_variance: self.start_variance,
            activities: self.activities.iter().map(activity).collect(),
            ..Default::default()
        }
    }
}

fn sde(transform: Transform, targets: &[Option<SdeFit>]) -> published::Sde {
    let fits = &targets.iter().flatten().collect::<Vec<_>>();
    published::Sde {
        transform: transform.migrate(),
        is_target: Column::of(targets, Option::is_some),
        drift: regulations(&fits.iter().map(|fit| &fit.0).collect::<Vec<_>>()),
        sigma: Column::of(fits, |fit| fit.1),
        log_likelihood: Column::of(fits, |fit| fit.2),
        squared_error: Column::of(fits, |fit| fit.3),
        r_squared: Column::of(fits, |fit| fit.4),
        ..Default::default()
    }
}

fn second_order(step: f64, targets: &[Option<SecondOrderFit>]) -> published::SecondOrder {
    let fits = &targets.iter().flatten().collect::<Vec<_>>();
    published::SecondOrder {
        step,
        is_target: Column::of(targets, Option::is_some),
        a: Column::of(fits, |fit| fit.0),
        b: Column::of(fits, |fit| fit.1),
        regulation: regulations(&fits.iter().map(|fit| &fit.2).collect::<Vec<_>>()),
        extracted: fits.iter().map(|fit| fit.3[..].into()).collect(),
        expression_variance: Column::of(fits, |fit| fit.4),
        regulation_variance: Column::of(fits, |fit| fit.5),
        noise_sd: Column::of(fits, |fit| fit.6),
        r_squared: Column::of(fits, |fit| fit.7),
        ..Default::default()
    }
}

fn regulations(rows: &[&Regulation]) -> published::Regulations {
    let inputs = &rows.iter().flat_map(|row| &row.1).collect::<Vec<_>>();
    published::Regulations {
        basal: Column::of(rows, |row| row.0),
        n_inputs: Column::of(rows, |row| row.1.len()),
        regulator: Column::of(inputs, |input| input.0),
        shape: Shapes::of(inputs, |input| input.1.sigmoid()),
        coefficient: Column::of(inputs, |input| input.2),
        error: Column::of(inputs, |input| input.3),
        interactions: rows.iter().map(|row| row.2.clone()).collect(),
        ..Default::default()
    }
}

impl Transform {
    fn migrate(self) -> transform::Transform {
        match self {
            Self::Identity => transform::Transform::Identity,
            Self::SquareRoot { shift } => transform::Transform::SquareRoot(shift),
            Self::Log { shift } => transform::Transform::Log(shift),
        }
    }
}

impl Shape {
    fn sigmoid(self) -> Option<(f64, f64)> {
        if let Self::Sigmoid { centre, slope } = self { Some((centre, slope)) } else { None }
    }
}
