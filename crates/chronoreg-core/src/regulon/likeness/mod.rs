//! How like each gene is to each regulator's known targets, by several measures. The known edges of
//! a gene's own family never take part, so a studied gene is measured as if they were hidden.

mod neighbours;
mod projection;
mod ridge;

use std::ops::Range;

use faer::Mat;
pub(super) use projection::Projection;
use rand::seq::SliceRandom;

use self::neighbours::{Neighbour, families, nearest};
use self::ridge::{Kernel, Ridge};
use super::known::{Known, Label};
use super::profiles::{Changes, add, shapes};
use crate::random::stream;
use crate::simd::{WIDEST, ln_in_place};

/// The measures of a pair. All but the first can only speak for an edge as they rise.
#[derive(Clone, Copy)]
pub(super) enum Feature {
    /// The log odds of the regulator among all studied genes.
    RegulonSize,
    /// The log odds by a broad kernel, a sharp one, and the vote of the nearest genes.
    Broad,
    Sharp,
    Vote,
    /// The kernels' excess over the regulon's size, which tells the surest pairs apart.
    Excess,
    /// The signed square of the cosine with the targets' mean shape, and the product with that mean.
    Cosine,
    Shape,
    /// The response along the regulator's activity, its size, and its product with the activity.
    Along,
    AlongEitherWay,
    Response,
    /// How much the gene responds at all.
    Size,
    /// The log odds under the kinetic model, which the caller fills in.
    Kinetic,
}

pub(super) const FEATURES: usize = Feature::Kinetic as usize + 1;
/// For one gene, each feature in every column.
pub(super) type Features = [Vec<f32>; FEATURES];

/// For partly whitened shapes, and for wholly whitened ones.
const KERNELS: [Kernel; 2] =
    [Kernel { sharpness: 2.0, penalty: 3.0 }, Kernel { sharpness: 3.0, penalty: 0.5 }];
const VOTE_SHARPNESS: f32 = 12.0;
/// A regulon's mean is shrunk as if it had so many more targets that do not move.
const IDLE_TARGETS: f32 = 5.0;
/// Landmarks cost time in proportion to the columns, and memory in proportion to the studied genes.
const LANDMARKS: Range<usize> = 256..1024;
const FAMILIES_IN_BLOCK: usize = 128;

pub(super) struct Likeness<'a> {
    known: &'a Known,
    sizes: Vec<f32>,
    /// The families of studied genes in random order, then every other usable gene alone.
    pub families: Vec<Vec<usize>>,
    /// The number of families of studied genes.
    pub studied_families: usize,
    neighbours: Vec<Vec<Neighbour>>,
    ridges: [Ridge; 2],
    on_shapes: Projection<'a>,
    on_changes: Projection<'a>,
    /// The summed weight of each column's studied targets, and the number of studied genes.
    totals: (Vec<f32>, f32),
}

/// The `shapes` about the mean of the `studied` genes.
fn centred(mut shapes: Mat<f32>, studied: &[usize]) -> Mat<f32> {
    let mut mean = vec![0.0; shapes.nrows()];
    studied.iter().for_each(|&gene| add(&mut mean, 1.0 / studied.len() as f32, shapes.col_as_slice(gene)));
    (0..shapes.ncols()).for_each(|gene| add(shapes.col_as_slice_mut(gene), -1.0, &mean));
    shapes
}

impl<'a> Likeness<'a> {
    /// Some of the `usable` genes are studied. The products of their `courses` are correlations.
    pub fn learn(
        known: &'a Known,
        courses: &Mat<f32>,
        changes: Changes,
        usable: &[usize],
        seed: u64,
    ) -> Self {
        let views = [shapes(courses, 0.6, 0.02), shapes(courses, 1.0, 0.05)];
        let (studied, unstudied): (Vec<usize>, Vec<usize>) = usable.iter().partition(|&&g| known.studied[g]);
        let neighbours = nearest(&views[0], &studied);
        let mut families = families(&neighbours, &studied, &unstudied);
        families.shuffle(&mut stream(seed, "families", 0));
        let affordable = ((1 << 18) / known.columns).min((1 << 22) / studied.len());
        let landmarks = affordable.clamp(LANDMARKS.start, LANDMARKS.end);
        let fit = |view: usize| Ridge::fit(views[view].clone(), known, &families, landmarks, KERNELS[view]);
        let ridges = rayon::join(|| fit(0), || fit(1)).into();
        let [shapes, _] = views;
        let mut totals = vec![0.0; known.columns];
        studied.iter().flat_map(|&g| &known.labels[g]).for_each(|label| totals[label.column] += label.weight);
        let studied_families = families.len();
        families.extend(unstudied.into_iter().map(|gene| vec![gene]));
        Self {
            known,
            sizes: changes.sizes,
            families,
            studied_families,
            neighbours,
            ridges,
            on_shapes: Projection::new(centred(shapes, &studied), known, |label| label.weight),
            on_changes: Projection::new(changes.vectors, known, Label::signed_weight),
            totals: (totals, studied.len() as f32),
        }
    }

