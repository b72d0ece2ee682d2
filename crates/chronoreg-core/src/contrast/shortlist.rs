//! The regulators to perturb next.

use super::Contrast;
use crate::activity::Driver;
use crate::data::Sign;

/// The most candidates of a series, and of genes that each should change.
const CANDIDATES: usize = 5;
const GENES: usize = 25;

/// A regulator to perturb, and what should happen.
#[derive(Clone, Debug)]
pub struct Candidate<'a> {
    /// The leader of a group.
    pub driver: &'a Driver,
    /// The other selected regulators of that group, best first; any of them may be the one that acts.
    pub rivals: Vec<&'a Driver>,
    /// The responding genes whose response should weaken, likeliest first, each with the way it responds.
    pub genes: Vec<(usize, Sign)>,
}

/// The leaders of the best groups that have responding targets: the selected ones, or if there is none, the
/// best as hypotheses.
pub fn shortlist(contrast: &Contrast) -> Vec<Candidate<'_>> {
    let Contrast { response, drivers } = contrast;
    let candidates = drivers.iter().filter(|driver| driver.leads() && !driver.targets.is_empty());
    let any_selected = candidates.clone().any(|driver| driver.selected);
    let candidates =
        candidates.filter(|driver| driver.selected || !any_selected).take(CANDIDATES).map(|driver| {
            let way = |gene: usize| {
                response.row(gene).map(|row| (gene, Sign::of(response.genes[row].log2_fold_change)))
            };
            Candidate {
                driver,
                rivals: drivers
                    .iter()
                    .filter(|other| other.selected && !other.leads() && other.group == driver.regulator)
                    .collect(),
                genes: driver.targets.iter().filter_map(|target| way(target.0)).take(GENES).collect(),
            }
        });
    candidates.collect()
}
