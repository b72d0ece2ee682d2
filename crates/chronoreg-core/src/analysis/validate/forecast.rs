//! Refitting without some samples, and forecasting them.
//!
//! The kept samples are normalised, scaled and fitted as if the others had never been measured.

use std::collections::{BTreeMap, HashSet};

use serde::Deserialize;

use super::judge::{Judge, renormalised};
use crate::data::{Design, Experiment, TimeCourse};
use crate::model::Model;
use crate::prepare::{Dataset, pooled_series, prepare};
use crate::settings::{Scale, Settings};
use crate::{Error, Monitor, Result, methods};

const MOST_FOLDS: usize = 5;
/// With fewer series than this, too little would be left to fit.
const FEWEST_SERIES: usize = 3;
/// One time point in this many is held out from the end of a series.
const LAST_SHARE: usize = 5;

/// Which samples are hidden from the fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum HoldOut {
    /// Each series in turn, forecast from its first samples.
    Series,
    /// The last fifth of the time points of every series.
    Last,
}

/// Summed squared errors, in a gene's standard deviations.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Errors {
    /// The number of forecasts.
    pub count: usize,
    /// Those of the model, of "no change", and of the gene's mean over the kept samples.
    pub squares: [f64; 3],
}

impl Errors {
    /// The root mean square of each of the three; NaN without any forecast.
    pub fn typical(&self) -> [f64; 3] {
        self.squares.map(|sum| (sum / self.count as f64).sqrt())
    }

    /// Adds another's forecasts.
    pub fn add(&mut self, other: &Self) {
        self.count += other.count;
        self.squares = std::array::from_fn(|k| self.squares[k] + other.squares[k]);
    }
}

/// How well one gene is forecast.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct GeneForecast {
    /// The gene.
    pub gene: usize,
    /// Whether it has a selected regulator in the model that is validated.
    pub regulated: bool,
    /// From each time point to the next.
    pub next: Errors,
    /// Over the whole held-out stretch, from its start alone.
    pub whole: Errors,
    /// The same, but given its regulators as measured there. This tests its edges and nothing upstream.
    pub guided: Errors,
}

/// The result of [`forecast`].
#[derive(Clone, Debug, PartialEq)]
pub struct Forecasts {
    /// What was hidden.
    pub hold_out: HoldOut,
    /// How many fits that took.
    pub refits: usize,
    /// Every gene with a forecast.
    pub genes: Vec<GeneForecast>,
}

/// Refits `model` without some samples and forecasts them. By default those are whole series where
/// there are three or more, and else the last time points.
pub fn forecast(model: &Model, hold_out: Option<HoldOut>, monitor: &dyn Monitor) -> Result<Forecasts> {
    let series = pooled_series(model.data.course.design());
    let all: Vec<usize> = (0..series.len()).filter(|&index| series[index].points.len() > 1).collect();
    let hold_out =
        hold_out.unwrap_or(if all.len() >= FEWEST_SERIES { HoldOut::Series } else { HoldOut::Last });
    // Each fold lists series, with the number of their points that the fit may see.
    let folds: Vec<Vec<(usize, usize)>> = match hold_out {
        HoldOut::Series if all.len() < 2 => {
            return Err(Error::Input("there is only one series to hold out; give ⟦hold_out=last⟧".into()));
        }
        HoldOut::Series => (0..all.len().min(MOST_FOLDS))
            .map(|fold| all.iter().skip(fold).step_by(MOST_FOLDS).map(|&index| (index, 0)).collect())
            .collect(),
        HoldOut::Last => {
            let kept = |points: usize| points - (points / LAST_SHARE).max(1);
            vec![all.iter().map(|&index| (index, kept(series[index].points.len()))).collect()]
        }
    };
    let mut genes: Vec<GeneForecast> =
        (0..model.data.status.len()).map(|gene| GeneForecast { gene, ..GeneForecast::default() }).collect();
    for (done, fold) in folds.iter().enumerate() {
        let hidden =
            fold.iter().flat_map(|&(index, seen)| &series[index].points[seen..]).flat_map(|p| &p.samples);
        let refit = refit(model, &hidden.copied().collect(), &Share { monitor, done, of: folds.len() })
            .map_err(|error| match error {
                Error::Input(cause) => {
                    Error::Input(format!("too little is left once samples are held out: {cause}"))
                }
                other => other,
            })?;
        let full = renormalised(&model.data, &refit.data)?;
        let judge = Judge::new(&full, &refit);
        fold.iter().for_each(|&(series, seen)| judge.score(series, seen, &mut genes));
    }
    model.selected().for_each(|edge| genes[edge.target].regulated = true);
    genes.retain(|gene| gene.next.count > 0);
    Ok(Forecasts { hold_out, refits: folds.len(), genes })
}

/// One fit's share of the progress.
struct Share<'a> {
    monitor: &'a dyn Monitor,
    done: usize,
    of: usize,
}

