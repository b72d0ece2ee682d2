//! A set of targets that learn from each other, with the candidates that they choose among.

use rayon::prelude::*;

use crate::methods::bayes::TIMINGS;
use crate::methods::bayes::calibration::decoy::Numbers;
use crate::methods::bayes::design::basis::DesignMatrix;
use crate::methods::bayes::design::context::Context;
use crate::methods::bayes::prior::empirical_bayes::Hyperprior;
use crate::methods::bayes::prior::statistics::SufficientStatistics;

/// The real fit, or a run among decoys.
pub(crate) struct Run {
    /// The basis functions of each timing.
    pub bases: [DesignMatrix; TIMINGS],
    pub hyperprior: Hyperprior,
    /// The sources that are mixtures, which are the decoys that the likelihood power answers to.
    decoys: std::ops::Range<usize>,
}

/// Targets of one run.
pub(crate) struct Block {
    pub run: usize,
    pub genes: Vec<usize>,
}

impl Run {
    /// Offers the regulators and the `decoys`.
    pub(crate) fn new(context: &Context, decoys: &[(usize, Vec<f64>)]) -> Self {
        let data = context.data;
        let mut sources = data.regulators.clone();
        sources.retain(|&gene| data.quality.original_of(gene).is_none());
        let mut courses: Vec<Vec<f64>> = sources.par_iter().map(|&gene| context.course(gene)).collect();
        let mixtures = sources.len()..sources.len() + decoys.len().min(Numbers::new(context).mixtures.len());
        sources.extend(decoys.iter().map(|decoy| decoy.0));
        courses.extend(decoys.iter().map(|decoy| decoy.1.clone()));
        let timing = |delayed| DesignMatrix::new(context, &sources, &courses, delayed);
        let bases = rayon::join(|| timing(false), || timing(true)).into();
        Self { bases, hyperprior: Hyperprior::new(mixtures.end), decoys: mixtures }
    }

    /// The edges from decoys that a `statistics` found, and those that the prior expected.
    pub(crate) fn decoy_edges(&self, statistics: &SufficientStatistics) -> [f32; 2] {
        [
            statistics.edges[self.decoys.clone()].iter().sum(),
            statistics.targets * self.hyperprior.rate * self.decoys.len() as f32,
        ]
    }
}

impl Block {
    /// Splits `genes` into blocks: small ones keep all threads busy on a small dataset, and large
    /// ones spread the cost of setting up.
    pub(crate) fn split(run: usize, genes: &[usize]) -> Vec<Self> {
        let size = (genes.len() / 8).clamp(8, 64);
        genes.chunks(size).map(|genes| Self { run, genes: genes.to_vec() }).collect()
    }
}
