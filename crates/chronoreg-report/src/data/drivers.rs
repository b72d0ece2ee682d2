//! The regulators that drive each series.

use chronoreg_core::activity::Driver;
use chronoreg_core::contrast::{Contrast, order_of_drivers, shortlist};
use chronoreg_core::prepare::Dataset;
use chronoreg_core::response::Response;
use serde::Serialize;

use super::packing::brief;
use super::responses::along;

/// Over all series. Those that rank low in every series are left out first.
const MOST_ROWS: usize = 6000;
const MOST_TARGETS: usize = 100;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct DriverRow {
    regulator: usize,
    rank: usize,
    q: Option<f32>,
    selected: bool,
    sign: f32,
    /// Its low end, the onset itself, and its high end.
    onset: [f32; 3],
    known_targets: usize,
    own_change: Option<f32>,
    group: usize,
    activity: Vec<f32>,
    sd: Vec<f32>,
    /// The fold changes of its own mRNA; empty if that is not measured.
    own: Vec<f32>,
    /// Genes with the probability that the edge is at work, and how many such there are.
    targets: Vec<(usize, f32)>,
    responding_targets: usize,
}

impl DriverRow {
    pub(super) fn new(data: &Dataset, response: &Response, (rank, driver): (usize, &Driver)) -> Self {
        let (timing, genes) = (driver.timing, &data.prior.regulators()[driver.regulator].genes);
        // Of several probes, it is the one whose change the table of drivers gives.
        let given = |gene: usize| response.row(gene).map(|row| response.genes[row].log2_fold_change);
        let own = genes
            .iter()
            .filter(|&&gene| given(gene).is_some())
            .min_by_key(|&&gene| given(gene) != driver.own_log2_fold_change);
        Self {
            regulator: driver.regulator,
            rank,
            q: driver.q_value.map(brief),
            selected: driver.selected,
            sign: driver.direction.value() as f32,
            onset: [timing.onset_low, timing.onset, timing.onset_high].map(brief),
            known_targets: driver.n_targets,
            own_change: driver.own_log2_fold_change.map(brief),
            group: driver.group,
            activity: driver.activity.iter().copied().map(brief).collect(),
            sd: driver.sd.iter().copied().map(brief).collect(),
            own: own
                .into_iter()
                .flat_map(|&gene| along(response, gene, Response::curve))
                .map(brief)
                .collect(),
            targets: driver
                .targets
                .iter()
                .take(MOST_TARGETS)
                .map(|&(gene, share)| (gene, brief(share)))
                .collect(),
            responding_targets: driver.targets.len(),
        }
    }
}

#[derive(Serialize)]
struct Ranking {
    /// The order of the drivers, in words.
    story: Option<String>,
    ranked: usize,
    /// The regulators to perturb next.
    shortlist: Vec<usize>,
    drivers: Vec<DriverRow>,
}

#[derive(Serialize)]
pub(super) struct Drivers<'a> {
    /// Name, and gene if it is measured.
    regulators: Vec<(&'a str, Option<usize>)>,
    /// In the order of the responses.
    rankings: Vec<Ranking>,
}

impl<'a> Drivers<'a> {
    pub(super) fn new(data: &'a Dataset, contrasts: &[Contrast]) -> Self {
        let mut held =
            super::merged(contrasts.iter().map(|one| one.drivers.iter().map(|driver| driver.regulator)));
        held.truncate(MOST_ROWS / contrasts.len());
        held.sort_unstable();
        let ranking = |contrast: &Contrast| Ranking {
            story: order_of_drivers(data, contrast),
            ranked: contrast.drivers.len(),
            shortlist: shortlist(contrast).iter().map(|candidate| candidate.driver.regulator).collect(),
            drivers: (contrast.drivers.iter().enumerate())
                .filter(|(_, driver)| held.binary_search(&driver.regulator).is_ok())
                .map(|ranked| DriverRow::new(data, &contrast.response, ranked))
                .collect(),
        };
        Self {
            regulators: data.prior.regulators().iter().map(|one| (one.name.as_str(), one.gene())).collect(),
            rankings: contrasts.iter().map(ranking).collect(),
        }
    }
}
