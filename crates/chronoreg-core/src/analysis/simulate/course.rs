//! The observations that a run starts from.

use std::collections::HashMap;
use std::ops::Range;

use super::Simulator;
use crate::data::{Series, TimeCourse, TimePoint};
use crate::model::Dynamics;
use crate::prepare::{along, replicate_mean};

/// Levels on the model's scale, with replicates averaged and gaps filled. Beyond its last time, a
/// gene without an equation keeps its last level.
pub(super) struct Course {
    pub times: Vec<f64>,
    /// For each gene, its level at each time; empty if it is not in the model.
    pub levels: Vec<Vec<f64>>,
    /// The same for each activity, on the scale of its regulator.
    pub activities: Vec<Vec<f64>>,
    /// The index of its series in the fit, which gives its stimulus.
    pub series: Option<usize>,
    /// When that series began.
    pub origin: f64,
    /// Genes that the experimenter perturbed in it; their equations do not hold.
    pub imposed: Vec<usize>,
    /// Whether it is only a first guess at the steady state.
    pub rests: bool,
    /// Whether equations read their regulators from it, rather than from the run.
    pub guides: bool,
}

impl Course {
    /// Some `points` of a series of `table`, which has the model's genes but may have other samples.
    pub fn new(simulator: &Simulator, table: &TimeCourse, series: &Series, points: Range<usize>) -> Self {
        let (fitted, samples) = (simulator.model.data.course.design(), &table.design().samples);
        let (origin, points) = (series.points[0].time, &series.points[points]);
        let perturbed = points.iter().flat_map(|p| &p.samples).flat_map(|&s| &samples[s].perturbations);
        let mut levels = vec![Vec::new(); simulator.scales.len()];
        for &gene in &simulator.genes {
            let scale = &simulator.scales[gene];
            levels[gene] = profile(points, scale.mean, |sample| scale.level(table.row(gene)[sample]));
        }
        let mut activities = Vec::new();
        if let Dynamics::Kinetic(network) = &simulator.model.findings.dynamics {
            let columns: HashMap<&String, usize> = fitted.samples.iter().map(|s| &s.name).zip(0..).collect();
            activities.extend(network.activities.iter().map(|activity| {
                let standard = network.standards[activity.regulator].expect("a regulator has a scale");
                profile(points, standard.mean, |sample| {
                    let column = columns.get(&samples[sample].name);
                    column.map_or(f64::NAN, |&column| standard.mean + standard.sd * activity.levels[column])
                })
            }));
        }
        Self {
            times: points.iter().map(|point| point.time).collect(),
            levels,
            activities,
            series: fitted.series().iter().position(|other| other.name == series.name),
            origin,
            imposed: perturbed.filter_map(|perturbation| table.position(&perturbation.gene)).collect(),
            rests: false,
            guides: false,
        }
    }

    /// The mean of the unperturbed samples that no stimulus has reached yet, at time 0.
    pub fn at_rest(simulator: &Simulator, all: &[Series]) -> Self {
        let table = &simulator.model.data.course;
        let mut samples = table.design().steady_states();
        samples.extend(all.iter().flat_map(|series| &series.points[0].samples));
        samples.retain(|&sample| table.design().samples[sample].perturbations.is_empty());
        let series = Series { name: String::new(), points: vec![TimePoint { time: 0.0, samples }] };
        Self { series: None, rests: true, ..Self::new(simulator, table, &series, 0..1) }
    }

    pub fn end(&self) -> f64 {
        self.times[self.times.len() - 1]
    }
}

fn profile(points: &[TimePoint], otherwise: f64, level: impl Fn(usize) -> f64) -> Vec<f64> {
    let (times, known): (Vec<f64>, Vec<f64>) = (points.iter())
        .map(|point| (point.time, replicate_mean(&point.samples, &level)))
        .filter(|point| !point.1.is_nan())
        .unzip();
    points.iter().map(|p| if known.is_empty() { otherwise } else { along(&times, &known, p.time) }).collect()
}
