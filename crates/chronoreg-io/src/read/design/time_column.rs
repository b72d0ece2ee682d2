//! The times of the samples: from a column, or else from their names.

use chronoreg_core::data::TimeUnit;
use chronoreg_core::{Notice, some_of};

use super::attributes::determines;
use super::name_fields::Group;
use super::sample_names::{self, Parsed, distinct, is_numbering};
use super::time::{TimeOptions, Times, unify, unit_in, unit_of_column};
use super::time_tokens::{BEFORE_START, Form, Mark, TimeToken, time_in, time_or_stage_in};
use super::{Attribute, Attributes, ambiguous_times};
use crate::Result;
use crate::read::Options;
use crate::read::number::{is_missing, parse_number, quoted};
use crate::read::vocabulary::{Role, is_among, key, words};

const STEADY: &str = "ss steady steadystate";
/// These stand for the start unless a sample has time 0, when they may as well be from the end.
const UNTREATED: &str =
    "control ctrl ctl mock untreated uninfected unstimulated uninduced unstim naive ut nt vehicle";
const OUTSIDE: &str = "async asyn asynchronous unsynchronized unsynchronised input reference ref pool pooled blank \
                       water ntc qc standard exponential stationary notapplicable";

/// When the samples were taken.
pub(super) struct Timing<'a> {
    /// Without a value at steady state.
    pub times: Times,
    /// Whether each sample is part of the experiment.
    pub kept: Vec<bool>,
    pub pseudotime: bool,
    /// The column of times, unless they are in the names.
    pub column: Option<&'a Attribute>,
    /// The attribute with times in its names, and what else those say.
    pub names: Option<(&'a Attribute, Vec<Group>)>,
    /// Where the times came from, in words.
    pub origin: String,
}

