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

use self::groups::Evidence;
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
    /// Among all regulators and series, and no less than that of its second best target.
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
    /// For a leading regulator, its known targets that respond or change twofold, each with the probability that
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
    let mut tested: Vec<Tested> =
        estimates.par_iter().map(|estimate| Tested::new(data, known, estimate)).collect();
    fill_q_values(tested.iter_mut().flat_map(|series| &mut series.tests).map(|(p, q)| (*p, q)), q_values);
    tested.par_iter().zip(estimates).map(|(tested, estimate)| rank(&estimate.response, tested, fdr)).collect()
}

/// The regulons of one series, with their p-values and q-values.
struct Tested {
    regulons: Regulons,
    changes: Vec<Vec<f64>>,
    tests: Vec<(Option<f64>, Option<f64>)>,
}

impl Tested {
    fn new(data: &Dataset, known: &[Vec<Member>], estimate: &Estimate) -> Self {
        let regulons = Regulons::new(data, known, &estimate.response);
        if regulons.all.is_empty() {
            return Self { regulons, changes: Vec::new(), tests: Vec::new() };
        }
        let changes = balanced_changes(&estimate.response);
        let p_values = estimate
            .residuals
            .as_ref()
            .map(|residuals| competitive::p_values(&regulons, &changes, estimate, residuals));
        let tests = (0..regulons.all.len())
            .map(|regulon| (p_values.as_ref().map(|all| all[regulon]), None))
            .collect();
        Self { regulons, changes, tests }
    }
}

/// Every gene's changes, with each time divided by the root of its typical change: early times, at which only
/// direct targets have moved, count for more than their size, and those at which nothing has moved still little.
fn balanced_changes(response: &Response) -> Vec<Vec<f64>> {
    let mut changes: Vec<Vec<f64>> =
        (0..response.genes.len()).map(|row| response.changes(row).collect()).collect();
    for time in 0..response.times.len() - 1 {
        let scale =
            changes.iter().map(|change| change[time].powi(2)).sum::<f64>().powf(0.25).max(f64::MIN_POSITIVE);
        changes.iter_mut().for_each(|change| change[time] /= scale);
    }
    changes
}

/// The least false discovery rate at which two of a regulon's targets respond. Without that, nothing is driven.
fn second_target(response: &Response, regulons: &Regulons, regulon: usize) -> f64 {
    let genes = regulons.all[regulon].edges.iter().map(|edge| &response.genes[regulons.rows[edge.0]]);
    let least =
        |(first, second): (f64, f64), q_value: f64| (first.min(q_value), second.min(first.max(q_value)));
    genes.filter_map(|gene| gene.q_value).fold((1.0, 1.0), least).1
}

fn rank(response: &Response, Tested { regulons, changes, tests }: &Tested, fdr: f64) -> Vec<Driver> {
    let Some(scores) = Scores::new(response, changes, regulons) else { return Vec::new() };
    let kinetics = Kinetics::new(response, regulons);
    let mut order: Vec<usize> = (0..regulons.all.len()).collect();
    order.sort_by(|&a, &b| scores.of(b).total_cmp(&scores.of(a)));
    let ranked = order.par_iter().enumerate().map(|(rank, &index)| {
        let (regulon, (p_value, q_value)) = (&regulons.all[index], tests[index]);
        let q_value = q_value.map(|q_value| q_value.max(second_target(response, regulons, index)));
        let selected = q_value.is_some_and(|q_value| q_value <= fdr);
        let at_work = if selected || rank < LEADING { scores.at_work(index) } else { Vec::new() };
        let course = kinetics.activity(regulon, &at_work);
        let (timing, height) = Timing::of(&response.times, &course.activity, &course.shape_sd);
        let responding = at_work
            .iter()
            .map(|edge| (&response.genes[edge.row], edge.probability))
            .filter(|t| t.0.responds || t.0.is_twofold());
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
        (driver, Evidence { score: scores.of(index), targets: at_work, own: scores.own_evidence(index) })
    });
    let (mut drivers, evidence): (Vec<_>, Vec<_>) = ranked.unzip();
    for (follower, leader) in groups::leaders(&evidence, response.genes.len()).into_iter().enumerate() {
        drivers[follower].group = drivers[leader].regulator;
    }
    drivers
}
