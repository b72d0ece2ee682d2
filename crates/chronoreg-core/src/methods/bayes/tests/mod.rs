//! The arithmetic against slow, plain versions of it, and the conclusions against known truth.

mod arithmetic;
mod conclusions;
mod hard_cases;
mod side_information;

use rand::RngExt;
use rand_distr::StandardNormal;

use crate::Unattended;
use crate::data::{Design, Experiment, Gene, KnownEdge, Sample, TimeCourse};
use crate::generate::{Generated, Plan, generate};
use crate::methods::fit;
use crate::model::{Edge, Model};
use crate::prepare::{Dataset, prepare};
use crate::random::stream;
use crate::settings::{Scale, Settings};

const TIMES: [f64; 12] = [0.0, 0.5, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.5, 10.0, 12.0];

/// A level for each series and time.
type Wave<'a> = &'a dyn Fn(usize, f64) -> f64;

/// A smooth course that differs between names and between series.
fn wave(name: &str) -> impl Fn(usize, f64) -> f64 + use<> {
    let random = &mut stream(1, name, 0);
    let phases: Vec<[f64; 3]> = (0..16).map(|_| [(); 3].map(|()| random.random_range(0.0..6.3))).collect();
    move |series, time| {
        phases[series].iter().zip([0.3, 0.7, 1.3]).map(|(phase, speed)| (speed * time + phase).sin()).sum()
    }
}

/// The solution of dx = rate (drive - x) dt from rest, by small steps.
fn following(drive: impl Fn(usize, f64) -> f64, rate: f64) -> impl Fn(usize, f64) -> f64 {
    move |series, time| {
        let step =
            |level: f64, k: usize| level + 0.02 * rate * (drive(series, 0.02 * (k as f64 + 0.5)) - level);
        (0..(time / 0.02).round() as usize).fold(drive(series, 0.0), step)
    }
}

/// Noisy measurements of the `genes`, whose names must rise.
fn measure(
    genes: &[(&str, Wave)],
    series: usize,
    replicates: usize,
    noise: f64,
) -> (Vec<Gene>, Design, Vec<f64>) {
    let points = (0..series).flat_map(|s| TIMES.map(|time| (s, time)));
    let points: Vec<(usize, f64)> = points.flat_map(|point| vec![point; replicates]).collect();
    let samples = points.iter().enumerate().map(|(k, &(series, time))| Sample {
        name: format!("sample{k:03}"),
        series: format!("series{series:02}"),
        time: Some(time),
        ..Sample::default()
    });
    let mut values = Vec::new();
    for (name, level) in genes {
        let random = &mut stream(2, name, 0);
        values.extend(
            points.iter().map(|&(s, time)| level(s, time) + noise * random.sample::<f64, _>(StandardNormal)),
        );
    }
    (
        genes.iter().map(|gene| Gene::new(gene.0)).collect(),
        Design { samples: samples.collect(), ..Design::default() },
        values,
    )
}

/// An experiment in which the first `regulators` genes may regulate.
fn experiment((genes, design, values): (Vec<Gene>, Design, Vec<f64>), regulators: usize) -> Experiment {
    Experiment {
        regulators: Some((0..regulators).collect()),
        ..TimeCourse::new(genes, design, values).unwrap().into()
    }
}

fn settings() -> Settings {
    Settings { scale: Some(Scale::Log), all_edges: true, ..Settings::default() }
}

fn dataset(experiment: Experiment) -> Dataset {
    prepare(experiment, &settings()).unwrap()
}

fn infer(experiment: Experiment) -> Model {
    fit(dataset(experiment), &settings(), &Unattended).unwrap()
}

fn edge(model: &Model, regulator: usize, target: usize) -> Edge {
    *model.findings.edges.iter().find(|edge| (edge.regulator, edge.target) == (regulator, target)).unwrap()
}

fn generated(plan: Plan) -> (Experiment, Vec<KnownEdge>) {
    generated_as(&Plan { genes: 40, ..plan })
}

fn generated_as(plan: &Plan) -> (Experiment, Vec<KnownEdge>) {
    let Generated { experiment, edges, .. } = generate(plan).unwrap();
    (experiment, edges)
}

/// The true edges among as many of the best.
fn found(model: &Model, truth: &[KnownEdge]) -> usize {
    let best = &model.findings.edges[..truth.len()];
    truth
        .iter()
        .filter(|known| {
            best.iter().any(|edge| (edge.regulator, edge.target) == (known.regulator, known.target))
        })
        .count()
}
