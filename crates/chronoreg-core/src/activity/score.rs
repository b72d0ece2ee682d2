//! The Bayes factor that ranks regulators.
//!
//! An active regulator has one of the shapes that the experiment's largest changes have, and an unknown share
//! of its known edges is at work. A target at work is drawn from the top of the ranking of genes along that
//! shape, mostly in the direction of its sign; the others are like any gene. So a few targets that change
//! greatly count, and the many that a prior lists for other cell types cost little.

use rayon::prelude::*;

use super::regulons::{Regulon, Regulons, rank_shares};
use crate::linalg::least_squares::dot;
use crate::response::clusters::{Clusters, unit};
use crate::response::{Response, StartDifference};
use crate::simd::{Buffer, WIDEST, ln_in_place};
use crate::statistics::{ln_mean_exp, thin};

/// The number of shapes, each of which an activity may follow up or down.
const SHAPES: usize = 6;
/// The shares of edges at work, and the chances that one acts with its known sign: all pairs are averaged.
const AT_WORK: [f64; 3] = [0.05, 0.2, 0.6];
const RIGHT_SIGN: [f64; 2] = [0.98, 0.7];
const GRID: usize = AT_WORK.len() * RIGHT_SIGN.len();
/// The rank share of a gene at work has the distribution Beta(this, 1).
const CONCENTRATION: f64 = 0.15;
/// Targets are co-regulated in other ways too, so each counts as this share of an independent one.
const LIKELIHOOD_POWER: f64 = 0.4;
/// The prior odds grow with this power of the regulon's size.
const SIZE_POWER: f64 = 0.5;
/// The chance that a driver is switched through its own mRNA, which then mostly goes the way of its activity.
const TRANSCRIBED: f64 = 0.3;
const OWN_RIGHT_SIGN: f64 = 0.8;
/// The chance that it differs from the control from the start, as an inducible transgene or a knockout does.
const ENGINEERED: f64 = 0.1;

/// A known edge under its regulator's likeliest shape.
pub(super) struct AtWork {
    /// The target's row of the response.
    pub row: usize,
    pub probability: f64,
    /// The same, times the weight of the edge.
    pub evidence: f64,
}

pub(super) struct Scores<'a> {
    regulons: &'a Regulons,
    /// For each shape and background gene, the likelihood ratio of being at work, with the sign of its change.
    ratios: Vec<Vec<f64>>,
    fits: Vec<Fit>,
}

/// A regulon's score, and its likeliest shape, direction and point of the grid.
#[derive(Clone, Copy)]
struct Fit {
    score: f64,
    /// The part of the score that its own mRNA gives.
    own: f64,
    shape: usize,
    direction: f64,
    point: usize,
}

impl<'a> Scores<'a> {
    /// `None` if there is no regulon, or nothing changes at all.
    pub fn new(response: &Response, changes: &[Vec<f64>], regulons: &'a Regulons) -> Option<Self> {
        regulons.all.first()?;
        let everywhere = vec![0; response.genes.len()];
        let (mut ratios, mut own_ratios) = (Vec::new(), Vec::new());
        for projections in projections(changes)? {
            let sizes: Vec<f64> = projections.iter().map(|x| x.abs()).collect();
            let plain = rank_shares(&sizes, &everywhere);
            let matched = rank_shares(
                &regulons.rows.iter().map(|&row| sizes[row]).collect::<Vec<_>>(),
                &regulons.strata,
            );
            // The highest rank falls short of the density's pole, so the ratios are scaled to a mean of 1.
            let total = mean_density(plain.len());
            let ratio = |share: f64, row: usize| (density(share) / total).copysign(projections[row]);
            // Among all genes, famous regulons win; among their like, a dense prior loses its signal. So both count.
            let rows = regulons.rows.iter().zip(matched);
            ratios.push(
                rows.map(|(&row, matched)| ratio((plain[row] * matched).sqrt(), row)).collect::<Vec<_>>(),
            );
            own_ratios.push(
                regulons.all.iter().map(|r| r.own.map(|row| ratio(plain[row], row))).collect::<Vec<_>>(),
            );
        }
        let half = ratios.len() * GRID;
        let used = regulons.rows.len() * 2 * half;
        let mut table = Buffer::zeros(used.next_multiple_of(WIDEST));
        table[..used].par_chunks_mut(2 * half).enumerate().for_each(|(gene, out)| {
            for (direction, out) in [1.0, -1.0].into_iter().zip(out.chunks_mut(half)) {
                for (ratios, out) in ratios.iter().zip(out.chunks_mut(GRID)) {
                    out.iter_mut()
                        .enumerate()
                        .for_each(|(point, x)| *x = likelihood(direction * ratios[gene], point) as f32);
                }
            }
        });
        ln_in_place(&mut table);
        let standing = standing_ratios(response);
        let fits = regulons.all.par_iter().enumerate().map(|(index, regulon)| {
            let engineered = regulon
                .own
                .zip(standing.as_ref())
                .map_or(0.0, |(row, ratios)| ENGINEERED * (ratios[row] - 1.0));
            fit(
                regulon,
                &table,
                &own_ratios.iter().map(|ratios| ratios[index]).collect::<Vec<_>>(),
                engineered,
            )
        });
        Some(Self { regulons, fits: fits.collect(), ratios })
    }

