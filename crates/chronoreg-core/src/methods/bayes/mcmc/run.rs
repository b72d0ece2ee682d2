//! A set of targets that learn from each other, with the candidates that they choose among.

use rayon::prelude::*;

use crate::methods::bayes::TIMINGS;
use crate::methods::bayes::calibration::decoy::Numbers;
use crate::methods::bayes::design::basis::{DesignMatrix, Source};
use crate::methods::bayes::design::context::Context;
use crate::methods::bayes::prior::activity::Profile;
use crate::methods::bayes::prior::empirical_bayes::Hyperprior;
use crate::methods::bayes::prior::network::PriorNetwork;
use crate::methods::bayes::prior::statistics::SufficientStatistics;

/// The real fit, or a run among decoys.
pub(crate) struct Run {
    /// For each fold of the targets, the basis functions of each timing.
    pub bases: Vec<[DesignMatrix; TIMINGS]>,
    pub hyperprior: Hyperprior,
    /// The sources that are mixtures, which are the decoys that the likelihood power answers to.
    decoys: std::ops::Range<usize>,
}

/// Targets of one fold of one run.
pub(crate) struct Block {
    pub run: usize,
    pub fold: usize,
    pub genes: Vec<usize>,
}

impl Run {
    /// Offers the regulators, with the activities of each of so many `folds`, and the `decoys`.
    pub(crate) fn new(
        context: &Context,
        prior_network: &PriorNetwork,
        folds: usize,
        decoys: &[(Source, Profile)],
    ) -> Self {
        let bases: Vec<_> =
            (0..folds).into_par_iter().map(|fold| bases(context, prior_network, fold, decoys)).collect();
        let hyperprior = Hyperprior::new(&bases[0][0], &context.data.regulators, prior_network);
        let (mixtures, all) = (Numbers::new(context).mixtures, &bases[0][0]);
        let decoys = all.of(mixtures.start).start..all.of(mixtures.end).start;
        Self { bases, hyperprior, decoys }
    }

    /// The edges from decoys that a `statistics` found, and those that the prior expected.
    pub(crate) fn decoy_edges(&self, statistics: &SufficientStatistics) -> [f32; 2] {
        [
            statistics.edges[self.decoys.clone()].iter().sum(),
            statistics.targets * self.hyperprior.rate(self.decoys.clone()),
        ]
    }
}

fn bases(
    context: &Context,
    prior_network: &PriorNetwork,
    fold: usize,
    decoys: &[(Source, Profile)],
) -> [DesignMatrix; TIMINGS] {
    let activities = ((fold * prior_network.active.len()) as u32..).zip(&prior_network.active);
    let mut sources: Vec<Source> =
        (context.data.regulators.iter().map(|&regulator| Source { regulator, activity: None }))
            .chain(activities.map(|(index, &regulator)| Source { regulator, activity: Some(index) }))
            .collect();
    sources.sort_by_key(|source| source.regulator);
    let mut courses: Vec<Profile> = sources
        .par_iter()
        .map(|source| context.input(&prior_network.activities, source.regulator, source.activity))
        .collect();
    sources.extend(decoys.iter().map(|decoy| decoy.0));
    courses.extend(decoys.iter().map(|decoy| decoy.1.clone()));
    let timing = |delayed| DesignMatrix::new(context, &sources, &courses, delayed);
    rayon::join(|| timing(false), || timing(true)).into()
}

impl Block {
    /// Splits `genes` into blocks: small ones keep all threads busy on a small dataset, and large
    /// ones spread the cost of setting up.
    pub(crate) fn split(run: usize, fold: usize, genes: &[usize]) -> Vec<Self> {
        let size = (genes.len() / 8).clamp(8, 64);
        genes.chunks(size).map(|genes| Self { run, fold, genes: genes.to_vec() }).collect()
    }
}
