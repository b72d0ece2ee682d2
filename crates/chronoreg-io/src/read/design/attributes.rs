//! What a file says about each sample, and the design that follows from it.

use std::collections::{HashMap, HashSet};

use chronoreg_core::data::{Perturbation, PerturbationKind, Sample, TimeUnit};
use chronoreg_core::{Notice, some_of};

use super::sample_names::{self, Parsed};
use super::time::Times;
use super::{SampleMap, ambiguous_times, is_replicate, series};
use crate::read::frame::Frame;
use crate::read::grid::Grid;
use crate::read::number::{is_missing, quoted};
use crate::read::vocabulary::{Role, is_among, key};
use crate::{Error, Result};

const KINDS: [(PerturbationKind, &str); 3] = [
    (PerturbationKind::Knockout, "knockout knockouts ko deletion deleted"),
    (PerturbationKind::Knockdown, "knockdown knockdowns kd rnai sirna shrna crispri"),
    (PerturbationKind::Overexpression, "overexpression overexpressed overexpress oe ox crispra"),
];
const UNPERTURBED: &str = "wt wildtype control ctrl no false";

/// One thing that is said of every sample.
#[derive(Clone, Debug)]
pub(in crate::read) struct Attribute {
    pub name: String,
    pub role: Role,
    pub values: Vec<String>,
}

impl Attribute {
    pub fn new(name: &str, values: Vec<String>) -> Self {
        let role = match Role::of(name) {
            Role::Blank | Role::Unknown if values.iter().all(|cell| is_replicate(cell)) => Role::Replicate,
            role => role,
        };
        Self { name: name.to_owned(), role, values }
    }

    /// The names of the samples.
    pub fn names(values: Vec<String>) -> Self {
        Self { name: String::new(), role: Role::Sample, values }
    }

    pub fn of_column(frame: &Frame, column: usize, rows: &[usize]) -> Self {
        Self::new(
            &frame.names[column],
            rows.iter().map(|&row| frame.grid.cell(row, column).into_owned()).collect(),
        )
    }

    pub(super) fn varies(&self) -> bool {
        self.values.iter().any(|cell| *cell != self.values[0])
    }

    fn label(&self, sample: usize) -> Option<String> {
        Some(self.values[sample].clone()).filter(|cell| !is_missing(cell))
    }
}

/// All that a file says of its samples.
pub(in crate::read) struct Attributes<'a> {
    pub grid: &'a Grid,
    /// For each sample, the row to name in a message.
    pub rows: Vec<usize>,
    pub attributes: Vec<Attribute>,
}

