//! A sample sheet, and how its rows meet the samples of an expression table.

use std::collections::{HashMap, HashSet};

use chronoreg_core::{Notice, some_of};

use super::matching::{Lookup, Places, by_words, hits};
use super::{Attribute, Attributes, SampleMap, foreign_sheets, roles, sheet_rows};
use crate::read::frame::Frame;
use crate::read::grid::Grid;
use crate::read::number::{is_number, quoted};
use crate::read::vocabulary::{Role, is_among, key};
use crate::read::{Options, limits};
use crate::{Error, Result};

/// How many columns of a sheet, and how many attributes of a table, are tried for the samples' names.
const TRIED: usize = 30;
/// A sheet may have this many rows for a sample, as for its lanes and reads.
const MOST_ROWS_A_SAMPLE: usize = 32;
/// Names that differ by whole words are looked for only among this many.
const MOST_SEARCHED: usize = 5000;

/// A column of the sheet, labels of the table, and the labels that each row may mean.
type Match<'s, 't> = (&'s Attribute, &'t [String], Places);

pub(in crate::read) struct Sheet {
    file: String,
    lines: Vec<usize>,
    columns: Vec<Attribute>,
    /// The columns that may hold the samples' names, likeliest first.
    keys: Vec<Attribute>,
    /// The design in another tool's sheet. Its places are rows of the sheet.
    foreign: Option<SampleMap>,
}

fn is_branch(name: &str) -> bool {
    is_among(
        key(name).trim_end_matches(|c: char| c.is_ascii_digit()),
        "pseudotime slingpseudotime lineage curve",
    )
}

fn is_header(names: &[String], options: &Options) -> bool {
    let is_stated =
        |name: &String| options.time_column.as_ref().is_some_and(|stated| key(stated) == key(name));
    let is_telling = |name: &&String| {
        !matches!(roles::of(name).1, Role::Unknown | Role::Blank | Role::Technical) || is_branch(name)
    };
    let is_time_column = |name: &String| {
        key(name) == "prevcol"
            || is_branch(name)
            || is_stated(name)
            || name.len() > 1 && roles::of(name).1 == Role::Time
    };
    let filled = names.iter().filter(|name| !name.is_empty()).count();
    names.iter().filter(is_telling).count() > 1
        || names.iter().any(is_time_column) && (filled > 1 || names.iter().all(|name| !name.contains(' ')))
}

impl Sheet {
    pub fn read(grid: &Grid, options: &Options) -> Result<Self> {
        if let Some(titles) = sheet_rows::column_of_titles(grid) {
            grid.notify(Notice::note("read with a column a sample"));
            return Self::read_rows(&grid.transposed(titles)?, options);
        }
        Self::read_rows(grid, options)
    }

    fn read_rows(grid: &Grid, options: &Options) -> Result<Self> {
        let frame = Frame::under(grid, |names| is_header(names, options))?.ok_or_else(|| {
            let first = quoted(&grid.filled(0).collect::<Vec<_>>().join(", "));
            let needs = "a sample sheet needs a header with \"sample\" and \"time\" (or ⟦time_column⟧)";
            grid.error_at(0, format!("{needs}, but this starts with {first}"))
        })?;
        limits::check(frame.body.len(), limits::SAMPLES, "samples").map_err(|problem| grid.error(problem))?;
        let mut columns: Vec<Attribute> =
            frame.columns.iter().map(|&column| Attribute::of_column(&frame, column, &frame.body)).collect();
        sheet_rows::join_indicators(&mut columns);
        let branches: Vec<usize> = frame
            .columns
            .iter()
            .copied()
            .filter(|&c| is_branch(&frame.names[c]) && frame.is_numeric(c))
            .collect();
        let foreign = match ["condname", "prevcol", "delt"].map(|name| frame.named(name)) {
            _ if options.time_column.is_some() => None,
            [Some(name), Some(previous), Some(step)] => {
                Some(foreign_sheets::inferelator(&frame, [name, previous, step], options.time_unit)?)
            }
            _ if branches.len() > 1 || !branches.is_empty() && frame.columns.len() == 2 => {
                Some(foreign_sheets::beeline(&frame, &branches)?)
            }
            _ => None,
        };
        // Times and replicates may equal names by chance.
        let may_name = |it: &&Attribute| {
            let is_varied =
                || MOST_ROWS_A_SAMPLE * it.values.iter().collect::<HashSet<_>>().len() >= it.values.len();
            it.role == Role::Sample || !it.role.describes_samples() && is_varied()
        };
        let mut keys: Vec<&Attribute> = columns.iter().filter(may_name).collect();
        keys.sort_by_key(|it| (!it.is_called("sample"), it.role != Role::Sample));
        let keys: Vec<Attribute> = keys.into_iter().take(TRIED).cloned().collect();
        if keys.is_empty() {
            return Err(frame.error("no column names the samples; add one called \"sample\""));
        }
        let lines = frame.body.iter().map(|&row| grid.line(row)).collect();
        Ok(Self { file: grid.name(), lines, columns, keys, foreign })
    }

