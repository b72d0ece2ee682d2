//! A gene's projection on the sum of each regulator's known targets, which estimates its activity.

use faer::Mat;

use crate::regulon::known::{Known, Label};
use crate::regulon::profiles::{add, dot, gather};

pub(crate) struct Projection<'a> {
    profiles: Mat<f32>,
    known: &'a Known,
    weigh: fn(&Label) -> f32,
    /// The weighted sum of each column's studied targets, and its squared length.
    sums: Mat<f32>,
    squares: Vec<f32>,
}

/// Columns by genes.
pub(crate) struct Projected {
    /// The product of the gene and the sum.
    pub products: Mat<f32>,
    /// The same, with the sum scaled to length 1.
    pub along: Mat<f32>,
}

impl<'a> Projection<'a> {
    pub fn new(profiles: Mat<f32>, known: &'a Known, weigh: fn(&Label) -> f32) -> Self {
        let mut sums = Mat::zeros(profiles.nrows(), known.columns);
        for gene in 0..profiles.ncols() {
            for label in known.taught(gene) {
                add(sums.col_as_slice_mut(label.column), weigh(label), profiles.col_as_slice(gene));
            }
        }
        let squares = sums.col_iter().map(|sum| sum.squared_norm_l2()).collect();
        Self { profiles, known, weigh, sums, squares }
    }

    /// The genes of these `families` in turn, each with its family left out of the sums.
    pub fn project(&self, families: &[Vec<usize>]) -> Projected {
        let scale = |square: f32| if square > 1e-8 { square.sqrt().recip() } else { 0.0 };
        let scales: Vec<f32> = self.squares.iter().map(|&square| scale(square)).collect();
        let mut products = self.sums.transpose() * gather(&self.profiles, &families.concat());
        let mut along = products.clone();
        for gene in 0..along.ncols() {
            along.col_as_slice_mut(gene).iter_mut().zip(&scales).for_each(|(value, scale)| *value *= scale);
        }
        let mut start = 0;
        for family in families {
            let mut own: Vec<(usize, &Label)> = family
                .iter()
                .flat_map(|&gene| self.known.taught(gene).iter().map(move |l| (gene, l)))
                .collect();
            own.sort_by_key(|own| own.1.column);
            for labels in own.chunk_by(|a, b| a.1.column == b.1.column) {
                let column = labels[0].1.column;
                let mut rest = self.sums.col_as_slice(column).to_vec();
                for &(gene, label) in labels {
                    add(&mut rest, -(self.weigh)(label), self.profiles.col_as_slice(gene));
                }
                let scale = scale(dot(&rest, &rest));
                for (position, &gene) in (start..).zip(family) {
                    let product = dot(&rest, self.profiles.col_as_slice(gene));
                    (products[(column, position)], along[(column, position)]) = (product, product * scale);
                }
            }
            start += family.len();
        }
        Projected { products, along }
    }
}
