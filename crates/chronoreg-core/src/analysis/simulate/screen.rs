//! Knocking out each regulator in turn.

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::response::{Baseline, Change, Response};
use super::{NEGLIGIBLE, Scenario, Simulator};
use crate::model::Model;
use crate::{Error, Monitor, Notice, Result};

/// A gene is counted as up or down from this many of its standard deviations on.
const COUNTED: f64 = 0.5;

/// What the knockout of one regulator does to the genes of interest, itself apart.
#[derive(Clone, Debug, PartialEq)]
pub struct Knockout {
    /// The regulator.
    pub regulator: usize,
    /// The sum of the sizes of its effects, in standard deviations.
    pub total_effect: f64,
    /// How many genes rise by half a standard deviation or more.
    pub up: usize,
    /// How many fall by as much.
    pub down: usize,
    /// The gene that changes most, if any does.
    pub strongest: Option<Change>,
}

/// The result of [`screen`].
#[derive(Clone, Debug, PartialEq)]
pub struct Screen {
    /// Every regulator, by falling total effect.
    pub knockouts: Vec<Knockout>,
    /// What the user should know.
    pub notices: Vec<Notice>,
}

/// Ranks the regulators by the effect of their knockouts on the scenario's genes.
pub fn screen(model: &Model, scenario: &Scenario, monitor: &dyn Monitor) -> Result<Screen> {
    if !scenario.interventions.is_empty() {
        return Err(Error::Input("a screen makes its own knockouts; leave out ⟦knockout⟧ and ⟦set⟧".into()));
    }
    let simulator = Simulator::new(model);
    let mut run = simulator.plan(scenario, true)?;
    run.refined = false;
    let mut notices = simulator.caveats(&run);
    let genes = simulator.of_interest(scenario, &mut notices)?;
    // A steady state costs a hundredth of a run through time, so only there can every draw be afforded.
    let variants = if run.course.rests { simulator.shifting_variants(&run) } else { 1 };
    let baselines: Vec<Baseline> = (0..variants)
        .into_par_iter()
        .map(|variant| Baseline::new(&simulator, &run, variant, &genes))
        .collect();

    notices.extend(baselines[0].misfit());

    let (regulators, done) = (&model.data.regulators, AtomicUsize::new(0));
    let results: Vec<(Knockout, bool)> = (regulators.par_iter())
        .map(|&regulator| {
            monitor.check()?;
            let scale = &simulator.scales[regulator];
            let holds = [(regulator, scale.level(scale.knockout))];
            let (shifts, settled): (Vec<_>, Vec<bool>) = baselines.iter().map(|b| b.shifts(&holds)).unzip();
            monitor.progress(done.fetch_add(1, Ordering::Relaxed) + 1, regulators.len());
            Ok((summarise(regulator, &Response { point: &baselines[0], holds: &holds, shifts }), settled[0]))
        })
        .collect::<Result<_>>()?;
    let unsettled: Vec<usize> = results.iter().filter(|r| !r.1).map(|r| r.0.regulator).collect();
    notices.extend(simulator.warn("the network does not settle, so effects are rough, without", &unsettled));
    let mut knockouts: Vec<Knockout> = results.into_iter().map(|result| result.0).collect();
    knockouts.sort_by(|a, b| b.total_effect.total_cmp(&a.total_effect));
    Ok(Screen { knockouts, notices })
}

fn summarise(regulator: usize, response: &Response) -> Knockout {
    let mut effects: Vec<(usize, f64)> = response.effects().into_iter().enumerate().collect();
    effects.retain(|&(gene, effect)| gene != regulator && effect.abs() >= NEGLIGIBLE);
    let strongest = effects.iter().max_by(|a, b| a.1.abs().total_cmp(&b.1.abs()));
    Knockout {
        regulator,
        total_effect: effects.iter().fold(0.0, |total, effect| total + effect.1.abs()),
        up: effects.iter().filter(|effect| effect.1 >= COUNTED).count(),
        down: effects.iter().filter(|effect| effect.1 <= -COUNTED).count(),
        strongest: strongest.map(|effect| response.change(effect.0)),
    }
}
