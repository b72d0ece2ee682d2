//! The products of a target's columns with all its candidates, at one grid point.
//!
//! The sampler stays at a grid point for several sweeps and keeps returning to the same few
//! columns, so most of its questions are answered without touching a row of data.

use super::workspace::Workspace;
use crate::methods::bayes::design::basis::{DesignMatrix, SHAPES};
use crate::methods::bayes::design::context::TargetData;
use crate::methods::bayes::design::packed::PackedMatrix;
use crate::methods::bayes::likelihood::adjoint::Adjoint;
use crate::methods::bayes::likelihood::marginal::{SLOTS, TARGET};
use crate::simd::{Buffer, WIDEST};

/// The candidates whose products are remembered at one time.
const MEMORY: usize = 4 * SLOTS;

/// A candidate has a place: the candidate basis functions come first, then the covariates.
pub(crate) struct Gram {
    /// The candidate basis functions,
    packed: PackedMatrix,
    /// and their sources.
    sources: Vec<u32>,
    /// The grid point of everything below.
    point: Option<usize>,
    adjoint: Adjoint,
    /// For each place, its product with itself,
    pub squares: Buffer,
    /// with the target,
    pub with_target: Buffer,
    /// and with each of the `remembered` places in turn.
    rows: Buffer,
    remembered: Vec<usize>,
}

impl Gram {
    pub(crate) fn new(rows: usize, most_sources: usize, covariates: usize) -> Self {
        let packed = PackedMatrix::zeros(rows, most_sources * SHAPES);
        let places = packed.columns() + covariates.next_multiple_of(WIDEST);
        Self {
            packed,
            sources: vec![u32::MAX; most_sources],
            point: None,
            adjoint: Adjoint::new(rows),
            squares: Buffer::zeros(places),
            with_target: Buffer::zeros(places),
            rows: Buffer::zeros(MEMORY * places),
            remembered: Vec::with_capacity(MEMORY),
        }
    }

    /// The place of the first covariate.
    pub(crate) fn split(&self) -> usize {
        self.packed.columns()
    }

    /// Starts on a new target, with these `sources` as its candidates.
    pub(crate) fn load(&mut self, all: &DesignMatrix, sources: &[u32]) {
        for (place, (held, &source)) in self.sources.iter_mut().zip(sources).enumerate() {
            if std::mem::replace(held, source) != source {
                self.packed.copy_group::<SHAPES>(place, &all.packed, source as usize);
            }
        }
        self.point = None;
    }

    /// Follows the `workspace` to its grid point.
    pub(crate) fn follow(&mut self, workspace: &Workspace, target_data: &TargetData) {
        let (point, view) = (workspace.state.point, target_data.view());
        if self.point.replace(point) == Some(point) {
            return;
        }
        self.remembered.clear();
        self.adjoint.move_to(&view.filter, point);
        self.adjoint.take(&workspace.regression.columns[TARGET]);
        self.adjoint.products(&self.packed, &workspace.context.covariates, &mut self.with_target);

        let (bases, covariates) = self.squares.split_at_mut(self.packed.columns());
        covariates.iter_mut().zip(&view.covariate_squares).for_each(|(square, lanes)| *square = lanes[point]);
        if target_data.has_gaps() {
            self.packed.whitened_squares(self.adjoint.steps(), bases);
        } else {
            let all = workspace.bases.squares[point].as_chunks::<SHAPES>().0;
            let own = bases.as_chunks_mut().0.iter_mut();
            own.zip(&self.sources).for_each(|(own, &source)| *own = all[source as usize]);
        }
    }

    /// Makes sure that [`row`](Self::row) can give the products of each of `places`.
    pub(crate) fn remember(&mut self, workspace: &Workspace, places: impl Iterator<Item = usize>) {
        if self.remembered.len() + SLOTS > MEMORY {
            self.remembered.clear();
        }
        let (covariates, len) = (&workspace.context.covariates, self.squares.len());
        for place in places {
            if self.remembered.contains(&place) {
                continue;
            }
            match place.checked_sub(self.split()) {
                None => self.adjoint.whiten_basis(self.packed.column(place)),
                Some(covariate) => self.adjoint.whiten_covariate(&covariates[covariate]),
            }
            self.adjoint.products(
                &self.packed,
                covariates,
                &mut self.rows[self.remembered.len() * len..][..len],
            );
            self.remembered.push(place);
        }
    }

    /// The products of a remembered place with all places.
    pub(crate) fn row(&self, place: usize) -> &[f32] {
        let index = self.remembered.iter().position(|&known| known == place).expect("it is remembered");
        &self.rows[index * self.squares.len()..][..self.squares.len()]
    }
}
