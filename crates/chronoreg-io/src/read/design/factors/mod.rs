//! The part that each attribute plays: it makes series, pairs samples, names batches, or has none.
//!
//! Only an attribute that splits the replicates of a series into groups across the times can change what
//! the data mean. Its name, or else its values, must then say what it is; otherwise reading stops.

mod conditions;
mod remaining;

use std::collections::HashSet;

use chronoreg_core::{Notice, some_of};

use super::attributes::determines;
use super::crossing::{Crossing, ranks};
use super::levels::Levels;
use super::series::{check_spellings, levels, refine};
use super::{Attribute, Attributes};
use crate::Result;
use crate::read::Options;
use crate::read::number::{is_number, quoted};
use crate::read::vocabulary::Role;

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
        // Names and measurements that differ for every sample divide nothing, and there may be very many.
        let is_unique = |it: &Attribute| {
            let is_measured =
                it.role == Role::Unknown && it.values.iter().take(9).all(|value| is_number(value));
            (is_measured || matches!(it.role, Role::Sample | Role::Technical))
                && 3 * it.values.iter().collect::<HashSet<_>>().len() > 2 * times.len()
        };
        let open: Vec<&Attribute> =
            attributes.columns.iter().filter(|it| is_open(it) && !is_unique(it)).collect();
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
            factors.warn_of_pooled_conditions(&open);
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

    fn announce(&self, it: &Attribute, levels: &[&str]) {
        self.attributes.notify(Notice::note(format!(
            "{} ({}) is taken as a condition, and makes series; ⟦series_by⟧ chooses other columns",
            if it.title.is_empty() { "a row of the header".into() } else { it.shown() },
            listed(levels)
        )));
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

fn listed(levels: &[&str]) -> String {
    some_of(&levels.iter().map(|level| quoted(level)).collect::<Vec<_>>())
}
