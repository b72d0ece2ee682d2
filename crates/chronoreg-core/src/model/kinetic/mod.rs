//! The model of `bayes`: first-order kinetics on standardised levels, in the unit of the times.
//!
//! ```text
//! dx/dt = decay (basal + Σ coefficient shape(input) + stimulus(t) - x)
//! ```
//!
//! An input is a regulator's standardised level or activity, either as it is or delayed as a protein
//! would be, by one more first-order stage: `dp/dt = (level - p) / lag`, starting at `p = level`.

mod curves;
mod explain;
mod relaxation;

pub(crate) use curves::Solver;
pub(crate) use relaxation::{Stage, relaxation};
use serde::{Deserialize, Serialize};

use super::{Shape, Transform};
use crate::prepare::Layout;
use crate::statistics::{mean, sd};

/// The map between a gene's values in the dataset and its standardised level.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Standard {
    /// Applied first.
    pub transform: Transform,
    /// The mean of the transformed values.
    pub mean: f64,
    /// Their standard deviation; positive.
    pub sd: f64,
}

impl Standard {
    /// The standardised level of a value.
    pub fn apply(self, value: f64) -> f64 {
        (self.transform.apply(value) - self.mean) / self.sd
    }

    /// The standardised level in each sample of a gene's `values`, less the batch offsets.
    pub(crate) fn levels(self, layout: &Layout, values: &[f64]) -> Vec<f64> {
        let mut levels: Vec<f64> = values.iter().map(|&value| self.apply(value)).collect();
        layout.remove_batch_offsets(&mut levels);
        levels
    }

    /// The value of a standardised level.
    pub fn invert(self, level: f64) -> f64 {
        self.transform.invert(self.mean + self.sd * level)
    }
}

/// One regulator's part in a target's equation.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Term {
    /// The regulating gene.
    pub regulator: usize,
    /// Where the input is not the regulator's level: an index into [`Network::activities`].
    pub activity: Option<u32>,
    /// Whether the input passes the stage of [`Network::lag`].
    pub delayed: bool,
    /// The response to the input.
    pub shape: Shape,
    /// The weight of the response.
    pub coefficient: f64,
}

/// The equation of one target.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Kinetics {
    /// The rate at which the target approaches its steady state.
    pub decay: f64,
    /// The constant term.
    pub basal: f64,
    /// The regulators.
    pub terms: Vec<Term>,
    /// Series (indices into [`Design::series`](crate::data::Design::series)) in which the target
    /// feels the stimulus, each with its strength.
    pub stimuli: Vec<(usize, f64)>,
    /// The standard deviation of a measurement around the solution.
    pub noise_sd: f64,
}

impl Kinetics {
    /// The strength of the stimulus in one series.
    pub fn stimulus(&self, series: usize) -> f64 {
        self.stimuli.iter().filter(|stimulus| stimulus.0 == series).map(|stimulus| stimulus.1).sum()
    }
}

/// The posterior of one target.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Target {
    /// The selected edges, refitted.
    pub point: Kinetics,
    /// Equally likely draws from the posterior; every target has the same number.
    pub draws: Vec<Kinetics>,
}

/// A regulator's activity, estimated from its known targets.
///
/// It has no equation of its own, so a simulation keeps it on its observed course unless the
/// regulator itself is perturbed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Activity {
    /// The regulating gene.
    pub regulator: usize,
    /// The standardised activity in each sample.
    pub levels: Vec<f64>,
}

impl Activity {
    /// From `levels` on any scale.
    pub(crate) fn standardised(regulator: usize, levels: &[f64]) -> Self {
        let (centre, spread) = (mean(levels), sd(levels).max(1e-12));
        Self { regulator, levels: levels.iter().map(|level| (level - centre) / spread).collect() }
    }
}

/// All the equations.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Network {
    /// For each gene, its scale; `None` if it was left out.
    pub standards: Vec<Option<Standard>>,
    /// For each gene, its posterior; `None` if it is not a target.
    pub targets: Vec<Option<Target>>,
    /// The time constant of the protein stage; positive.
    pub lag: f64,
    /// The stimulus acts from each series' first sample for this long (which may be infinite).
    pub stimulus_duration: f64,
    /// The variance of a series' first distance from steady state, in units of the noise.
    pub start_variance: f64,
    /// The activities that terms refer to.
    pub activities: Vec<Activity>,
}

impl Network {
    /// The same for so many genes, of which the further ones have no scale and no equation.
    pub(crate) fn widened(mut self, genes: usize) -> Self {
        self.standards.resize(genes, None);
        self.targets.resize(genes, None);
        self
    }

    /// No equation for any of so many genes.
    pub(crate) fn empty(genes: usize) -> Self {
        Self {
            standards: vec![None; genes],
            targets: vec![None; genes],
            lag: 1.0,
            stimulus_duration: 0.0,
            start_variance: 0.0,
            activities: Vec::new(),
        }
    }
}
