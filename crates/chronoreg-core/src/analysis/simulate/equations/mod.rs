//! All that differs by method in a simulation.

mod kinetic;
mod sde;
mod second_order;

use super::Simulator;
use super::integrate::integrate;
use super::run::{Hold, Paths, Run};
use super::system::{Builder, Influence, Rate, System};
use crate::model::kinetic::Activity;
use crate::model::{Dynamics, Model, Regulation, Transform};
use crate::prepare::{Dataset, Layout};
use crate::random::Random;

/// The number of noisy runs behind the intervals of the published methods.
const NOISY_RUNS: usize = 32;

/// The equations of `model`, with their draws only if they are `drawn`.
pub(super) fn of(model: &Model, drawn: bool) -> Box<dyn Equations + '_> {
    match &model.findings.dynamics {
        Dynamics::Kinetic(network) => Box::new(kinetic::Posterior::new(model, network, drawn)),
        Dynamics::Sde(network) => Box::new(network),
        Dynamics::SecondOrder(network) => Box::new(network),
    }
}

/// What the variants after the first are draws of.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Draws {
    /// The equations; so many.
    Posterior(usize),
    /// The noise in one set of equations.
    Noise,
}

impl Draws {
    /// The variants with equations of their own.
    pub fn distinct(self) -> usize {
        if let Self::Posterior(count) = self { 1 + count } else { 1 }
    }

    pub fn variants(self) -> usize {
        if self == Self::Noise { 1 + NOISY_RUNS } else { self.distinct() }
    }
}

/// The genes of a run, which include all their regulators, as they stand at its start.
pub(super) struct Started<'a> {
    pub genes: &'a [usize],
    pub system: System,
    pub state: Vec<f64>,
    /// A stream for each gene, or none.
    pub noise: Vec<Random>,
    /// The longest step that is accurate enough.
    pub step: f64,
}

/// A method's fitted equations. The defaults are those of plain rate equations.
pub(super) trait Equations: Sync {
    /// From a gene's values to its levels; `None` where the table is logarithmic but the equations are not.
    fn transform(&self, data: &Dataset, gene: usize) -> Option<Transform>;

    /// The genes that a gene's equation reads.
    fn regulators(&self, variant: usize, gene: usize) -> Vec<usize>;

    /// A gene's equation, if it has one.
    fn rate(&self, builder: &mut Builder, variant: usize, gene: usize) -> Option<Rate>;

    fn draws(&self) -> Draws {
        Draws::Noise
    }

    /// A gene's level in each sample of `data`, as the fit would see it.
    fn levels(&self, data: &Dataset, _: &Layout, gene: usize, level: &dyn Fn(f64) -> f64) -> Vec<f64> {
        data.course.row(gene).iter().map(|&value| level(value)).collect()
    }

    /// The inputs that follow a stated course.
    fn activities(&self) -> &[Activity] {
        &[]
    }

    /// How long the stimulus of a series acts.
    fn stimulus_duration(&self) -> f64 {
        0.0
    }

    /// The time constants of the fastest stage and of a typical gene, if the genes have any.
    fn time_constants(&self) -> Option<[f64; 2]> {
        None
    }

    /// Whether anything pulls the levels back. Without that there is no steady state, and the
    /// equations hold only over the observed span.
    fn settles(&self) -> bool {
        true
    }

    /// The time between two steps of a difference equation.
    fn fixed_step(&self) -> Option<f64> {
        None
    }

    /// Whether a gene runs away even if its regulators stay put.
    fn is_unstable(&self, _gene: usize) -> bool {
        false
    }

    /// For each of so many genes, whether a small push would make it grow without end, were there no limit.
    fn growing(&self, genes: usize, _: &[Hold]) -> Vec<bool> {
        (0..genes).map(|gene| self.is_unstable(gene)).collect()
    }

    /// The path of each of the started genes.
    fn advance(&self, _: &Simulator, run: &Run, started: Started, holds: &[Hold]) -> Paths {
        Paths { levels: integrate(run, started, holds), settled: true }
    }
}

/// The regulators of a published method's regulatory function.
fn inputs(regulation: Option<&Regulation>) -> Vec<usize> {
    regulation.iter().flat_map(|regulation| &regulation.inputs).map(|input| input.regulator).collect()
}

/// Such a function as a rate.
fn drive(builder: &mut Builder, regulation: &Regulation) -> Rate {
    let influences = regulation.inputs.iter().map(|input| Influence {
        source: builder.input(input.regulator, None),
        shape: input.shape,
        coefficient: input.coefficient,
    });
    let interactions = regulation.interactions.clone();
    Rate { constant: regulation.basal, influences: influences.collect(), interactions, ..Rate::default() }
}
