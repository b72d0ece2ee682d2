//! What the equations of other genes say about an edge, which its own target's posterior cannot know.

use super::evidence::{Candidate, Evidence};

/// Each gene's likely regulators; none for a gene that was not fitted.
pub(super) struct Graph<'a>(Vec<&'a [Candidate]>);

impl<'a> Graph<'a> {
    pub(super) fn new(targets: &'a [Evidence], genes: usize) -> Self {
        let mut regulators = vec![&[][..]; genes];
        targets.iter().for_each(|target| regulators[target.gene] = &target.candidates);
        Self(regulators)
    }

    /// The probability of an edge, as a major term.
    pub(super) fn major(&self, regulator: usize, target: usize) -> f64 {
        self.edge(regulator, target).map_or(0.0, |edge| edge.major)
    }

    pub(super) fn edge(&self, regulator: usize, target: usize) -> Option<&Candidate> {
        let own = self.0[target];
        own.binary_search_by_key(&regulator, |candidate| candidate.regulator).ok().map(|at| &own[at])
    }

    /// The probability that two genes share a regulator.
    pub(super) fn siblings(&self, first: usize, second: usize) -> f64 {
        let apart = |shared: &Candidate| 1.0 - shared.major * self.major(shared.regulator, second);
        1.0 - self.0[first].iter().map(apart).product::<f64>()
    }

    /// The expected number of paths of two steps from each gene that has any to `target`, by gene.
    pub(super) fn paths(&self, target: usize) -> Vec<(usize, f64)> {
        let through = |last: &'a Candidate| {
            self.0[last.regulator].iter().map(|first| (first.regulator, first.probability * last.probability))
        };
        let mut paths: Vec<(usize, f64)> = self.0[target].iter().flat_map(through).collect();
        paths.sort_by_key(|path| path.0);
        paths
            .chunk_by(|a, b| a.0 == b.0)
            .map(|same| (same[0].0, same.iter().map(|path| path.1).sum()))
            .collect()
    }
}
