//! The column of times, among all that a file says of its samples.

use std::collections::HashMap;
use std::hash::Hash;

use chronoreg_core::Notice;
use chronoreg_core::data::TimeUnit;

use super::sample_names::{Parsed, distinct, is_numbering};
use super::time::{Mark, Times, time_in, unify, unit_in, unit_of_column};
use super::{Attribute, Attributes, ambiguous_times};
use crate::Result;
use crate::read::number::{is_missing, quoted};
use crate::read::vocabulary::{Role, is_among, key};

impl Attributes<'_> {
    /// The attribute that holds the times: `time` itself, else one with a unit in its name, else the first.
    /// One that only numbers the time points gives way to real times, in an attribute or in the `names`.
    pub(super) fn time_column(&self, names: Option<&Parsed>) -> Result<Option<&Attribute>> {
        let mut candidates: Vec<&Attribute> =
            self.with(Role::Time).filter(|it| it.varies() || key(&it.name) == "time").collect();
        candidates.sort_by_key(|it| (key(&it.name) != "time", unit_of_column(&it.name).is_none()));
        let holds_times =
            |it: &&Attribute| it.values.iter().all(|cell| is_missing(cell) || time_in(cell).is_some());
        let Some((&best, others)) = candidates.split_first() else { return Ok(None) };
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
            self.grid.notify(Notice::warning(format!(
                "{} counts time points, which are taken as evenly spaced; if they are not, give the real times",
                quoted(&best.name)
            )));
        }
        match others.find(|it| key(&best.name) != "time" && !determines(&best.values, &it.values)) {
            Some(other) => Err(self.grid.error(format!(
                "both {} and {} could hold the times; put the time since the start in a column \"time\"",
                quoted(&best.name),
                quoted(&other.name)
            ))),
            None => Ok(Some(best)),
        }
    }

    pub(super) fn times(&self, time_column: &Attribute, unit: Option<TimeUnit>) -> Result<Times> {
        let mut times = Vec::new();
        for (at, cell) in time_column.values.iter().enumerate() {
            let mut time = time_in(cell);
            if let Some(time) = &mut time {
                let beside = self.with(Role::TimeUnit).find_map(|units| unit_in(&units.values[at]));
                time.unit = time.unit.or(beside).or_else(|| unit_of_column(&time_column.name));
            } else if cell.starts_with('#')
                || !is_missing(cell) && !is_among(&key(cell), "ss steady steadystate")
            {
                let remedy = "give a number, perhaps with s, min, h, d or wk, or nothing for a steady state";
                return Err(self.error(
                    at,
                    format!("{} under {} is not a time; {remedy}", quoted(cell), quoted(&time_column.name)),
                ));
            }
            times.push(time);
        }
        ambiguous_times::check(&times).map_err(|(at, ambiguity)| self.error(at, ambiguity))?;
        unify(&times, unit).map_err(|at| {
            let cell = quoted(&time_column.values[at]);
            self.error(
                at,
                format!("the time {cell} has no unit, though others have one; add it, or give ⟦time_unit⟧"),
            )
        })
    }

    /// Warns where a sample's name holds another time than its `time_column`, in more than the unit or the origin.
    pub(super) fn compare(&self, time_column: &Attribute, times: &Times, names: &Attribute, parsed: &Parsed) {
        let are_names = matches!(names.role, Role::Sample | Role::Blank) && parsed.times.unit.is_some();
        let mut pairs: Vec<(f64, f64, usize)> = (times.values.iter().zip(&parsed.times.values).enumerate())
            .filter_map(|(at, (stated, named))| Some(((*named)?, (*stated)?, at)))
            .collect();
        pairs.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
        if let Some(pair) = pairs.windows(2).find(|pair| pair[1].1 < pair[0].1).filter(|_| are_names) {
            let [early, late] = [0, 1].map(|side| quoted(&names.values[pair[side].2]));
            self.grid.notify(Notice::warning(format!(
                "{} puts {late} before {early}, against their names; it is followed, so check it",
                quoted(&time_column.name)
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

/// Whether samples that agree in `these` also agree in `those`.
fn determines<T: Eq + Hash>(these: &[T], those: &[String]) -> bool {
    let mut seen = HashMap::new();
    these.iter().zip(those).all(|(this, that)| *seen.entry(this).or_insert(that) == that)
}
