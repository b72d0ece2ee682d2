//! Spherical k-means: courses grouped by their direction, whatever their size.

use crate::linalg::least_squares::dot;
use crate::linalg::square::Square;

const ITERATIONS: usize = 10;

/// Unit vectors that stand for groups of courses. No randomness is involved.
pub(crate) struct Clusters {
    pub centres: Vec<Vec<f64>>,
    /// Whether a course and its negative count as the same.
    axial: bool,
}

impl Clusters {
    /// Adds centres to the first principal axis of the unit `courses`, until there are `most` or the mean
    /// cosine between a course and its centre reaches `enough`. Unless `axial`, it starts from both ends.
    pub fn new(courses: &[Vec<f64>], axial: bool, most: usize, enough: f64) -> Self {
        let mut scatter = Square::zeros(courses[0].len());
        courses.iter().for_each(|course| scatter.add_outer(1.0, course));
        let axis = scatter.eigen().1[0].to_vec();
        let opposite = (!axial).then(|| axis.iter().map(|x| -x).collect());
        let mut clusters = Self { centres: [axis].into_iter().chain(opposite).collect(), axial };
        loop {
            (0..ITERATIONS).for_each(|_| clusters.update(courses));
            let mut fits: Vec<(f64, usize)> =
                courses.iter().map(|c| clusters.fit(clusters.nearest(c).1)).zip(0..).collect();
            if clusters.centres.len() >= most
                || fits.iter().map(|fit| fit.0).sum::<f64>() >= enough * fits.len() as f64
            {
                return clusters;
            }
            // A course that is fitted badly, but is no lone outlier.
            let (_, (_, seed), _) = fits
                .select_nth_unstable_by(courses.len() / 20, |a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
            clusters.centres.push(courses[*seed].clone());
        }
    }

    /// The index of the centre that suits a course best, and their inner product.
    pub fn nearest(&self, course: &[f64]) -> (usize, f64) {
        let products = self.centres.iter().map(|centre| dot(centre, course)).enumerate();
        products.max_by(|a, b| self.fit(a.1).total_cmp(&self.fit(b.1))).expect("there is a centre")
    }

    fn fit(&self, cosine: f64) -> f64 {
        if self.axial { cosine.abs() } else { cosine }
    }

    fn update(&mut self, courses: &[Vec<f64>]) {
        let mut sums = vec![vec![0.0; courses[0].len()]; self.centres.len()];
        for course in courses {
            let (nearest, cosine) = self.nearest(course);
            let weight = if self.axial { cosine } else { 1.0 };
            sums[nearest].iter_mut().zip(course).for_each(|(sum, x)| *sum += weight * x);
        }
        for (centre, sum) in self.centres.iter_mut().zip(sums) {
            *centre = unit(sum).unwrap_or(std::mem::take(centre));
        }
    }
}

/// The vector at length 1; `None` for zero.
pub(crate) fn unit(mut vector: Vec<f64>) -> Option<Vec<f64>> {
    let length = dot(&vector, &vector).sqrt();
    vector.iter_mut().for_each(|x| *x /= length);
    (length > 0.0).then_some(vector)
}
