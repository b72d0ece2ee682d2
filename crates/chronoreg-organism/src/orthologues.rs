//! From human genes to the mouse's, with the thresholds that decoupler uses.

use std::collections::HashMap;

use crate::rows::Rows;

/// The fewest of HCOP's databases that must agree on a pair.
const LEAST_SUPPORT: usize = 3;
/// A gene with more orthologues belongs to a family that has diverged.
const MOST_ORTHOLOGUES: usize = 5;

pub(crate) struct Orthologues<'a>(HashMap<&'a str, Vec<&'a str>>);

impl<'a> Orthologues<'a> {
    pub fn new(hcop: &'a Rows) -> Self {
        let mut pairs: HashMap<&str, Vec<&str>> = HashMap::new();
        for [human, mouse, support] in hcop.iter() {
            if mouse != "-" && support.split(',').count() >= LEAST_SUPPORT {
                let known = pairs.entry(human).or_default();
                known.extend((!known.contains(&mouse)).then_some(mouse));
            }
        }
        pairs.retain(|_, mouse| mouse.len() <= MOST_ORTHOLOGUES);
        Self(pairs)
    }

    pub fn of_target(&self, human: &str) -> &[&'a str] {
        self.0.get(human).map_or(&[], Vec::as_slice)
    }

    /// A regulator's namesake alone inherits its regulon, so that paralogues do not tie with it.
    pub fn of_regulator(&self, human: &str) -> &[&'a str] {
        let all = self.of_target(human);
        all.iter().find(|mouse| mouse.eq_ignore_ascii_case(human)).map_or(all, std::slice::from_ref)
    }
}
