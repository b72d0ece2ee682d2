//! The column `control`, which names for each series the one that it is compared with.

use std::collections::{BTreeMap, BTreeSet};

use chronoreg_core::data::Sample;
use chronoreg_core::some_of;

use super::Attributes;
use super::series::shared_words;
use crate::Result;
use crate::read::number::{flag, is_missing, quoted};
use crate::read::vocabulary::{Role, is_among, key, words};

/// The control of each series that has one. `given` holds each sample's series before starts were shared.
pub(super) fn read(
    attributes: &Attributes,
    given: &[String],
    samples: &[(usize, Sample)],
) -> Result<BTreeMap<String, String>> {
    let Some(column) = attributes.with(Role::Control).next() else { return Ok(BTreeMap::new()) };
    let timed = || samples.iter().filter(|(at, sample)| sample.time.is_some() && given[*at] == sample.series);
    let all: BTreeSet<&str> = timed().map(|(_, sample)| &*sample.series).collect();
    // A start that was shared out is in its series already.
    let is_start = |name: &str| given.iter().any(|series| fits(name, series) && !all.contains(&**series));
    let mut controls = BTreeMap::new();
    let mut seen = BTreeSet::new();
    for (at, Sample { series, .. }) in
        timed().filter(|(at, sample)| seen.insert((&sample.series, &column.values[*at])))
    {
        let name = &column.values[*at];
        let of_sample = || {
            let row = attributes
                .with(Role::Sample)
                .find_map(|it| it.values.iter().position(|sample| sample == name))?;
            all.get(&*given[row]).copied()
        };
        let control =
            match all.get(&**name).copied().or_else(|| nearest(name, series, &all)).or_else(of_sample) {
                Some(control) => control,
                None if is_missing(name) || is_among(&key(name), "self") || is_start(name) => continue,
                None => {
                    let known = some_of(&Vec::from_iter(all.iter().map(|series| quoted(series))));
                    let problem = format!(
                        "the control {} names no one series; give one of {known}, or nothing",
                        quoted(name)
                    );
                    return Err(attributes.error_at(*at, problem));
                }
            };
        if let Some(other) =
            controls.insert(series.clone(), control.to_owned()).filter(|other| other != control)
        {
            let (series, control, other) = (quoted(series), quoted(control), quoted(&other));
            return Err(attributes
                .error_at(*at, format!("{series} has the controls {other} and {control}; give it one")));
        }
    }
    controls.retain(|series, control| series != control);
    Ok(controls)
}

/// A column `control` that only says yes or no is a factor like any other.
pub(super) fn names_series(values: &[String]) -> bool {
    !values.iter().all(|value| flag(value).is_some())
}

/// Whether a series has all the words of `name`, as `WT_mock` has those of `mock` and of `mock WT`.
fn fits(name: &str, series: &str) -> bool {
    let (wanted, its) = (words(name), words(series));
    !wanted.is_empty() && wanted.iter().all(|word| its.contains(word))
}

/// Of the series that fit `name`, the one that is named most like `series`.
fn nearest<'a>(name: &str, series: &str, all: &BTreeSet<&'a str>) -> Option<&'a str> {
    let fitting = || all.iter().copied().filter(|other| fits(name, other));
    let most = fitting().map(|other| shared_words(other, series)).max()?;
    match fitting().filter(|other| shared_words(other, series) == most).collect::<Vec<_>>()[..] {
        [control] => Some(control),
        _ => None,
    }
}
