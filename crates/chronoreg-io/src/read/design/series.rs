//! The names of the series, and the start that several may share.

use std::collections::{BTreeMap, HashMap, HashSet};

use chronoreg_core::data::Sample;
use chronoreg_core::{Notice, some_of};

use super::attributes::determines;
use super::time::TimeOptions;
use super::{Attribute, Attributes, sample_names};
use crate::Result;
use crate::read::limits;
use crate::read::number::{flag, is_number, quoted};
use crate::read::vocabulary::{Role, fold};

/// The values of an attribute, as parts of the series' names. Designs for differential expression have a
/// level for each time, as in `WT_30min`, and then the time is taken out.
pub(super) fn levels(it: &Attribute, times: &[Option<f64>]) -> Vec<String> {
    let says_yes_or_no =
        |value: &String| flag(value).is_some() && (it.role == Role::Unknown || !is_number(value));
    if it.role != Role::Series && it.values.iter().all(says_yes_or_no) {
        let name = it.name.strip_prefix("is_").unwrap_or(&it.name);
        let level =
            |value: &String| if flag(value) == Some(true) { name.to_owned() } else { format!("no_{name}") };
        return it.values.iter().map(level).collect();
    }
    match determines(&it.values, times).then(|| sample_names::parse(&it.values, TimeOptions::LENIENT)) {
        Some(Ok(parsed)) if parsed.tokens.iter().all(Option::is_some) => {
            parsed.groups.into_iter().map(|group| group.series).collect()
        }
        _ => it.values.clone(),
    }
}

pub(super) fn refine(series: &mut [String], levels: &[String]) {
    for (series, level) in series.iter_mut().zip(levels).filter(|(_, level)| !level.is_empty()) {
        *series = if series.is_empty() { level.clone() } else { format!("{series}_{level}") };
    }
}

/// Refuses a rare spelling of a name, which would silently become a series of its own.
pub(super) fn check_spellings(attributes: &Attributes, names: &[String]) -> Result<()> {
    let mut counts: HashMap<&str, usize> = HashMap::new();
    names.iter().for_each(|name| *counts.entry(name).or_default() += 1);
    let plain = |name: &str| fold(name).trim_end_matches('.').replace([' ', '_'], "");
    let mut commonest: HashMap<String, (usize, &str)> = HashMap::new();
    for (&name, &count) in &counts {
        let best = commonest.entry(plain(name)).or_default();
        *best = (count, name).max(*best);
    }
    for (at, name) in names.iter().enumerate() {
        let (count, usual) = commonest[&plain(name)];
        if 2 * counts[name.as_str()] <= count {
            let (name, usual) = (quoted(name), quoted(usual));
            return Err(attributes.error_at(
                at,
                format!("{name} is nearly the same as {usual}; spell them alike, or clearly apart"),
            ));
        }
    }
    Ok(())
}

/// The words that the names of two series have in common.
pub(super) fn shared_words(one: &str, other: &str) -> usize {
    let words: HashSet<&str> = one.split('_').collect();
    other.split('_').filter(|word| words.contains(word)).count()
}

/// Makes a lone series at the first time, such as `control_0h`, the start of those that begin later. Of
/// several, each later series starts from the one that it is named most like: `WT_LPS` from `WT_none`.
pub(super) fn share_starts(attributes: &Attributes, samples: &mut Vec<(usize, Sample)>) -> Result<()> {
    let mut spans: BTreeMap<String, (f64, f64)> = BTreeMap::new();
    for (series, time) in samples.iter().filter_map(|(_, sample)| Some((&sample.series, sample.time?))) {
        let span = spans.entry(series.clone()).or_insert((time, time));
        *span = (span.0.min(time), span.1.max(time));
    }
    let start = spans.values().map(|span| span.0).fold(f64::INFINITY, f64::min);
    let lone: Vec<&String> = spans.keys().filter(|series| spans[*series] == (start, start)).collect();
    let later: Vec<&String> = spans.keys().filter(|series| spans[*series].0 > start).collect();
    if lone.is_empty() || later.is_empty() {
        return Ok(());
    }
    let within_limit =
        |count| limits::check(count, limits::SAMPLES, "samples").map_err(|why| attributes.error(why));
    within_limit(lone.len() * later.len())?;
    let mut followers: BTreeMap<&String, Vec<&String>> = BTreeMap::new();
    for &series in &later {
        let most = lone.iter().map(|start| shared_words(start, series)).max();
        let [nearest] =
            lone.iter().filter(|start| Some(shared_words(start, series)) == most).collect::<Vec<_>>()[..]
        else {
            let remedy = "list each of their samples once for each series in a sample sheet (⟦samples⟧), or choose other columns with ⟦series_by⟧";
            return Err(attributes
                .error(format!("it is unclear which series start from {}; {remedy}", some_of(&lone))));
        };
        followers.entry(nearest).or_default().push(series);
    }
    let starts: Vec<_> =
        samples.extract_if(.., |(_, s)| s.time.is_some() && followers.contains_key(&s.series)).collect();
    within_limit(starts.iter().map(|(_, sample)| followers[&sample.series].len()).sum())?;
    for (at, sample) in starts {
        let copy = |series: &&String| (at, Sample { series: (*series).clone(), ..sample.clone() });
        samples.extend(followers[&sample.series].iter().map(copy));
    }
    for series in followers.values().filter(|series| series.len() > 1) {
        let names = some_of(series);
        attributes.notify(Notice::note(format!(
            "the samples at time {start} are taken as the shared start of {names}"
        )));
    }
    Ok(())
}
