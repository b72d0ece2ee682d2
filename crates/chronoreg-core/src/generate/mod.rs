//! Simulated experiments on a known random network.
//!
//! No method fits this model: regulation acts through unmeasured proteins, with Hill kinetics and
//! promoter logic, and all noise is multiplicative.

mod artefact;
mod assay;
mod circuit;
mod culture;
mod plan;
mod prior;
mod switch;
#[cfg(test)]
mod tests;
mod treatment;

pub use artefact::Artefact;
pub use plan::{Plan, Stimulus};
use rand::RngExt;
use rand::seq::SliceRandom;
use rand::seq::index::sample;
use rand_distr::StandardNormal;
use rayon::prelude::*;
pub use switch::Switch;

use self::assay::Assay;
use self::circuit::{Locus, circuit};
use self::culture::Culture;
use self::treatment::Treatment;
use crate::Result;
use crate::data::{
    Design, Experiment, Gene, KnownEdge, Perturbation, PerturbationKind, Prior, Sample, TimeCourse,
};
use crate::random::{Random, stream};

/// A simulated experiment and the truth behind it.
#[derive(Clone, Debug)]
pub struct Generated {
    /// The measurements and the candidate regulators; with a control series, also a prior.
    pub experiment: Experiment,
    /// The true edges, all signed, by regulator and target.
    pub edges: Vec<KnownEdge>,
    /// The regulators that were switched, each with the name of its series.
    pub switches: Vec<(String, Switch)>,
}

/// A sample, with each gene's level in the order of the circuit.
type Column = (Sample, Vec<f64>);

/// Simulates the experiment of `plan`. The result does not depend on the number of threads.
pub fn generate(plan: &Plan) -> Result<Generated> {
    plan.check()?;
    let circuit = circuit(plan);
    // Rows are shuffled, lest a gene's name give away its place in the network.
    let mut rows: Vec<usize> = (0..plan.genes).collect();
    rows.shuffle(&mut stream(plan.seed, "rows", 0));
    let mut genes: Vec<Gene> = rows.iter().map(|&row| Gene::new(numbered("G", row, plan.genes))).collect();

    let mut columns = time_series(plan, &circuit);
    columns.extend(steady_states(plan, &circuit, &genes));
    measure(plan, &mut columns);
    artefact::add(plan, &mut columns);
    // The names of twins sort after all others, so that every gene keeps its row.
    let twins =
        genes[..columns[0].1.len() - plan.genes].iter().map(|gene| Gene::new(format!("twin_{}", gene.id)));
    genes.extend(twins.collect::<Vec<_>>());
    let values = (0..genes.len()).flat_map(|gene| columns.iter().map(move |column| column.1[gene])).collect();
    let design =
        Design { samples: columns.into_iter().map(|column| column.0).collect(), ..Design::default() };
    let mut experiment = Experiment::from(TimeCourse::new(genes, design, values)?);
    let mut regulators = rows[..plan.regulator_count()].to_vec();
    regulators.sort_unstable();
    regulators.extend(plan.genes..experiment.course.genes().len());
    experiment.regulators = Some(regulators);

    let mut edges: Vec<KnownEdge> = (circuit.iter().zip(&rows))
        .flat_map(|(locus, &target)| locus.sites.iter().map(move |site| (site, target)))
        .map(|(site, target)| KnownEdge {
            regulator: rows[site.regulator],
            target,
            sign: Some(site.sign),
            weight: 1.0,
        })
        .collect();
    edges.sort_by_key(|edge| (edge.regulator, edge.target));
    if plan.has_control() {
        experiment.prior = Prior::from_known(experiment.course.genes(), &prior::known_edges(plan, &edges));
    }
    let switches = (0..plan.series).flat_map(|series| switch::switches(plan, series)).map(|switch| {
        let (regulator, onset) = (rows[switch.regulator], plan.times[0] + switch.onset);
        (numbered("S", switch.series, plan.series), Switch { regulator, onset, ..switch })
    });
    Ok(Generated { experiment, edges, switches: switches.collect() })
}

fn time_series(plan: &Plan, circuit: &[Locus]) -> Vec<Column> {
    (0..plan.cultures())
        .into_par_iter()
        .flat_map_iter(|number| {
            let (series, replicate) = (number / plan.replicates, number % plan.replicates);
            let levels = Culture::new(plan, circuit, number, None).follow(&Treatment::new(plan, series));
            let series =
                if series < plan.series { numbered("S", series, plan.series) } else { "control".into() };
            plan.times.iter().zip(levels).map(move |(&time, levels)| {
                let sample = replicate_of(plan, format!("{series}_t{time}"), replicate);
                (Sample { series: series.clone(), time: Some(time), ..sample }, levels)
            })
        })
        .collect()
}

/// The wild type and the knockouts, where there are any.
fn steady_states(plan: &Plan, circuit: &[Locus], genes: &[Gene]) -> Vec<Column> {
    let chosen = sample(&mut stream(plan.seed, "knockouts", 0), plan.regulator_count(), plan.knockouts);
    let strains: Vec<Option<usize>> =
        chosen.iter().map(Some).chain((plan.knockouts > 0).then_some(None)).collect();
    (0..strains.len() * plan.replicates)
        .into_par_iter()
        .map(|number| {
            let strain = strains[number / plan.replicates];
            let name = strain.map_or("wild_type".into(), |gene| format!("knockout_{}", genes[gene].id));
            let mut sample = replicate_of(plan, name, number % plan.replicates);
            sample.perturbations.extend(
                strain.map(|gene| Perturbation {
                    gene: genes[gene].id.clone(),
                    kind: PerturbationKind::Knockout,
                }),
            );
            (sample, Culture::new(plan, circuit, plan.cultures() + number, strain).harvest())
        })
        .collect()
}

fn measure(plan: &Plan, columns: &mut [Column]) {
    let (assay, timed) = (Assay::new(plan), plan.cultures() * plan.times.len());
    columns.par_iter_mut().enumerate().for_each(|(number, (sample, levels))| {
        // Whole cultures go into a batch where there are enough of them; otherwise samples take turns.
        let by_culture = number < timed && plan.cultures() >= plan.batches;
        let batch = if by_culture { number / plan.times.len() } else { number } % plan.batches;
        sample.batch = (plan.batches > 1).then(|| numbered("B", batch, plan.batches));
        assay.measure(number, batch, levels);
    });
}

fn replicate_of(plan: &Plan, name: String, replicate: usize) -> Sample {
    let replicate = (plan.replicates > 1).then(|| numbered("r", replicate, plan.replicates));
    let name = replicate.iter().fold(name, |name, label| format!("{name}_{label}"));
    Sample { name, replicate, ..Sample::default() }
}

/// A name, padded so that names sort like their numbers.
fn numbered(prefix: &str, index: usize, count: usize) -> String {
    format!("{prefix}{:0width$}", index + 1, width = count.to_string().len())
}

/// A log-normal factor with median 1.
fn spread(random: &mut Random, sd: f64) -> f64 {
    (sd * random.sample::<f64, _>(StandardNormal)).exp()
}
