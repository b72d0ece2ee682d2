//! What the literature would know of a network: some of its edges, and some that are not there.

use rand::RngExt;

use super::Plan;
use crate::data::KnownEdge;
use crate::random::stream;

/// The true `edges` without those that are missing, and with a random target in those that are wrong.
pub(super) fn known_edges(plan: &Plan, edges: &[KnownEdge]) -> Vec<KnownEdge> {
    let random = &mut stream(plan.seed, "prior", 0);
    let mut known = Vec::new();
    for &edge in edges {
        if !random.random_bool(plan.prior_missing) {
            let wrong = random.random_bool(plan.prior_wrong);
            known.push(if wrong {
                KnownEdge { target: random.random_range(0..plan.genes), ..edge }
            } else {
                edge
            });
        }
    }
    known
}
