//! Genes' courses through time, with intervals.

use rayon::prelude::*;

use super::Simulator;
use super::change::interval;
use super::run::{Hold, Run};
use crate::{Monitor, Result};

/// Genes are run in groups of this size, so that the draws of all genes are never in memory together.
const GROUP: usize = 2000;

/// A gene's values at each time of a simulation, in the units of the input table.
#[derive(Clone, Debug, PartialEq)]
pub struct Band {
    /// In the selected network, without noise.
    pub values: Vec<f64>,
    /// The ranges that hold these values, and 90% of the draws.
    pub intervals: Vec<[f64; 2]>,
}

/// One gene's course.
#[derive(Clone, Debug, PartialEq)]
pub struct Trajectory {
    /// The gene.
    pub gene: usize,
    /// Without the perturbation.
    pub unperturbed: Band,
    /// With it, if there is one.
    pub perturbed: Option<Band>,
    /// The time and value of each measurement in the series that the run starts from.
    pub observed: Vec<(f64, f64)>,
}

impl Simulator<'_> {
    pub(super) fn trajectories(
        &self,
        run: &Run,
        genes: &[usize],
        holds: &[Hold],
        monitor: &dyn Monitor,
    ) -> Result<Vec<Trajectory>> {
        let table = &self.model.data.course;
        let mut points =
            run.course.series.map_or(Vec::new(), |index| table.design().series().swap_remove(index).points);
        points.retain(|point| point.time <= run.times[run.times.len() - 1]);
        let mut trajectories = Vec::with_capacity(genes.len());
        for group in genes.chunks(GROUP) {
            monitor.check()?;
            let without = self.runs(run, group, &[]);
            let with = (!holds.is_empty()).then(|| self.runs(run, group, holds));
            trajectories.extend(group.iter().enumerate().map(|(place, &gene)| {
                let unperturbed =
                    self.band(gene, without.len(), run, |variant, k| without[variant][place][k]);
                let perturbed = with.as_ref().map(|with| {
                    self.band(gene, with.len(), run, |variant, k| {
                        match [&without, with].map(|runs| runs[variant][place][k]) {
                            [_, point] if variant == 0 => point,
                            levels => self.stretched(variant, holds, gene, levels),
                        }
                    })
                });
                let observed =
                    points.iter().flat_map(|p| p.samples.iter().map(|&s| (p.time, table.row(gene)[s])));
                let observed = observed.filter(|sample| !sample.1.is_nan()).collect();
                Trajectory { gene, unperturbed, perturbed, observed }
            }));
        }
        Ok(trajectories)
    }

    /// For each variant, the paths of `genes`.
    fn runs(&self, run: &Run, genes: &[usize], holds: &[Hold]) -> Vec<Vec<Vec<f64>>> {
        let variants = (0..self.equations.draws().variants()).into_par_iter();
        variants.map(|variant| self.trace(variant, run, genes, holds).levels).collect()
    }

    /// From a gene's `level` in each variant at each time. Without draws, the point model stands in for them.
    fn band(&self, gene: usize, variants: usize, run: &Run, level: impl Fn(usize, usize) -> f64) -> Band {
        let (times, value) = (0..run.times.len(), |level: f64| self.scales[gene].value(level));
        let draws =
            |k| (usize::from(variants > 1)..variants).map(|variant| level(variant, k)).collect::<Vec<_>>();
        Band {
            values: times.clone().map(|k| value(level(0, k))).collect(),
            intervals: times.map(|k| interval(level(0, k), &draws(k)).map(value)).collect(),
        }
    }
}
