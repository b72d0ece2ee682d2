//! What a file says about each sample, and the design that follows from it.

use std::collections::{HashMap, HashSet};

use chronoreg_core::data::{Perturbation, PerturbationKind, Sample, TimeUnit};
use chronoreg_core::{Notice, some_of};

use super::labels::{self, Parsed};
use super::time::Times;
use super::{Plan, doubts, is_replicate, series};
use crate::read::cells::Grid;
use crate::read::frame::Frame;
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
pub(in crate::read) struct Trait {
    pub name: String,
    pub role: Role,
    pub cells: Vec<String>,
}

impl Trait {
    pub fn new(name: &str, cells: Vec<String>) -> Self {
        let role = match Role::of(name) {
            Role::Blank | Role::Unknown if cells.iter().all(|cell| is_replicate(cell)) => Role::Replicate,
            role => role,
        };
        Self { name: name.to_owned(), role, cells }
    }

    /// The names of the samples.
    pub fn names(cells: Vec<String>) -> Self {
        Self { name: String::new(), role: Role::Sample, cells }
    }

    pub fn of_column(frame: &Frame, column: usize, rows: &[usize]) -> Self {
        Self::new(
            &frame.names[column],
            rows.iter().map(|&row| frame.grid.cell(row, column).into_owned()).collect(),
        )
    }

    pub(super) fn varies(&self) -> bool {
        self.cells.iter().any(|cell| *cell != self.cells[0])
    }

    fn label(&self, sample: usize) -> Option<String> {
        Some(self.cells[sample].clone()).filter(|cell| !is_missing(cell))
    }
}

/// All that a file says of its samples.
pub(in crate::read) struct Traits<'a> {
    pub grid: &'a Grid,
    /// For each sample, the row to name in a message.
    pub rows: Vec<usize>,
    pub traits: Vec<Trait>,
}

