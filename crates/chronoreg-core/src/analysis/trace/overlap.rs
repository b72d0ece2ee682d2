//! Whether the genes of a trace are those of a list more often than by chance.

use std::collections::BTreeSet;

use super::Trace;
use crate::hypothesis::hypergeometric_tail;

/// A trace against a list. Probes of one gene count once, and the genes of the start not at all.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Overlap {
    /// The genes that could have been found: the candidate regulators or, downstream, the targets.
    pub possible: usize,
    /// Those of them that are on the list.
    pub listed: usize,
    /// Those of them that were found.
    pub found: usize,
    /// The names of those that are both.
    pub shared: Vec<String>,
    /// How many would be both by chance.
    pub expected: f64,
    /// The chance of as many or more, by the hypergeometric distribution (Fisher's one-sided test).
    pub p_value: f64,
}

impl Trace<'_> {
    /// Tests the genes found against `list`.
    pub fn compare(&self, list: &[usize]) -> Overlap {
        let data = &self.model.data;
        let names =
            |genes: &[usize]| genes.iter().map(|&g| data.course.genes()[g].label()).collect::<BTreeSet<_>>();
        let possible =
            &names(if self.downstream { &data.targets } else { &data.regulators }) - &names(&self.layers[0]);
        let listed = &names(list) & &possible;
        let found = &names(&self.found().collect::<Vec<_>>()) & &possible;
        let shared: Vec<String> = listed.intersection(&found).map(|&name| name.to_owned()).collect();
        let [possible, listed, found] = [possible, listed, found].map(|genes| genes.len());
        Overlap {
            expected: (listed * found) as f64 / possible.max(1) as f64,
            p_value: hypergeometric_tail(shared.len(), listed, found, possible),
            possible,
            listed,
            found,
            shared,
        }
    }
}
