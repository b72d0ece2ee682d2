//! The tables of responses and drivers, for a fit or for a comparison of two series.

use chronoreg_core::activity::Driver;
use chronoreg_core::contrast::{self, Candidate, Contrast};
use chronoreg_core::data::Sign;
use chronoreg_core::prepare::Dataset;
use chronoreg_core::response::{Enrichment, GeneResponse, Pattern, Response, Timing};
use chronoreg_core::rounded;

use crate::Table;

/// A cell lists this many enriched sets, or this many targets.
const SETS: usize = 10;
const TARGETS: usize = 50;

/// A kind of table.
pub struct Kind {
    /// Its name, and that of its file.
    pub name: &'static str,
    /// What makes it.
    pub build: fn(&Dataset, &[Contrast]) -> Table,
    /// Whether the data have what it is made from.
    suits: fn(&Dataset) -> bool,
}

impl Kind {
    /// Whether the data have what it is made from: a prior or gene sets, for some.
    pub fn suits(&self, data: &Dataset) -> bool {
        (self.suits)(data)
    }
}

/// All kinds.
pub const ALL: [Kind; 7] = [
    Kind { name: "responses", build: responses, suits: |_| true },
    Kind { name: "fold_changes", build: fold_changes, suits: |_| true },
    Kind { name: "patterns", build: patterns, suits: |_| true },
    Kind {
        name: "enrichments",
        build: enrichments,
        suits: |data| !data.prior.is_empty() || !data.gene_sets.is_empty(),
    },
    Kind { name: "drivers", build: drivers, suits: |data| !data.prior.is_empty() },
    Kind { name: "activities", build: activities, suits: |data| !data.prior.is_empty() },
    Kind { name: "shortlist", build: shortlist, suits: |data| !data.prior.is_empty() },
];

/// A row for each gene in each series: responders first, by their evidence.
pub fn responses(data: &Dataset, contrasts: &[Contrast]) -> Table {
    let mut rows: Vec<(usize, &GeneResponse)> =
        by_series(contrasts, |contrast| &contrast.response.genes).collect();
    rows.sort_by(|(first, a), (second, b)| {
        (first.cmp(second).then(b.responds.cmp(&a.responds)))
            .then(a.p_value.unwrap_or(1.0).total_cmp(&b.p_value.unwrap_or(1.0)))
            .then(b.log2_fold_change.abs().total_cmp(&a.log2_fold_change.abs()))
    });
    let genes = || rows.iter().map(|row| row.1);
    let table = Table::default()
        .ids("gene", data.course.genes(), genes().map(|gene| gene.gene))
        .coded("series", series_names(contrasts), rows.iter().map(|row| row.0))
        .flag("responds", genes().map(|gene| gene.responds))
        .number("p_value", genes().map(|gene| or_gap(gene.p_value)))
        .number("q_value", genes().map(|gene| or_gap(gene.q_value)))
        .number("log2_fold_change", genes().map(|gene| gene.log2_fold_change));
    let mut table = timings(table, genes().map(|gene| gene.timing))
        .number("pattern", genes().map(|gene| or_gap(gene.pattern.map(|number| number as f64))));
    if genes().any(|gene| gene.start.is_some()) {
        table = table
            .number(
                "start_log2_fold_change",
                genes().map(|gene| or_gap(gene.start.map(|s| s.log2_fold_change))),
            )
            .number("start_q_value", genes().map(|gene| or_gap(gene.start.and_then(|start| start.q_value))));
    }
    table.symbols("symbol", data.course.genes(), genes().map(|gene| gene.gene))
}

/// A row for each gene in each series at each time.
pub fn fold_changes(data: &Dataset, contrasts: &[Contrast]) -> Table {
    let rows = || at_times(contrasts, |contrast| &contrast.response.genes);
    let responses = || contrasts.iter().map(|contrast| &contrast.response);
    Table::default()
        .ids("gene", data.course.genes(), rows().map(|row| row.1.gene))
        .coded("series", series_names(contrasts), rows().map(|row| row.0))
        .number("time", rows().map(|row| row.2))
        .number("log2_fold_change", responses().flat_map(|response| &response.fold_changes).map(widen))
        .number("sd", responses().flat_map(|response| &response.sds).map(widen))
        .symbols("symbol", data.course.genes(), rows().map(|row| row.1.gene))
}

