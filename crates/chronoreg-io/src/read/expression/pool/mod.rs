//! Single cells, pooled into samples as they are read.
//!
//! Cells of one sample are not independent evidence, so with real times each sample becomes one column
//! (a pseudobulk). On pseudotime, a large table becomes pools of neighbours along each branch.

mod plan;
mod sums;

use chronoreg_core::Notice;
use chronoreg_core::data::{Design, Gene, Sample, TimeCourse};
use chronoreg_core::prepare::{FoundScale, find_scale};
use chronoreg_core::settings::{Scale, Settings};

use self::plan::Pool;
use self::sums::Cells;
use super::Expression;
use crate::Result;
use crate::read::{Entries, Entry};

/// This many cells are kept singly as well, to tell the scale by; their means would not show it.
const WITNESSES: usize = 64;

/// What pooling did.
pub(in crate::read) struct Pooling {
    /// What the values are now.
    pub scale: FoundScale,
    /// In words.
    pub summary: String,
}

impl Expression {
    /// Takes its values from `entries`, pooled, and says whether it did. Each sample has one of `columns`.
    pub(super) fn pool_sparse(
        &mut self,
        entries: &dyn Entries,
        columns: &[usize],
        stated: Option<bool>,
        settings: &Settings,
        notices: &mut Vec<Notice>,
    ) -> Result<bool> {
        if let Some(pools) = plan::pools(&self.design, self.genes.len(), stated, || true, notices) {
            self.pool(&Cells { entries, genes: self.genes.len(), columns }, pools, settings, notices)?;
        }
        Ok(self.pooling.is_some())
    }

    /// Pools the columns of a table that is already in memory, if they are cells.
    pub(in crate::read) fn pool_dense(
        &mut self,
        stated: Option<bool>,
        settings: &Settings,
        notices: &mut Vec<Notice>,
    ) -> Result<()> {
        if self.pooling.is_some() {
            return Ok(());
        }
        let (genes, width) = (self.genes.len(), self.design.samples.len());
        let is_sparse = || {
            let detected =
                self.values.chunks(width).map(|row| row.iter().filter(|&&value| value != 0.0).count());
            let detected: Vec<usize> = detected.filter(|&cells| cells > 0).collect();
            2 * detected.iter().sum::<usize>() < detected.len() * width
        };
        if stated == Some(false) && is_sparse() {
            // They are cells all the same, whose few reads must not be judged like a library's.
            self.design.samples.iter_mut().for_each(|sample| sample.cells = Some(1));
        }
        let Some(pools) = plan::pools(&self.design, genes, stated, is_sparse, notices) else { return Ok(()) };
        let (entries, columns) =
            (Dense { values: std::mem::take(&mut self.values), width }, Vec::from_iter(0..width));
        self.pool(&Cells { entries: &entries, genes, columns: &columns }, pools, settings, notices)
    }

    /// Adds up counts, and averages other values.
    fn pool(
        &mut self,
        cells: &Cells,
        mut pools: Vec<Pool>,
        settings: &Settings,
        notices: &mut Vec<Notice>,
    ) -> Result<()> {
        let (count, members) =
            (pools.len(), pools.iter().flat_map(|pool| pool.cells.clone()).collect::<Vec<_>>());
        let witnesses = members.iter().step_by(members.len().div_ceil(WITNESSES));
        pools.extend(witnesses.map(|&cell| Pool { sample: Sample::default(), cells: vec![cell] }));
        let sums = cells.add_up(&pools, |value| value)?;

        let singles =
            Design { samples: pools.drain(count..).map(|pool| pool.sample).collect(), ..Design::default() };
        let values = sums.table(count..count + singles.samples.len(), |value, _, _| value);
        let starts_at_zero = values.contains(&0.0) && !values.iter().any(|&value| value < 0.0);
        let genes = (0..cells.genes).map(|gene| Gene::new(gene.to_string())).collect();
        let mut scale = find_scale(&TimeCourse::new(genes, singles, values)?, settings, notices)?;

        let mean = |sum, measured, _| sum / measured;
        let (values, how) = match scale.scale {
            // A gap counts as the mean of the other cells.
            Scale::Counts => {
                (sums.table(0..count, |sum, measured, size| sum * (size / measured)), "counts are summed")
            }
            // The mean of log(1 + x) over cells with few reads would understate every fold change.
            Scale::Log if starts_at_zero => {
                let ln_base = scale.log_base.unwrap_or(2.0).ln();
                let reason = format!("from the cells' logarithms: {}", scale.reason);
                scale = FoundScale { scale: Scale::Linear, log_base: None, reason };
                let sums = cells.add_up(&pools, |value| (value * ln_base).exp_m1())?;
                (sums.table(0..count, mean), "log(1 + x) is undone, and values are averaged")
            }
            Scale::Log | Scale::Linear => (sums.table(0..count, mean), "values are averaged"),
        };
        let sizes = || pools.iter().map(|pool| pool.cells.len());
        let (least, most) = (sizes().min().unwrap_or(0), sizes().max().unwrap_or(0));
        let size = if least == most { least.to_string() } else { format!("{least} to {most}") };
        let summary = format!(
            "{} in {count} pools of {size}; {how} (⟦pool_cells=false⟧ keeps them apart)",
            members.len()
        );
        self.design.samples = pools.into_iter().map(|pool| pool.sample).collect();
        (self.values, self.pooling) = (values, Some(Pooling { scale, summary }));
        Ok(())
    }
}

/// One gene after another.
#[derive(Debug)]
struct Dense {
    values: Vec<f64>,
    width: usize,
}

impl Entries for Dense {
    fn for_each(&self, visit: &mut dyn FnMut(&[Entry])) -> Result<()> {
        for (row, gene) in self.values.chunks(self.width).zip(0..) {
            let entries = row.iter().zip(0..).map(|(&value, cell)| Entry { gene, cell, value });
            visit(&entries.filter(|entry| entry.value != 0.0).collect::<Vec<_>>());
        }
        Ok(())
    }
}
