//! Decoy regulators: profiles that look like genes but regulate nothing.
//!
//! A mixture of other genes has what they share, such as a common response. A time-reversed decoy, which is
//! another gene backwards in time, has what is that gene's own, such as its period. So whatever
//! makes a false regulator convincing makes one kind of decoy convincing too.

use std::ops::Range;

use faer::linalg::matmul::matmul;
use faer::{Accum, Mat, MatRef, Par};
use rand::RngExt;
use rand::seq::SliceRandom;
use rand_distr::StandardNormal;

use crate::methods::bayes::design::context::Context;
use crate::random::{Random, stream};
use crate::statistics::{mean, sd};

/// With fewer usable genes, a mixture is too like its ingredients to be a decoy.
pub(crate) const FEWEST_GENES: usize = 30;
/// The decoy runs that make one decoy experiment.
pub(crate) const DECOY_RUNS: usize = 2;
/// A decoy run takes this many targets, or a twentieth of all where that is more.
const TARGETS: usize = 100;
/// The most genes that a decoy run's decoys are mixed from.
const INGREDIENTS: usize = 400;

/// Decoys are numbered like genes, beyond the last real one: a mixture for each regulator, then reversed genes.
pub(crate) struct Numbers {
    pub mixtures: Range<usize>,
    pub reversed: Range<usize>,
}

impl Numbers {
    pub(crate) fn new(context: &Context) -> Self {
        let (genes, regulators) = (context.standards.len(), context.data.regulators.len());
        let reversed = regulators.min(context.standards.iter().flatten().count() / 2);
        Self {
            mixtures: genes..genes + regulators,
            reversed: genes + regulators..genes + regulators + reversed,
        }
    }
}

/// Some genes as targets, whether the user asked for them or not, and decoys made of other genes.
pub(crate) struct DecoyRun {
    pub targets: Vec<usize>,
    pub decoys: Vec<(usize, Vec<f64>)>,
}

/// Two decoy runs, which split the genes between them; none where there are too few.
pub(crate) fn decoy_runs(context: &Context, seed: u64) -> Vec<DecoyRun> {
    let (data, random) = (context.data, &mut stream(seed, "decoys", 0));
    let mut genes: Vec<usize> =
        (0..data.status.len()).filter(|&gene| context.standards[gene].is_some()).collect();
    if genes.len() < FEWEST_GENES {
        return Vec::new();
    }
    genes.shuffle(random);
    let (first, second) = genes.split_at(genes.len() / 2);
    let numbers = Numbers::new(context);
    let decoy_run = |(own, others): (&[usize], &[usize])| {
        let ingredients: Vec<Vec<f64>> =
            others.iter().take(INGREDIENTS).map(|&gene| context.course(gene)).collect();
        let (mut decoys, mixtures) = (Vec::new(), mix(&ingredients, data.regulators.len(), random));
        for (regulator, mixture) in numbers.mixtures.clone().zip(mixtures) {
            decoys.push((regulator, mixture));
        }
        for (regulator, &gene) in numbers.reversed.clone().zip(others) {
            let mut reversed = context.course(gene);
            context.layout.series.iter().for_each(|rows| reversed[rows.clone()].reverse());
            reversed[context.layout.timed()..].shuffle(random);
            decoys.push((regulator, reversed));
        }
        DecoyRun { targets: own.iter().copied().take(TARGETS.max(data.targets.len() / 20)).collect(), decoys }
    };
    let halves: [_; DECOY_RUNS] = [(first, second), (second, first)];
    halves.map(decoy_run).into()
}

fn product(a: MatRef<f32>, b: MatRef<f32>) -> Mat<f32> {
    let mut result = Mat::zeros(a.nrows(), b.ncols());
    matmul(&mut result, Accum::Replace, a, b, 1.0, Par::Seq);
    result
}

/// Every other mixture favours genes that resemble each other, which averages their noise away and
/// leaves a pattern as clear as that of the most responsive genes.
fn mix(ingredients: &[Vec<f64>], count: usize, random: &mut Random) -> Vec<Vec<f64>> {
    let rows = ingredients[0].len();
    let genes = Mat::from_fn(rows, ingredients.len(), |row, gene| ingredients[gene][row] as f32);
    let mut normal = |rows| Mat::from_fn(rows, count, |_, _| random.sample::<f32, _>(StandardNormal));
    let weights = [normal(ingredients.len()), product(genes.transpose(), normal(rows).as_ref())];
    let mixtures = weights.map(|weights| product(genes.as_ref(), weights.as_ref()));
    (0..count)
        .map(|decoy| {
            standardise(mixtures[decoy % 2].col(decoy).iter().map(|&value| f64::from(value)).collect())
        })
        .collect()
}

fn standardise(course: Vec<f64>) -> Vec<f64> {
    let (centre, scale) = (mean(&course), sd(&course).max(1e-12));
    course.into_iter().map(|level| (level - centre) / scale).collect()
}
