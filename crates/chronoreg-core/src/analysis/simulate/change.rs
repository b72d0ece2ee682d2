//! One gene's change in the selected network, with the doubt that the draws cast on it.

use std::f64::consts::{GOLDEN_RATIO, PI};

use super::Simulator;
use super::equations::Draws;
use super::response::{Baseline, Shift};
use super::run::{Hold, Run};
use crate::statistics::{mean, quantile};

/// A gene has moved when it has changed by this many of its standard deviations.
const MOVED: f64 = 0.1;
/// The share of draws that an interval leaves out on each side.
const TAIL: f64 = 0.05;
/// The standard deviation of the logarithm of a true effect over that of the right equations.
const DISCREPANCY: f64 = 0.5;

/// How one gene responds. Effects are in the gene's standard deviations.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    /// The gene.
    pub gene: usize,
    /// Whether it is itself held.
    pub perturbed: bool,
    /// Its change in the selected network.
    pub effect: f64,
    /// What the draws say; `None` where there are none.
    pub uncertainty: Option<Uncertainty>,
    /// When the selected network changes it most; `None` at steady state or without any change.
    pub time: Option<f64>,
    /// Its value at that time in the selected network, without and with the perturbation.
    pub values: [f64; 2],
}

/// The draws of one gene's effect, in which each edge counts by its score.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Uncertainty {
    /// A range that holds the effect, and 90% of the draws.
    pub interval: [f64; 2],
    /// The mean of the draws, without the most extreme on each side.
    pub expected: f64,
    /// The share that move the gene by a tenth of a standard deviation in the direction of the effect,
    /// or else of the expected one.
    pub agreement: f64,
}

impl Change {
    /// The expected effect, or the effect where nothing is drawn.
    pub(super) fn expected(&self) -> f64 {
        self.uncertainty.map_or(self.effect, |uncertainty| uncertainty.expected)
    }
}

impl Uncertainty {
    fn new(effect: f64, mut draws: Vec<f64>, stretched: &[f64]) -> Self {
        draws.sort_by(f64::total_cmp);
        let (interval, trimmed) = (interval(effect, stretched), (TAIL * draws.len() as f64).round() as usize);
        let expected = mean(&draws[trimmed..draws.len() - trimmed]).clamp(interval[0], interval[1]);
        let direction = if effect == 0.0 { expected } else { effect }.signum();
        let agreeing = draws.iter().filter(|&&draw| draw * direction >= MOVED).count();
        Self { interval, expected, agreement: agreeing as f64 / draws.len() as f64 }
    }
}

/// The range that holds `point` and, nine times in ten, a further draw. The k-th of n draws has
/// k / (n + 1) of the distribution below it, so for few draws the ends lie further out than their quantiles.
pub(super) fn interval(point: f64, draws: &[f64]) -> [f64; 2] {
    let count = draws.len() as f64;
    let tail = ((TAIL * (count + 1.0) - 1.0) / (count - 1.0)).max(0.0);
    [quantile(draws, tail).min(point), quantile(draws, 1.0 - tail).max(point)]
}

impl Simulator<'_> {
    /// A draw's perturbed level, with the error of the equations themselves. The posterior takes their
    /// form for granted, but a perturbation leads where no data has tested it. So each draw's effect is
    /// stretched by its own factor; these lie evenly over a log-logistic distribution.
    pub(super) fn stretched(
        &self,
        variant: usize,
        holds: &[Hold],
        gene: usize,
        [before, after]: [f64; 2],
    ) -> f64 {
        if self.equations.draws() == Draws::Noise || Hold::any(holds, gene) {
            return after;
        }
        let share = (variant as f64 * GOLDEN_RATIO).fract();
        before + (after - before) * (share / (1.0 - share)).powf(DISCREPANCY * 3f64.sqrt() / PI)
    }
}

/// The shifts under one perturbation.
pub(super) struct Response<'a> {
    pub simulator: &'a Simulator<'a>,
    pub run: &'a Run,
    pub baseline: &'a Baseline<'a>,
    pub holds: &'a [Hold],
    pub point: &'a [Shift],
    pub draws: Vec<Vec<Shift>>,
}

impl Response<'_> {
    pub fn change(&self, gene: usize) -> Change {
        let scale = &self.simulator.scales[gene];
        let effect = |shifts: &[Shift]| {
            Shift::of(shifts, gene).map_or(0.0, |s| scale.effect(s.levels[0], s.levels[1]))
        };
        let draws: Vec<f64> = self.draws.iter().map(|shifts| effect(shifts)).collect();
        let stretched: Vec<f64> = (self.draws.iter().zip(1..))
            .map(|(shifts, variant)| {
                let levels = Shift::of(shifts, gene).map_or([0.0; 2], |shift| shift.levels);
                scale.effect(levels[0], self.simulator.stretched(variant, self.holds, gene, levels))
            })
            .collect();
        let (shift, path) = (Shift::of(self.point, gene), self.baseline.path(gene));
        Change {
            gene,
            perturbed: Hold::any(self.holds, gene),
            effect: effect(self.point),
            uncertainty: (!draws.is_empty()).then(|| Uncertainty::new(effect(self.point), draws, &stretched)),
            time: shift.and_then(|shift| shift.at).map(|at| self.run.times[at]),
            values: shift
                .map_or([path[path.len() - 1]; 2], |shift| shift.levels)
                .map(|level| scale.value(level)),
        }
    }
}
