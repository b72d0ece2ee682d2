//! How the input was understood, as data for other programs.

use std::collections::HashSet;

use chronoreg_core::Severity;
use chronoreg_core::prepare::Dataset;
use chronoreg_core::settings::Scale;
use serde::Serialize;

use super::{Fact, Reading};

/// What `inspect` gives as JSON.
#[derive(Debug, Serialize)]
pub struct Summary<'a> {
    genes: usize,
    /// A shared control counts once.
    samples: usize,
    regulators: usize,
    targets: usize,
    scale: Scale,
    /// Of the values as they are used.
    log_base: Option<u8>,
    time_unit: Option<&'static str>,
    pseudotime: bool,
    series: Vec<SeriesSummary<'a>>,
    steady_states: usize,
    prior: PriorSummary,
    warnings: Vec<&'a str>,
    notes: Vec<&'a str>,
    facts: &'a [Fact],
}

#[derive(Debug, Serialize)]
struct SeriesSummary<'a> {
    name: String,
    times: Vec<f64>,
    /// The number of samples at each time.
    replicates: Vec<usize>,
    control: Option<&'a String>,
}

#[derive(Debug, Serialize)]
struct PriorSummary {
    edges: usize,
    signed: usize,
    regulators: usize,
}

impl<'a> Summary<'a> {
    /// Of a dataset, and of the reading that it came from.
    pub fn of(data: &'a Dataset, reading: &'a Reading) -> Self {
        let (design, edges) = (data.course.design(), data.prior.edges());
        let said = |severity| {
            reading
                .notices
                .iter()
                .filter(|notice| notice.severity == severity)
                .map(|notice| &*notice.text)
                .collect()
        };
        let series = design.series().into_iter().map(|series| SeriesSummary {
            times: series.times(),
            replicates: series.points.iter().map(|point| point.samples.len()).collect(),
            control: design.controls.get(&series.name),
            name: series.name,
        });
        Self {
            genes: data.course.genes().len(),
            samples: design.samples.iter().map(|sample| &sample.name).collect::<HashSet<_>>().len(),
            regulators: data.regulators.len(),
            targets: data.targets.len(),
            scale: data.scale,
            log_base: (data.scale == Scale::Log).then_some(2),
            time_unit: design.unit.map(|unit| unit.symbol()),
            pseudotime: design.pseudotime,
            series: series.collect(),
            steady_states: design.steady_states().len(),
            prior: PriorSummary {
                edges: edges.len(),
                signed: edges.iter().filter(|edge| edge.sign.is_some()).count(),
                regulators: edges.iter().map(|edge| edge.regulator).collect::<HashSet<_>>().len(),
            },
            warnings: said(Severity::Warning),
            notes: said(Severity::Note),
            facts: &reading.facts,
        }
    }
}