    /// Ranges of `families` that are worth measuring at once.
    pub fn blocks(families: Range<usize>) -> Vec<Range<usize>> {
        let end = families.end;
        families.step_by(FAMILIES_IN_BLOCK).map(|start| start..end.min(start + FAMILIES_IN_BLOCK)).collect()
    }

    /// Gives each gene of a block to `visit`, with its features.
    pub fn measure(&self, block: Range<usize>, mut visit: impl FnMut(usize, &mut Features)) {
        use Feature::*;
        let (families, columns) = (&self.families[block.clone()], self.known.columns);
        let genes = families.concat();
        let mut predictions = self.ridges.each_ref().map(|ridge| ridge.predict(&genes));
        let (on_shapes, on_changes) = (self.on_shapes.project(families), self.on_changes.project(families));
        let mut features: Features = std::array::from_fn(|_| vec![1.0; columns.next_multiple_of(WIDEST)]);
        let mut position = 0;
        for (number, family) in block.zip(families) {
            let mut totals = self.totals.0.clone();
            if number < self.studied_families {
                family.iter().flat_map(|&g| &self.known.labels[g]).for_each(|l| totals[l.column] -= l.weight);
                for (ridge, predictions) in self.ridges.iter().zip(&mut predictions) {
                    ridge.leave_out(self.known, number, family, predictions, position);
                }
            }
            let rates: Vec<f32> =
                totals.iter().map(|total| (total.max(0.0) + 0.3) / (self.totals.1 + 1.0)).collect();
            for &gene in family {
                let [broad, sharp] = predictions.each_ref().map(|all| all.col_as_slice(position));
                let (votes, along) =
                    (self.vote(gene, family, &rates), on_changes.along.col_as_slice(position));
                let cosines = on_shapes.along.col_as_slice(position);
                let shrunk = |product: f32, total: f32| product / (total + IDLE_TARGETS);
                let all = &mut features;
                fill(all, RegulonSize, &rates, &rates, |rate, _| rate / (1.0 - rate) + 0.002);
                for (feature, shares) in [(Broad, broad), (Sharp, sharp), (Vote, &votes)] {
                    fill(all, feature, shares, &rates, odds);
                }
                for feature in [RegulonSize, Broad, Sharp, Vote] {
                    all[feature as usize][columns..].fill(1.0);
                    ln_in_place(&mut all[feature as usize]);
                }
                fill(all, Excess, broad, sharp, |broad, sharp| (broad + sharp) / 2.0);
                add(&mut all[Excess as usize], -1.0, &rates);
                fill(all, Cosine, cosines, cosines, |cosine, _| cosine * cosine.abs());
                fill(all, Shape, on_shapes.products.col_as_slice(position), &totals, shrunk);
                fill(all, Along, along, along, |along, _| along);
                fill(all, AlongEitherWay, along, along, |along, _| along.abs());
                fill(all, Response, on_changes.products.col_as_slice(position), &totals, shrunk);
                all[Size as usize].fill(self.sizes[gene]);
                visit(gene, &mut features);
                position += 1;
            }
        }
    }

    /// Each regulator's share among a gene's neighbours outside its `family`. The nearest has one
    /// vote, as have the overall `rates`.
    fn vote(&self, gene: usize, family: &[usize], rates: &[f32]) -> Vec<f32> {
        let (mut shares, mut votes, mut nearest) = (rates.to_vec(), 1.0, None);
        for neighbour in self.neighbours[gene].iter().filter(|near| !family.contains(&(near.gene as usize))) {
            let nearest = *nearest.get_or_insert(neighbour.similarity);
            let vote = (VOTE_SHARPNESS * (neighbour.similarity - nearest)).exp();
            votes += vote;
            self.known.labels[neighbour.gene as usize]
                .iter()
                .for_each(|l| shares[l.column] += vote * l.weight);
        }
        shares.iter_mut().for_each(|share| *share /= votes);
        shares
    }
}

fn fill(all: &mut Features, feature: Feature, first: &[f32], second: &[f32], of: impl Fn(f32, f32) -> f32) {
    all[feature as usize]
        .iter_mut()
        .zip(first.iter().zip(second))
        .for_each(|(value, (&a, &b))| *value = of(a, b));
}

/// The odds of an estimated `share`, which may stray beyond 0 and 1, and is bent smoothly back.
#[inline]
fn odds(share: f32, rate: f32) -> f32 {
    let positive = |x: f32, bend: f32| (x + (x * x + bend * bend).sqrt()).max(1e-6) / 2.0;
    let share = 0.97 * positive(share, 0.01 + rate / 4.0);
    share / positive(1.0 - share, 0.1)
}
