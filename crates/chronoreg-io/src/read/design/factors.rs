//! The part that each attribute plays: it makes series, pairs samples, names batches, or has none.
//!
//! Only an attribute that splits the replicates of a series into groups across the times can change what
//! the data mean. Its name, or else its values, must then say what it is; otherwise reading stops.

use std::collections::HashSet;

use chronoreg_core::{Notice, some_of};

use super::attributes::determines;
use super::crossing::{Crossing, ranks};
use super::levels::{Levels, stem};
use super::series::{check_spellings, levels, refine};
use super::{Attribute, Attributes};
use crate::Result;
use crate::read::Options;
use crate::read::number::quoted;
use crate::read::vocabulary::{Role, key};

/// The parts that the attributes play.
pub(super) struct Factors<'a> {
    attributes: &'a Attributes<'a>,
    times: &'a [Option<f64>],
    ranks: Vec<Option<usize>>,
    pseudotime: bool,
    /// Whether the user has said what the series are, in a column `series`.
    is_declared: bool,
    /// The series of each sample.
    pub series: Vec<String>,
    pub pairing: Option<&'a Attribute>,
    pub batch: Option<&'a Attribute>,
    splitting: Vec<&'a Attribute>,
    passed_over: Vec<&'a Attribute>,
}

impl<'a> Factors<'a> {
    /// `named` holds the series that the samples' names suggest; they count fully if the times are theirs too.
    pub fn find(
        attributes: &'a Attributes<'a>,
        (times, pseudotime): (&'a [Option<f64>], bool),
        named: Option<(&'a Attribute, bool)>,
        options: &Options,
    ) -> Result<Self> {
        let stated = |option, wanted: &Option<String>| {
            wanted.as_ref().map(|wanted| attributes.stated(option, wanted)).transpose()
        };
        let (pairing, batch) = (
            stated("⟦replicate_column⟧", &options.replicate_column)?,
            stated("⟦batch_column⟧", &options.batch_column)?,
        );
        let is_open =
            |it: &&Attribute| ![pairing, batch].into_iter().flatten().any(|taken| std::ptr::eq(taken, *it));
        let open: Vec<&Attribute> = attributes.columns.iter().filter(is_open).collect();
        let mut factors = Self {
            attributes,
            times,
            ranks: ranks(times, pseudotime),
            pseudotime,
            is_declared: false,
            series: vec![String::new(); times.len()],
            pairing,
            batch: batch.or_else(|| {
                open.iter()
                    .copied()
                    .filter(|it| it.role == Role::Batch)
                    .min_by_key(|it| !it.is_called("batch"))
            }),
            splitting: Vec::new(),
            passed_over: Vec::new(),
        };
        if options.series_by.is_empty() {
            factors.split_by_conditions(&open)?;
            factors.find_pairing(&open);
            if let Some((named, holds_times)) = named {
                factors.split_by_names(named, holds_times)?;
            }
            factors.judge_the_rest(&open)?;
        } else {
            for wanted in options.series_by.iter().filter(|wanted| *wanted != "none") {
                let it = attributes.stated("⟦series_by⟧", wanted)?;
                factors.split(it, &levels(it, times))?;
            }
            factors.find_pairing(&open);
        }
        Ok(factors)
    }

    fn crossing<'b>(&self, levels: &'b [String]) -> Crossing<'b> {
        Crossing::of(&self.series, levels, &self.ranks)
    }

    fn split(&mut self, it: &'a Attribute, levels: &[String]) -> Result<()> {
        if self.is_declared {
            return Err(self.attributes.error(format!(
                "samples of one series differ in {}, which looks like a condition; give ⟦series_by=series,{}⟧ if it \
                 is one, or ⟦series_by=series⟧ if they are replicates",
                it.shown(),
                it.name
            )));
        }
        check_spellings(self.attributes, levels)?;
        refine(&mut self.series, levels);
        self.splitting.push(it);
        Ok(())
    }

