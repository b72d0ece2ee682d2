//! A sample sheet, and how its rows meet the samples of an expression table.

use std::collections::{HashMap, HashSet};

use chronoreg_core::data::TimeUnit;
use chronoreg_core::{Notice, some_of};

use super::{Attribute, Attributes, SampleMap, foreign_sheets};
use crate::read::frame::Frame;
use crate::read::grid::Grid;
use crate::read::limits;
use crate::read::number::{parse_number, quoted};
use crate::read::vocabulary::{Role, fold, is_among, key};
use crate::{Error, Result};

/// How many columns of a sheet, and how many attributes of a table, are tried for the samples' names.
const TRIED: usize = 20;

pub(in crate::read) struct Sheet {
    file: String,
    lines: Vec<usize>,
    /// The columns that may hold the samples' names, likeliest first.
    keys: Vec<Attribute>,
    /// Its places are rows of the sheet.
    map: SampleMap,
}

impl Sheet {
    pub fn read(grid: &Grid, unit: Option<TimeUnit>) -> Result<Self> {
        let is_branch = |name: &str| {
            is_among(
                key(name).trim_end_matches(|c: char| c.is_ascii_digit()),
                "pseudotime slingpseudotime lineage curve",
            )
        };
        let is_header = |names: &[String]| {
            let telling =
                names.iter().filter(|name| Role::of(name).describes_samples() || is_branch(name)).count();
            let filled = names.iter().filter(|name| !name.is_empty()).count();
            let is_time_column = |name: &String| {
                key(name) == "prevcol" || is_branch(name) || Role::of(name) == Role::Time && name.len() > 1
            };
            telling > 1
                || names.iter().any(is_time_column)
                    && (filled > 1 || names.iter().all(|name| !name.contains(' ')))
        };
        let frame = Frame::under(grid, is_header)?.ok_or_else(|| {
            let first = quoted(&grid.filled(0).collect::<Vec<_>>().join(", "));
            grid.error_at(
                0,
                format!(
                    "a sample sheet needs a header with \"sample\" and \"time\", but this starts with {first}"
                ),
            )
        })?;
        limits::check(frame.body.len(), limits::SAMPLES, "samples").map_err(|problem| grid.error(problem))?;
        let attributes =
            frame.columns.iter().map(|&column| Attribute::of_column(&frame, column, &frame.body)).collect();
        let attributes = Attributes { grid, rows: frame.body.clone(), attributes };
        let branches: Vec<usize> = frame
            .columns
            .iter()
            .copied()
            .filter(|&c| is_branch(&frame.names[c]) && frame.is_numeric(c))
            .collect();
        let mut map = match ["condname", "prevcol", "delt"].map(|name| frame.named(name)) {
            [Some(name), Some(previous), Some(step)] => {
                foreign_sheets::inferelator(&frame, [name, previous, step], unit)?
            }
            _ if branches.len() > 1 || !branches.is_empty() && frame.columns.len() == 2 => {
                foreign_sheets::beeline(&frame, &branches)?
            }
            _ => attributes.read(unit, true)?,
        };
        extend_perturbations(grid, &mut map);
        let mut keys = attributes.attributes;
        // Times and replicates may equal names by chance.
        keys.retain(|it| it.role == Role::Sample || !it.role.describes_samples());
        keys.sort_by_key(|it| (key(&it.name) != "sample", it.role != Role::Sample));
        keys.truncate(TRIED);
        if keys.is_empty() {
            return Err(frame.error("no column names the samples; add one called \"sample\""));
        }
        Ok(Self {
            file: grid.name(),
            lines: frame.body.iter().map(|&row| grid.line(row)).collect(),
            keys,
            map,
        })
    }

    /// How many different `labels` the sheet lists.
    pub fn lists(&self, labels: &[String]) -> usize {
        let lookup = Lookup::new(labels);
        self.keys.iter().map(|key| lookup.hits(key)).max().unwrap_or(0)
    }

