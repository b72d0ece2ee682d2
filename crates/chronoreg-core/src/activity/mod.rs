//! Which regulators drive a response, and when they are active, judged by their known targets.
//!
//! A Bayes factor ranks the regulators (`score`), a competitive test gives them an error rate
//! (`competitive`), and the kinetic equation dates their activity (`kinetics`).

mod competitive;
mod groups;
mod kinetics;
mod regulons;
mod score;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use self::kinetics::Kinetics;
use self::regulons::Regulons;
use self::score::Scores;
use crate::data::{Member, Sign};
use crate::hypothesis::{fill_q_values, q_values};
use crate::prepare::Dataset;
use crate::response::{Estimate, Response, Timing};

/// This many of the best regulators of a series get a kinetic fit and a list of targets, as do all
/// that are selected.
const LEADING: usize = 20;

/// One regulator in one series.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Driver {
    /// An index into [`Prior::regulators`](crate::data::Prior::regulators).
    pub regulator: usize,
    /// The log odds that it drives the response, up to a constant.
    pub score: f64,
    /// For known targets that change no more than genes like them; `None` where genes have no test.
    pub p_value: Option<f64>,
    /// Among all regulators and series.
    pub q_value: Option<f64>,
    /// Whether it is within the false discovery rate.
    pub selected: bool,
    /// Whether its activity rises or falls, at the peak.
    pub direction: Sign,
    /// When its activity changes.
    pub timing: Timing,
    /// The number of its known targets that were used.
    pub n_targets: usize,
    /// The change of its own mRNA at that mRNA's peak, if it is measured.
    pub own_log2_fold_change: Option<f64>,
    /// The regulator that leads its group: itself, or a better one with the same targets at work.
    pub group: usize,
    /// At each time of the response, the log2 fold change that its mean known target is heading for.
    pub activity: Vec<f64>,
    /// The standard error of `activity`.
    pub sd: Vec<f64>,
    /// For a leading regulator, the responding genes among its known targets, each with the probability that
    /// the edge is at work, likeliest first.
    pub targets: Vec<(usize, f64)>,
}

impl Driver {
    /// Whether it stands for its group.
    pub fn leads(&self) -> bool {
        self.group == self.regulator
    }
}

/// For each of the `estimates`, its drivers, best first.
pub(crate) fn drivers(
    data: &Dataset,
    known: &[Vec<Member>],
    estimates: &[Estimate],
    fdr: f64,
) -> Vec<Vec<Driver>> {
    let mut tested: Vec<_> = (estimates.par_iter())
        .map(|estimate| {
            let regulons = Regulons::new(data, known, &estimate.response);
            let p_values = match (&estimate.evidence, regulons.all.is_empty()) {
                (Some(evidence), false) => competitive::p_values(&regulons, evidence, &estimate.levels),
                _ => Vec::new(),
            };
            let tests: Vec<_> = (0..regulons.all.len()).map(|r| (p_values.get(r).copied(), None)).collect();
            (regulons, tests)
        })
        .collect();
    fill_q_values(tested.iter_mut().flat_map(|t| &mut t.1).map(|(p, q)| (*p, q)), q_values);
    let series = tested.par_iter().zip(estimates);
    series.map(|((regulons, tests), estimate)| rank(&estimate.response, regulons, tests, fdr)).collect()
}

fn rank(
    response: &Response,
    regulons: &Regulons,
    tests: &[(Option<f64>, Option<f64>)],
    fdr: f64,
) -> Vec<Driver> {
    let Some(scores) = Scores::new(response, regulons) else { return Vec::new() };
    let kinetics = Kinetics::new(response, regulons);
    let mut order: Vec<usize> = (0..regulons.all.len()).collect();
    order.sort_by(|&a, &b| scores.of(b).total_cmp(&scores.of(a)));
    let ranked = order.par_iter().enumerate().map(|(rank, &index)| {
        let (regulon, (p_value, q_value)) = (&regulons.all[index], tests[index]);
        let selected = q_value.is_some_and(|q_value| q_value <= fdr);
        let at_work = if selected || rank < LEADING { scores.at_work(index) } else { Vec::new() };
        let course = kinetics.activity(regulon, &at_work);
        let (timing, height) = Timing::of(&response.times, &course.activity, &course.shape_sd);
        let responding =
            at_work.iter().map(|edge| (&response.genes[edge.row], edge.probability)).filter(|t| t.0.responds);
        let driver = Driver {
            regulator: regulon.regulator,
            score: scores.of(index),
            p_value,
            q_value,
            selected,
            direction: Sign::of(height),
            timing,
            n_targets: regulon.edges.len(),
            own_log2_fold_change: regulon.own.map(|row| response.genes[row].log2_fold_change),
            group: regulon.regulator,
            activity: course.activity,
            sd: course.sd,
            targets: responding.map(|(gene, probability)| (gene.gene, probability)).collect(),
        };
        (driver, at_work)
    });
    let (mut drivers, at_work): (Vec<_>, Vec<_>) = ranked.unzip();
    for (follower, leader) in groups::leaders(&at_work, response.genes.len()).into_iter().enumerate() {
        drivers[follower].group = drivers[leader].regulator;
    }
    drivers
}
