//! Groups of regulators that take turns in a target's equation, since the data cannot tell them apart.

use super::edges::Scored;
use crate::methods::bayes::TIMINGS;
use crate::methods::bayes::mcmc::chain::{Chain, Visit};
use crate::model::{CredibleSet, Edge};

/// The probability that a set must reach.
const COVERAGE: f64 = 0.95;
/// A larger set says too little to be worth naming.
const LARGEST: usize = 10;
/// A member must add this much, or chance visits of many regulators would fill any set.
const LEAST_GAIN: f64 = 0.04;

/// The probability of the `visits` that hold a regulator.
fn mass(visits: &[(&Visit, f64)], regulator: usize) -> f64 {
    visits.iter().filter(|visit| visit.0.contains(&(regulator as u32))).map(|visit| visit.1).sum()
}

/// A target's sets. Its `edges` come best first.
pub(crate) fn sets(chains: &[Chain; TIMINGS], weights: [f32; TIMINGS], edges: &[Scored]) -> Vec<CredibleSet> {
    let weighted = chains.iter().zip(weights).flat_map(|(chain, weight)| {
        chain.visits.iter().map(move |visit| (visit, f64::from(weight) / chain.visits.len() as f64))
    });
    let visits: Vec<(&Visit, f64)> = weighted.collect();
    let (mut free, mut sets) = (edges.iter().take(LARGEST).collect::<Vec<_>>(), Vec::new());
    while !free.is_empty() {
        let (mut uncovered, mut members, mut probability) = (visits.clone(), Vec::new(), 0.0);
        let mut next = Some(free[0]);
        while let Some(&Scored { edge, ceiling, .. }) = next {
            probability += mass(&uncovered, edge.regulator) * ceiling;
            uncovered.retain(|visit| !visit.0.contains(&(edge.regulator as u32)));
            members.push(edge);
            // A rival is there when the members are not, far more often than otherwise.
            let left: f64 = uncovered.iter().map(|visit| visit.1).sum();
            let gains = free.iter().map(|&rival| (rival, mass(&uncovered, rival.edge.regulator)));
            let rivals = gains.filter(|(rival, gain)| {
                *gain >= LEAST_GAIN && gain / left > 1.2 * mass(&visits, rival.edge.regulator)
            });
            next = rivals
                .max_by(|a, b| a.1.total_cmp(&b.1))
                .map(|rival| rival.0)
                .filter(|_| probability < COVERAGE);
        }
        if probability < COVERAGE {
            free.remove(0);
            continue;
        }
        free.retain(|scored| !members.contains(&scored.edge));
        members.sort_by(Edge::by_rank);
        sets.push(CredibleSet {
            target: members[0].target,
            members: members.iter().map(|edge| (edge.regulator, edge.score)).collect(),
            probability: probability.min(1.0),
        });
    }
    sets
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Shape;
    use crate::model::kinetic::Term;

    #[test]
    fn regulators_that_take_turns_form_a_set_unless_the_calibration_doubts_them() {
        let visit = |turn: u32| std::array::from_fn(|slot| if slot == 0 { turn % 2 } else { u32::MAX });
        let chain = Chain { visits: (0..20).map(visit).collect(), ..Chain::default() };
        let members = |ceiling: f64| -> Vec<Vec<usize>> {
            let edges = [(0, 0.5), (1, 0.49), (2, 0.01)].map(|(regulator, score)| Scored {
                edge: Edge { regulator, target: 3, score, ..Edge::default() },
                ceiling,
                term: Term {
                    regulator,
                    activity: None,
                    delayed: false,
                    shape: Shape::Linear,
                    coefficient: 1.0,
                },
            });
            let found = sets(&[chain.clone(), chain.clone()], [0.5; 2], &edges);
            found.iter().map(|set| set.members.iter().map(|member| member.0).collect()).collect()
        };
        assert_eq!(members(0.99), [[0, 1]]);
        assert!(members(0.8).is_empty());
    }
}
