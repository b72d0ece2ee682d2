//! The regulators to perturb next.

use super::Contrast;
use crate::activity::Driver;
use crate::data::Sign;

/// The most candidates of a series, and of genes that each should change.
const CANDIDATES: usize = 7;
const GENES: usize = 25;
/// This many of the best regulators are worth a try, even if their targets alone do not prove them.
const BEST: usize = 3;

/// A regulator to perturb, and what should happen.
#[derive(Clone, Debug)]
pub struct Candidate<'a> {
    /// The leader of a group.
    pub driver: &'a Driver,
    /// The other leading regulators of that group, best first; any of them may be the one that acts.
    pub rivals: Vec<&'a Driver>,
    /// The responding genes whose response should weaken, likeliest first, each with the way it responds.
    pub genes: Vec<(usize, Sign)>,
}

/// The best groups whose targets respond, and that are selected or led by one of the three best.
pub fn shortlist(contrast: &Contrast) -> Vec<Candidate<'_>> {
    let Contrast { response, drivers } = contrast;
    let leaders =
        drivers.iter().enumerate().filter(|(_, driver)| driver.leads() && !driver.targets.is_empty());
    let candidates = leaders.map(|(rank, driver)| {
        let way = |gene: usize| {
            response.row(gene).map(|row| (gene, Sign::of(response.genes[row].log2_fold_change)))
        };
        let others =
            drivers.iter().enumerate().filter(|(_, other)| !other.leads() && other.group == driver.regulator);
        let rivals =
            others.filter(|(rank, other)| other.selected || *rank < BEST).map(|other| other.1).collect();
        (
            rank,
            Candidate {
                driver,
                rivals,
                genes: driver.targets.iter().filter_map(|target| way(target.0)).take(GENES).collect(),
            },
        )
    });
    let kept = candidates.filter(|(rank, candidate)| *rank < BEST || candidate.is_selected());
    kept.map(|ranked| ranked.1).take(CANDIDATES).collect()
}

impl Candidate<'_> {
    /// The best rival, if it has at least half of the leader's log odds.
    pub fn close_rival(&self) -> Option<&Driver> {
        self.rivals.first().copied().filter(|rival| rival.score >= self.driver.score / 2.0)
    }

    /// Whether it or its close rival is within the false discovery rate.
    pub fn is_selected(&self) -> bool {
        self.driver.selected || self.close_rival().is_some_and(|rival| rival.selected)
    }
}
