//! Which samples make up one time course.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use chronoreg_core::data::{Sample, TimeUnit};
use chronoreg_core::{Notice, some_of};

use super::name_fields::{Group, count_up};
use super::{Attribute, Attributes, sample_names};
use crate::Result;
use crate::read::grid::Grid;
use crate::read::limits;
use crate::read::number::quoted;
use crate::read::vocabulary::{Role, fold, key};

/// The series of each sample: as stated, or else from the attributes that tell time courses apart.
pub(super) fn assign(
    attributes: &Attributes,
    times: &[Option<f64>],
    groups: Option<&[Group]>,
    is_sheet: bool,
) -> Result<Vec<String>> {
    let stated = attributes.with(Role::Series).min_by_key(|it| key(&it.name) != "series");
    let mut series = stated.map_or_else(|| vec![String::new(); times.len()], |it| levels(it, times));
    if let Some(stated) = stated {
        check_spellings(attributes, &series)?;
        let timed = || (0..times.len()).filter(|&at| times[at].is_some());
        if let Some(at) =
            timed().find(|&at| series[at].is_empty()).filter(|_| timed().any(|at| !series[at].is_empty()))
        {
            let remedy = "fill it in on every row, and list a shared control once for each series";
            return Err(
                attributes.error(at, format!("this sample has a time but no {}; {remedy}", stated.name))
            );
        }
    }
    let has_genes = attributes.with(Role::Perturbed).next().is_some();
    let is_known = |it: &Attribute| match it.role {
        Role::Series | Role::Factor | Role::Perturbed => true,
        role => role == Role::Perturbation && !has_genes,
    };
    for it in attributes
        .attributes
        .iter()
        .filter(|it| is_known(it) || matches!(it.role, Role::Unknown | Role::Blank))
    {
        let numbers_replicates =
            it.role == Role::Blank && count_up(&it.values.iter().map(String::as_str).collect());
        let levels = if is_known(it) { levels(it, times) } else { it.values.clone() };
        if numbers_replicates || !divides(&series, &levels, times) {
            continue;
        }
        if is_sheet && (stated.is_some() || !is_known(it)) {
            attributes.grid.notify(Notice::warning(format!(
                "samples that differ in {} are taken as replicates; if they are not, give each its own \"series\"",
                quoted(&it.name)
            )));
        } else {
            check_spellings(attributes, &levels)?;
            refine(&mut series, &levels);
        }
    }
    if let Some(groups) = groups {
        let named: Vec<String> = groups.iter().map(|group| group.series.clone()).collect();
        if series.iter().all(String::is_empty) || divides(&series, &named, times) {
            check_spellings(attributes, &named)?;
            refine(&mut series, &named);
        }
    }
    Ok(series)
}

/// The cells of an attribute. Designs for differential expression have a level for each time, as in `WT_30min`,
/// and then the time is taken out.
fn levels(it: &Attribute, times: &[Option<f64>]) -> Vec<String> {
    let mut seen = HashMap::new();
    let one_time_each =
        it.values.iter().zip(times).all(|(cell, time)| *seen.entry(cell).or_insert(time) == time);
    match one_time_each.then(|| sample_names::parse(&it.values, Some(TimeUnit::Hours))) {
        Some(Ok(parsed)) if parsed.tokens.iter().all(Option::is_some) => {
            parsed.groups.into_iter().map(|group| group.series).collect()
        }
        _ => it.values.clone(),
    }
}

/// A sheet without series has one, whatever the `groups` in its samples' names suggest.
pub(super) fn warn_of_merging(
    attributes: &Attributes,
    series: &[String],
    times: &[Option<f64>],
    groups: &[Group],
) {
    let named: Vec<String> = groups.iter().map(|group| group.series.clone()).collect();
    let is_explained = attributes.with(Role::Series).chain(attributes.with(Role::Replicate)).next().is_some();
    if !is_explained && divides(series, &named, times) {
        let names = Vec::from_iter(named.iter().map(|name| quoted(name)).collect::<BTreeSet<_>>());
        attributes.grid.notify(Notice::warning(format!(
            "the samples of {} are taken as replicates; if they are not, add a column \"series\"",
            some_of(&names)
        )));
    }
}

fn refine(series: &mut [String], levels: &[String]) {
    for (series, level) in series.iter_mut().zip(levels).filter(|(_, level)| !level.is_empty()) {
        *series = if series.is_empty() { level.clone() } else { format!("{series}_{level}") };
    }
}

/// Whether `levels` tells apart samples that would be replicates, and leaves most in time courses.
fn divides(series: &[String], levels: &[String], times: &[Option<f64>]) -> bool {
    let timed = || times.iter().enumerate().filter_map(|(at, time)| Some((at, time.as_ref()?.to_bits())));
    let mut courses: HashMap<(&str, &str), HashSet<u64>> = HashMap::new();
    for (at, time) in timed() {
        courses.entry((&series[at], &levels[at])).or_default().insert(time);
    }
    let points = timed().map(|(at, time)| (&series[at], time)).collect::<HashSet<_>>().len();
    let in_courses = timed().filter(|&(at, _)| courses[&(&*series[at], &*levels[at])].len() > 1).count();
    courses.values().map(HashSet::len).sum::<usize>() > points && 3 * in_courses >= 2 * timed().count()
}

/// Refuses a rare spelling of a name, which would silently become a series of its own.
fn check_spellings(attributes: &Attributes, names: &[String]) -> Result<()> {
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
            return Err(attributes.error(
                at,
                format!("{name} is nearly the same as {usual}; spell them alike, or clearly apart"),
            ));
        }
    }
    Ok(())
}

/// Makes a lone series at the first time, such as `control_0h`, the start of those that begin later.
pub(super) fn share_controls(grid: &Grid, samples: &mut Vec<(usize, Sample)>) -> Result<()> {
    let mut spans: BTreeMap<String, (f64, f64)> = BTreeMap::new();
    for (series, time) in samples.iter().filter_map(|(_, sample)| Some((&sample.series, sample.time?))) {
        let span = spans.entry(series.clone()).or_insert((time, time));
        *span = (span.0.min(time), span.1.max(time));
    }
    let start = spans.values().map(|span| span.0).fold(f64::INFINITY, f64::min);
    let lone: BTreeSet<&String> = spans.keys().filter(|series| spans[*series] == (start, start)).collect();
    let later: Vec<&String> = spans.keys().filter(|series| spans[*series].0 > start).collect();
    if lone.is_empty() || later.is_empty() {
        return Ok(());
    }
    if lone.len() > 1 {
        let names = some_of(&Vec::from_iter(lone));
        return Err(grid.error(format!(
            "it is unclear which series start from {names}; give a sample sheet (⟦samples⟧)"
        )));
    }
    let controls: Vec<_> =
        samples.extract_if(.., |(_, s)| s.time.is_some() && lone.contains(&s.series)).collect();
    limits::check(controls.len() * later.len(), limits::SAMPLES, "samples")
        .map_err(|problem| grid.error(problem))?;
    for &series in &later {
        samples.extend(
            controls.iter().map(|(at, control)| (*at, Sample { series: series.clone(), ..control.clone() })),
        );
    }
    if later.len() > 1 {
        grid.notify(Notice::note(format!(
            "the samples at time {start} are taken as the shared start of {}",
            some_of(&later)
        )));
    }
    Ok(())
}
