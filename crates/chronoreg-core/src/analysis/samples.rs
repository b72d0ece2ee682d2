//! Each sample as a whole: its depth, the spread of its values, and its principal components.

use faer::{Mat, Side};

use crate::prepare::Dataset;
use crate::settings::Scale;
use crate::statistics::{mean, quantile, sd};

/// The components are those of this many most variable genes, as in DESeq2's `plotPCA`.
const MOST_GENES: usize = 500;

/// One sample.
#[derive(Clone, Debug, PartialEq)]
pub struct SampleSummary {
    /// The sum of its counts as they were given; `None` on other scales.
    pub depth: Option<f64>,
    /// The three quartiles of its genes, in log2.
    pub quartiles: [f64; 3],
    /// Its scores on the first two principal components.
    pub components: [f64; 2],
}

/// All samples, as they were measured: nothing that was flagged is corrected or left out.
#[derive(Clone, Debug, PartialEq)]
pub struct Survey {
    /// In the order of the design.
    pub samples: Vec<SampleSummary>,
    /// How many genes the components are made of.
    pub genes: usize,
    /// The share of those genes' variance that each component holds.
    pub explained: [f64; 2],
}

/// A value of a table as a logarithm. One is added first, so that zero has one.
pub fn log2_level(scale: Scale, value: f64) -> f64 {
    match scale {
        Scale::Log => value,
        Scale::Counts | Scale::Linear => (value.clamp(0.0, f64::MAX) + 1.0).log2(),
    }
}

/// Sums up the samples of `data`.
pub fn survey(data: &Dataset) -> Survey {
    let (course, count) = (&data.course, data.course.design().samples.len());
    let levels =
        |gene: usize| course.row(gene).iter().map(|&v| log2_level(data.scale, v)).collect::<Vec<_>>();
    let usable: Vec<usize> = (0..data.status.len()).filter(|&gene| data.status[gene].is_usable()).collect();
    let mut variable: Vec<_> = usable.iter().map(|&gene| (sd(&levels(gene)), gene)).collect();
    variable.sort_by(|a, b| b.0.total_cmp(&a.0));
    let rows: Vec<_> = variable.iter().take(MOST_GENES).map(|&(_, gene)| levels(gene)).collect();
    let (scores, explained) = principal_components(&rows, count);
    let summary = |sample: usize| {
        let column: Vec<f64> =
            usable.iter().map(|&gene| log2_level(data.scale, course.row(gene)[sample])).collect();
        let total = || course.values()[sample..].iter().step_by(count).filter(|v| !v.is_nan()).sum::<f64>();
        SampleSummary {
            depth: (data.scale == Scale::Counts).then(|| total() * data.size_factors[sample]),
            quartiles: [0.25, 0.5, 0.75].map(|share| quantile(&column, share)),
            components: scores[sample],
        }
    };
    Survey { samples: (0..count).map(summary).collect(), genes: rows.len(), explained }
}

/// Each sample's scores, and each component's share of the variance. A gap counts as its gene's mean. The
/// first sample scores no more than zero, which fixes the signs and lets time run rightwards.
fn principal_components(rows: &[Vec<f64>], count: usize) -> (Vec<[f64; 2]>, [f64; 2]) {
    let means: Vec<f64> = rows.iter().map(|row| mean(row)).collect();
    let centred = Mat::from_fn(count, rows.len(), |sample, gene| {
        Some(rows[gene][sample] - means[gene]).filter(|level| !level.is_nan()).unwrap_or(0.0)
    });
    // The smaller of the two products has the same leading eigenvalues.
    let by_samples = count <= rows.len();
    let product = if by_samples { &centred * centred.transpose() } else { centred.transpose() * &centred };
    let (mut scores, mut explained) = (vec![[0.0; 2]; count], [0.0; 2]);
    let Ok(eigen) = product.self_adjoint_eigen(Side::Lower) else { return (scores, explained) };
    for (component, index) in (0..product.nrows()).rev().take(2).enumerate() {
        let (variance, vector) = (eigen.S()[index].max(0.0), eigen.U().col(index));
        let column = if by_samples { vector * faer::Scale(variance.sqrt()) } else { &centred * vector };
        let sign = -column[0].signum();
        scores.iter_mut().zip(column.iter()).for_each(|(scores, score)| scores[component] = sign * score);
        explained[component] = variance / centred.squared_norm_l2().max(f64::MIN_POSITIVE);
    }
    (scores, explained)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn components_recover_two_orthogonal_courses_with_few_genes_or_many() {
        let (trend, bend) = ([-3.0, -1.0, 1.0, 3.0], [-1.0, 1.0, 1.0, -1.0]);
        for copies in [1, 4] {
            let rows: Vec<Vec<f64>> =
                [trend, bend].repeat(copies).iter().map(|row| row.map(|level| level + 7.0).into()).collect();
            let (scores, explained) = principal_components(&rows, 4);
            let size = (copies as f64).sqrt();
            for (sample, [first, second]) in scores.into_iter().enumerate() {
                assert!((first - size * trend[sample]).abs() + (second - size * bend[sample]).abs() < 1e-9);
            }
            assert!((explained[0] - 20.0 / 24.0).abs() + (explained[1] - 4.0 / 24.0).abs() < 1e-9);
        }
    }
}