/// A row for each pattern at each time.
pub fn patterns(_: &Dataset, contrasts: &[Contrast]) -> Table {
    let rows = || at_times(contrasts, |contrast| &contrast.response.patterns);
    let best = |sets: &[Enrichment]| list(sets.iter().take(SETS).map(|set| &set.name));
    let means =
        contrasts.iter().flat_map(|contrast| &contrast.response.patterns).flat_map(|pattern| &pattern.mean);
    Table::default()
        .integer("pattern", rows().map(|row| row.1.number as i64))
        .coded("series", series_names(contrasts), rows().map(|row| row.0))
        .number("time", rows().map(|row| row.2))
        .number("mean", means.copied())
        .integer("n_genes", rows().map(|row| row.1.n_genes as i64))
        .text("description", rows().map(|row| &row.1.description))
        .text("regulators", rows().map(|row| best(&row.1.regulators)))
        .text("gene_sets", rows().map(|row| best(&row.1.gene_sets)))
}

/// A row for each gene set or regulon that a pattern is enriched for.
pub fn enrichments(_: &Dataset, contrasts: &[Contrast]) -> Table {
    let mut rows: Vec<(usize, &Pattern, &str, &Enrichment)> = Vec::new();
    for (series, pattern) in by_series(contrasts, |contrast| &contrast.response.patterns) {
        for (kind, sets) in [("gene set", &pattern.gene_sets), ("regulon", &pattern.regulators)] {
            rows.extend(sets.iter().map(|set| (series, pattern, kind, set)));
        }
    }
    Table::default()
        .integer("pattern", rows.iter().map(|row| row.1.number as i64))
        .coded("series", series_names(contrasts), rows.iter().map(|row| row.0))
        .text("kind", rows.iter().map(|row| row.2))
        .text("name", rows.iter().map(|row| &row.3.name))
        .integer("n_genes", rows.iter().map(|row| row.3.n_genes as i64))
        .number("fold_enrichment", rows.iter().map(|row| row.3.fold_enrichment))
        .number("p_value", rows.iter().map(|row| row.3.p_value))
        .number("q_value", rows.iter().map(|row| row.3.q_value))
}

/// A row for each regulator in each series, best first within the series.
pub fn drivers(data: &Dataset, contrasts: &[Contrast]) -> Table {
    let rows = || by_series(contrasts, |contrast| &contrast.drivers);
    let (drivers, genes) = (|| rows().map(|row| row.1), data.course.genes());
    let table = Table::default()
        .coded("regulator", regulator_names(data), drivers().map(|driver| driver.regulator))
        .coded("series", series_names(contrasts), rows().map(|row| row.0))
        .number("score", drivers().map(|driver| driver.score))
        .number("p_value", drivers().map(|driver| or_gap(driver.p_value)))
        .number("q_value", drivers().map(|driver| or_gap(driver.q_value)))
        .flag("selected", drivers().map(|driver| driver.selected))
        .text("direction", drivers().map(|driver| driver.direction.way()));
    let id =
        |driver: &Driver| data.prior.regulators()[driver.regulator].gene().map_or("", |gene| &genes[gene].id);
    timings(table, drivers().map(|driver| driver.timing))
        .integer("n_targets", drivers().map(|driver| driver.n_targets as i64))
        .number("own_log2_fold_change", drivers().map(|driver| or_gap(driver.own_log2_fold_change)))
        .coded("group", regulator_names(data), drivers().map(|driver| driver.group))
        .text("gene", drivers().map(id))
        .text(
            "targets",
            drivers().map(|d| list(d.targets.iter().take(TARGETS).map(|target| genes[target.0].label()))),
        )
}

/// A row for each regulator in each series at each time.
pub fn activities(data: &Dataset, contrasts: &[Contrast]) -> Table {
    let rows = || at_times(contrasts, |contrast| &contrast.drivers);
    let drivers = || contrasts.iter().flat_map(|contrast| &contrast.drivers);
    Table::default()
        .coded("regulator", regulator_names(data), rows().map(|row| row.1.regulator))
        .coded("series", series_names(contrasts), rows().map(|row| row.0))
        .number("time", rows().map(|row| row.2))
        .number("activity", drivers().flat_map(|driver| driver.activity.iter().copied()))
        .number("sd", drivers().flat_map(|driver| driver.sd.iter().copied()))
}