impl Attributes<'_> {
    pub(super) fn timing(&self, options: &Options, is_sheet: bool) -> Result<Timing<'_>> {
        let reading = TimeOptions::of(options);
        let parsed = self.parse_names(reading);
        let column = match &options.time_column {
            Some(wanted) => Some(self.stated("⟦time_column⟧", wanted)?),
            None => self.time_column(parsed.as_ref().ok().map(|(_, parsed)| parsed))?,
        };
        if let Some(column) = column {
            let pseudotime = is_pseudotime(column);
            let (times, kept) = self.times(column, pseudotime, reading)?;
            let names = parsed.ok().map(|(names, parsed)| {
                self.compare(column, &times, names, &parsed);
                (names, parsed.groups)
            });
            return Ok(Timing {
                times,
                kept,
                pseudotime,
                column: Some(column),
                names,
                origin: column.shown(),
            });
        }
        let (names, Parsed { times, groups, notices, tokens, .. }) = parsed.map_err(|problem| {
            let remedy = match (is_sheet, self.columns.len() > 1) {
                (true, _) => "add a column \"time\", or name one with ⟦time_column⟧",
                (_, true) => "name the times with ⟦time_column⟧, or give a sample sheet (⟦samples⟧)",
                _ => "give a sample sheet with the columns sample, time and series (⟦samples⟧)",
            };
            self.error_at(0, format!("{problem}; {remedy}"))
        })?;
        ambiguous_times::check(&tokens, reading).map_err(|(at, ambiguity)| self.error_at(at, ambiguity))?;
        notices.into_iter().for_each(|notice| self.notify(notice));
        let kept: Vec<bool> = times.values.iter().map(Option::is_some).collect();
        self.warn_of_left_out(names, &kept);
        let origin = names.shown();
        Ok(Timing { times, kept, pseudotime: false, column: None, names: Some((names, groups)), origin })
    }

    /// The attribute that holds the times: `time` itself, else one with a unit in its name, else the first.
    /// One that only numbers the time points gives way to real times, in an attribute or in the `names`.
    /// An age is the time only where nothing else is.
    fn time_column(&self, names: Option<&Parsed>) -> Result<Option<&Attribute>> {
        let holds_times = |it: &&Attribute| {
            it.values.iter().all(|value| is_missing(value) || time_or_stage_in(value).is_some())
        };
        let mut candidates: Vec<&Attribute> =
            self.with(Role::Time).filter(|it| it.varies() || it.is_called("time")).collect();
        candidates.sort_by_cached_key(|it| {
            (!it.is_called("time"), !holds_times(it), unit_of_column(&it.name).is_none())
        });
        let Some((&best, others)) = candidates.split_first() else {
            let age = self.columns.iter().filter(|it| is_age(it) && it.varies()).find(holds_times);
            return Ok(age.filter(|_| !names.is_some_and(|names| names.marked)));
        };
        let mut others = others.iter().copied().filter(holds_times);
        if is_ordinal(best) {
            if let Some(real) =
                others.clone().find(|it| !is_ordinal(it) && determines(&it.values, &best.values))
            {
                return Ok(Some(real));
            }
            let are_real = |times: &Times| {
                let values =
                    times.values.iter().map(|time| time.map(f64::to_bits)).collect::<Option<Vec<_>>>();
                times.unit.is_some() && values.is_some_and(|values| determines(&values, &best.values))
            };
            if names.is_some_and(|names| are_real(&names.times)) {
                return Ok(None);
            }
            self.notify(Notice::warning(format!(
                "{} counts time points, which are taken as evenly spaced; if they are not, give the real times",
                best.shown()
            )));
        }
        match others.find(|it| !best.is_called("time") && !determines(&best.values, &it.values)) {
            Some(other) => Err(self.error(format!(
                "both {} and {} could hold the times; choose with ⟦time_column⟧, or put the time since the start in \
                 a column \"time\"",
                best.shown(),
                other.shown()
            ))),
            None => Ok(Some(best)),
        }
    }

    /// The column that gives a unit for each time: the next one, as in SDRF, or one that follows no other quantity.
    fn units_of(&self, column: &Attribute) -> Option<&Attribute> {
        let after = |test: &dyn Fn(&Attribute) -> bool| {
            let holds_units = |it: &Attribute| {
                it.role == Role::TimeUnit && it.values.iter().any(|unit| unit_in(unit).is_some())
            };
            let before = |at: usize| at.checked_sub(1).is_none_or(|before| test(&self.columns[before]));
            self.columns.iter().enumerate().find(|(at, it)| holds_units(it) && before(*at)).map(|(_, it)| it)
        };
        after(&|before| std::ptr::eq(before, column)).or_else(|| after(&|before| !is_age(before)))
    }

    /// The times in a column, and whether each sample is part of the experiment.
    fn times(
        &self,
        column: &Attribute,
        pseudotime: bool,
        options: TimeOptions,
    ) -> Result<(Times, Vec<bool>)> {
        let (units, stated) = (self.units_of(column), unit_of_column(&column.name).filter(|_| !pseudotime));
        let mut tokens: Vec<Option<TimeToken>> =
            column.values.iter().map(|value| time_or_stage_in(value)).collect();
        for (at, token) in tokens.iter_mut().enumerate().filter_map(|(at, token)| Some((at, token.as_mut()?)))
        {
            token.unit = token.unit.or_else(|| unit_in(&units?.values[at])).or(stated);
            if token.form == Form::LetterM && is_age(column) {
                (token.form, token.unit) = (Form::Plain, Some(TimeUnit::Months));
            }
        }
        let first = tokens.iter().flatten().map(|token| token.value).fold(f64::INFINITY, f64::min);
        let (mut kept, mut start) = (vec![true; self.count()], None);
        for (at, value) in
            column.values.iter().enumerate().filter(|(at, _)| tokens[*at].is_none()).collect::<Vec<_>>()
        {
            let word = if value.starts_with('#') { String::new() } else { key(value) };
            if is_among(&word, BEFORE_START) && first >= 0.0 || is_among(&word, UNTREATED) && first > 0.0 {
                (tokens[at], start) = (time_in("0"), Some(value));
            } else if !value.starts_with('#') && (is_missing(value) || is_among(&word, STEADY)) {
                kept[at] = !pseudotime;
            } else if is_among(&word, UNTREATED) || is_among(&word, OUTSIDE) || pseudotime && word == "inf" {
                kept[at] = false;
            } else {
                let remedy =
                    "give a number, perhaps with s, min, h, d, wk or mo, or nothing for a steady state";
                let problem = format!("{} under {} is not a time; {remedy}", quoted(value), column.shown());
                return Err(self.error_at(at, problem));
            }
        }
        if let Some(start) = start {
            self.notify(Notice::note(format!(
                "{} under {} is taken as time 0",
                quoted(start),
                column.shown()
            )));
        }
        if !pseudotime {
            self.warn_of_left_out(self.with(Role::Sample).next().unwrap_or(column), &kept);
        }
        ambiguous_times::check(&tokens, options).map_err(|(at, ambiguity)| self.error_at(at, ambiguity))?;
        let times = unify(&tokens, options).map_err(|at| {
            let time = quoted(&column.values[at]);
            self.error_at(
                at,
                format!("the time {time} has no unit, though others have one; add it, or give ⟦time_unit⟧"),
            )
        })?;
        Ok((times, kept))
    }

    /// The attribute whose values have times within them. Bare numbers count only in names, since
    /// elsewhere they may be doses.
    fn parse_names(&self, options: TimeOptions) -> std::result::Result<(&Attribute, Parsed), String> {
        let is_names = |it: &Attribute| matches!(it.role, Role::Sample | Role::Blank);
        let may_hold_times = |it: &&Attribute| {
            is_names(it)
                || matches!(it.role, Role::Unknown | Role::Factor | Role::Series)
                    && !it.values.iter().all(|value| parse_number(value).is_some())
        };
        let (mut best, mut problem) = (None, None);
        for it in self.columns.iter().filter(may_hold_times) {
            match sample_names::parse(&it.values, options) {
                Ok(parsed) if parsed.marked && it.varies() || is_names(it) => {
                    let score = (parsed.marked, distinct(parsed.tokens.iter().flatten()).len());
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

    fn warn_of_left_out(&self, names: &Attribute, kept: &[bool]) {
        let left_out: Vec<String> =
            names.values.iter().zip(kept).filter(|(_, kept)| !**kept).map(|(name, _)| quoted(name)).collect();
        if !left_out.is_empty() {
            let remedy = "if they are samples, give their times in a sample sheet (⟦samples⟧)";
            self.notify(Notice::warning(format!(
                "left out for lack of a time: {}; {remedy}",
                some_of(&left_out)
            )));
        }
    }

    /// Warns where a sample's name holds another time than its `column`, in more than the unit or the origin.
    fn compare(&self, column: &Attribute, times: &Times, names: &Attribute, parsed: &Parsed) {
        let are_names = matches!(names.role, Role::Sample | Role::Blank) && parsed.times.unit.is_some();
        let mut pairs: Vec<(f64, f64, usize)> = (times.values.iter().zip(&parsed.times.values).enumerate())
            .filter_map(|(at, (stated, named))| Some(((*named)?, (*stated)?, at)))
            .collect();
        pairs.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
        if let Some(pair) = pairs.windows(2).find(|pair| pair[1].1 < pair[0].1).filter(|_| are_names) {
            let [early, late] = [0, 1].map(|side| quoted(&names.values[pair[side].2]));
            self.notify(Notice::warning(format!(
                "{} puts {late} before {early}, against their names; it is followed, so check it",
                column.shown()
            )));
        }
    }
}

/// Whether an attribute counts time points, as `T1`, `T2`, `T3` do, or 1, 2, 3 under `time point`.
fn is_ordinal(it: &Attribute) -> bool {
    let times: Vec<_> = it.values.iter().filter_map(|cell| time_in(cell)).collect();
    unit_of_column(&it.name).is_none()
        && times.iter().all(|time| time.unit.is_none())
        && (is_among(&key(&it.name), "timepoint timepoints tp")
            || times.iter().all(|time| time.mark == Mark::Prefix))
        && is_numbering(&distinct(times.iter()))
}

fn is_age(it: &Attribute) -> bool {
    words(&it.name).iter().any(|word| is_among(word, "age stage"))
}

/// `dpt` is scanpy's diffusion pseudotime, from 0 to 1, and also days post treatment.
fn is_pseudotime(it: &Attribute) -> bool {
    let is_fraction =
        |value: &String| parse_number(value).is_none_or(|time| time <= 1.0 || time.is_infinite());
    ["pseudotime", "latenttime"].iter().any(|name| key(&it.name).contains(name))
        || it.is_called("dpt") && it.values.iter().all(is_fraction)
}