    pub fn of(&self, regulon: usize) -> f64 {
        self.fits[regulon].score
    }

    /// The number of targets at work that its own mRNA is worth.
    pub fn own_evidence(&self, regulon: usize) -> f64 {
        self.fits[regulon].own.max(0.0) / LIKELIHOOD_POWER
    }

    /// The edges of a regulon that are likelier at work for the data, likeliest first.
    pub fn at_work(&self, regulon: usize) -> Vec<AtWork> {
        let Fit { shape, direction, point, .. } = self.fits[regulon];
        let edges = self.regulons.all[regulon].edges.iter().filter_map(|&(gene, weight)| {
            let likelihood = likelihood(direction * weight.signum() * self.ratios[shape][gene], point);
            let probability = 1.0 - (1.0 - AT_WORK[point % AT_WORK.len()]) / likelihood;
            (likelihood > 1.0).then(|| AtWork {
                row: self.regulons.rows[gene],
                probability,
                evidence: weight.abs() * probability,
            })
        });
        let mut edges: Vec<AtWork> = edges.collect();
        edges.sort_by(|a, b| b.probability.total_cmp(&a.probability));
        edges
    }
}

/// For each gene, the likelihood ratio that its difference from the control at the start was made on purpose.
fn standing_ratios(response: &Response) -> Option<Vec<f64>> {
    let starts = response.genes.iter().map(|gene| gene.start);
    let size = |start: StartDifference| if start.is_clear() { start.log2_fold_change.abs() } else { 0.0 };
    let sizes: Vec<f64> = starts.map(|start| start.map(size)).collect::<Option<_>>()?;
    let total = mean_density(sizes.len());
    Some(rank_shares(&sizes, &vec![0; sizes.len()]).into_iter().map(|share| density(share) / total).collect())
}

fn fit(regulon: &Regulon, table: &[f32], own_ratios: &[Option<f64>], engineered: f64) -> Fit {
    let (shapes, half) = (own_ratios.len(), own_ratios.len() * GRID);
    let mut sums = vec![0.0f32; 2 * half];
    for &(gene, weight) in &regulon.edges {
        let (up, down) = table[gene * 2 * half..][..2 * half].split_at(half);
        let halves = if weight > 0.0 { [up, down] } else { [down, up] };
        for (sums, terms) in sums.chunks_mut(half).zip(halves) {
            sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += weight.abs() as f32 * term);
        }
    }
    let sums: Vec<f64> = sums.into_iter().map(f64::from).collect();
    let direction = |course: usize| if course < shapes { 1.0 } else { -1.0 };
    let own = |course: usize| {
        let transcribed = |ratio: f64| mixture(direction(course) * ratio, TRANSCRIBED, OWN_RIGHT_SIGN);
        (own_ratios[course % shapes].map_or(1.0, transcribed) + engineered).ln()
    };
    let courses: Vec<f64> = sums
        .chunks(GRID)
        .enumerate()
        .map(|(course, grid)| LIKELIHOOD_POWER * ln_mean_exp(grid) + own(course))
        .collect();
    let best =
        |values: &[f64]| (0..values.len()).max_by(|&a, &b| values[a].total_cmp(&values[b])).unwrap_or(0);
    let (course, size) = (best(&courses), regulon.edges.iter().map(|edge| edge.1.abs()).sum::<f64>());
    let score = ln_mean_exp(&courses) + LIKELIHOOD_POWER * SIZE_POWER * size.ln();
    let point = best(&sums[course * GRID..][..GRID]);
    Fit { score, own: own(course), shape: course % shapes, direction: direction(course), point }
}

/// Of a known target whose `ratio` is positive if it goes the way of its sign, at a `point` of the grid.
fn likelihood(ratio: f64, point: usize) -> f64 {
    mixture(ratio, AT_WORK[point % AT_WORK.len()], RIGHT_SIGN[point / AT_WORK.len()])
}

fn mixture(ratio: f64, share: f64, right_sign: f64) -> f64 {
    1.0 - share + share * (ratio.abs() + (2.0 * right_sign - 1.0) * ratio)
}

fn density(share: f64) -> f64 {
    share.powf(CONCENTRATION - 1.0)
}

/// The mean [`density`] over the ranks of so many genes; beyond the first ranks, the sum is its integral.
fn mean_density(genes: usize) -> f64 {
    let (first, all) = (genes.min(100), genes as f64);
    let summed: f64 = (0..first).map(|rank| density((rank as f64 + 0.5) / all)).sum();
    summed / all + (1.0 - (first as f64 / all).powf(CONCENTRATION)) / CONCENTRATION
}

/// For each shape, every gene's change along it.
fn projections(changes: &[Vec<f64>]) -> Option<Vec<Vec<f64>>> {
    let mut largest: Vec<(f64, usize)> = changes.iter().map(|change| dot(change, change)).zip(0..).collect();
    largest.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
    largest.truncate((changes.len() / 10).max(100));
    let courses: Vec<Vec<f64>> =
        thin(&largest, 1000).filter_map(|&(_, row)| unit(changes[row].clone())).collect();
    courses.first()?;
    let shapes = Clusters::new(&courses, true, SHAPES, 0.9999).centres;
    Some(shapes.iter().map(|shape| changes.iter().map(|change| dot(change, shape)).collect()).collect())
}
