//! From a regression to an equation with numbers.

use std::f64::consts::SQRT_2;

use rand::RngExt;
use rand_distr::{ChiSquared, StandardNormal};

use crate::methods::bayes::design::basis::Basis;
use crate::methods::bayes::design::context::{Context, TargetData};
use crate::methods::bayes::design::covariate::Cause;
use crate::methods::bayes::likelihood::grid::decay;
use crate::methods::bayes::likelihood::marginal::{REGULATOR_SLOTS, Regression, TARGET};
use crate::methods::bayes::mcmc::state::State;
use crate::model::kinetic::{Kinetics, Term};
use crate::random::Random;

/// The equation of a `state` whose regulator slots index `bases`, with coefficients drawn from
/// their posterior or, without `random`, at its mean.
pub(crate) fn equation(
    context: &Context,
    target_data: &TargetData,
    bases: &[Basis],
    state: &State,
    regression: &Regression,
    random: Option<&mut Random>,
) -> Kinetics {
    let factor = regression.factor(state.point, &state.ridges());
    let (mut coordinates, mut intercept) = (factor.solved, regression.intercepts[TARGET][state.point]);
    if let Some(random) = random {
        let freedom = ChiSquared::new((2.0 * regression.power()).max(3.0)).expect("it is positive");
        let sd = (factor.residual / random.sample(freedom)).sqrt();
        for value in coordinates[..factor.size].iter_mut().chain([&mut intercept]) {
            *value += sd * random.sample::<f32, _>(StandardNormal);
        }
    }
    // A measured rate stands in for the grid point that is nearest to it.
    let nearest = decay(state.point);
    let rate =
        target_data.measured_decay.map_or(nearest, |rate| rate.clamp(nearest / SQRT_2, nearest * SQRT_2));
    let mut kinetics = Kinetics {
        decay: rate / context.layout.step,
        basal: 0.0,
        terms: Vec::with_capacity(state.bases().count()),
        stimuli: Vec::new(),
        noise_sd: f64::from(factor.residual / regression.freedom.max(1.0)).sqrt(),
    };
    for (&slot, coefficient) in factor.slots[..factor.size].iter().zip(factor.coefficients(coordinates)) {
        intercept -= coefficient * regression.intercepts[slot][state.point];
        let (index, coefficient) =
            (state.slots[slot].expect("the factor holds filled slots") as usize, f64::from(coefficient));
        if slot < REGULATOR_SLOTS {
            let Basis { term, centre, scale } = bases[index];
            kinetics.terms.push(Term { coefficient: coefficient / scale, ..term });
            kinetics.basal -= coefficient * centre / scale;
            continue;
        }
        let stimulated = match context.covariates[index].cause {
            Cause::Stimulus(series) => series..series + 1,
            Cause::CommonStimulus => 0..context.layout.series.len(),
            Cause::Offset | Cause::Rhythm => 0..0,
        };
        kinetics.stimuli.extend(stimulated.map(|series| (series, coefficient)));
    }
    kinetics.stimuli.sort_by_key(|stimulus| stimulus.0);
    kinetics.stimuli.dedup_by(|next, kept| {
        kept.1 += if next.0 == kept.0 { next.1 } else { 0.0 };
        next.0 == kept.0
    });
    kinetics.basal += f64::from(intercept / target_data.view().filter.intercept_length[state.point]);
    kinetics
}
