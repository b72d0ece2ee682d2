//! A series against its control: the genes that respond, and the regulators that drive them.

mod headline;
mod shortlist;
#[cfg(test)]
mod tests;

pub use headline::{headline, order_of_drivers};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
pub use shortlist::{Candidate, shortlist};

use crate::activity::{Driver, drivers};
use crate::data::GeneSet;
use crate::hypothesis::{adaptive_q_values, fill_q_values};
use crate::prepare::Dataset;
use crate::regulon::weighted_regulons;
use crate::response::{Comparison, Estimate, Response, Test, between, comparisons, estimate, find_patterns};
use crate::settings::Settings;
use crate::{Error, Monitor, Notice, Result, some_of};

/// The response of one series, with its drivers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Contrast {
    /// The genes.
    pub response: Response,
    /// The regulators of the prior, best first.
    pub drivers: Vec<Driver>,
}

/// Contrasts, and what the user should know of them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Contrasts {
    /// By the name of the series.
    pub series: Vec<Contrast>,
    /// What was chosen, and what could not be tested.
    pub notices: Vec<Notice>,
}

/// Each series against its control or its start, on the current rayon thread pool.
pub fn contrasts(data: &Dataset, settings: &Settings, monitor: &dyn Monitor) -> Result<Contrasts> {
    let mut notices = Vec::new();
    let comparisons = comparisons(data.course.design(), settings.control.as_deref(), &mut notices)?;
    let mut contrasts = analyse(data, &comparisons, settings.fdr, monitor)?;
    contrasts.notices.splice(..0, notices);
    Ok(contrasts)
}

/// The series `first` against `second`, as one contrast.
pub fn compare(
    data: &Dataset,
    settings: &Settings,
    first: &str,
    second: &str,
    monitor: &dyn Monitor,
) -> Result<Contrasts> {
    settings.check()?;
    let comparison = between(data.course.design(), settings.control.as_deref(), first, second)?;
    let mut contrasts = analyse(data, std::slice::from_ref(&comparison), settings.fdr, monitor)?;
    if contrasts.series.is_empty() {
        return Err(Error::Input(format!(
            "{first} and {second} have the same samples, or no gene measured in both"
        )));
    }
    if let [_, (own, _), (other, _)] = &comparison.others[..] {
        let text = format!(
            "compared are the responses of {first} against {} and of {second} against {}",
            own.name, other.name
        );
        contrasts.notices.push(Notice::note(text));
    }
    Ok(contrasts)
}

fn analyse(data: &Dataset, comparisons: &[Comparison], fdr: f64, monitor: &dyn Monitor) -> Result<Contrasts> {
    let estimates =
        comparisons.par_iter().map(|comparison| monitor.check().map(|()| estimate(data, comparison)));
    let mut estimates: Vec<Estimate> = estimates.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
    let genes = estimates.iter_mut().flat_map(|estimate| &mut estimate.response.genes);
    fill_q_values(genes.map(|gene| (gene.p_value, &mut gene.q_value)), adaptive_q_values);

    let known =
        weighted_regulons(data, &estimates.iter().map(|estimate| &estimate.response).collect::<Vec<_>>());
    let regulons: Vec<GeneSet> = (data.prior.regulators().iter().zip(&known))
        .map(|(regulator, members)| GeneSet {
            name: regulator.name.clone(),
            genes: members.iter().map(|m| m.target).collect(),
        })
        .collect();
    let mut number = 1;
    for Estimate { response, .. } in &mut estimates {
        monitor.check()?;
        response
            .genes
            .iter_mut()
            .for_each(|gene| gene.responds |= gene.q_value.is_some_and(|q_value| q_value <= fdr));
        find_patterns(response, number, &regulons, &data.gene_sets, fdr);
        number += response.patterns.len();
    }
    let drivers = drivers(data, &known, &estimates, fdr);
    let mut notices = notices(comparisons, &estimates);
    if !data.prior.is_empty() && drivers.iter().all(Vec::is_empty) {
        notices.push(Notice::warning(
            "no regulator of the prior has five targets in the table, so no drivers are ranked",
        ));
    }
    let series = estimates
        .into_iter()
        .zip(drivers)
        .map(|(estimate, drivers)| Contrast { response: estimate.response, drivers });
    Ok(Contrasts { series: series.collect(), notices })
}

fn notices(comparisons: &[Comparison], estimates: &[Estimate]) -> Vec<Notice> {
    let comparison =
        |estimate: &Estimate| comparisons.iter().find(|c| c.series.name == estimate.response.series);
    let beyond_control = |estimate: &Estimate| {
        let last = comparison(estimate).and_then(|comparison| comparison.series.points.last());
        estimate.response.test != Test::Pseudotime
            && last.is_some_and(|last| !estimate.response.times.contains(&last.time))
    };
    type Holds<'a> = &'a dyn Fn(&Estimate) -> bool;
    type Level = fn(String) -> Notice;
    let kinds: [(Holds, Level, &str); 5] = [
        (
            &|estimate| estimate.response.test == Test::Smoothness,
            Notice::note,
            "without replicates, a gene responds if its course is smoother and larger than noise and drift explain",
        ),
        (
            &|estimate| estimate.response.test == Test::Unreplicated,
            Notice::warning,
            "a test needs replicates or four times, so there are no p-values, and a gene responds if it changes twofold",
        ),
        (
            &|estimate| estimate.response.test == Test::Pseudotime,
            Notice::note,
            "pseudotime is built from these very genes, so there are no p-values, and a gene responds if it changes \
             twofold and beyond the scatter of the cells",
        ),
        (&beyond_control, Notice::warning, "times after the control's last are left out of the responses"),
        (
            &|estimate| estimate.confounded,
            Notice::warning,
            "batches go with the times, so an effect of the batch cannot be told from a response",
        ),
    ];
    let notices = kinds.into_iter().filter_map(|(holds, notice, text)| {
        let names: Vec<&str> =
            estimates.iter().filter(|e| holds(e)).map(|e| e.response.series.as_str()).collect();
        let scope =
            if names.len() == estimates.len() { String::new() } else { format!(" (in {})", some_of(&names)) };
        (!names.is_empty()).then(|| notice(format!("{text}{scope}")))
    });
    notices.collect()
}
