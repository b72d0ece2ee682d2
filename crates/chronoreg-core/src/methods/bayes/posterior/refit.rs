//! A target's single best equation for a given set of regulators.

use rayon::prelude::*;

use super::equation::equation;
use super::tied;
use crate::methods::bayes::design::basis::Basis;
use crate::methods::bayes::design::context::{Context, TargetData};
use crate::methods::bayes::design::covariate::Cause;
use crate::methods::bayes::likelihood::grid::{GRID, Lanes};
use crate::methods::bayes::likelihood::kalman::Input;
use crate::methods::bayes::likelihood::marginal::{REGULATOR_SLOTS, Regression, SLOTS};
use crate::methods::bayes::mcmc::state::State;
use crate::methods::bayes::prior::inclusion::{SLABS, allowed_points};
use crate::model::kinetic::Stage;
use crate::model::kinetic::{Activity, Kinetics, Network, Term};
use crate::prepare::Dataset;
use crate::random::Random;

/// The log marginal likelihood that a stimulus or an offset must add to enter an equation.
const ADMISSION: f32 = 2.0;

/// Fits point models, one after another.
pub(crate) struct PointFitter<'a> {
    context: &'a Context<'a>,
    activities: &'a [Activity],
    stage: Stage,
    regression: Regression,
}

impl<'a> PointFitter<'a> {
    /// `lag` is that of delayed terms, in steps.
    pub(crate) fn new(context: &'a Context<'a>, activities: &'a [Activity], lag: f64) -> Self {
        let regression = Regression::new(context.layout.rows.len(), 1.0);
        Self { context, activities, stage: Stage::new(&context.layout, 1.0 / lag), regression }
    }

    /// Refits `terms` under the timing that suits them better.
    pub(crate) fn fit_timing(
        &mut self,
        gene: usize,
        terms: &[Term],
        covariates: &[u32],
        prior: &Lanes,
    ) -> Kinetics {
        let prompt: Vec<Term> = terms.iter().map(|&term| Term { delayed: false, ..term }).collect();
        let delayed: Vec<Term> =
            terms.iter().map(|&term| Term { delayed: term.activity.is_none(), ..term }).collect();
        let first = self.fit(gene, &prompt, covariates, prior);
        let second = (delayed != prompt).then(|| self.fit(gene, &delayed, covariates, prior));
        second.filter(|second| second.0 > first.0).unwrap_or(first).1
    }

    /// So many draws of the coefficients of the equation with `terms`.
    pub(crate) fn draws(
        &mut self,
        gene: usize,
        terms: &[Term],
        covariates: &[u32],
        prior: &Lanes,
        count: usize,
        random: &mut Random,
    ) -> Vec<Kinetics> {
        let target_data = self.context.target_data(gene);
        let (_, state, bases) = self.regress(gene, &target_data, terms, covariates, prior);
        let draw = |_| {
            tied::untie(
                equation(self.context, &target_data, &bases, &state, &self.regression, Some(random)),
                terms,
            )
        };
        (0..count).map(draw).collect()
    }

    /// Refits `terms`, and gives the log marginal likelihood too.
    fn fit(&mut self, gene: usize, terms: &[Term], covariates: &[u32], prior: &Lanes) -> (f32, Kinetics) {
        let target_data = self.context.target_data(gene);
        let (log_marginal, state, bases) = self.regress(gene, &target_data, terms, covariates, prior);
        (
            log_marginal,
            tied::untie(equation(self.context, &target_data, &bases, &state, &self.regression, None), terms),
        )
    }

    /// Fills the regression with `terms`, and with those of the `covariates` that earn their place.
    /// `prior` is over the grid.
    fn regress(
        &mut self,
        gene: usize,
        target_data: &TargetData,
        terms: &[Term],
        covariates: &[u32],
        prior: &Lanes,
    ) -> (f32, State, Vec<Basis>) {
        let Self { context, regression, .. } = self;
        let filter = &target_data.view().filter;
        regression.set_target(filter, &target_data.response);
        let (mut state, mut bases) = (State::default(), Vec::new());
        let inputs = tied::inputs(context, self.activities, terms);
        for (slot, (term, course)) in inputs.into_iter().take(REGULATOR_SLOTS).enumerate() {
            let (basis, values) = Basis::new(term, &course, &self.stage);
            bases.push(basis);
            state.slots[slot] = Some(slot as u32);
            regression.fill(slot, filter, Input::Basis(&values), state.filled());
        }

        let prior = allowed_points(prior, context.measured_decay(gene));
        let mut best = settle(regression, state, &prior);
        // An equation has no clock, so it is fitted without one.
        for &covariate in covariates
            .iter()
            .filter(|&&covariate| context.covariates[covariate as usize].cause != Cause::Rhythm)
        {
            let Some(slot) = (REGULATOR_SLOTS..SLOTS).find(|&slot| state.slots[slot].is_none()) else {
                break;
            };
            state.slots[slot] = Some(covariate);
            regression.fill(
                slot,
                filter,
                Input::Covariate(&context.covariates[covariate as usize]),
                state.filled(),
            );
            let with_covariate = settle(regression, state, &prior);
            if with_covariate.0 > best.0 + ADMISSION {
                best = with_covariate;
            }
            state = best.1;
        }
        (best.0, best.1, bases)
    }
}

/// The slots of `state` with the grid point and slab variance that suit them best, and the log marginal likelihood.
fn settle(regression: &Regression, state: State, prior: &Lanes) -> (f32, State) {
    let mut best = (f32::MIN, state);
    for slab in 0..SLABS {
        let log_marginal = regression.log_marginal(&State { slab, ..state }.ridges());
        for point in 0..GRID {
            if log_marginal[point] + prior[point] > best.0 {
                best = (log_marginal[point] + prior[point], State { point, slab, ..state });
            }
        }
    }
    best
}

/// For each gene whose point model has regulators, that model refitted to other values and activities.
pub(crate) fn refit(data: &Dataset, activities: &[Activity], network: &Network) -> Vec<Option<Kinetics>> {
    let context = Context::of(data, network);
    (network.targets.par_iter().enumerate())
        .map_init(
            || PointFitter::new(&context, activities, network.lag / context.layout.step),
            |fitter, (gene, target)| {
                let point = &target.as_ref().filter(|target| !target.point.terms.is_empty())?.point;
                let plausible =
                    (0..).zip(&context.covariates).filter(|(_, covariate)| match covariate.cause {
                        Cause::Stimulus(series) => point.stimuli.iter().any(|stimulus| stimulus.0 == series),
                        Cause::CommonStimulus | Cause::Offset | Cause::Rhythm => true,
                    });
                let covariates: Vec<u32> = plausible.map(|(index, _)| index).collect();
                Some(fitter.fit(gene, &point.terms, &covariates, &[0.0; GRID]).1)
            },
        )
        .collect()
}