/// A row for each regulator to perturb next, in each series.
pub fn shortlist(data: &Dataset, contrasts: &[Contrast]) -> Table {
    let each = contrasts.iter().enumerate();
    let rows: Vec<(usize, Candidate)> = each
        .flat_map(|(series, contrast)| contrast::shortlist(contrast).into_iter().map(move |c| (series, c)))
        .collect();
    let drivers = || rows.iter().map(|row| row.1.driver);
    let name = |driver: &Driver| &data.prior.regulators()[driver.regulator].name;
    let genes = |way: Sign| {
        let label = |gene: &(usize, Sign)| (gene.1 == way).then(|| data.course.genes()[gene.0].label());
        rows.iter().map(|row| list(row.1.genes.iter().filter_map(label))).collect::<Vec<_>>()
    };
    let perturbation =
        |driver: &Driver| if driver.direction == Sign::Activation { "knock out" } else { "keep active" };
    Table::default()
        .text("regulator", drivers().map(name))
        .coded("series", series_names(contrasts), rows.iter().map(|row| row.0))
        .text("perturbation", drivers().map(perturbation))
        .number("score", drivers().map(|driver| driver.score))
        .number("q_value", drivers().map(|driver| or_gap(driver.q_value)))
        .flag("selected", drivers().map(|driver| driver.selected))
        .number("onset", drivers().map(|driver| driver.timing.onset))
        .text("evidence", rows.iter().map(|row| evidence(data, &contrasts[row.0].response, row.1.driver)))
        .text("rivals", rows.iter().map(|row| list(row.1.rivals.iter().map(|rival| name(rival)))))
        .text("should_rise_less", genes(Sign::Activation))
        .text("should_fall_less", genes(Sign::Repression))
}

/// Why a regulator is a candidate, in words.
pub(super) fn evidence(data: &Dataset, response: &Response, driver: &Driver) -> String {
    let rows = data.prior.regulators()[driver.regulator].genes.iter().filter_map(|&gene| response.row(gene));
    let standing = rows.filter_map(|row| response.genes[row].start).find(|start| start.is_clear());
    let fold =
        |change: f64| format!("own mRNA {} {}-fold", Sign::of(change).way(), rounded(change.abs().exp2()));
    let own = match driver.own_log2_fold_change {
        _ if let Some(start) = standing => format!("{} from the start", fold(start.log2_fold_change)),
        Some(change) if change.abs() < 0.5 => "own mRNA nearly flat".into(),
        Some(change) => fold(change),
        None => "own mRNA not measured".to_owned(),
    };
    format!("{} of {} known targets follow it; {own}", driver.targets.len(), driver.n_targets)
}

/// Each of the `items` of each contrast, with that contrast's index.
fn by_series<'a, T: 'a>(
    contrasts: &'a [Contrast],
    items: fn(&Contrast) -> &[T],
) -> impl Iterator<Item = (usize, &'a T)> + Clone {
    contrasts
        .iter()
        .enumerate()
        .flat_map(move |(series, contrast)| items(contrast).iter().map(move |item| (series, item)))
}

/// The same, at each of the contrast's times.
fn at_times<'a, T: 'a>(
    contrasts: &'a [Contrast],
    items: fn(&Contrast) -> &[T],
) -> impl Iterator<Item = (usize, &'a T, f64)> {
    by_series(contrasts, items).flat_map(|(series, item)| {
        contrasts[series].response.times.iter().map(move |&time| (series, item, time))
    })
}

fn timings(table: Table, timings: impl Iterator<Item = Timing> + Clone) -> Table {
    table
        .number("onset", timings.clone().map(|timing| timing.onset))
        .number("onset_low", timings.clone().map(|timing| timing.onset_low))
        .number("onset_high", timings.clone().map(|timing| timing.onset_high))
        .number("peak", timings.map(|timing| timing.peak))
}

fn series_names(contrasts: &[Contrast]) -> Vec<String> {
    contrasts.iter().map(|contrast| contrast.response.series.clone()).collect()
}

fn regulator_names(data: &Dataset) -> Vec<String> {
    data.prior.regulators().iter().map(|regulator| regulator.name.clone()).collect()
}

fn list(names: impl Iterator<Item = impl AsRef<str>>) -> String {
    names.map(|name| name.as_ref().to_owned()).collect::<Vec<_>>().join(", ")
}

fn or_gap(value: Option<f64>) -> f64 {
    value.unwrap_or(f64::NAN)
}

/// To five decimals, since further digits of single precision are noise.
fn widen(value: &f32) -> f64 {
    (f64::from(*value) * 1e5).round() / 1e5
}
