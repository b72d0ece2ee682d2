//! Series and replicates from what is left of sample names once the time is taken out.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::roles::SUBJECTS;
use super::time_tokens::{REPLICATE_WORDS, TimeToken};
use crate::read::number::quoted;
use crate::read::vocabulary::{has_digit, is_among};

/// Where a sample belongs.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Group {
    pub series: String,
    pub replicate: Option<String>,
}

fn fields(text: &str) -> impl Iterator<Item = &str> {
    // A dash or a plus at the end of a word tells conditions apart, as in `dox-` and `dox+`.
    let pieces = text.split([' ', '_', '.', ',', ';', ':', '/', '\\', '(', ')', '[', ']', '|', '#', '=']);
    let parts = pieces.flat_map(|piece| piece.split(move |c| c == '-' && !piece.ends_with('-')));
    parts.filter(|field| !field.is_empty())
}

/// The label in `rep1`, `R2` or `repA`.
pub(super) fn replicate_in(field: &str) -> Option<&str> {
    let word = field.trim_end_matches(|c: char| c.is_ascii_digit());
    let word = if word.len() == field.len() { field.get(..3).filter(|_| field.len() == 4)? } else { word };
    is_among(&word.to_ascii_lowercase(), REPLICATE_WORDS).then(|| &field[word.len()..])
}

/// Takes a named replicate out of `fields`.
fn take_replicate<'a>(fields: &mut Vec<&'a str>) -> Option<&'a str> {
    if let Some(at) = fields.iter().rposition(|field| replicate_in(field).is_some()) {
        return replicate_in(fields.remove(at));
    }
    let is_pair = |pair: &[&str]| {
        pair[0].len() > 1 && is_among(&pair[0].to_ascii_lowercase(), REPLICATE_WORDS) && pair[1].len() < 3
    };
    let at = fields.windows(2).position(is_pair)?;
    fields.drain(at..at + 2).next_back()
}

/// Takes a subject such as `donor2` or `mouse_B` out of `fields`.
fn take_subject<'a>(fields: &mut Vec<&'a str>) -> Option<&'a str> {
    let names_subject = |word: &str| is_among(&word.to_ascii_lowercase(), SUBJECTS);
    let is_numbered = |field: &&str| {
        has_digit(field) && names_subject(field.trim_end_matches(|c: char| c.is_ascii_digit()))
    };
    if let Some(at) = fields.iter().position(is_numbered) {
        return Some(fields.remove(at));
    }
    let is_pair =
        |pair: &[&str]| names_subject(pair[0]) && (pair[1].len() == 1 || pair[1].parse::<u32>().is_ok());
    let at = fields.windows(2).position(is_pair)?;
    fields.drain(at..at + 2).next_back()
}

/// Whether labels are 1, 2, 3 or a, b, c.
pub(super) fn count_up(labels: &BTreeSet<&str>) -> bool {
    let place = |label: &&str| match label.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => Some(usize::from(letter.to_ascii_lowercase() - b'a') + 1),
        _ => label.parse().ok(),
    };
    labels
        .iter()
        .map(place)
        .collect::<Option<BTreeSet<usize>>>()
        .is_some_and(|places| places.iter().copied().eq(1..=places.len()))
}

/// The group of each name that has a time.
pub(super) fn groups(
    labels: &[&str],
    tokens: &[Option<TimeToken>],
    times: &[Option<f64>],
) -> Result<Vec<Group>, String> {
    struct Rest<'a> {
        at: usize,
        before: Vec<&'a str>,
        after: Vec<&'a str>,
        replicate: Option<&'a str>,
    }
    let mut rests: Vec<Rest> = (labels.iter().zip(tokens).enumerate())
        .filter_map(|(at, (label, token))| {
            let span = &token.as_ref()?.span;
            let mut before = fields(label[..span.start].trim_end_matches(['-', '−'])).collect();
            let mut after = fields(label[span.end..].trim_start_matches('-')).collect();
            let replicate = take_replicate(&mut after).or_else(|| take_replicate(&mut before));
            let subject = take_subject(&mut before).or_else(|| take_subject(&mut after));
            Some(Rest { at, before, after, replicate: subject.or(replicate) })
        })
        .collect();

    let mut holders: HashMap<&str, HashSet<&str>> = HashMap::new();
    for rest in &rests {
        rest.before
            .iter()
            .chain(&rest.after)
            .for_each(|field| _ = holders.entry(field).or_default().insert(labels[rest.at]));
    }
    let names = rests.iter().map(|rest| labels[rest.at]).collect::<HashSet<_>>().len();
    // Accessions and running numbers belong to one sample each.
    let is_serial = |field: &&str| has_digit(field) && holders[field].len() == 1;
    let serials = rests.iter().all(|rest| rest.before.iter().chain(&rest.after).any(is_serial));
    let is_common = |field: &&str| holders[field].len() == names;
    for rest in &mut rests {
        rest.before.retain(|field| !(serials && is_serial(field)));
        rest.after.retain(|field| !(serials && is_serial(field) || is_common(field)));
    }
    let is_open = |rest: &Rest| rest.replicate.is_none();
    let endings = rests.iter().filter(|rest| is_open(rest)).filter_map(|rest| rest.after.last().copied());
    if count_up(&endings.filter(|ending| ending.len() < 3).collect()) {
        for rest in rests.iter_mut().filter(|rest| is_open(rest)) {
            rest.replicate = rest.after.pop_if(|ending| ending.len() < 3);
        }
    }

    // Shared words stay in a series' name only where it would otherwise have none, as in `line 2`.
    let is_word = |field: &&str| !is_common(field) && field.contains(char::is_alphabetic);
    let shorten = rests.iter().all(|rest| rest.before.iter().chain(&rest.after).any(is_word))
        || rests.iter().all(|rest| rest.before.iter().chain(&rest.after).all(is_common));
    let mut groups = vec![Group::default(); labels.len()];
    for rest in &rests {
        let kept = rest.before.iter().chain(&rest.after).filter(|field| !(shorten && is_common(field)));
        let series = kept.copied().collect::<Vec<_>>().join("_");
        groups[rest.at] = Group { series, replicate: rest.replicate.map(str::to_owned) };
    }
    check(labels, &groups, times)?;
    Ok(groups)
}

/// Refuses series that cannot be time courses, since then the names were not understood.
fn check(labels: &[&str], groups: &[Group], times: &[Option<f64>]) -> Result<(), String> {
    let timed = || times.iter().enumerate().filter_map(|(at, time)| Some((at, (*time)?)));
    let mut spans: HashMap<&str, (f64, f64)> = HashMap::new();
    for (at, time) in timed() {
        let span = spans.entry(&groups[at].series).or_insert((time, time));
        *span = (span.0.min(time), span.1.max(time));
    }
    let start = timed().map(|(_, time)| time).fold(f64::INFINITY, f64::min);
    let is_alone =
        |&(at, time): &(usize, f64)| spans[groups[at].series.as_str()] == (time, time) && time > start;
    timed().find(is_alone).map_or(Ok(()), |(at, _)| {
        Err(format!(
            "{} would be a series with one time, so the names are not understood",
            quoted(labels[at])
        ))
    })
}