impl Monitor for Share<'_> {
    fn progress(&self, done: usize, total: usize) {
        self.monitor.progress(self.done * total + done, self.of * total);
    }

    fn cancelled(&self) -> bool {
        self.monitor.cancelled()
    }
}

/// The fit that `model` would have been without the `hidden` samples.
fn refit(model: &Model, hidden: &HashSet<usize>, monitor: &dyn Monitor) -> Result<Model> {
    let responses = model.contrasts.iter().flatten().map(|contrast| &contrast.response);
    let controls =
        responses.filter_map(|response| Some((response.series.clone(), response.control.clone()?)));
    let experiment = without(&model.data, hidden, controls.collect())?;
    // The scale and the controls are settled, and logarithms are already to base 2.
    let control = experiment.course.design().controls.is_empty().then(|| "none".to_owned());
    let settings =
        Settings { scale: Some(model.data.scale), log_base: None, control, ..model.settings.clone() };
    let data = prepare(experiment, &settings)?;
    if data.targets.is_empty() {
        return Err(Error::Input("no series has enough time points for a network".into()));
    }
    methods::fit(data, &settings, monitor)
}

/// The experiment as it was given, less some samples, with those of the `controls` that are left.
fn without(
    data: &Dataset,
    hidden: &HashSet<usize>,
    mut controls: BTreeMap<String, String>,
) -> Result<Experiment> {
    let (table, design) = (&data.course, data.course.design());
    let kept: Vec<usize> = (0..design.samples.len()).filter(|sample| !hidden.contains(sample)).collect();
    let raw = |gene: usize, sample: usize| match (
        table.row(gene)[sample] * data.size_factors[sample],
        data.scale,
    ) {
        // Undoing the normalisation must give whole counts back exactly.
        (count, Scale::Counts) if (count - count.round()).abs() < 1e-6 => count.round(),
        (value, _) => value,
    };
    let values = (0..table.genes().len()).flat_map(|gene| kept.iter().map(move |&sample| raw(gene, sample)));
    let left: HashSet<&String> = kept.iter().map(|&sample| &design.samples[sample].series).collect();
    controls.retain(|series, control| left.contains(series) && left.contains(control));
    let design = Design {
        controls,
        samples: kept.iter().map(|&sample| design.samples[sample].clone()).collect(),
        ..design.clone()
    };
    Ok(Experiment {
        gene_sets: Vec::new(),
        course: TimeCourse::new(table.genes().to_vec(), design, values.collect())?,
        regulators: Some(data.regulators.clone()),
        targets: Some(data.targets.clone()),
        prior: data.prior.clone(),
        decay_rates: data.decay_rates.clone(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Unattended;
    use crate::generate::{Plan, Stimulus, generate};

    fn experiment(values: Scale) -> Experiment {
        generate(&Plan { genes: 40, stimulus: Stimulus::None, values, ..Plan::default() }).unwrap().experiment
    }

    #[test]
    fn held_out_counts_leave_no_trace_in_what_is_fitted() {
        let given = experiment(Scale::Counts);
        let (table, hidden) = (&given.course, HashSet::from([11, 12]));
        let values = table.values().iter().enumerate();
        let values =
            values.map(|(at, v)| if hidden.contains(&(at % 78)) { v * (at % 7 + 1) as f64 } else { *v });
        let course =
            TimeCourse::new(table.genes().to_vec(), table.design().clone(), values.collect()).unwrap();
        let [plain, altered] = [given.clone(), Experiment { course, ..given }].map(|experiment| {
            let full = prepare(experiment, &Settings::default()).unwrap();
            prepare(without(&full, &hidden, BTreeMap::new()).unwrap(), &Settings::default()).unwrap()
        });
        assert_eq!(plain.course.design().samples.len(), 76);
        assert_eq!(plain.course.values(), altered.course.values());
    }

    #[test]
    fn relaxing_series_are_forecast_better_than_by_no_change_or_the_mean() {
        let settings = Settings::default();
        let model = methods::fit(prepare(experiment(Scale::Log), &settings).unwrap(), &settings, &Unattended)
            .unwrap();
        let forecasts = forecast(&model, None, &Unattended).unwrap();
        assert_eq!((forecasts.hold_out, forecasts.refits), (HoldOut::Series, 5));
        let mut whole = Errors::default();
        forecasts.genes.iter().for_each(|gene| whole.add(&gene.whole));
        let [ours, no_change, mean] = whole.typical();
        assert!(whole.count == 40 * 6 * 12 && ours < 0.5 * no_change && ours < mean, "{whole:?}");
        let mut guided = Errors::default();
        forecasts.genes.iter().for_each(|gene| guided.add(&gene.guided));
        assert!(guided.typical()[0] < ours, "{guided:?}");
        let regulated: HashSet<usize> = model.selected().map(|edge| edge.target).collect();
        assert_eq!(forecasts.genes.iter().filter(|gene| gene.regulated).count(), regulated.len());
        let last = forecast(&model, Some(HoldOut::Last), &Unattended).unwrap();
        assert!(last.genes.iter().all(|gene| gene.next.count == 6 * 2));
    }
}
