//! What known edges offer: prior odds, activities, and a test of whether they fit these data at all.

use rand::seq::SliceRandom;
use rayon::prelude::*;

use super::activity::{Profile, dot, estimate};
use crate::data::KnownEdge;
use crate::methods::bayes::design::context::Context;
use crate::model::kinetic::Activity;
use crate::random::{Random, stream};
use crate::statistics::{mean, sd};

/// Known targets are split into so many folds, each explained by activities that the others give.
const FOLDS: usize = 4;
/// The shuffles of the known edges that show what coherence arises by chance.
const SHUFFLES: usize = 20;
/// The partners that each known edge is compared with.
const PARTNERS: usize = 4;

#[derive(Default)]
pub(crate) struct PriorNetwork {
    /// The usable known edges by target, with weights that average 1.
    pub edges: Vec<KnownEdge>,
    /// By how many standard deviations known targets of one regulator are more alike than by chance.
    pub coherence: f64,
    /// The regulators that have activities, rising.
    pub active: Vec<usize>,
    /// For each fold and then for targets without known edges, an activity of each of `active`.
    /// It is flat where the fold holds all known targets.
    pub activities: Vec<Activity>,
    /// The activities of the first fold, had each regulator as many targets picked at random.
    pub decoys: Vec<(usize, Profile)>,
    /// For each gene, which set of activities explains it.
    pub folds: Vec<usize>,
}

impl PriorNetwork {
    pub(crate) fn none(context: &Context) -> Self {
        Self { folds: vec![0; context.standards.len()], ..Self::default() }
    }

    pub(crate) fn new(context: &Context, seed: u64) -> Self {
        let data = context.data;
        let usable = |edge: &KnownEdge| {
            edge.regulator != edge.target
                && context.standards[edge.target].is_some()
                && data.regulators.binary_search(&edge.regulator).is_ok()
        };
        let mut edges: Vec<KnownEdge> = data.prior.measured().filter(usable).collect();
        edges.sort_by_key(|edge| (edge.regulator, edge.target));
        edges.dedup_by_key(|edge| (edge.regulator, edge.target));
        let mut prior_network = Self::none(context);
        if edges.is_empty() {
            return prior_network;
        }
        let typical = edges.iter().map(|edge| edge.weight).sum::<f64>() / edges.len() as f64;
        edges.iter_mut().for_each(|edge| edge.weight /= typical);

        let targets = targets_of(&edges);
        let mut courses = vec![Vec::new(); data.status.len()];
        targets.iter().chain(&data.regulators).for_each(|&gene| courses[gene] = context.course(gene));
        prior_network.coherence = coherence(&edges, &courses, seed);
        if prior_network.reliability() >= 0.5 {
            prior_network.folds.fill(FOLDS);
            // Dealing regulon by regulon leaves each some targets outside every fold.
            let mut dealt = 0;
            for edge in &edges {
                if prior_network.folds[edge.target] == FOLDS {
                    (prior_network.folds[edge.target], dealt) = (dealt % FOLDS, dealt + 1);
                }
            }
            prior_network.active = edges.iter().map(|edge| edge.regulator).collect();
            prior_network.active.dedup();
            prior_network.activities = (0..=FOLDS)
                .into_par_iter()
                .flat_map_iter(|fold| prior_network.estimate(context, &edges, &courses, fold))
                .collect();
            prior_network.decoys = estimate(
                &relabelled(&prior_network.outside(&edges, 0), &mut stream(seed, "decoy activities", 0)),
                &courses,
            );
        }
        edges.sort_by_key(|edge| (edge.target, edge.regulator));
        Self { edges, ..prior_network }
    }

    /// From 0 to 1, how far the known edges describe the network that is at work in these data.
    pub(crate) fn reliability(&self) -> f64 {
        ((self.coherence - 2.0) / 2.0).clamp(0.0, 1.0)
    }

    /// The probability, before any fit, that a known edge is at work in these data.
    pub(crate) fn expected(&self) -> f64 {
        0.5 * self.reliability()
    }

    /// The last fold, which holds the targets that no activity was estimated from.
    pub(crate) fn open_fold(&self) -> usize {
        if self.active.is_empty() { 0 } else { FOLDS }
    }

    /// The known edges of one target.
    pub(crate) fn of(&self, target: usize) -> &[KnownEdge] {
        &self.edges[self.edges.partition_point(|e| e.target < target)
            ..self.edges.partition_point(|e| e.target <= target)]
    }

    fn outside(&self, edges: &[KnownEdge], fold: usize) -> Vec<KnownEdge> {
        edges.iter().filter(|edge| self.folds[edge.target] != fold).copied().collect()
    }

    fn estimate(
        &self,
        context: &Context,
        edges: &[KnownEdge],
        courses: &[Profile],
        fold: usize,
    ) -> Vec<Activity> {
        let estimates = estimate(&self.outside(edges, fold), courses);
        (self.active.iter())
            .map(|&regulator| {
                let mut levels = vec![0.0; context.layout.weights.len()];
                if let Ok(at) = estimates.binary_search_by_key(&regulator, |estimate| estimate.0) {
                    for (row, &level) in context.layout.rows.iter().zip(&estimates[at].1) {
                        row.samples.iter().for_each(|&sample| levels[sample] = level);
                    }
                }
                Activity { regulator, levels }
            })
            .collect()
    }
}

/// Compares the squared correlations within regulons, the regulator's own profile included, with
/// those after the targets are dealt out anew.
fn coherence(edges: &[KnownEdge], courses: &[Profile], seed: u64) -> f64 {
    // Genes with neighbouring names are often alike, so partners must not be taken in that order.
    let mut edges = edges.to_vec();
    edges.shuffle(&mut stream(seed, "partners", 0));
    edges.sort_by_key(|edge| edge.regulator);
    let units: Vec<Profile> = (courses.iter())
        .map(|course| {
            let length = dot(course, course).sqrt().max(1e-12);
            course.iter().map(|value| value / length).collect()
        })
        .collect();
    let likeness = |edges: &[KnownEdge]| -> f64 {
        let pairs = edges.iter().enumerate().flat_map(|(k, edge)| {
            let partners =
                edges[k + 1..].iter().take(PARTNERS).filter(|other| other.regulator == edge.regulator);
            partners.map(|other| other.target).chain([edge.regulator]).map(|other| (edge.target, other))
        });
        pairs.filter(|(a, b)| a != b).map(|(a, b)| dot(&units[a], &units[b]).powi(2)).sum()
    };
    let by_chance: Vec<f64> = (0..SHUFFLES)
        .into_par_iter()
        .map(|shuffle| likeness(&relabelled(&edges, &mut stream(seed, "known edges", shuffle as u64))))
        .collect();
    (likeness(&edges) - mean(&by_chance)) / sd(&by_chance).max(1e-9)
}

fn targets_of(edges: &[KnownEdge]) -> Vec<usize> {
    let mut targets: Vec<usize> = edges.iter().map(|edge| edge.target).collect();
    targets.sort_unstable();
    targets.dedup();
    targets
}

/// The same network, with its targets' names dealt out anew.
fn relabelled(edges: &[KnownEdge], random: &mut Random) -> Vec<KnownEdge> {
    let targets = targets_of(edges);
    let mut names = targets.clone();
    names.shuffle(random);
    edges
        .iter()
        .map(|edge| KnownEdge {
            target: names[targets.partition_point(|&other| other < edge.target)],
            ..*edge
        })
        .collect()
}
