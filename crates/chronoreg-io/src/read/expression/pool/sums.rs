//! Adding cells up as their values stream by.

use std::ops::Range;

use super::plan::Pool;
use crate::Result;
use crate::read::{Entries, Entry};

/// A matrix of cells, of which only the pools are ever held.
pub(super) struct Cells<'a> {
    pub entries: &'a dyn Entries,
    pub genes: usize,
    /// For each sample of the design, its column.
    pub columns: &'a [usize],
}

/// The sum of each gene in each pool, with its gaps.
pub(super) struct Sums {
    /// One pool after another, since matrices usually come cell by cell.
    totals: Vec<f64>,
    /// The missing values, in the same order; empty if there are none.
    gaps: Vec<u32>,
    sizes: Vec<usize>,
}

impl Cells<'_> {
    /// Adds up the `amount` of each value, which must be zero for a zero.
    pub(super) fn add_up(&self, pools: &[Pool], amount: impl Fn(f64) -> f64) -> Result<Sums> {
        let mut pools_of: Vec<Vec<u32>> =
            vec![Vec::new(); self.columns.iter().max().map_or(0, |last| last + 1)];
        for (pool, index) in pools.iter().zip(0..) {
            pool.cells.iter().for_each(|&cell| pools_of[self.columns[cell]].push(index));
        }
        let (mut totals, mut gaps) = (vec![0.0; pools.len() * self.genes], Vec::new());
        self.entries.for_each(&mut |entries| {
            for &Entry { gene, cell, value } in entries {
                for &pool in pools_of.get(cell as usize).into_iter().flatten() {
                    let at = pool as usize * self.genes + gene as usize;
                    if value.is_nan() {
                        gaps.resize(totals.len(), 0);
                        gaps[at] += 1;
                    } else {
                        totals[at] += amount(value);
                    }
                }
            }
        })?;
        Ok(Sums { totals, gaps, sizes: pools.iter().map(|pool| pool.cells.len()).collect() })
    }
}

impl Sums {
    /// The `value` of each gene in each of the `pools`, one gene after another, from its sum, the number of
    /// cells that have it, and the size of the pool.
    pub(super) fn table(&self, pools: Range<usize>, value: impl Fn(f64, f64, f64) -> f64) -> Vec<f64> {
        let genes = self.totals.len() / self.sizes.len();
        let cell = |gene: usize, pool: usize| {
            let (at, size) = (pool * genes + gene, self.sizes[pool] as f64);
            match size - self.gaps.get(at).map_or(0.0, |&gaps| gaps.into()) {
                measured if measured > 0.0 => value(self.totals[at], measured, size),
                _ => f64::NAN,
            }
        };
        (0..genes).flat_map(|gene| pools.clone().map(move |pool| cell(gene, pool))).collect()
    }
}
