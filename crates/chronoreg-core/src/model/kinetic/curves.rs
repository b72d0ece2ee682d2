//! A target's equation solved along its regulators as they were measured, beside its own measurements.

use super::{Activity, Kinetics, Network, Stage, Standard, Term};
use crate::model::Curve;
use crate::model::regulation::explained;
use crate::prepare::{Dataset, Layout, replicate_mean};

/// Solves equations on one dataset.
pub(crate) struct Solver<'a> {
    pub network: &'a Network,
    pub data: &'a Dataset,
    activities: &'a [Activity],
    layout: Layout,
    protein: Stage,
}

/// One equation in each row.
struct Solution {
    parts: Vec<(usize, Vec<f64>)>,
    regulation: Vec<f64>,
    /// Standardised; NaN where the experimenter set the gene's level.
    levels: Vec<f64>,
}

impl<'a> Solver<'a> {
    pub fn new(network: &'a Network, data: &'a Dataset, activities: &'a [Activity]) -> Self {
        let layout = Layout::new(data);
        Self { network, data, activities, protein: Stage::new(&layout, layout.step / network.lag), layout }
    }

    /// The share of the variance of the curves' `means` that their `fitted` values explain.
    pub fn r_squared(&self, gene: usize, equation: &Kinetics) -> f64 {
        let (standard, levels) = (self.standard(gene), self.solve(gene, equation).levels);
        let pairs =
            self.means(gene).into_iter().zip(levels).map(|(mean, level)| (mean, standard.invert(level)));
        let (means, squares): (Vec<f64>, Vec<f64>) =
            pairs.map(|(mean, fit)| (mean, (mean - fit).powi(2))).filter(|pair| !pair.1.is_nan()).unzip();
        explained(&means, squares.iter().sum()).max(0.0)
    }

    /// A curve for each series, in the units of the dataset.
    pub fn curves(&self, gene: usize, equation: &Kinetics) -> Vec<Curve> {
        let Solution { parts, regulation, levels } = self.solve(gene, equation);
        let (standard, means, values) = (self.standard(gene), self.means(gene), self.data.course.row(gene));
        let (samples, noise) = (&self.data.course.design().samples, equation.noise_sd);
        let spread = |&level: &f64| (standard.invert(level + noise) - standard.invert(level - noise)) / 2.0;
        let curve = |rows: &std::ops::Range<usize>| {
            let (own, levels) = (&self.layout.rows[rows.clone()], &levels[rows.clone()]);
            let measured =
                own.iter().flat_map(|row| &row.samples).filter(|&&sample| !values[sample].is_nan());
            Curve {
                series: samples[own[0].samples[0]].series.clone(),
                observed: measured
                    .filter_map(|&sample| Some((samples[sample].time?, values[sample])))
                    .collect(),
                times: own.iter().map(|row| row.clock).collect(),
                means: means[rows.clone()].to_vec(),
                fitted: levels.iter().map(|&level| standard.invert(level)).collect(),
                sd: levels.iter().map(spread).collect(),
                regulation: regulation[rows.clone()].to_vec(),
                parts: parts
                    .iter()
                    .map(|(regulator, part)| (*regulator, part[rows.clone()].to_vec()))
                    .collect(),
                extracted: None,
            }
        };
        self.layout.series.iter().map(curve).collect()
    }

    fn standard(&self, gene: usize) -> Standard {
        self.network.standards[gene].expect("targets and measured regulators have a scale")
    }

    /// The mean of a gene's own values in each row of a series.
    fn means(&self, gene: usize) -> Vec<f64> {
        let (rows, values) = (&self.layout.rows[..self.layout.timed()], self.data.course.row(gene));
        rows.iter().map(|row| replicate_mean(&row.samples, |sample| values[sample])).collect()
    }

    /// A gene's standardised level in each row, as the fit saw it.
    fn course(&self, gene: usize) -> Vec<f64> {
        self.layout.course(&self.standard(gene).levels(&self.layout, &self.data.corrected(gene)))
    }

    fn part(&self, term: &Term) -> Vec<f64> {
        let input = match term.activity {
            Some(index) => self.layout.course(&self.activities[index as usize].levels),
            None => self.course(term.regulator),
        };
        let input = if term.delayed { self.protein.follow(&input) } else { input };
        input.iter().map(|&level| term.coefficient * term.shape.at(level)).collect()
    }

    fn solve(&self, gene: usize, equation: &Kinetics) -> Solution {
        let Self { layout, network, .. } = self;
        let parts: Vec<_> = equation.terms.iter().map(|term| (term.regulator, self.part(term))).collect();
        let regulation: Vec<f64> = (0..layout.timed())
            .map(|row| equation.basal + parts.iter().map(|part| part.1[row]).sum::<f64>())
            .collect();
        let mut levels = Stage::new(layout, equation.decay * layout.step).follow(&regulation);
        let left = |time: f64| (-equation.decay * time.max(0.0)).exp();
        let since = |row: usize| layout.rows[row].time * layout.step;
        for &(series, strength) in &equation.stimuli {
            for row in layout.series[series].clone() {
                levels[row] += strength * (left(since(row) - network.stimulus_duration) - left(since(row)));
            }
        }
        let (standard, values) = (self.standard(gene), self.data.corrected(gene));
        self.add_batch_offsets(&mut levels, |sample| standard.apply(values[sample]));
        for rows in &layout.series {
            let first =
                replicate_mean(&layout.rows[rows.start].samples, |sample| standard.apply(values[sample]));
            // The start is seen through noise, so the first measurement moves it only part of the way.
            let start =
                (first - levels[rows.start]) * network.start_variance / (network.start_variance + 1.0);
            rows.clone().filter(|_| !start.is_nan()).for_each(|row| levels[row] += start * left(since(row)));
        }
        if let Some(set) = layout.perturbed.get(&gene) {
            let is_set = |sample: &usize| set.binary_search_by_key(sample, |one| one.0).is_ok();
            let rows = levels.iter_mut().zip(&layout.rows).filter(|(_, row)| row.samples.iter().all(is_set));
            rows.for_each(|(level, _)| *level = f64::NAN);
        }
        Solution { parts, regulation, levels }
    }

    /// Equations hold no batch offsets, so the solution gets each batch's mean distance from it.
    fn add_batch_offsets(&self, levels: &mut [f64], measured: impl Fn(usize) -> f64) {
        let Layout { rows, batches, weights, .. } = &self.layout;
        if batches.is_empty() {
            return;
        }
        let mut offsets = vec![f64::NAN; weights.len()];
        for (row, level) in rows.iter().zip(&*levels) {
            row.samples.iter().for_each(|&sample| offsets[sample] = measured(sample) - level);
        }
        for batch in batches {
            let offset =
                Some(replicate_mean(batch, |sample| offsets[sample])).filter(|offset| !offset.is_nan());
            batch.iter().for_each(|&sample| offsets[sample] = offset.unwrap_or(0.0));
        }
        for (row, level) in rows.iter().zip(levels) {
            // Where a replicate is missing, the row's mean lacks its batch too.
            let present = |sample: usize| if measured(sample).is_nan() { f64::NAN } else { offsets[sample] };
            let offset = replicate_mean(&row.samples, present);
            *level += if offset.is_nan() { replicate_mean(&row.samples, |s| offsets[s]) } else { offset };
        }
    }
}
