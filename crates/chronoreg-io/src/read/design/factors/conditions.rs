//! The attributes whose names or values say that they are conditions.

use std::collections::HashSet;

use chronoreg_core::Notice;

use super::{Factors, is_unexplained, listed};
use crate::Result;
use crate::read::design::Attribute;
use crate::read::design::attributes::determines;
use crate::read::design::levels::{Levels, stem};
use crate::read::design::series::levels;
use crate::read::number::is_number;
use crate::read::vocabulary::{Role, key};

impl<'a> Factors<'a> {
    /// Splits by the attributes whose names or values say that they are conditions.
    pub(super) fn split_by_conditions(&mut self, open: &[&'a Attribute]) -> Result<()> {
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
        let (mut named, others): (Vec<&Attribute>, Vec<&Attribute>) =
            open.iter().partition(|it| is_named(it));
        named.sort_by_key(|it| is_experiment(it));
        // Those that leave time courses go first, as they may explain a column with a level for each time.
        for needs_courses in [true, false] {
            for &it in
                named.iter().filter(|it| it.role != Role::Perturbed || !self.is_declared).collect::<Vec<_>>()
            {
                let levels = levels(it, self.times);
                let crossing = self.crossing(&levels);
                // Experiments 1, 2 and 3 of each condition are its replicates.
                if is_experiment(it)
                    && crossing.separates
                    && self.splitting.iter().any(|other| other.varies())
                    && Levels::of(&crossing.levels) == Levels::Codes
                {
                    self.pairing = self.pairing.or(Some(it));
                    continue;
                }
                let is_shared = || levels.iter().collect::<HashSet<_>>().len() < levels.len();
                if (crossing.separates || crossing.interleaves && !self.is_declared) && crossing.makes_courses
                    || !needs_courses && crossing.separates && is_shared()
                {
                    self.split(it, &levels)?;
                }
            }
            for &it in others
                .iter()
                .filter(|it| is_unexplained(it) || matches!(it.role, Role::Subject | Role::Technical))
                .filter(|it| !it.values.iter().all(|value| is_number(value)))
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

    /// Splits by the series in the samples' names, unless a sheet or the pairing explains them.
    pub(super) fn split_by_names(&mut self, named: &'a Attribute, holds_times: bool) -> Result<()> {
        let crossing = self.crossing(&named.values);
        let is_explained = self.pairing.is_some_and(|pairing| determines(&pairing.values, &named.values));
        let is_first = self.series.iter().all(String::is_empty);
        if !self.is_declared && crossing.divides() && Levels::of(&crossing.levels) == Levels::Conditions {
            if !holds_times {
                self.announce(named, &crossing.levels);
            }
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
}

fn is_experiment(it: &Attribute) -> bool {
    it.is_called("experiment")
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