impl Traits<'_> {
    pub(super) fn with(&self, role: Role) -> impl Iterator<Item = &Trait> {
        self.traits.iter().filter(move |it| it.role == role)
    }

    pub(super) fn fault(&self, sample: usize, problem: impl Into<String>) -> Error {
        self.grid.fault_at(self.rows[sample], problem)
    }

    /// The design that an expression table gives by itself.
    pub fn plan(&self, unit: Option<TimeUnit>) -> Result<Plan> {
        let mut plan = self.read(unit, false)?;
        let names = self.names(&plan);
        plan.samples.iter_mut().for_each(|(at, sample)| sample.name.clone_from(&names[*at]));
        Ok(plan)
    }

    /// The design, with samples yet unnamed. A sample sheet is taken at its word: its unknown
    /// columns do not make series.
    pub(super) fn read(&self, unit: Option<TimeUnit>, is_sheet: bool) -> Result<Plan> {
        let parsed = self.parse_names(unit);
        let clock = self.clock(parsed.as_ref().ok().map(|(_, parsed)| parsed))?;
        let (times, groups, origin) = match (clock, parsed) {
            (Some(clock), parsed) => {
                let times = self.times(clock, unit)?;
                let groups = parsed.ok().map(|(names, parsed)| {
                    self.compare(clock, &times, names, &parsed);
                    parsed.groups
                });
                (times, groups, quoted(&clock.name))
            }
            (None, Ok((names, Parsed { times, groups, notices, mentions, .. }))) => {
                doubts::check(&mentions).map_err(|(at, doubt)| self.fault(at, doubt))?;
                notices.into_iter().for_each(|notice| self.grid.tell(notice));
                self.warn_of_untimed(names, &times);
                (
                    times,
                    Some(groups),
                    if names.name.is_empty() { "the sample names".into() } else { quoted(&names.name) },
                )
            }
            (None, Err(problem)) if is_sheet => {
                return Err(self.fault(0, format!("{problem}; add a column \"time\"")));
            }
            (None, Err(problem)) => {
                let remedy = "give a sample sheet with the columns sample, time and series (⟦samples⟧)";
                return Err(self.fault(0, format!("{problem}; {remedy}")));
            }
        };
        let pseudotime = clock.is_some_and(|clock| key(&clock.name).contains("pseudotime"));
        let names_count = !is_sheet || clock.is_none();
        let series =
            series::assign(self, &times.values, groups.as_deref().filter(|_| names_count), is_sheet)?;
        if let Some(groups) = groups.as_ref().filter(|_| !names_count) {
            series::warn_of_merging(self, &series, &times.values, groups);
        }
        let groups = groups.filter(|_| names_count);
        let label = |role, at| self.with(role).next().and_then(|it: &Trait| it.label(at));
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
            if time.is_some() || clock.is_some() && !pseudotime {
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
        Ok(Plan { samples, unit: times.unit, pseudotime, origin })
    }

    /// The trait whose cells have times within them. Bare numbers count only in names, since
    /// elsewhere they may be doses.
    fn parse_names(&self, unit: Option<TimeUnit>) -> std::result::Result<(&Trait, Parsed), String> {
        let is_names = |it: &Trait| matches!(it.role, Role::Sample | Role::Blank);
        let (mut best, mut problem) = (None, None);
        for it in self
            .traits
            .iter()
            .filter(|it| is_names(it) || matches!(it.role, Role::Unknown | Role::Factor | Role::Series))
        {
            match labels::parse(&it.cells, unit) {
                Ok(parsed) if parsed.marked && it.varies() || is_names(it) => {
                    let times = parsed
                        .times
                        .values
                        .iter()
                        .flatten()
                        .map(|time| time.to_bits())
                        .collect::<HashSet<_>>();
                    let merit = (parsed.marked, times.len());
                    if best.as_ref().is_none_or(|(other, _)| merit > *other) {
                        best = Some((merit, (it, parsed)));
                    }
                }
                Ok(_) => {}
                Err(why) => _ = problem.get_or_insert(why),
            }
        }
        best.map(|(_, found)| found).ok_or_else(|| problem.unwrap_or_else(|| "no times are found".into()))
    }

    fn warn_of_untimed(&self, names: &Trait, times: &Times) {
        let untimed = names.cells.iter().zip(&times.values).filter(|(_, time)| time.is_none());
        let untimed: Vec<String> = untimed.map(|(name, _)| quoted(name)).collect();
        if !untimed.is_empty() {
            let remedy = "if they are samples, list them in a sample sheet (⟦samples⟧)";
            self.grid.tell(Notice::warning(format!(
                "left out for lack of a time: {}; {remedy}",
                some_of(&untimed)
            )));
        }
    }

    /// The genes are as typed, and are looked up later.
    fn perturbations(&self, at: usize) -> Result<Vec<Perturbation>> {
        let Some(genes) = self.with(Role::Perturbed).next() else { return Ok(Vec::new()) };
        let stated = |it: &Trait| it.label(at).filter(|cell| !is_among(&key(cell), UNPERTURBED));
        let word = self.with(Role::Perturbation).next().and_then(stated);
        let kind = word.as_ref().and_then(|word| KINDS.iter().find(|(_, names)| is_among(&key(word), names)));
        let choices = "knockout, knockdown or overexpression";
        match (stated(genes), kind, &word) {
            (Some(gene), Some(&(kind, _)), _) => Ok(vec![Perturbation { gene, kind }]),
            (Some(_), None, Some(word)) => {
                Err(self.fault(at, format!("the perturbation {} is not {choices}", quoted(word))))
            }
            (Some(gene), None, None) => Err(self.fault(
                at,
                format!("{gene} is perturbed, but not how; write {choices} under \"perturbation\""),
            )),
            (None, Some(_), _) => {
                Err(self.fault(at, "a perturbation has no gene; name it under \"perturbed\""))
            }
            (None, None, _) => Ok(Vec::new()),
        }
    }

    /// A name of its own for each sample, since one name means one shared sample.
    fn names(&self, plan: &Plan) -> Vec<String> {
        let given = self.with(Role::Sample).chain(self.with(Role::Blank)).next();
        let mut names = vec![String::new(); self.rows.len()];
        let mut uses: HashMap<String, usize> = HashMap::new();
        for (at, sample) in &plan.samples {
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
