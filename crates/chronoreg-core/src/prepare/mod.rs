//! From an experiment as given to the data that a method fits: scale, library sizes, usable genes.

mod counts;
mod layout;
mod quality;
mod replicates;
mod scale;
mod status;

pub(crate) use layout::{Layout, pooled_series};
pub use quality::{Quality, SampleQuality};
pub use replicates::replicate_mean;
pub(crate) use replicates::{along, on_line};
pub use scale::{FoundScale, find_scale};
use serde::{Deserialize, Serialize};
pub use status::Status;

use crate::data::{Experiment, GeneSet, Prior, TimeCourse};
use crate::settings::{Scale, Settings};
use crate::{Error, Notice, Result, some_of};

/// An experiment that is ready to be fitted.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Dataset {
    /// Every input gene. Counts are divided by their library's size factor, and logarithms are to base 2.
    pub course: TimeCourse,
    /// What the values are.
    pub scale: Scale,
    /// Why that scale was taken.
    pub scale_reason: String,
    /// For each sample, what its counts were divided by; 1 on other scales.
    pub size_factors: Vec<f64>,
    /// The technical faults that were found; see [`corrected`](Self::corrected).
    pub quality: Quality,
    /// For each gene, whether it is fitted, or why not.
    pub status: Vec<Status>,
    /// The usable candidate regulators, rising.
    pub regulators: Vec<usize>,
    /// The genes whose status is [`Status::Fitted`], rising; none where no network is fitted.
    pub targets: Vec<usize>,
    /// Known edges.
    pub prior: Prior,
    /// Genes with their measured decay rates.
    pub decay_rates: Vec<(usize, f64)>,
    /// The sets that patterns of response are tested for.
    pub gene_sets: Vec<GeneSet>,
    /// What was left out or decided on the way.
    pub notices: Vec<Notice>,
}

/// Settles the scale and the usable genes, and refuses data that the method cannot fit.
pub fn prepare(experiment: Experiment, settings: &Settings) -> Result<Dataset> {
    settings.check()?;
    let Experiment { mut course, regulators, targets, prior, decay_rates, gene_sets } = experiment;
    let network = fits_network(&course, settings)?;
    let mut notices = Vec::new();
    let (scale, scale_reason) = scale::settle(&mut course, settings, &mut notices)?;
    let mut status = status::assess(&course, scale);
    notices.extend(status::notices(&course, &status));
    let size_factors = match scale {
        Scale::Counts => counts::normalise(&mut course, &mut notices)?,
        Scale::Linear | Scale::Log => vec![1.0; course.design().samples.len()],
    };

    let regulators = usable(&course, &status, regulators, "regulators")?;
    let targets = if network { usable(&course, &status, targets, "targets")? } else { Vec::new() };
    if regulators.len() == 1 && regulators == targets {
        return Err(Error::Input(format!(
            "{} is the only regulator and the only target; a network needs two usable genes",
            course.genes()[targets[0]].id
        )));
    }
    for (gene, status) in status.iter_mut().enumerate() {
        if *status == Status::Fitted && targets.binary_search(&gene).is_err() {
            *status = if network { Status::NotATarget } else { Status::NoNetwork };
        }
    }
    let mut data = Dataset {
        course,
        scale,
        scale_reason,
        size_factors,
        quality: Quality::default(),
        status,
        regulators,
        targets,
        prior,
        decay_rates,
        gene_sets,
        notices,
    };
    quality::examine(&mut data);
    Ok(data)
}

/// Whether to go on from responses, which need two times, to a network.
fn fits_network(course: &TimeCourse, settings: &Settings) -> Result<bool> {
    let series = course.design().series();
    let times = series.iter().map(|s| s.times()).max_by_key(Vec::len).unwrap_or_default();
    let needed = settings.method.fewest_times();
    let several = times.len() > 1 || series.iter().any(|s| s.points[0].time != times[0]);
    if times.len() >= needed || several && (times.len() <= 2 || !settings.network) {
        return Ok(settings.network && times.len() >= needed);
    }
    if !several {
        return Err(Error::Input(format!(
            "the samples have {} time, and a time course needs at least two; check how samples are assigned \
             to series and times",
            if times.is_empty() { "no" } else { "only one" }
        )));
    }
    let listed: Vec<String> = times.iter().map(f64::to_string).collect();
    Err(Error::Input(format!(
        "the longest series has only {} distinct time points ({}), and the method {} needs at least \
         {needed}; add time points, check how samples are assigned to series and times, or stop after \
         responses and drivers with ⟦network=false⟧",
        times.len(),
        listed.join(", "),
        settings.method.name()
    )))
}

/// The listed genes (or all) that can be used, rising.
fn usable(
    course: &TimeCourse,
    status: &[Status],
    listed: Option<Vec<usize>>,
    role: &str,
) -> Result<Vec<usize>> {
    let mut listed = listed.unwrap_or_else(|| (0..status.len()).collect());
    listed.sort_unstable();
    listed.dedup();
    let (kept, dropped): (Vec<usize>, Vec<usize>) =
        listed.iter().partition(|&&g| status[g] == Status::Fitted);
    if kept.is_empty() {
        let reasons: Vec<String> =
            dropped.iter().map(|&g| format!("{} ({})", course.genes()[g].id, status[g].reason())).collect();
        return Err(Error::Input(format!(
            "none of the {role} can be used: {}; give genes that were measured and that vary",
            some_of(&reasons)
        )));
    }
    Ok(kept)
}