impl Attributes<'_> {
    pub(super) fn with(&self, role: Role) -> impl Iterator<Item = &Attribute> {
        self.attributes.iter().filter(move |it| it.role == role)
    }

    pub(super) fn error(&self, sample: usize, problem: impl Into<String>) -> Error {
        self.grid.error_at(self.rows[sample], problem)
    }

    /// The design that an expression table gives by itself.
    pub fn sample_map(&self, unit: Option<TimeUnit>) -> Result<SampleMap> {
        let mut map = self.read(unit, false)?;
        let names = self.names(&map);
        map.samples.iter_mut().for_each(|(at, sample)| sample.name.clone_from(&names[*at]));
        Ok(map)
    }

    /// The design, with samples yet unnamed. A sample sheet is taken at its word: its unknown
    /// columns do not make series.
    pub(super) fn read(&self, unit: Option<TimeUnit>, is_sheet: bool) -> Result<SampleMap> {
        let parsed = self.parse_names(unit);
        let time_column = self.time_column(parsed.as_ref().ok().map(|(_, parsed)| parsed))?;
        let (times, groups, origin) = match (time_column, parsed) {
            (Some(time_column), parsed) => {
                let times = self.times(time_column, unit)?;
                let groups = parsed.ok().map(|(names, parsed)| {
                    self.compare(time_column, &times, names, &parsed);
                    parsed.groups
                });
                (times, groups, quoted(&time_column.name))
            }
            (None, Ok((names, Parsed { times, groups, notices, tokens, .. }))) => {
                ambiguous_times::check(&tokens).map_err(|(at, ambiguity)| self.error(at, ambiguity))?;
                notices.into_iter().for_each(|notice| self.grid.notify(notice));
                self.warn_of_untimed(names, &times);
                (
                    times,
                    Some(groups),
                    if names.name.is_empty() { "the sample names".into() } else { quoted(&names.name) },
                )
            }
            (None, Err(problem)) if is_sheet => {
                return Err(self.error(0, format!("{problem}; add a column \"time\"")));
            }
            (None, Err(problem)) => {
                let remedy = "give a sample sheet with the columns sample, time and series (⟦samples⟧)";
                return Err(self.error(0, format!("{problem}; {remedy}")));
            }
        };
        let pseudotime = time_column.is_some_and(|time_column| key(&time_column.name).contains("pseudotime"));
        let names_count = !is_sheet || time_column.is_none();
        let series =
            series::assign(self, &times.values, groups.as_deref().filter(|_| names_count), is_sheet)?;
        if let Some(groups) = groups.as_ref().filter(|_| !names_count) {
            series::warn_of_merging(self, &series, &times.values, groups);
        }
        let groups = groups.filter(|_| names_count);
        let label = |role, at| self.with(role).next().and_then(|it: &Attribute| it.label(at));
        let replicates: Vec<Option<String>> = (0..self.rows.len())
            .map(|at| label(Role::Replicate, at).or_else(|| groups.as_ref()?[at].replicate.clone()))
            .collect();
        // A culture that is followed over time is named at every time, and is not the only one.
        let timed = || {
            replicates.iter().zip(&times.values).filter(|(_, time)| time.is_some()).map(|(label, _)| label)
        };
        let followed = is_sheet || timed().all(Option::is_some) && timed().collect::<HashSet<_>>().len() > 1;
        let mut samples = Vec::new();
        for (at, &time) in times.values.iter().enumerate() {
            if time.is_some() || time_column.is_some() && !pseudotime {
                let (replicate, batch) =
                    (replicates[at].clone().filter(|_| followed), label(Role::Batch, at));
                let (series, perturbations) = (series[at].clone(), self.perturbations(at)?);
                samples.push((
                    at,
                    Sample {
                        name: String::new(),
                        series,
                        time,
                        replicate,
                        batch,
                        perturbations,
                        cells: None,
                    },
                ));
            }
        }
        if !is_sheet {
            series::share_controls(self.grid, &mut samples)?;
        }
        Ok(SampleMap { samples, unit: times.unit, pseudotime, origin })
    }

    /// The attribute whose cells have times within them. Bare numbers count only in names, since
    /// elsewhere they may be doses.
    fn parse_names(&self, unit: Option<TimeUnit>) -> std::result::Result<(&Attribute, Parsed), String> {
        let is_names = |it: &Attribute| matches!(it.role, Role::Sample | Role::Blank);
        let (mut best, mut problem) = (None, None);
        for it in self
            .attributes
            .iter()
            .filter(|it| is_names(it) || matches!(it.role, Role::Unknown | Role::Factor | Role::Series))
        {
            match sample_names::parse(&it.values, unit) {
                Ok(parsed) if parsed.marked && it.varies() || is_names(it) => {
                    let times = parsed
                        .times
                        .values
                        .iter()
                        .flatten()
                        .map(|time| time.to_bits())
                        .collect::<HashSet<_>>();
                    let score = (parsed.marked, times.len());
                    if best.as_ref().is_none_or(|(other, _)| score > *other) {
                        best = Some((score, (it, parsed)));
                    }
                }
                Ok(_) => {}
                Err(why) => _ = problem.get_or_insert(why),
            }
        }
        best.map(|(_, found)| found).ok_or_else(|| problem.unwrap_or_else(|| "no times are found".into()))
    }

    fn warn_of_untimed(&self, names: &Attribute, times: &Times) {
        let untimed = names.values.iter().zip(&times.values).filter(|(_, time)| time.is_none());
        let untimed: Vec<String> = untimed.map(|(name, _)| quoted(name)).collect();
        if !untimed.is_empty() {
            let remedy = "if they are samples, list them in a sample sheet (⟦samples⟧)";
            self.grid.notify(Notice::warning(format!(
                "left out for lack of a time: {}; {remedy}",
                some_of(&untimed)
            )));
        }
    }

    /// The genes are as typed, and are looked up later.
    fn perturbations(&self, at: usize) -> Result<Vec<Perturbation>> {
        let Some(genes) = self.with(Role::Perturbed).next() else { return Ok(Vec::new()) };
        let stated = |it: &Attribute| it.label(at).filter(|cell| !is_among(&key(cell), UNPERTURBED));
        let word = self.with(Role::Perturbation).next().and_then(stated);
        let kind = word.as_ref().and_then(|word| KINDS.iter().find(|(_, names)| is_among(&key(word), names)));
        let choices = "knockout, knockdown or overexpression";
        match (stated(genes), kind, &word) {
            (Some(gene), Some(&(kind, _)), _) => Ok(vec![Perturbation { gene, kind }]),
            (Some(_), None, Some(word)) => {
                Err(self.error(at, format!("the perturbation {} is not {choices}", quoted(word))))
            }
            (Some(gene), None, None) => Err(self.error(
                at,
                format!("{gene} is perturbed, but not how; write {choices} under \"perturbation\""),
            )),
            (None, Some(_), _) => {
                Err(self.error(at, "a perturbation has no gene; name it under \"perturbed\""))
            }
            (None, None, _) => Ok(Vec::new()),
        }
    }

    /// A name of its own for each sample, since one name means one shared sample.
    fn names(&self, map: &SampleMap) -> Vec<String> {
        let given = self.with(Role::Sample).chain(self.with(Role::Blank)).next();
        let mut names = vec![String::new(); self.rows.len()];
        let mut uses: HashMap<String, usize> = HashMap::new();
        for (at, sample) in &map.samples {
            if names[*at].is_empty() {
                let made = || {
                    let time = sample.time.map_or("steady".into(), |time| format!("t{time}"));
                    let parts = [&sample.series, &time, sample.replicate.as_deref().unwrap_or_default()];
                    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("_")
                };
                let name = given.and_then(|it| it.label(*at)).unwrap_or_else(made);
                let count = *uses.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
                names[*at] = if count > 1 { format!("{name} (copy {count})") } else { name };
            }
        }
        names
    }
}
