//! The ways in which each candidate regulator may act on a target.

use rayon::prelude::*;

use super::context::Context;
use super::packed::PackedMatrix;
use crate::methods::bayes::likelihood::grid::GRID;
use crate::methods::bayes::likelihood::kalman::Step;
use crate::model::Shape;
use crate::model::kinetic::Stage;
use crate::model::kinetic::Term;
use crate::simd::Buffer;
use crate::statistics::{mean, sd};

/// The shapes that a source may act through.
pub(crate) const SHAPES: usize = 4;

fn nth_shape(shape: usize) -> Shape {
    match shape % SHAPES {
        0 => Shape::Linear,
        v => Shape::Sigmoid { centre: [-1.5, 0.0, 1.5][v - 1], slope: 2.0 },
    }
}

/// The time constant of the protein stage, in steps.
pub(crate) const LAG: f64 = 1.0;

/// A term of an equation, standardised so that one prior suits the coefficients of all.
#[derive(Clone, Copy)]
pub(crate) struct Basis {
    pub term: Term,
    pub centre: f64,
    pub scale: f64,
}

impl Basis {
    /// The basis function of a `term` whose input follows `course`, and its value in each row.
    pub(crate) fn new(term: Term, course: &[f64], stage: &Stage) -> (Self, Vec<f32>) {
        let shaped = |levels: &[f64]| levels.iter().map(|&level| term.shape.at(level)).collect::<Vec<_>>();
        let prompt = shaped(course);
        // The floor keeps a sigmoid that the data barely reach from being blown up into a full-size basis function.
        let (centre, scale) = (mean(&prompt), sd(&prompt).max(0.05));
        let values = if term.delayed { shaped(&stage.follow(course)) } else { prompt };
        (Self { term, centre, scale }, values.iter().map(|value| ((value - centre) / scale) as f32).collect())
    }
}

/// All basis functions of one timing. Column `d` is shape `d % SHAPES` of source `d / SHAPES`.
pub(crate) struct DesignMatrix {
    /// The gene of each source,
    pub sources: Vec<usize>,
    /// and each such gene with its source, rising.
    by_gene: Vec<(usize, usize)>,
    pub bases: Vec<Basis>,
    pub packed: PackedMatrix,
    /// How much each basis function rises as its source goes from one standard deviation below its mean to one above.
    pub contrasts: Vec<f32>,
    /// At each grid point, each basis function's squared whitened length for a target without gaps.
    pub squares: Vec<Buffer>,
}

impl DesignMatrix {
    /// `courses` has each source's level in each row.
    pub(crate) fn new(context: &Context, sources: &[usize], courses: &[Vec<f64>], delayed: bool) -> Self {
        let stage = Stage::new(&context.layout, 1.0 / LAG);
        let mut packed = PackedMatrix::zeros(context.layout.rows.len(), sources.len() * SHAPES);
        let mut bases = Vec::with_capacity(packed.columns());
        for (&regulator, course) in sources.iter().zip(courses) {
            for shape in 0..SHAPES {
                let term =
                    Term { regulator, activity: None, delayed, shape: nth_shape(shape), coefficient: 1.0 };
                let (basis, values) = Basis::new(term, course, &stage);
                packed.set_column(bases.len(), values.into_iter());
                bases.push(basis);
            }
        }
        let contrasts =
            bases.iter().map(|d| ((d.term.shape.at(1.0) - d.term.shape.at(-1.0)) / d.scale) as f32).collect();
        let squares = (0..GRID)
            .into_par_iter()
            .map(|g| {
                let mut squares = Buffer::zeros(packed.columns());
                packed
                    .whitened_squares(&context.complete.filter.steps(g).collect::<Vec<Step>>(), &mut squares);
                squares
            })
            .collect();
        let mut by_gene: Vec<(usize, usize)> = sources.iter().copied().zip(0..).collect();
        by_gene.sort_unstable();
        Self { sources: sources.to_vec(), by_gene, bases, packed, contrasts, squares }
    }

    /// The source of a regulator, if it is a candidate.
    pub(crate) fn source_of(&self, regulator: usize) -> Option<usize> {
        self.by_gene.binary_search_by_key(&regulator, |pair| pair.0).ok().map(|at| self.by_gene[at].1)
    }
}
