//! Knocking out each regulator in turn.

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::change::{Change, Response};
use super::course::Observed;
use super::response::{Baseline, Shift};
use super::run::Hold;
use super::{NEGLIGIBLE, Scenario, Simulator};
use crate::model::Model;
use crate::{Error, Monitor, Notice, Result, some_of};

/// A gene is counted as up or down from this many of its standard deviations on.
const COUNTED: f64 = 0.5;
/// A run through time costs a hundred steady states, so there only this many rows get draws.
const DRAWN_FROM_A_SERIES: usize = 20;

/// What the knockout of one regulator does to the genes of interest, itself apart, in the selected network.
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
    /// The share of the series' simulated response that is lost; negative if it grows.
    pub blunts: Option<f64>,
    /// The gene that changes most.
    pub strongest: Change,
}

/// The result of [`screen`].
#[derive(Clone, Debug, PartialEq)]
pub struct Screen {
    /// Every regulator that has an effect, by falling total effect.
    pub knockouts: Vec<Knockout>,
    /// What the user should know.
    pub notices: Vec<Notice>,
}

/// Ranks the regulators by the effect of their knockouts on the scenario's genes.
pub fn screen(model: &Model, scenario: &Scenario, monitor: &dyn Monitor) -> Result<Screen> {
    if !scenario.interventions.is_empty() {
        return Err(Error::Input("a screen makes its own knockouts; leave out ⟦knockout⟧ and ⟦set⟧".into()));
    }
    let simulator = &Simulator::new(model);
    let mut run = simulator.plan(&Observed::new(simulator, &model.data), scenario, true)?;
    run.refined = false;
    let (run, mut notices) = (&run, simulator.caveats(&run));
    let genes = simulator.of_interest(scenario, &mut notices)?;
    let baseline = &Baseline::new(simulator, run, 0, &genes);
    notices.extend(baseline.misfit());
    let sizes = baseline.response().map(|sizes| (sizes.iter().sum::<f64>(), sizes));

    let mut regulators: Vec<usize> = simulator
        .upstream(0)
        .reach(&genes)
        .iter()
        .flat_map(|&g| simulator.upstream(0).0[g].clone())
        .collect();
    regulators.sort_unstable();
    regulators.dedup();
    let done = AtomicUsize::new(0);
    let knock_out = |&regulator: &usize| {
        monitor.check()?;
        let holds = &[Hold::knockout(simulator, regulator)];
        let (mut shifts, settled) = baseline.shifts(holds, &[]);
        let effect = |shift: &Shift| simulator.scales[shift.gene].effect(shift.levels[0], shift.levels[1]);
        shifts.retain(|shift| shift.gene != regulator && effect(shift).abs() >= NEGLIGIBLE);
        monitor.progress(done.fetch_add(1, Ordering::Relaxed) + 1, regulators.len());
        let Some(&shift) = shifts.iter().max_by(|a, b| effect(a).abs().total_cmp(&effect(b).abs())) else {
            return Ok(None);
        };
        let blunts = sizes.as_ref().and_then(|(total, sizes)| {
            let others = total - genes.binary_search(&regulator).map_or(0.0, |place| sizes[place]);
            (others > 0.0).then(|| shifts.iter().map(|shift| shift.blunted).sum::<f64>() / others)
        });
        let response = Response { simulator, run, baseline, holds, point: &[shift], draws: Vec::new() };
        let knockout = Knockout {
            regulator,
            total_effect: shifts.iter().map(|shift| effect(shift).abs()).sum(),
            up: shifts.iter().filter(|shift| effect(shift) >= COUNTED).count(),
            down: shifts.iter().filter(|shift| effect(shift) <= -COUNTED).count(),
            blunts,
            strongest: response.change(shift.gene),
        };
        Ok(Some((knockout, shift, settled)))
    };
    let mut rows: Vec<_> =
        regulators.par_iter().filter_map(|gene| knock_out(gene).transpose()).collect::<Result<_>>()?;
    rows.sort_by(|a, b| b.0.total_effect.total_cmp(&a.0.total_effect));

    let drawn = if run.course.rests { rows.len() } else { rows.len().min(DRAWN_FROM_A_SERIES) };
    let mut strongest: Vec<usize> = rows[..drawn].iter().map(|row| row.1.gene).collect();
    strongest.sort_unstable();
    strongest.dedup();
    let variants = (1..simulator.shifting_variants(run)).into_par_iter();
    let baselines: Vec<Baseline> = variants.map(|v| Baseline::new(simulator, run, v, &strongest)).collect();
    rows[..drawn].par_iter_mut().try_for_each(|(knockout, shift, _)| {
        let (holds, point) = (&[Hold::knockout(simulator, knockout.regulator)], &[*shift]);
        let draws = baselines.iter().map(|baseline| baseline.shifts(holds, point).0).collect();
        knockout.strongest = Response { simulator, run, baseline, holds, point, draws }.change(shift.gene);
        monitor.check()
    })?;

    let unsettled: Vec<usize> = rows.iter().filter(|row| !row.2).map(|row| row.0.regulator).collect();
    notices.extend(simulator.warn("the network does not settle, so effects are rough, without", &unsettled));
    let knockouts: Vec<Knockout> = rows.into_iter().map(|row| row.0).collect();
    notices.extend(conclusion(model, &knockouts));
    Ok(Screen { knockouts, notices })
}

fn conclusion(model: &Model, knockouts: &[Knockout]) -> Option<Notice> {
    if knockouts.is_empty() {
        let cause = match model.selected().next() {
            None => "no edge is selected",
            Some(_) => "in the selected network no knockout changes a gene of interest from this start",
        };
        return Some(Notice::warning(format!(
            "the screen has nothing to report, as {cause}; ⟦knockout⟧ shows what one gene's weaker edges suggest"
        )));
    }
    let mut shares: Vec<(usize, f64)> = knockouts
        .iter()
        .filter_map(|knockout| Some((knockout.regulator, 100.0 * knockout.blunts?)))
        .collect();
    shares.retain(|share| share.1 >= 0.5);
    shares.sort_by(|a, b| b.1.total_cmp(&a.1));
    let genes = model.data.course.genes();
    let names: Vec<String> = shares
        .iter()
        .take(5)
        .map(|&(gene, share)| format!("{} ({share:.0}%)", genes[gene].label()))
        .collect();
    (!names.is_empty())
        .then(|| Notice::note(format!("the knockouts that blunt the response most: {}", some_of(&names))))
}
