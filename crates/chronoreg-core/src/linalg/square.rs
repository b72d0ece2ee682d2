//! Small symmetric matrices, of which a fit factorises one or two for every gene.

use std::ops::{Index, IndexMut};

use faer::{Mat, Side};

use super::least_squares::dot;

/// A square matrix, row after row.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Square {
    size: usize,
    values: Vec<f64>,
}

impl Square {
    pub(crate) fn zeros(size: usize) -> Self {
        Self { size, values: vec![0.0; size * size] }
    }

    pub(crate) fn from_fn(size: usize, mut entry: impl FnMut(usize, usize) -> f64) -> Self {
        let mut matrix = Self::zeros(size);
        for i in 0..size {
            matrix[i].iter_mut().enumerate().for_each(|(j, value)| *value = entry(i, j));
        }
        matrix
    }

    pub(crate) fn size(&self) -> usize {
        self.size
    }

    pub(crate) fn trace(&self) -> f64 {
        (0..self.size).map(|i| self[i][i]).sum()
    }

    /// Adds `weight` times the outer product of `vector` with itself.
    pub(crate) fn add_outer(&mut self, weight: f64, vector: &[f64]) {
        for (i, x) in vector.iter().enumerate() {
            self[i].iter_mut().zip(vector).for_each(|(value, y)| *value += weight * x * y);
        }
    }

    /// Writes the product with `vector`, or its first entries, to `out`.
    pub(crate) fn multiply(&self, vector: &[f64], out: &mut [f64]) {
        out.iter_mut().enumerate().for_each(|(i, value)| *value = dot(&self[i], vector));
    }

    /// The product with a matrix on the right.
    pub(crate) fn times(&self, right: &Self) -> Self {
        Self::from_fn(self.size, |i, j| (0..self.size).map(|k| self[i][k] * right[k][j]).sum())
    }

    /// The eigenvalues of a symmetric matrix, falling, and the eigenvectors as rows.
    pub(crate) fn eigen(&self) -> (Vec<f64>, Self) {
        let n = self.size;
        if n == 0 {
            return (Vec::new(), self.clone());
        }
        let eigen = Mat::from_fn(n, n, |i, j| self[i][j]).self_adjoint_eigen(Side::Lower);
        let eigen = eigen.expect("a finite symmetric matrix has eigenvectors");
        let values = (0..n).rev().map(|i| eigen.S()[i]).collect();
        (values, Self::from_fn(n, |i, j| eigen.U()[(j, n - 1 - i)]))
    }

    /// The Cholesky factor of a positive semidefinite matrix.
    pub(crate) fn cholesky(mut self) -> Cholesky {
        let mut rank = 0;
        for i in 0..self.size {
            for j in 0..i {
                let rest = self[i][j] - dot(&self[i][..j], &self[j][..j]);
                self[i][j] = rest / self[j][j];
            }
            let rest = self[i][i] - dot(&self[i][..i], &self[i][..i]);
            // An infinite pivot takes a dependent column out of every solution.
            let independent = rest > 1e-10 * self[i][i] && rest > 1e-200;
            self[i][i] = if independent { rest.sqrt() } else { f64::INFINITY };
            rank += usize::from(independent);
        }
        Cholesky { lower: self, rank }
    }
}

impl Index<usize> for Square {
    type Output = [f64];

    #[inline]
    fn index(&self, row: usize) -> &[f64] {
        &self.values[row * self.size..][..self.size]
    }
}

impl IndexMut<usize> for Square {
    #[inline]
    fn index_mut(&mut self, row: usize) -> &mut [f64] {
        &mut self.values[row * self.size..][..self.size]
    }
}

/// The lower triangular L of a matrix L Lᵀ. Columns that depend on earlier ones are left out.
#[derive(Clone, Debug)]
pub(crate) struct Cholesky {
    lower: Square,
    pub rank: usize,
}

impl Cholesky {
    /// Multiplies by L⁻¹, which gives noise of the factorised covariance unit variance.
    pub(crate) fn whiten(&self, vector: &mut [f64]) {
        for i in 0..vector.len() {
            vector[i] = (vector[i] - dot(&self.lower[i][..i], &vector[..i])) / self.lower[i][i];
        }
    }

    /// Undoes [`whiten`](Self::whiten), for a matrix of full rank.
    pub(crate) fn colour(&self, vector: &mut [f64]) {
        for i in (0..vector.len()).rev() {
            vector[i] = dot(&self.lower[i][..=i], &vector[..=i]);
        }
    }

    /// Multiplies by the inverse of the factorised matrix.
    pub(crate) fn solve(&self, vector: &mut [f64]) {
        self.whiten(vector);
        for i in (0..vector.len()).rev() {
            let value = vector[i] / self.lower[i][i];
            vector[i] = value;
            vector[..i].iter_mut().zip(&self.lower[i]).for_each(|(x, l)| *x -= l * value);
        }
    }

    pub(crate) fn ln_determinant(&self) -> f64 {
        (0..self.lower.size).map(|i| 2.0 * self.lower[i][i].ln()).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dependent_column_is_left_out_of_the_solution() {
        let mut gram = Square::zeros(3);
        for row in [[1.0, 2.0, 0.0], [1.0, 2.0, 1.0], [2.0, 4.0, 5.0]] {
            gram.add_outer(1.0, &row);
        }
        let mut solution = [0.0; 3];
        gram.multiply(&[1.0, 1.0, -2.0], &mut solution);
        let factor = gram.cholesky();
        factor.solve(&mut solution);
        assert_eq!(factor.rank, 2);
        assert!(solution.iter().zip([3.0, 0.0, -2.0]).all(|(a, b)| (a - b).abs() < 1e-9), "{solution:?}");
    }

    #[test]
    fn eigenvectors_rebuild_the_matrix() {
        let matrix = Square::from_fn(4, |i, j| 1.0 / (1 + i + j) as f64);
        let (values, vectors) = matrix.eigen();
        assert!(values.is_sorted_by(|a, b| a >= b));
        let mut rebuilt = Square::zeros(4);
        values.iter().enumerate().for_each(|(i, value)| rebuilt.add_outer(*value, &vectors[i]));
        assert!(rebuilt.values.iter().zip(&matrix.values).all(|(a, b)| (a - b).abs() < 1e-12));
    }
}
