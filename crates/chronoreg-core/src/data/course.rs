//! An expression table with its design.

use serde::{Deserialize, Serialize};

use super::{Design, Gene};
use crate::statistics::{mean, sd};
use crate::{Error, Result};

/// Expression of genes over samples, in an order that does not depend on the input's: genes by id,
/// and samples by series, time and name, with steady states last. A gap is NaN.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TimeCourse {
    genes: Vec<Gene>,
    design: Design,
    values: Vec<f64>,
    /// The last so many genes stand outside the order.
    #[serde(skip)]
    appended: usize,
}

impl TimeCourse {
    /// Checks and sorts a table whose `values` hold one gene after another.
    pub fn new(genes: Vec<Gene>, mut design: Design, values: Vec<f64>) -> Result<Self> {
        let width = design.samples.len();
        let refuse = |text: String| Err(Error::Input(text));
        if genes.is_empty() || width == 0 || values.len() != genes.len() * width {
            return refuse(format!(
                "{} values do not make a table of {} genes and {width} samples",
                values.len(),
                genes.len()
            ));
        }
        if let Some(at) = values.iter().position(|v| v.is_infinite()) {
            return refuse(format!(
                "gene {} is infinite in sample {}; give a number or leave it missing",
                genes[at / width].id,
                design.samples[at % width].name
            ));
        }
        if let Some(sample) = design.samples.iter().find(|s| s.time.is_some_and(|t| !t.is_finite())) {
            return refuse(format!("the time of sample {} is not a finite number", sample.name));
        }

        let mut rows: Vec<(usize, Gene)> = genes.into_iter().enumerate().collect();
        rows.sort_by(|a, b| a.1.id.cmp(&b.1.id));
        if let Some(pair) = rows.windows(2).find(|pair| pair[0].1.id == pair[1].1.id) {
            return refuse(format!("duplicate gene id {}; give each row its own id", pair[0].1.id));
        }
        let mut columns: Vec<_> = design.samples.drain(..).enumerate().collect();
        columns.sort_by(|(_, a), (_, b)| {
            (a.time.is_none(), &a.series)
                .cmp(&(b.time.is_none(), &b.series))
                .then(a.time.unwrap_or(0.0).total_cmp(&b.time.unwrap_or(0.0)))
                .then(a.name.cmp(&b.name))
        });
        let mut sorted = Vec::with_capacity(values.len());
        for (row, _) in &rows {
            sorted.extend(columns.iter().map(|(column, _)| values[row * width + column]));
        }
        design.samples = columns.into_iter().map(|(_, sample)| sample).collect();
        Ok(Self {
            genes: rows.into_iter().map(|(_, gene)| gene).collect(),
            design,
            values: sorted,
            appended: 0,
        })
    }

    /// The genes, by id. Everywhere in this crate a gene is an index into this list.
    pub fn genes(&self) -> &[Gene] {
        &self.genes
    }

    /// The samples.
    pub fn design(&self) -> &Design {
        &self.design
    }

    /// All values, one gene after another.
    pub fn values(&self) -> &[f64] {
        &self.values
    }

    /// One gene's value in each sample.
    pub fn row(&self, gene: usize) -> &[f64] {
        let width = self.design.samples.len();
        &self.values[gene * width..][..width]
    }

    /// Pearson's correlation of two genes over the samples that have both; zero where it has no value.
    pub fn correlation(&self, first: usize, second: usize) -> f64 {
        let pairs = self.row(first).iter().zip(self.row(second)).filter(|(x, y)| !(*x + *y).is_nan());
        let (xs, ys): (Vec<f64>, Vec<f64>) = pairs.unzip();
        let (x0, y0) = (mean(&xs), mean(&ys));
        let product: f64 = xs.iter().zip(&ys).map(|(x, y)| (x - x0) * (y - y0)).sum();
        let correlation = product / ((xs.len() as f64 - 1.0) * sd(&xs) * sd(&ys));
        if correlation.is_finite() { correlation } else { 0.0 }
    }

    pub(crate) fn rows_mut(&mut self) -> impl Iterator<Item = &mut [f64]> {
        self.values.chunks_mut(self.design.samples.len())
    }

    /// Adds `genes` without values at the end, so that every other gene keeps its index.
    pub(crate) fn append_unmeasured(&mut self, genes: &[Gene]) {
        self.genes.extend_from_slice(genes);
        self.values.resize(self.genes.len() * self.design.samples.len(), f64::NAN);
        self.appended += genes.len();
    }

    /// The gene with exactly this id.
    pub fn position(&self, id: &str) -> Option<usize> {
        self.genes[..self.genes.len() - self.appended].binary_search_by(|gene| gene.id.as_str().cmp(id)).ok()
    }
}