    /// Splits by the attributes whose names or values say that they are conditions.
    fn split_by_conditions(&mut self, open: &[&'a Attribute]) -> Result<()> {
        let stated = open
            .iter()
            .copied()
            .filter(|it| it.role == Role::Series)
            .min_by_key(|it| !it.is_called("series"));
        if let Some(it) = stated {
            let levels = levels(it, self.times);
            let crossing = self.crossing(&levels);
            if it.is_called("series") || crossing.makes_courses || crossing.levels.is_empty() {
                self.check_filled(it, &levels)?;
                self.split(it, &levels)?;
                self.is_declared = it.is_called("series") && it.varies();
            }
        }
        let has_genes = self.attributes.with(Role::Perturbed).next().is_some();
        let is_named = |it: &Attribute| match it.role {
            // A trajectory runs through cell types.
            Role::Factor => !(self.pseudotime && key(&it.name).contains("celltype")),
            Role::Perturbation => !has_genes,
            role => matches!(role, Role::Series | Role::Perturbed),
        };
        let (named, others): (Vec<&Attribute>, Vec<&Attribute>) = open.iter().partition(|it| is_named(it));
        // Those that leave time courses go first, as they may explain a column with a level for each time.
        for needs_courses in [true, false] {
            for &it in
                named.iter().filter(|it| it.role != Role::Perturbed || !self.is_declared).collect::<Vec<_>>()
            {
                let levels = levels(it, self.times);
                let crossing = self.crossing(&levels);
                let is_shared = || levels.iter().collect::<HashSet<_>>().len() < levels.len();
                if crossing.overlaps && crossing.makes_courses
                    || !needs_courses && crossing.separates && is_shared()
                {
                    self.split(it, &levels)?;
                }
            }
            for &it in others
                .iter()
                .filter(|it| is_unexplained(it) || matches!(it.role, Role::Subject | Role::Technical))
            {
                let levels = without_numbers(levels(it, self.times));
                let crossing = self.crossing(&levels);
                let splits = match it.role {
                    // A note may well mention a control.
                    Role::Technical => crossing.is_crossed() && crossing.is_regular,
                    _ => crossing.divides() || !needs_courses && crossing.separates && crossing.is_replicated,
                };
                if splits && Levels::of(&crossing.levels) == Levels::Conditions {
                    self.split(it, &levels)?;
                    self.announce(it, &crossing.levels);
                }
            }
        }
        Ok(())
    }

    /// Refuses gaps in a column of series, except at the start, which the series may share.
    fn check_filled(&self, it: &Attribute, levels: &[String]) -> Result<()> {
        let timed = || (0..levels.len()).filter(|&at| self.ranks[at].is_some());
        let gap = timed().find(|&at| levels[at].is_empty() && self.ranks[at] != Some(0));
        match gap.filter(|_| timed().any(|at| !levels[at].is_empty())) {
            Some(at) => Err(self.attributes.error_at(
                at,
                format!("this sample has a time but no {}; fill it in on every row", it.title),
            )),
            None => Ok(()),
        }
    }

    /// The subject that is sampled again and again, or else the replicate.
    fn find_pairing(&mut self, open: &[&'a Attribute]) {
        let points: Vec<_> = self.series.iter().zip(&self.ranks).collect();
        let recurs = |it: &&Attribute| it.varies() && !determines(&it.values, &points);
        let looks_like_subjects = |it: &&Attribute| {
            let crossing = self.crossing(&it.values);
            is_unexplained(it) && crossing.divides() && Levels::of(&crossing.levels) == Levels::Subjects
        };
        let unused =
            || open.iter().copied().filter(|it| !self.splitting.iter().any(|used| std::ptr::eq(*used, *it)));
        let subject = (open.iter().copied().filter(|it| it.role == Role::Subject).find(recurs))
            .or_else(|| unused().find(looks_like_subjects));
        // maSigPro's `Replicates` numbers the sets of replicates, and so follows no culture.
        let numbers_sets = |it: &Attribute| {
            it.varies() && determines(&it.values, &points) && determines(&points, &it.values)
        };
        let replicate = || unused().find(|it| it.role == Role::Replicate && !numbers_sets(it));
        self.pairing = self.pairing.or(subject).or_else(replicate);
    }

    fn split_by_names(&mut self, named: &'a Attribute, holds_times: bool) -> Result<()> {
        let crossing = self.crossing(&named.values);
        let is_explained = self.pairing.is_some_and(|pairing| determines(&pairing.values, &named.values));
        let is_first = self.series.iter().all(String::is_empty);
        if !self.is_declared && crossing.divides() && Levels::of(&crossing.levels) == Levels::Conditions {
            return self.split(
                named,
                &if holds_times { named.values.clone() } else { without_numbers(named.values.clone()) },
            );
        }
        if holds_times
            && !self.is_declared
            && (is_first && !named.varies() || !is_explained && (is_first || crossing.divides()))
        {
            return self.split(named, &named.values);
        }
        if crossing.divides() && self.pairing.is_none() && self.attributes.with(Role::Series).next().is_none()
        {
            self.attributes.notify(Notice::warning(format!(
                "the samples of {} are taken as replicates; if they are not, add a column \"series\"",
                listed(&crossing.levels)
            )));
        }
        Ok(())
    }

    /// Judges, by how they lie across the times, the attributes that have not said what they are.
    fn judge_the_rest(&mut self, open: &[&'a Attribute]) -> Result<()> {
        let rest = || open.iter().copied().filter(|it| is_unexplained(it) || it.role == Role::Covariate);
        for it in rest() {
            let levels = levels(it, self.times);
            let crossing = self.crossing(&levels);
            if !self.is_declared && !self.pseudotime && self.is_condition(it, &crossing) {
                self.split(it, &levels)?;
                self.announce(it, &crossing.levels);
            }
        }
        for &it in open {
            let crossing = self.crossing(&it.values);
            let is_used = [self.pairing, self.batch].into_iter().flatten().any(|used| std::ptr::eq(used, it));
            if is_used || !crossing.divides() || matches!(it.role, Role::TimeUnit | Role::Control) {
                continue;
            }
            let (kind, is_open) = (Levels::of(&crossing.levels), is_unexplained(it) && !self.pseudotime);
            let is_single = !crossing.is_replicated && self.pairing.is_none();
            match kind {
                Levels::Batches if is_open && self.batch.is_none() => self.batch = Some(it),
                Levels::Codes
                    if is_open && is_single && (crossing.levels.len() > 2 || it.role == Role::Blank) =>
                {
                    self.pairing = Some(it);
                }
                Levels::Technical | Levels::Batches | Levels::Subjects => self.passed_over.push(it),
                _ if is_open
                    && !self.is_declared
                    && !self.describes_subjects(it)
                    && is_planned(&crossing, kind) =>
                {
                    return Err(self.unsettled(it, &crossing.levels));
                }
                _ => {
                    let may_matter = is_open && kind != Levels::Numbers || it.role == Role::Covariate;
                    if may_matter
                        && (crossing.is_crossed() || kind == Levels::Words)
                        && !self.describes_subjects(it)
                    {
                        self.attributes.notify(Notice::warning(format!(
                            "samples that differ in {} are taken as replicates; if they are not, name it in ⟦series_by⟧",
                            it.shown()
                        )));
                    }
                    self.passed_over.push(it);
                }
            }
        }
        Ok(())
    }

    /// Whether an attribute is a function of the subject, or of the replicate, whose offset then covers it.
    fn describes_subjects(&self, it: &Attribute) -> bool {
        self.pairing.is_some_and(|pairing| determines(&pairing.values, &it.values))
    }

    fn is_condition(&self, it: &Attribute, crossing: &Crossing) -> bool {
        let kind = Levels::of(&crossing.levels);
        let is_designed = crossing.is_crossed() && crossing.is_regular;
        if it.role == Role::Covariate {
            let is_of_subject =
                self.describes_subjects(it) && self.pairing.is_some_and(|it| it.role != Role::Replicate);
            return crossing.divides() && kind == Levels::Conditions
                || is_designed && !is_of_subject && (crossing.is_replicated || crossing.levels.len() == 2);
        }
        match kind {
            Levels::Doses => is_designed,
            Levels::Flags => {
                is_designed && !self.describes_subjects(it) || crossing.is_crossed() && crossing.is_replicated
            }
            // A row of a header is there to tell the samples apart.
            Levels::Words | Levels::Numbers if it.role == Role::Blank => crossing.divides(),
            Levels::Words | Levels::Numbers => is_designed && crossing.is_replicated,
            _ => false,
        }
    }

    fn announce(&self, it: &Attribute, levels: &[&str]) {
        self.attributes.notify(Notice::note(format!(
            "{} ({}) is taken as a condition, and makes series; ⟦series_by⟧ chooses other columns",
            if it.title.is_empty() { "a row of the header".into() } else { it.shown() },
            listed(levels)
        )));
    }

    fn unsettled(&self, it: &Attribute, levels: &[&str]) -> crate::Error {
        let known: Vec<&str> =
            self.splitting.iter().map(|it| &*it.name).filter(|name| !name.is_empty()).collect();
        let (name, with) = (&it.name, [&known[..], &[&it.name]].concat().join(","));
        let without = if known.is_empty() { "none".into() } else { known.join(",") };
        self.attributes.error(format!(
            "{} splits the replicates into groups ({}) across the times, and it is unclear what they are; give \
             ⟦series_by={with}⟧ if they are conditions, ⟦replicate_column={name}⟧ for donors or cultures, \
             ⟦batch_column={name}⟧ for batches, or ⟦series_by={without}⟧ to pass it over",
            it.shown(),
            listed(levels)
        ))
    }

    /// The part of each attribute, in words.
    pub fn describe(&self) -> Vec<String> {
        let splitting: Vec<&Attribute> = self.splitting.iter().copied().filter(|it| it.varies()).collect();
        let parts = [
            ("series by", splitting),
            ("replicates paired by", Vec::from_iter(self.pairing)),
            ("batches by", Vec::from_iter(self.batch)),
            ("passed over:", self.passed_over.clone()),
        ];
        let line = |(part, these): (&str, Vec<&Attribute>)| {
            (!these.is_empty()).then(|| {
                format!("{part} {}", some_of(&these.iter().map(|it| it.shown()).collect::<Vec<_>>()))
            })
        };
        parts.into_iter().filter_map(line).collect()
    }
}

/// Whether the name of an attribute leaves open what it is. One that names the samples divides nothing, but
/// `cell` may hold cell lines and `sample` subjects.
fn is_unexplained(it: &Attribute) -> bool {
    matches!(it.role, Role::Unknown | Role::Blank)
        || it.role == Role::Sample && (it.is_called("cell") || it.is_called("sample"))
}

/// Whether groups lie as if by plan. Measured numbers may fall into groups by chance.
fn is_planned(crossing: &Crossing, kind: Levels) -> bool {
    match kind {
        Levels::Numbers | Levels::Doses => crossing.is_crossed() && crossing.is_regular,
        _ => crossing.is_crossed() || crossing.is_regular,
    }
}

/// `WT1`, `WT2`, `KO1` and `KO2` are two conditions.
fn without_numbers(levels: Vec<String>) -> Vec<String> {
    let bare = |level: &String| {
        level.trim_end_matches(|c: char| c.is_ascii_digit() || " _-.".contains(c)).to_owned()
    };
    let all: HashSet<&String> = levels.iter().collect();
    let stems: HashSet<String> = all.iter().map(|level| stem(level)).collect();
    let are_numbered = all.iter().all(|level| level.ends_with(|c: char| c.is_ascii_digit()));
    if are_numbered && stems.len() > 1 && 2 * stems.len() <= all.len() {
        levels.iter().map(bare).collect()
    } else {
        levels
    }
}

fn listed(levels: &[&str]) -> String {
    some_of(&levels.iter().map(|level| quoted(level)).collect::<Vec<_>>())
}