    /// How many different `labels` the sheet lists.
    pub fn lists(&self, labels: &[String]) -> usize {
        self.best_match(&[labels]).map_or(0, |(count, _)| count)
    }

    /// Whether the sheet spells out several of `labels`.
    pub fn spells(&self, labels: &[String]) -> bool {
        let lookup = Lookup::new(labels);
        self.keys.iter().any(|key| hits(&lookup.find(&key.values)) > 1)
    }

    /// The best match between a column of the sheet and one of the `tables`, with the number of samples that it finds.
    fn best_match<'a>(&self, tables: &[&'a [String]]) -> Option<(usize, Match<'_, 'a>)> {
        let most = self.lines.len().min(tables.first()?.len());
        let lookups: Vec<Lookup> = tables.iter().map(|labels| Lookup::new(labels)).collect();
        // Whole numbers may be row numbers on both sides, so they count only under a fitting name.
        let is_index = |key: &&Attribute| {
            self.keys.len() > 1 && key.role != Role::Sample && key.values.iter().all(|value| is_number(value))
        };
        let (indices, names): (Vec<&Attribute>, Vec<&Attribute>) = self.keys.iter().partition(is_index);
        let mut best: Option<(usize, _)> = None;
        for (keys, adds_words) in [(&names, false), (&names, true), (&indices, false)] {
            let is_too_long = adds_words && self.lines.len().max(tables[0].len()) > MOST_SEARCHED;
            if is_too_long || best.as_ref().is_some_and(|(count, _)| 2 * count > most) {
                continue;
            }
            for (&key, (&labels, lookup)) in
                keys.iter().flat_map(|key| tables.iter().zip(&lookups).map(move |it| (key, it)))
            {
                let places =
                    if adds_words { by_words(&key.values, labels) } else { lookup.find(&key.values) };
                // A few names lie within others by chance.
                let count = Some(hits(&places)).filter(|count| !adds_words || 2 * count > most).unwrap_or(0);
                let is_ambiguous =
                    count == 0 && places.iter().any(|places| places.len() > 1) && key.role == Role::Sample;
                if best.as_ref().is_none_or(|(other, _)| count > *other || is_ambiguous && *other == 0) {
                    best = Some((count, (key, labels, places)));
                }
                if count == most {
                    break;
                }
            }
        }
        best
    }

    /// The sheet's design, with places in the `table`.
    pub fn apply(&self, table: &Attributes, options: &Options) -> Result<SampleMap> {
        let tables: Vec<&[String]> = table.columns.iter().take(TRIED).map(|it| &*it.values).collect();
        let (_, (key, labels, found)) = self.best_match(&tables).ok_or_else(|| {
            table.error_at(
                0,
                "the samples have no names that a sample sheet could list; add a column \"sample\"",
            )
        })?;
        let rows = self.rows_in_table(table, key, labels, &found)?;
        let mut map = match &self.foreign {
            Some(map) => map.clone(),
            None => self.design(table.grid, &rows, &found, options)?,
        };
        map.samples.retain(|(row, _)| !found[*row].is_empty());
        map.origin.times = format!("{} in {}", map.origin.times, self.file);
        let mut listed = HashMap::new();
        for (at, sample) in &mut map.samples {
            let row = std::mem::replace(at, found[*at][0]);
            sample.name.clone_from(&labels[*at]);
            if let Some(first) = listed.insert((*at, sample.series.clone()), self.lines[row]) {
                let name = quoted(&key.values[row]);
                let problem = format!(
                    "the sample {name} is listed otherwise in the same series on line {first}; keep one row"
                );
                return Err(self.error_at(row, problem));
            }
        }
        Ok(map)
    }

    /// The design of these `rows` alone, since the others may hold conditions that the table lacks.
    fn design(&self, grid: &Grid, rows: &[usize], found: &Places, options: &Options) -> Result<SampleMap> {
        let of_rows = |rows: &[usize]| self.columns.iter().map(|it| it.of_samples(rows)).collect::<Vec<_>>();
        let (mut columns, places) =
            (of_rows(rows), rows.iter().map(|&row| found[row][0]).collect::<Vec<_>>());
        let kept: Vec<usize> =
            sheet_rows::one_for_each_sample(&columns, &places).into_iter().map(|at| rows[at]).collect();
        if kept.len() < rows.len() {
            columns = of_rows(&kept);
        }
        let lines = kept.iter().map(|&row| Some(self.lines[row])).collect();
        let attributes = Attributes { grid, file: self.file.clone(), lines, columns };
        let mut map = attributes.design(options, true)?;
        extend_perturbations(&attributes, &mut map);
        map.samples.iter_mut().for_each(|(at, _)| *at = kept[*at]);
        Ok(map)
    }

    /// The rows whose samples are in the table. The others are left out, unless they may be misspelt.
    fn rows_in_table(
        &self,
        table: &Attributes,
        key: &Attribute,
        labels: &[String],
        found: &Places,
    ) -> Result<Vec<usize>> {
        let (name, file) = (|row: usize| quoted(&key.values[row]), table.grid.name());
        if let Some(row) = found.iter().position(|places| places.len() > 1) {
            let [one, other] = [0, 1].map(|which| quoted(&labels[found[row][which]]));
            let problem =
                format!("{} may be {one} or {other} of {file}; give each sample its own name", name(row));
            return Err(self.error_at(row, problem));
        }
        let (rows, absent): (Vec<usize>, Vec<usize>) =
            (0..found.len()).partition(|&row| !found[row].is_empty());
        let used: HashSet<usize> = found.iter().flatten().copied().collect();
        let unlisted: Vec<String> =
            (0..labels.len()).filter(|at| !used.contains(at)).map(|at| quoted(&labels[at])).collect();
        if let Some(&row) = absent.first() {
            let mut names: Vec<String> = absent.iter().map(|&row| name(row)).collect();
            names.dedup();
            if names.len() <= unlisted.len() || rows.len() <= unlisted.len() {
                let (name, others) = (name(row), some_of(&unlisted));
                let problem = format!(
                    "the sample {name} is not in {file}, which has {others}; correct or remove the row"
                );
                return Err(self.error_at(row, problem));
            }
            let text = format!(
                "{} samples are not in the table, and are left out: {}",
                names.len(),
                some_of(&names)
            );
            table.grid.notify_about(&self.file, Notice::warning(text));
        }
        if let Some(&row) = rows.iter().find(|&&row| key.values[row] != labels[found[row][0]]) {
            let (name, label) = (name(row), quoted(&labels[found[row][0]]));
            table.notify(Notice::note(format!(
                "sample names are spelled otherwise in the sheet: {name} is taken as {label}"
            )));
        }
        if !unlisted.is_empty() {
            table.notify(Notice::note(format!(
                "left out, as the sample sheet does not list them: {}",
                some_of(&unlisted)
            )));
        }
        Ok(rows)
    }

    fn error_at(&self, row: usize, problem: String) -> Error {
        Error::Input { file: self.file.clone(), line: Some(self.lines[row]), problem }
    }
}

/// A perturbation that is written on the first row of a series alone is meant for all of it.
fn extend_perturbations(attributes: &Attributes, map: &mut SampleMap) {
    let mut members: HashMap<String, Vec<usize>> = HashMap::new();
    for (index, (_, sample)) in
        map.samples.iter().enumerate().filter(|(_, (_, sample))| sample.time.is_some())
    {
        members.entry(sample.series.clone()).or_default().push(index);
    }
    let mut extended = Vec::new();
    for (series, members) in members {
        let (first, rest) = (map.samples[members[0]].1.clone(), &members[1..]);
        let is_bare_and_later = |&index: &usize| {
            map.samples[index].1.perturbations.is_empty() && map.samples[index].1.time >= first.time
        };
        if !first.perturbations.is_empty() && !rest.is_empty() && rest.iter().all(is_bare_and_later) {
            rest.iter()
                .for_each(|&index| map.samples[index].1.perturbations.clone_from(&first.perturbations));
            extended.push(quoted(&series));
        }
    }
    if !extended.is_empty() {
        extended.sort();
        attributes.notify(Notice::note(format!(
            "the perturbation of the first sample holds for the whole series {}",
            some_of(&extended)
        )));
    }
}
