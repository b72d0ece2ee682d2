//! A sample of well-measured genes, as centred logarithms.

use faer::Mat;

use super::neighbours::Neighbours;
use crate::prepare::Dataset;
use crate::settings::Scale;
use crate::statistics::{mean, median};

/// So many genes describe a sample; more would only cost time.
const MOST_GENES: usize = 600;
/// The degrees of freedom that the typical gene's noise counts for in each gene's own.
const PRIOR_FREEDOM: f64 = 4.0;

pub(super) struct LogTable {
    /// Each gene's log2 level in each sample, less its median.
    pub rows: Vec<Vec<f64>>,
}

/// A gene's corrected values in log2 units; those without a logarithm are gaps.
pub(super) fn log_row(data: &Dataset, gene: usize) -> Vec<f64> {
    let log = |&value: &f64| match data.scale {
        Scale::Log => value,
        _ if value > 0.0 => value.log2(),
        _ => f64::NAN,
    };
    data.corrected(gene).iter().map(log).collect()
}

impl LogTable {
    /// Of a large table only the upper half is used, since low levels do not follow a shift.
    pub(super) fn new(data: &Dataset, genes: &[usize]) -> Self {
        let spread = genes.iter().step_by(genes.len().div_ceil(2 * MOST_GENES));
        let mut by_level: Vec<(f64, usize)> =
            spread.map(|&gene| (mean(data.course.row(gene)), gene)).collect();
        by_level.sort_by(|a, b| b.0.total_cmp(&a.0));
        let centred = |&(_, gene): &(f64, usize)| {
            let row = log_row(data, gene);
            let centre = median(&row);
            row.into_iter().map(|level| level - centre).collect()
        };
        Self { rows: by_level.iter().take((by_level.len() / 2).max(MOST_GENES / 2)).map(centred).collect() }
    }

    /// Each gene's level in one sample.
    pub(super) fn column(&self, sample: usize) -> Vec<f64> {
        self.rows.iter().map(|row| row[sample]).collect()
    }

    /// Each gene's noise, moderated towards that of the typical gene.
    pub(super) fn noise(&self, neighbours: &Neighbours) -> Vec<f64> {
        let own: Vec<f64> = self.rows.iter().map(|row| neighbours.noise(row)).collect();
        let (typical, freedom) = (median(&own).max(1e-9), neighbours.freedom());
        let moderated = |own: &f64| {
            let square = if own.is_nan() { typical * typical } else { own * own };
            ((freedom * square + PRIOR_FREEDOM * typical * typical) / (freedom + PRIOR_FREEDOM)).sqrt()
        };
        own.iter().map(moderated).collect()
    }
}

/// The `count` leading right singular vectors of the matrix with these `rows`, in which gaps count as 0.
pub(super) fn principal_axes(rows: &[Vec<f64>], count: usize) -> Vec<Vec<f64>> {
    /// Enough for any axis that stands out from the rest, and no other matters.
    const ITERATIONS: usize = 12;
    let present = |value: f64| if value.is_nan() { 0.0 } else { value };
    let matrix = Mat::from_fn(rows.len(), rows[0].len(), |gene, column| present(rows[gene][column]));
    let count = count.min(matrix.nrows()).min(matrix.ncols());
    let mut axes = Mat::from_fn(matrix.ncols(), count, |column, axis| {
        (0..matrix.nrows()).skip(axis).step_by(count).map(|gene| matrix[(gene, column)]).sum::<f64>()
    });
    for _ in 0..ITERATIONS {
        axes = (matrix.transpose() * (&matrix * &axes)).qr().compute_thin_Q();
    }
    axes.col_iter().map(|axis| axis.iter().copied().collect()).collect()
}
