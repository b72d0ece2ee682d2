//! From all the tables of an analysis to one dataset.

use std::collections::BTreeMap;
use std::path::PathBuf;

use chronoreg_core::data::{Design, Experiment, Gene, Perturbation, TimeCourse};
use chronoreg_core::prepare::{Dataset, FoundScale, prepare};
use chronoreg_core::settings::Settings;
use chronoreg_core::{Notice, some_of};

use super::design::Sheet;
use super::expression::{self, Context, Expression};
use super::grid::{Grid, open};
use super::{Catalogue, Inputs, Names, Reading, Source, decay, describe, gene_sets, list, prior};
use crate::{Error, Result};

/// Reads all the tables, and prepares them for the method of `settings`.
pub fn dataset(inputs: Inputs, settings: &Settings) -> Result<(Dataset, Reading)> {
    dataset_with(inputs, settings, None)
}

/// The same, with a catalogue to supply what the tables lack.
pub fn dataset_with(
    mut inputs: Inputs,
    settings: &Settings,
    catalogue: Option<&dyn Catalogue>,
) -> Result<(Dataset, Reading)> {
    settings.check()?;
    let (mut reading, options) = (Reading::default(), &inputs.options);
    let file = inputs.expression.name();
    let other_files: Vec<PathBuf> =
        inputs.side_tables().filter_map(Source::path).map(PathBuf::from).collect();
    let design_file = inputs.samples.as_ref().map_or_else(|| file.clone(), |sheet| sheet.name());
    let sheet = (inputs.samples)
        .map(|source| open(source, "samples", None, &mut reading, |grid| Sheet::read(grid, options)))
        .transpose()?;
    let context = Context { options, settings, sheet: sheet.as_ref(), other_files: &other_files };
    let mut expression = expression::read(inputs.expression, context, &mut reading)?;
    let named =
        expression.measure.and_then(|it| it.settle(&mut expression.values, settings, &mut reading.notices));
    let named = named.map(|(scale, reason)| FoundScale { scale, log_base: None, reason: reason.into() });
    expression.pool_dense(options.pool_cells, &on_scale(settings, named.as_ref()), &mut reading.notices)?;
    let Expression { mut genes, mut design, values, layout, origin, pooling, .. } = expression;
    let (scale, pooled) =
        pooling.map_or((named, None), |pooling| (Some(pooling.scale), Some(pooling.summary)));
    let settings = &on_scale(settings, scale.as_ref());
    let aliases = catalogue.map(|catalogue| catalogue.identify(&mut genes, &mut reading)).transpose()?;
    if design.samples.iter().any(|sample| !sample.perturbations.is_empty()) {
        find_perturbed(&mut design, &genes, &mut reading.notices).map_err(|problem| Error::Input {
            file: design_file,
            line: None,
            problem,
        })?;
    }
    let course = TimeCourse::new(genes, design, values)?;

    let names = Names::new(course.genes()).with_aliases(aliases.unwrap_or_default());
    if let Some(catalogue) = catalogue {
        catalogue.supply(&names, &mut inputs.regulators, &mut inputs.prior, &mut reading)?;
    }
    let mut listed = |source: Option<_>, role: &str, filter: &Option<String>| {
        let read = |grid: &Grid| find(grid, &names, &list::read(grid, role, Some(&names), filter)?, role);
        source.map(|source| open(source, role, None, &mut reading, read)).transpose()
    };
    let (regulators, targets) = (
        listed(inputs.regulators, "regulators", &options.regulators_filter)?,
        listed(inputs.targets, "targets", &options.targets_filter)?,
    );
    let counts = [&regulators, &targets].map(|found| {
        found.as_ref().map(|found| (found.iter().filter(|genes| !genes.is_empty()).count(), found.len()))
    });
    let (regulators, targets) = (regulators.map(|found| found.concat()), targets.map(|found| found.concat()));
    let prior =
        prior::read(inputs.prior, course.genes(), &names, regulators.as_deref(), options, &mut reading)?;
    let rates = |grid: &Grid| {
        let (genes, rates): (Vec<String>, Vec<f64>) =
            decay::read(grid, course.design().unit)?.into_iter().unzip();
        let found = find(grid, &names, &genes, "genes with a decay rate")?.into_iter().zip(rates);
        let rates: BTreeMap<usize, f64> =
            found.flat_map(|(genes, rate)| genes.into_iter().map(move |gene| (gene, rate))).collect();
        Ok(Vec::from_iter(rates))
    };
    let decay_rates = inputs
        .decay_rates
        .map(|source| open(source, "decay_rates", None, &mut reading, rates))
        .transpose()?;

    let decay_rates = decay_rates.unwrap_or_default();
    let mut gene_sets = Vec::new();
    for source in inputs.gene_sets {
        gene_sets
            .extend(open(source, "gene_sets", None, &mut reading, |grid| gene_sets::read(grid, &names))?);
    }
    let mut data =
        prepare(Experiment { course, regulators, targets, prior, decay_rates, gene_sets }, settings)
            .map_err(|error| match error {
                chronoreg_core::Error::Input(problem) => {
                    Error::Input { file: file.clone(), line: None, problem }
                }
                other => other.into(),
            })?;
    if let Some(scale) = scale {
        data.scale_reason = scale.reason;
    }
    reading.state("Table", file);
    reading.state("Layout", layout);
    if let Some(summary) = pooled {
        reading.state("Cells", summary);
    }
    describe::dataset(&mut reading, &data, &origin, counts);
    Ok((data, reading))
}

