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
            let mut perturbed =
                if holds.is_empty() { Vec::new() } else { self.bands(run, group, holds) }.into_iter();
            trajectories.extend(group.iter().zip(self.bands(run, group, &[])).map(|(&gene, unperturbed)| {
                let observed =
                    points.iter().flat_map(|p| p.samples.iter().map(|&s| (p.time, table.row(gene)[s])));
                let observed = observed.filter(|sample| !sample.1.is_nan()).collect();
                Trajectory { gene, unperturbed, perturbed: perturbed.next(), observed }
            }));
        }
        Ok(trajectories)
    }

    fn bands(&self, run: &Run, genes: &[usize], holds: &[Hold]) -> Vec<Band> {
        let runs: Vec<_> = (0..self.equations.draws().variants())
            .into_par_iter()
            .map(|v| self.trace(v, run, genes, holds).levels)
            .collect();
        let (point, draws) = (&runs[0], &runs[usize::from(runs.len() > 1)..]);
        (genes.iter().enumerate())
            .map(|(place, &gene)| {
                let value = |level: f64| self.scales[gene].value(level);
                let at = |k: usize| {
                    interval(point[place][k], &draws.iter().map(|draw| draw[place][k]).collect::<Vec<_>>())
                        .map(value)
                };
                Band {
                    values: point[place].iter().copied().map(value).collect(),
                    intervals: (0..run.times.len()).map(at).collect(),
                }
            })
            .collect()
    }
}
