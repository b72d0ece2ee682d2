//! A dataset in a few lines, for the user to check.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use chronoreg_core::data::{Design, Series};
use chronoreg_core::prepare::Dataset;
use chronoreg_core::settings::Scale;
use chronoreg_core::{Notice, some_of};

use super::Reading;
use super::design::Origin;

/// More kinds of series, and more times of one, are abridged.
const SHOWN_SERIES: usize = 12;
const SHOWN_TIMES: usize = 24;

/// `lists` has, for the regulator and the target list, how many names were found and how many listed.
pub(super) fn dataset(
    reading: &mut Reading,
    data: &Dataset,
    origin: &Origin,
    lists: [Option<(usize, usize)>; 2],
) {
    let (genes, values) = (data.course.genes(), data.course.values());
    let gaps = match values.iter().filter(|value| value.is_nan()).count() {
        0 => String::new(),
        gaps => format!("; {gaps} of {} values are missing", values.len()),
    };
    let examples: Vec<&str> = genes.iter().take(3).map(|gene| gene.id.as_str()).collect();
    reading.state("Genes", format!("{}, such as {}{gaps}", genes.len(), examples.join(", ")));
    design(reading, data.course.design(), origin);
    let scale = match data.scale {
        Scale::Counts => "counts",
        Scale::Linear => "linear",
        Scale::Log => "log",
    };
    reading.state("Scale", format!("{scale} ({})", data.scale_reason));
    for ((topic, used), list) in [("Regulators", &data.regulators), ("Targets", &data.targets)]
        .into_iter()
        .zip(lists)
        .filter(|_| !data.targets.is_empty())
    {
        let source = list.map_or("every usable gene".into(), |(found, listed)| {
            format!("{found} of {listed} listed names found")
        });
        reading.state(topic, format!("{} ({source})", used.len()));
    }
    for (source, name) in data.prior.sources().iter().enumerate() {
        let edges = || data.prior.edges().iter().filter(|edge| edge.source == source);
        let is_candidate = |gene| data.regulators.binary_search(gene).is_ok();
        let usable =
            edges().filter(|edge| data.prior.regulators()[edge.regulator].genes.iter().any(is_candidate));
        let (all, usable, signed) =
            (edges().count(), usable.count(), edges().filter_map(|edge| edge.sign).count());
        let which = if data.prior.sources().len() > 1 { format!(" ({name})") } else { String::new() };
        reading.state(
            "Prior",
            format!("{all} edges, {usable} from candidate regulators, {signed} with a sign{which}"),
        );
    }
    if !data.decay_rates.is_empty() {
        reading.state("Decay rates", format!("{} genes", data.decay_rates.len()));
    }
    let mut left_out: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for (gene, status) in genes.iter().zip(&data.status).filter(|(_, s)| !s.is_usable()) {
        left_out.entry(status.reason()).or_default().push(gene.label());
    }
    for (reason, labels) in left_out {
        reading.state("Left out", format!("{} ({reason}): {}", labels.len(), some_of(&labels)));
    }
    reading.notices.extend(data.notices.iter().cloned());
}

fn design(reading: &mut Reading, design: &Design, origin: &Origin) {
    let (samples, series) = (&design.samples, design.series());
    let names = samples.iter().map(|sample| &sample.name).collect::<HashSet<_>>().len();
    let counts = [
        (samples.len() - names, "listed again in another series"),
        (design.steady_states().len(), "at steady state"),
        (samples.iter().filter(|sample| !sample.perturbations.is_empty()).count(), "with a perturbed gene"),
        (samples.iter().filter_map(|sample| sample.batch.as_ref()).collect::<BTreeSet<_>>().len(), "batches"),
    ];
    let details: String = counts
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, what)| format!(", {count} {what}"))
        .collect();
    reading.state(
        "Samples",
        format!(
            "{names}{} in {} series{details}",
            if design.has_single_cells() { " cells" } else { "" },
            series.len()
        ),
    );
    let unit = match design.unit {
        Some(unit) => format!(", in {}", unit.symbol()),
        None if design.pseudotime => String::new(),
        None => ", without a unit (⟦time_unit⟧ gives one)".into(),
    };
    reading.state("Times", format!("from {}{unit}", origin.times));
    if !origin.attributes.is_empty() {
        reading.state("Design", origin.attributes.join("; "));
    }
    for (series, control) in &design.controls {
        reading.state("Controls", format!("{control} for {series}"));
    }

    let mut alike: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for one in &series {
        let name = if one.name.is_empty() && series.len() > 1 { "(unnamed)" } else { &one.name };
        alike.entry(times(one)).or_default().push(name);
    }
    let mut alike = Vec::from_iter(alike);
    alike.sort_by(|a, b| a.1.cmp(&b.1));
    for (times, names) in alike.iter().take(SHOWN_SERIES) {
        reading.state(
            "Series",
            if names == &[""] { times.clone() } else { format!("{}: {times}", some_of(names)) },
        );
    }
    if let Some(rest) = alike.get(SHOWN_SERIES..).filter(|rest| !rest.is_empty()) {
        reading.state(
            "Series",
            format!("and {} more", rest.iter().map(|(_, names)| names.len()).sum::<usize>()),
        );
    }
    let lone: Vec<&str> =
        series.iter().filter(|one| one.points.len() == 1).map(|one| one.name.as_str()).collect();
    if !lone.is_empty() {
        reading.notices.push(Notice::warning(format!(
            "a series with one time shows no change: {}; to share a control, list it under each series in the sample sheet",
            some_of(&lone)
        )));
    }
}

fn times(series: &Series) -> String {
    let short = |time: f64| format!("{time:.5e}").parse().unwrap_or(time).to_string();
    let mut shown: Vec<String> = series.points.iter().map(|point| short(point.time)).collect();
    let count = shown.len();
    if count > SHOWN_TIMES {
        shown.splice(4..count - 2, ["...".to_owned()]);
    }
    let sizes = || series.points.iter().map(|point| point.samples.len());
    let replicates = match (sizes().min().unwrap_or(1), sizes().max().unwrap_or(1)) {
        (_, 1) => String::new(),
        (fewest, most) if fewest == most => format!(", {most} replicates each"),
        (fewest, most) => format!(", {fewest} to {most} replicates each"),
    };
    format!("{count} time{} ({}){replicates}", if count == 1 { "" } else { "s" }, shown.join(", "))
}