/// `settings`, with a scale that was found while reading.
fn on_scale(settings: &Settings, found: Option<&FoundScale>) -> Settings {
    let (scale, log_base) =
        found.map_or((settings.scale, settings.log_base), |it| (Some(it.scale), it.log_base));
    Settings { scale, log_base, ..settings.clone() }
}

/// The genes of each name in a file. To find none is an error, and never means "all genes".
pub(super) fn find(grid: &Grid, names: &Names, listed: &[String], what: &str) -> Result<Vec<Vec<usize>>> {
    let matches = names.find_all(listed);
    let (missing, all) = (matches.unknown.len(), listed.len());
    if all == 0 {
        return Err(grid.error(format!("no {what} are listed")));
    }
    if missing == all {
        return Err(grid.error(format!(
            "0 of {all} {what} found in the expression table; the id types seem to differ: this file has {}, and the \
             table has {}. Use one kind of id in both, or name the table's column with ⟦id_column⟧ or ⟦symbol_column⟧",
            listed[..all.min(3)].join(", "),
            names.examples()
        )));
    }
    matches.notice.into_iter().for_each(|notice| grid.notify(notice));
    if missing > 0 {
        let unknown = some_of(&matches.unknown);
        grid.notify(Notice::warning(format!(
            "{missing} of {all} {what} not found in the expression table: {unknown}"
        )));
    }
    Ok(matches.genes)
}

/// Turns the perturbed genes, as typed, into ids. A cell may name several.
fn find_perturbed(
    design: &mut Design,
    genes: &[Gene],
    notices: &mut Vec<Notice>,
) -> std::result::Result<(), String> {
    let (names, mut respelled) = (Names::new(genes), Vec::new());
    for sample in &mut design.samples {
        for Perturbation { gene: typed, kind } in std::mem::take(&mut sample.perturbations) {
            let is_one = !names.find(&typed).genes.is_empty();
            for name in typed
                .split(|c| !is_one && matches!(c, ',' | ';' | '+' | '|' | ' '))
                .filter(|name| !name.is_empty())
            {
                let found = names
                    .require(name, &mut respelled)
                    .map_err(|why| format!("sample {} is perturbed, but {why}", sample.name))?;
                sample.perturbations.extend(
                    found.into_iter().map(|gene| Perturbation { gene: genes[gene].id.clone(), kind }),
                );
            }
        }
    }
    notices.extend(respelled.into_iter().next());
    Ok(())
}
