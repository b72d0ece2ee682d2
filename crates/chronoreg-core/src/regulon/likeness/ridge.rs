//! Kernel ridge regression from a gene's shape to its regulators, on a subset of landmark genes
//! (Nyström), with each family left out of its own prediction in closed form.

use faer::linalg::matmul::triangular::{BlockStructure, matmul};
use faer::linalg::solvers::DenseSolveCore;
use faer::{Accum, Mat, MatRef, Par, Side};

use crate::regulon::known::Known;
use crate::regulon::profiles::{add, gather};
use crate::simd::{WIDEST, exp_in_place};

/// Keeps the landmarks' kernel matrix positive definite in single precision.
const JITTER: f32 = 0.01;

/// The kernel 1 + exp(`sharpness` (similarity - 1)), and the penalty of its regression.
#[derive(Clone, Copy)]
pub(super) struct Kernel {
    pub sharpness: f32,
    pub penalty: f32,
}

pub(super) struct Ridge {
    shapes: Mat<f32>,
    sharpness: f32,
    landmarks: Mat<f32>,
    /// Columns by landmarks.
    coefficients: Mat<f32>,
    /// For each family, (I - H)⁻¹ of its block H of the hat matrix.
    inflations: Vec<Mat<f32>>,
}

impl Ridge {
    /// The first genes of `families` become the `landmarks`.
    pub fn fit(
        shapes: Mat<f32>,
        known: &Known,
        families: &[Vec<usize>],
        landmarks: usize,
        Kernel { sharpness, penalty }: Kernel,
    ) -> Self {
        let genes = families.concat();
        let size = landmarks.min(genes.len());
        let landmarks = gather(&shapes, &genes[..size]);
        let factor = |matrix: MatRef<f32>, ridge: f32| {
            let mut matrix = matrix.to_owned();
            (0..size).for_each(|i| matrix[(i, i)] += ridge);
            matrix.llt(Side::Lower).expect("a ridge makes it positive definite")
        };
        let mut features = kernel(&landmarks, &gather(&shapes, &genes), sharpness);
        let basis = factor(features.subcols(0, size), JITTER);
        basis.L().solve_lower_triangular_in_place(features.as_mut());
        let (mut gram, whole) = (Mat::zeros(size, size), BlockStructure::Rectangular);
        let lower = BlockStructure::TriangularLower;
        matmul(
            &mut gram,
            lower,
            Accum::Replace,
            &features,
            whole,
            features.transpose(),
            whole,
            1.0,
            Par::Seq,
        );
        let posterior = factor(gram.as_ref(), penalty);
        posterior.L().solve_lower_triangular_in_place(features.as_mut());

        let mut coefficients = Mat::zeros(size, known.columns);
        for (position, &gene) in genes.iter().enumerate() {
            for label in &known.labels[gene] {
                add(
                    coefficients.col_as_slice_mut(label.column),
                    label.weight,
                    features.col_as_slice(position),
                );
            }
        }
        for factor in [posterior, basis] {
            factor.L().transpose().solve_upper_triangular_in_place(coefficients.as_mut());
        }
        let inflation = |start: &mut usize, family: &Vec<usize>| {
            let own = features.subcols(*start, family.len());
            *start += family.len();
            let rest = Mat::<f32>::identity(family.len(), family.len()) - own.transpose() * own;
            Some(rest.llt(Side::Lower).expect("a ridge keeps every leverage under 1").inverse())
        };
        let inflations = families.iter().scan(0, inflation).collect();
        Self { shapes, sharpness, landmarks, coefficients: coefficients.transpose().to_owned(), inflations }
    }

    /// Columns by `genes`.
    pub fn predict(&self, genes: &[usize]) -> Mat<f32> {
        &self.coefficients * kernel(&self.landmarks, &gather(&self.shapes, genes), self.sharpness)
    }

    /// Turns the `predictions` for the `members` of a family, from column `start` on, into those of
    /// a fit without them.
    pub fn leave_out(
        &self,
        known: &Known,
        family: usize,
        members: &[usize],
        predictions: &mut Mat<f32>,
        start: usize,
    ) {
        let mut labels = Mat::zeros(known.columns, members.len());
        for (position, &gene) in members.iter().enumerate() {
            known.labels[gene].iter().for_each(|label| labels[(label.column, position)] = label.weight);
        }
        let mut own = predictions.subcols_mut(start, members.len());
        let residuals = &labels - &own;
        own.copy_from(labels - residuals * &self.inflations[family]);
    }
}

fn kernel(landmarks: &Mat<f32>, shapes: &Mat<f32>, sharpness: f32) -> Mat<f32> {
    let mut kernel = landmarks.transpose() * shapes;
    let mut padded = vec![0.0; kernel.nrows().next_multiple_of(WIDEST)];
    for gene in 0..kernel.ncols() {
        let column = kernel.col_as_slice_mut(gene);
        padded
            .iter_mut()
            .zip(&*column)
            .for_each(|(value, similarity)| *value = sharpness * (similarity - 1.0));
        exp_in_place(&mut padded);
        column.iter_mut().zip(&padded).for_each(|(value, decayed)| *value = 1.0 + decayed);
        padded.fill(0.0);
    }
    kernel
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::random::stream;
    use crate::regulon::known::Label;
    use crate::regulon::profiles::correlating;

    #[test]
    fn leaving_a_family_out_equals_a_fit_without_it() {
        let random = &mut stream(1, "ridge", 0);
        let shapes = correlating(Mat::from_fn(8, 30, |_, _| random.random()));
        let label = |_| vec![Label { column: random.random_range(0..3), sign: None, weight: 1.0 }];
        let labels = (0..30).map(label).collect();
        let known = Known { columns: 3, labels, degrees: vec![1.0; 30], studied: vec![true; 30] };
        let families: Vec<Vec<usize>> =
            (0..10).map(|family| (3 * family..3 * family + 3).collect()).collect();
        let fit = |families| {
            Ridge::fit(shapes.clone(), &known, families, 12, Kernel { sharpness: 3.0, penalty: 0.5 })
        };

        let (whole, last) = (fit(&families), &families[9]);
        let (mut predicted, refitted) = (whole.predict(last), fit(&families[..9]).predict(last));
        assert!((&predicted - &refitted).norm_max() > 0.01);
        whole.leave_out(&known, 9, last, &mut predicted, 0);
        assert!((&predicted - &refitted).norm_max() < 1e-3);
    }
}