    /// The sheet's design, with places in the table whose samples have `attributes`.
    pub fn apply(&self, attributes: &Attributes) -> Result<SampleMap> {
        let lookups: Vec<Lookup> =
            attributes.attributes.iter().take(TRIED).map(|it| Lookup::new(&it.values)).collect();
        let pairs = self.keys.iter().flat_map(|key| lookups.iter().map(move |lookup| (key, lookup)));
        // Whole numbers may be row numbers on both sides, so they count only under a fitting name.
        let is_index = |key: &Attribute| {
            self.keys.len() > 1
                && key.role == Role::Blank
                && key.values.iter().all(|c| parse_number(c).is_some())
        };
        let (key, lookup) = (pairs.rev().max_by_key(|(key, lookup)| (!is_index(key), lookup.hits(key))))
            .ok_or_else(|| {
                attributes.error(
                    0,
                    "the samples have no names that a sample sheet could list; add a column \"sample\"",
                )
            })?;
        let mut map =
            SampleMap { origin: format!("{} in {}", self.map.origin, self.file), ..self.map.clone() };
        let (mut listed, mut respelled) = (HashMap::new(), None);
        for (at, sample) in &mut map.samples {
            let (name, line) = (&key.values[*at], self.lines[*at]);
            let fault = |problem| Error::Input { file: self.file.clone(), line: Some(line), problem };
            let (shown, table) = (quoted(name), attributes.grid.name());
            *at = match lookup.find(name) {
                [place] => *place,
                [] => {
                    let known = some_of(&lookup.labels.iter().map(|label| quoted(label)).collect::<Vec<_>>());
                    return Err(fault(format!(
                        "the sample {shown} is not in {table}, which has {known}; correct or remove the row"
                    )));
                }
                _ => {
                    return Err(fault(format!(
                        "several samples of {table} are called {shown}; give each its own name"
                    )));
                }
            };
            sample.name.clone_from(&lookup.labels[*at]);
            respelled = respelled.or((sample.name != *name).then_some((name, *at)));
            if let Some(first) = listed.insert((*at, sample.series.clone()), line) {
                return Err(fault(format!(
                    "the sample {shown} is listed in the same series on line {first} too; keep one row"
                )));
            }
        }
        if let Some((name, at)) = respelled {
            let (name, label) = (quoted(name), quoted(&lookup.labels[at]));
            attributes.grid.notify(Notice::note(format!(
                "sample names are spelled otherwise in the sheet: {name} is taken as {label}"
            )));
        }
        let used: HashSet<usize> = map.samples.iter().map(|(at, _)| *at).collect();
        let unlisted: Vec<String> = (0..lookup.labels.len())
            .filter(|at| !used.contains(at))
            .map(|at| quoted(&lookup.labels[at]))
            .collect();
        if !unlisted.is_empty() {
            attributes.grid.notify(Notice::note(format!(
                "left out, as the sample sheet does not list them: {}",
                some_of(&unlisted)
            )));
        }
        Ok(map)
    }
}

/// A perturbation that is written on the first row of a series alone is meant for all of it.
fn extend_perturbations(grid: &Grid, map: &mut SampleMap) {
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
        grid.notify(Notice::note(format!(
            "the perturbation of the first sample holds for the whole series {}",
            some_of(&extended)
        )));
    }
}

/// Finds samples by their exact name, or else by what R, Excel and pipelines leave of it.
struct Lookup<'a> {
    labels: &'a [String],
    exact: HashMap<&'a str, Vec<usize>>,
    loose: HashMap<String, Vec<usize>>,
}

impl<'a> Lookup<'a> {
    fn new(labels: &'a [String]) -> Self {
        let mut lookup = Self { labels, exact: HashMap::new(), loose: HashMap::new() };
        for (at, label) in labels.iter().enumerate() {
            lookup.exact.entry(label).or_default().push(at);
            lookup.loose.entry(canonical(label)).or_default().push(at);
        }
        lookup
    }

    fn find(&self, name: &str) -> &[usize] {
        self.exact.get(name).or_else(|| self.loose.get(&canonical(name))).map_or(&[], Vec::as_slice)
    }

    fn hits(&self, key: &Attribute) -> usize {
        key.values.iter().filter_map(|name| self.find(name).first()).collect::<HashSet<_>>().len()
    }
}

/// A name without case, R's `X` and dots, or the folder and the endings of an alignment file.
fn canonical(name: &str) -> String {
    let mut name = fold(name);
    if let Some(stem) =
        [".bam", ".sam", ".cram", ".cel", ".cel.gz"].iter().find_map(|ending| name.strip_suffix(ending))
    {
        let mut stem = stem.rsplit(['/', '\\']).next().unwrap_or(stem);
        let steps = ["out", "sortedbycoord", "aligned", "sorted", "sort", "dedup", "markdup"];
        while let Some(shorter) = steps.iter().find_map(|step| stem.strip_suffix(step)) {
            stem = shorter.trim_end_matches(['.', '_', '-']);
        }
        name = stem.to_owned();
    }
    let name =
        name.strip_prefix('x').filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit())).unwrap_or(&name);
    parse_number(name).map_or_else(
        || name.replace(|c: char| !c.is_alphanumeric() && c != '+', "."),
        |number| number.to_string(),
    )
}
