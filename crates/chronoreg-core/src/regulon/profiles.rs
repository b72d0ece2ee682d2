//! Each gene as a vector, in the spaces in which genes are compared. A gene is a column, and one
//! that cannot be used is zero.

use faer::{Mat, Side};

use crate::prepare::Dataset;
use crate::response::Response;

/// Only so many principal components are kept.
const MOST_COMPONENTS: usize = 192;
/// Changes shrink to unit length from about this multiple of their root mean square, so that the
/// largest do not outvote the others, and noise is not blown up.
const SATURATION: f32 = 2.0;

pub(super) fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

pub(super) fn add(sums: &mut [f32], weight: f32, values: &[f32]) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += weight * value);
}

/// Scales to length 1; zero stays zero.
pub(super) fn normalise(vector: &mut [f32]) {
    let length = dot(vector, vector).sqrt().max(1e-12);
    vector.iter_mut().for_each(|value| *value /= length);
}

/// The columns of some genes.
pub(super) fn gather(profiles: &Mat<f32>, genes: &[usize]) -> Mat<f32> {
    Mat::from_fn(profiles.nrows(), genes.len(), |row, column| profiles[(row, genes[column])])
}

/// Each column about its own mean and of length 1, so that products are correlations.
pub(super) fn correlating(mut courses: Mat<f32>) -> Mat<f32> {
    for gene in 0..courses.ncols() {
        let course = courses.col_as_slice_mut(gene);
        let mean = course.iter().sum::<f32>() / course.len() as f32;
        course.iter_mut().for_each(|level| *level -= mean);
        normalise(course);
    }
    courses
}

/// The shapes of [`correlating`] courses. A few programmes, such as growth, dominate any experiment;
/// [`whiten`]ing lets the lesser ones, which tell regulons apart, be heard.
pub(super) fn shapes(courses: &Mat<f32>, power: f32, floor: f32) -> Mat<f32> {
    let mut shapes = whiten(courses, power, floor);
    (0..shapes.ncols()).for_each(|gene| normalise(shapes.col_as_slice_mut(gene)));
    shapes
}

/// The genes that have a profile.
pub(super) fn usable(data: &Dataset) -> Vec<usize> {
    (0..data.status.len()).filter(|&gene| data.status[gene].is_usable()).collect()
}

/// The log fold changes at each time of each series.
pub(super) fn fold_changes(data: &Dataset, responses: &[&Response]) -> Mat<f32> {
    let rows = responses.iter().map(|response| response.times.len() - 1).sum::<usize>();
    let (mut changes, mut start) = (Mat::zeros(rows.max(1), data.status.len()), 0);
    for response in responses {
        for (row, gene) in response.genes.iter().enumerate() {
            let later = &response.curve(row)[1..];
            changes.col_as_slice_mut(gene.gene)[start..][..later.len()].copy_from_slice(later);
        }
        start += response.times.len() - 1;
    }
    changes
}

/// The genes' responses, which unlike their shapes keep their size and allow for a control.
pub(super) struct Changes {
    /// Partly whitened, and with a mean squared length of 1.
    pub vectors: Mat<f32>,
    /// The logarithm of each gene's size of change, against the root mean square.
    pub sizes: Vec<f32>,
}

impl Changes {
    pub fn new(data: &Dataset, responses: &[&Response]) -> Self {
        let (mut changes, usable) = (fold_changes(data, responses), usable(data));
        let mut mean = vec![0.0; changes.nrows()];
        usable.iter().for_each(|&gene| add(&mut mean, 1.0 / usable.len() as f32, changes.col_as_slice(gene)));
        usable.iter().for_each(|&gene| add(changes.col_as_slice_mut(gene), -1.0, &mean));
        let lengths: Vec<f32> = changes.col_iter().map(|change| change.norm_l2()).collect();
        let typical = (changes.norm_l2() / (usable.len() as f32).sqrt()).max(1e-6);
        for (gene, length) in lengths.iter().enumerate() {
            let scale = length.hypot(SATURATION * typical);
            changes.col_as_slice_mut(gene).iter_mut().for_each(|change| *change /= scale);
        }
        let vectors = whiten(&changes, 0.75, 0.1);
        let scale = (usable.len() as f32).sqrt() / vectors.norm_l2().max(1e-12);
        Self {
            vectors: vectors * faer::Scale(scale),
            sizes: lengths.iter().map(|length| (SATURATION * length / typical).ln_1p()).collect(),
        }
    }
}

/// Principal components, each divided by its spread to the `power`. Spreads under `floor` times the
/// first count as that, since they are noise.
fn whiten(profiles: &Mat<f32>, power: f32, floor: f32) -> Mat<f32> {
    let rows = profiles.nrows();
    let eigen = (profiles * profiles.transpose()).self_adjoint_eigen(Side::Lower);
    let eigen = eigen.expect("a finite symmetric matrix has eigenvectors");
    let least = (floor * floor * eigen.S()[rows - 1]).max(1e-12);
    let rotation = Mat::from_fn(rows.min(MOST_COMPONENTS), rows, |component, row| {
        let rising = rows - 1 - component;
        eigen.U()[(row, rising)] * (eigen.S()[rising].max(0.0) + least).powf(-power / 2.0)
    });
    rotation * profiles
}
