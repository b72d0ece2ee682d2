//! What the values of an attribute look like.

use std::collections::BTreeSet;

use super::name_fields::count_up;
use super::roles::SUBJECTS;
use super::time_tokens::REPLICATE_WORDS;
use crate::read::number::{flag, is_missing, parse_number};
use crate::read::vocabulary::{fold, has_digit, is_among, words};

/// What experiments are compared with, and the usual names of what is compared.
const CONDITIONS: &str = "wt wild wildtype ko knockout kd knockdown oe mut mutant control ctrl ctl ctr mock vehicle veh \
                          dmso pbs etoh saline untreated treated untrt trt uninfected infected unstimulated stimulated \
                          unstim stim uninduced induced sham naive scramble scrambled scr placebo healthy young old aged";
const SUBJECT_LETTERS: &str = "d p pt pat m s sub subj hd hv ind id n sample";
const TECHNICAL: &str = "l lane run plate fc flowcell lib library pool chip srr err drr srx erx gsm gse samn";

/// What the levels of an attribute say of themselves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Levels {
    /// `WT` and `KO`, `mock` and `virus`, `dox+` and `dox-`.
    Conditions,
    /// 0 and 10, `1 mM` and `5 mM`.
    Doses,
    /// `yes` and `no`, 0 and 1.
    Flags,
    /// `D1` and `D2`, `mouse 3` and `mouse 4`.
    Subjects,
    /// `batch1` and `batch2`.
    Batches,
    /// `L001` and `L002`, accessions, dates.
    Technical,
    /// 1, 2, 3, or A, B, C, or `x1` and `x2`.
    Codes,
    /// Other numbers.
    Numbers,
    /// Anything else.
    Words,
}

/// The letters of a level.
pub(super) fn stem(level: &str) -> String {
    fold(level).replace(|c: char| !c.is_alphabetic(), "")
}

impl Levels {
    pub fn of(levels: &[&str]) -> Self {
        let given: BTreeSet<&str> = levels.iter().copied().filter(|level| !is_missing(level)).collect();
        let all = |test: &dyn Fn(&str) -> bool| !given.is_empty() && given.iter().all(|level| test(level));
        let stems: BTreeSet<String> = given.iter().map(|level| stem(level)).collect();
        let shared = stems.first().filter(|_| stems.len() == 1 && all(&has_digit));
        let names_condition = |level: &&str| {
            let is_listed = |word: &String| {
                is_among(word, CONDITIONS) || word.ends_with("ctrl") || word.ends_with("control")
            };
            level.ends_with(['+', '-'])
                || words(&level.replace(|c: char| c.is_ascii_digit(), " ")).iter().any(is_listed)
        };
        if all(&|level| flag(level).is_some()) {
            return Self::Flags;
        }
        if given.iter().any(names_condition) && shared.is_none() || levels.contains(&"+") {
            return Self::Conditions;
        }
        if count_up(&given) {
            return Self::Codes;
        }
        if let Some(numbers) = given.iter().map(|level| parse_number(level)).collect::<Option<Vec<f64>>>() {
            let counts_from_zero = (0..numbers.len()).all(|n| numbers.contains(&(n as f64)));
            return if numbers.contains(&0.0) && !counts_from_zero { Self::Doses } else { Self::Numbers };
        }
        if all(&is_date) {
            return Self::Technical;
        }
        match shared.map(String::as_str) {
            Some(_) if all(&|level| level.starts_with(|c: char| c.is_ascii_digit())) => Self::Doses,
            Some("batch" | "b") => Self::Batches,
            Some(stem) if is_among(stem, TECHNICAL) => Self::Technical,
            Some(stem)
                if [SUBJECTS, SUBJECT_LETTERS, REPLICATE_WORDS].iter().any(|list| is_among(stem, list)) =>
            {
                Self::Subjects
            }
            Some(_) => Self::Codes,
            None if all(&|level| level.chars().count() == 1) => Self::Codes,
            None => Self::Words,
        }
    }
}

fn is_date(level: &str) -> bool {
    level.starts_with(|c: char| c.is_ascii_digit()) && level.split(['-', '/', '.']).count() == 3
}
