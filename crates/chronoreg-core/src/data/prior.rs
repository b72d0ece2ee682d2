//! Regulatory edges that are known beforehand, from one source or several.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::{Gene, KnownEdge, Sign};

/// A regulator that a prior names.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PriorRegulator {
    /// The name to show: that of its gene if it is measured, else the prior's own.
    pub name: String,
    /// The rows that measure it: none for a complex or an absent gene, several for probes.
    pub genes: Vec<usize>,
}

impl PriorRegulator {
    /// The first row that measures it.
    pub fn gene(&self) -> Option<usize> {
        self.genes.first().copied()
    }
}

/// What one source says of one regulator and one measured gene.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PriorEdge {
    /// An index into [`Prior::regulators`].
    pub regulator: usize,
    /// The regulated gene.
    pub target: usize,
    /// Its direction, where known.
    pub sign: Option<Sign>,
    /// Positive; only the ratios between the weights of one source count.
    pub weight: f64,
    /// An index into [`Prior::sources`].
    pub source: usize,
}

/// A known target in a regulon, with all sources taken together.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Member {
    /// The regulated gene.
    pub target: usize,
    /// Its direction, unless that is unknown or evenly disputed.
    pub sign: Option<Sign>,
    /// From 0 to 1, which is that of a strong edge in a fully trusted source.
    pub weight: f64,
}

/// All known edges. A regulator need not be measured, nor be a candidate for the network.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Prior {
    sources: Vec<String>,
    regulators: Vec<PriorRegulator>,
    edges: Vec<PriorEdge>,
}

impl Prior {
    /// Puts the edges in an order that does not depend on the input's. Edges of a regulator to
    /// itself go, and so do regulators without an edge. A pair that a source lists again keeps its
    /// greatest weight, and its sign unless that is disputed.
    pub fn new(sources: Vec<String>, regulators: Vec<PriorRegulator>, mut edges: Vec<PriorEdge>) -> Self {
        edges.retain(|edge| !regulators[edge.regulator].genes.contains(&edge.target));
        let mut used = vec![false; regulators.len()];
        edges.iter().for_each(|edge| used[edge.regulator] = true);
        let mut order: Vec<usize> = (0..regulators.len()).filter(|&regulator| used[regulator]).collect();
        order.sort_by_key(|&regulator| (&regulators[regulator].name, &regulators[regulator].genes));
        let mut numbers = vec![0; regulators.len()];
        order.iter().enumerate().for_each(|(number, &regulator)| numbers[regulator] = number);
        edges.iter_mut().for_each(|edge| edge.regulator = numbers[edge.regulator]);

        let key = |edge: &PriorEdge| (edge.regulator, edge.target, edge.source);
        edges.sort_unstable_by_key(key);
        let once = |repeats: &[PriorEdge]| {
            let mut signs = repeats.iter().filter_map(|edge| edge.sign);
            let sign = signs.next().filter(|&first| signs.all(|other| other == first));
            PriorEdge {
                sign,
                weight: repeats.iter().map(|edge| edge.weight).fold(0.0, f64::max),
                ..repeats[0]
            }
        };
        Self {
            sources,
            regulators: order.into_iter().map(|regulator| regulators[regulator].clone()).collect(),
            edges: edges.chunk_by(|a, b| key(a) == key(b)).map(once).collect(),
        }
    }

    /// A single source of edges between `genes`.
    pub fn from_known(genes: &[Gene], edges: &[KnownEdge]) -> Self {
        if edges.is_empty() {
            return Self::default();
        }
        let regulator =
            |(row, gene): (usize, &Gene)| PriorRegulator { name: gene.label().into(), genes: vec![row] };
        let edge = |&KnownEdge { regulator, target, sign, weight }| PriorEdge {
            regulator,
            target,
            sign,
            weight,
            source: 0,
        };
        let regulators = genes.iter().enumerate().map(regulator).collect();
        Self::new(vec!["prior".into()], regulators, edges.iter().map(edge).collect())
    }

    /// Whether no edge is known.
    pub fn is_empty(&self) -> bool {
        self.edges.is_empty()
    }

    /// The names of the files or tables that the edges come from.
    pub fn sources(&self) -> &[String] {
        &self.sources
    }

    /// The regulators, by name; each has an edge.
    pub fn regulators(&self) -> &[PriorRegulator] {
        &self.regulators
    }

    /// The edges, by regulator, target and source.
    pub fn edges(&self) -> &[PriorEdge] {
        &self.edges
    }

    /// For each regulator, its known targets, rising. `weigh` gives each edge's weight from 0 to 1.
    /// Sources that agree add up as independent chances do, and they vote on the sign.
    pub fn regulons(&self, weigh: impl Fn(&PriorEdge) -> f64) -> Vec<Vec<Member>> {
        let mut regulons = vec![Vec::new(); self.regulators.len()];
        for pair in self.edges.chunk_by(|a, b| (a.regulator, a.target) == (b.regulator, b.target)) {
            let vote: f64 = pair.iter().map(|edge| weigh(edge) * edge.sign.map_or(0.0, Sign::value)).sum();
            regulons[pair[0].regulator].push(Member {
                target: pair[0].target,
                sign: (vote != 0.0).then(|| Sign::of(vote)),
                weight: 1.0 - pair.iter().map(|edge| 1.0 - weigh(edge)).product::<f64>(),
            });
        }
        regulons
    }

    /// The known pairs of a regulating and a regulated gene.
    pub fn pairs(&self) -> HashSet<(usize, usize)> {
        self.measured().map(|edge| (edge.regulator, edge.target)).collect()
    }

    /// The edges whose regulator is measured, as pairs of genes: one for each source and row.
    pub fn measured(&self) -> impl Iterator<Item = KnownEdge> {
        self.edges.iter().flat_map(|&PriorEdge { regulator, target, sign, weight, .. }| {
            let rows = self.regulators[regulator].genes.iter();
            rows.map(move |&regulator| KnownEdge { regulator, target, sign, weight })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::data::Sign::{Activation, Repression};

    #[test]
    fn sources_add_up_and_vote_on_the_sign() {
        let regulator =
            |name: &str, genes: &[usize]| PriorRegulator { name: name.into(), genes: genes.into() };
        let edge =
            |regulator, target, sign, source| PriorEdge { regulator, target, sign, weight: 3.0, source };
        let prior = Prior::new(
            vec!["curated".into(), "motifs".into()],
            vec![regulator("MYC", &[0]), regulator("AP1", &[]), regulator("SP1", &[4])],
            vec![
                edge(0, 1, Some(Repression), 1),
                edge(0, 1, Some(Activation), 0),
                edge(1, 2, Some(Activation), 1),
                edge(1, 2, Some(Repression), 1),
                edge(2, 4, None, 0),
            ],
        );
        assert_eq!(prior.regulators(), [regulator("AP1", &[]), regulator("MYC", &[0])]);
        let member = |target, sign, weight| vec![Member { target, sign, weight }];
        assert_eq!(
            prior.regulons(|edge| [0.5, 0.25][edge.source]),
            [member(2, None, 0.25), member(1, Some(Activation), 0.625)]
        );
        assert!(prior.measured().all(|edge| (edge.regulator, edge.target) == (0, 1)));
    }
}
