//! Which genes are fitted, and which are offered to explain them.

use rayon::prelude::*;

use super::basis::DesignMatrix;
use super::context::Context;
use crate::methods::bayes::TIMINGS;
use crate::prepare::Dataset;

/// Hyperparameters and calibration need so many targets, so others join a shorter list.
const FEWEST_FITTED: usize = 100;
/// Fewer unlisted genes say nothing about a list,
const FEWEST_UNLISTED: usize = 10;
/// and more would only cost time.
const MOST_UNLISTED: usize = 400;

/// At most `most` of the usable genes that are not `taken`, evenly spread.
fn others(data: &Dataset, taken: &[usize], most: usize) -> Vec<usize> {
    let free = |gene: &usize| {
        data.status[*gene].is_usable()
            && data.quality.original_of(*gene).is_none()
            && taken.binary_search(gene).is_err()
    };
    let all: Vec<usize> = (0..data.status.len()).filter(free).collect();
    let count = most.min(all.len());
    (0..count).map(|k| all[k * all.len() / count]).collect()
}

/// The dataset's targets, and then the genes that are fitted only to learn from.
pub(crate) fn fitted(data: &Dataset) -> Vec<usize> {
    [data.targets.clone(), others(data, &data.targets, FEWEST_FITTED.saturating_sub(data.targets.len()))]
        .concat()
}

/// The basis functions of each timing.
pub(crate) struct Candidates {
    /// Those of the regulators,
    pub listed: [DesignMatrix; TIMINGS],
    /// and the same followed by those of unlisted genes, if there are enough.
    pub with_unlisted: Option<[DesignMatrix; TIMINGS]>,
}

impl Candidates {
    pub(crate) fn new(context: &Context) -> Self {
        let data = context.data;
        let mut sources = data.regulators.clone();
        sources.retain(|&gene| data.quality.original_of(gene).is_none());
        let listed = sources.len();
        sources.extend(
            Some(others(data, &data.regulators, MOST_UNLISTED))
                .into_iter()
                .filter(|all| all.len() >= FEWEST_UNLISTED)
                .flatten(),
        );
        let courses: Vec<Vec<f64>> = sources.par_iter().map(|&gene| context.course(gene)).collect();
        let matrices = |count: usize| {
            let timing = |delayed| DesignMatrix::new(context, &sources[..count], &courses[..count], delayed);
            rayon::join(|| timing(false), || timing(true)).into()
        };
        Self {
            listed: matrices(listed),
            with_unlisted: (sources.len() > listed).then(|| matrices(sources.len())),
        }
    }

    /// The number of listed and of unlisted sources.
    pub(crate) fn counts(&self) -> (usize, usize) {
        let listed = self.listed[0].sources.len();
        (listed, self.with_unlisted.as_ref().map_or(0, |all| all[0].sources.len() - listed))
    }
}
