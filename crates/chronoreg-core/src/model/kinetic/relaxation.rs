//! The solution of the kinetic equation, which the likelihood, the curves and simulations all step by.

use crate::prepare::Layout;

/// Over a time `step` (in units of 1 / rate), dz = rate (drive - z) dt with a drive that changes
/// linearly gives z' = keep z + old drive + new drive'. This returns `[keep, old, new]`.
pub(crate) fn relaxation(step: f64) -> [f64; 3] {
    let (keep, new) = ((-step).exp(), 1.0 + (-step).exp_m1() / step);
    [keep, 1.0 - keep - new, new]
}

/// One first-order stage, such as a protein that follows its mRNA.
pub(crate) struct Stage(Vec<[f64; 3]>);

impl Stage {
    /// A stage with this `rate` a step, at steady state where a series starts.
    pub(crate) fn new(layout: &Layout, rate: f64) -> Self {
        Self(
            layout
                .rows
                .iter()
                .map(|row| row.gap.map_or([0.0, 0.0, 1.0], |gap| relaxation(rate * gap)))
                .collect(),
        )
    }

    /// The stage's level in each row.
    pub(crate) fn follow(&self, drive: &[f64]) -> Vec<f64> {
        let (mut level, mut before) = (0.0, 0.0);
        (self.0.iter().zip(drive))
            .map(|([keep, old, new], &now)| {
                level = keep * level + old * before + new * now;
                before = now;
                level
            })
            .collect()
    }
}
