//! Times, series and replicates from sample names such as `WT_30min_rep1`.
//!
//! The names are read together: a number is a time because of how it is marked and because it
//! varies, never because of the order of the columns.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use chronoreg_core::{Notice, some_of};

use super::name_fields::{self, Group};
use super::time::{TimeOptions, Times, unify};
use super::time_tokens::{BEFORE_START, Form, Mark, TimeToken, tokens};
use super::timestamp;
use crate::read::number::quoted;
use crate::read::vocabulary::{fold, has_digit, is_among};

/// Longer names are prose.
const LONGEST_LABEL: usize = 1000;

/// What a set of names says.
#[derive(Debug)]
pub(super) struct Parsed {
    /// Without a value where a name has no time.
    pub times: Times,
    pub groups: Vec<Group>,
    /// Whether the times carry a unit or a prefix, and so cannot be some other quantity.
    pub marked: bool,
    pub notices: Vec<Notice>,
    /// The time in each name.
    pub tokens: Vec<Option<TimeToken>>,
}

/// Reads `labels`, or says why they are no times.
pub(super) fn parse(labels: &[String], options: TimeOptions) -> Result<Parsed, String> {
    if let Some(label) = labels.iter().find(|label| timestamp::is_unclear(label)) {
        return Err(format!(
            "the date in {} is not read, as its order may be in doubt; write it as in 2024-01-31 06:00",
            quoted(label)
        ));
    }
    let mut notices = Vec::new();
    let labels = without_copy_numbers(labels, &mut notices)?;
    let scan = |unglue| -> Vec<Vec<TimeToken>> {
        labels
            .iter()
            .map(|label| if label.len() > LONGEST_LABEL { Vec::new() } else { tokens(label, unglue) })
            .collect()
    };
    let mut all = scan(false);
    if all.iter().all(|found| found.iter().any(|token| token.glued && token.unit.is_some())) {
        all = scan(true);
    }
    mark_stages(&mut all);
    mark_starts(&labels, &mut all, &mut notices);
    let complete = |times: &[Option<TimeToken>]| -> Result<(Times, Vec<Group>), String> {
        let unified = unify(times, options).map_err(|at| {
            format!(
                "{} has no unit, though other times have one; add it, or give ⟦time_unit⟧",
                quoted(labels[at])
            )
        })?;
        let groups = name_fields::groups(&labels, times, &unified.values)?;
        Ok((unified, groups))
    };
    let mut unmarked = loose(&all).into_iter().filter(|times| complete(times).is_ok());
    let chosen = match marked(&labels, &all)? {
        Some(times) if times.iter().flatten().any(|time| time.mark >= Mark::Unit) => times,
        Some(times) if unmarked.all(|other| other == times) => times,
        Some(_) => return Err(format!("more than one number in {} could be the time", quoted(labels[0]))),
        None => match (unmarked.next(), unmarked.next()) {
            (Some(times), None) => {
                let at =
                    times.iter().position(|time| time.as_ref().is_some_and(|t| t.value != 0.0)).unwrap_or(0);
                let (label, time) = (quoted(labels[at]), times[at].as_ref().map_or(0.0, |time| time.value));
                notices.push(Notice::warning(format!(
                    "{label} is taken as time {time}, and so on; if not, give ⟦samples⟧"
                )));
                times
            }
            _ => {
                return Err(format!(
                    "no times are found in {}",
                    some_of(&labels.iter().map(|l| quoted(l)).collect::<Vec<_>>())
                ));
            }
        },
    };
    let (times, groups) = complete(&chosen)?;
    check_for_numbering(&chosen, &times, &mut notices)?;
    let marked = chosen.iter().flatten().any(|time| matches!(time.mark, Mark::Prefix | Mark::Unit));
    let ends_range = |(label, time): (&&str, &Option<TimeToken>)| {
        let lead = time.as_ref().and_then(|time| label[..time.span.start].strip_suffix(['-', '–']));
        lead.is_some_and(|lead| lead.ends_with(|c: char| c.is_ascii_digit()))
    };
    // `WT-1-10min` is no range, but then the number before the dash makes a series.
    if labels.iter().zip(&chosen).all(ends_range) && groups.iter().all(|group| !has_digit(&group.series)) {
        notices.push(Notice::warning(format!(
            "{} is taken as the time after its dash, and so on; for the middle of a range, give ⟦samples⟧",
            quoted(labels[0])
        )));
    }
    Ok(Parsed { times, groups, marked, notices, tokens: chosen })
}

/// Embryonic beside postnatal days are the times, if nothing else is marked as one.
fn mark_stages(all: &mut [Vec<TimeToken>]) {
    let has = |form| all.iter().flatten().any(|token| token.form == form);
    if has(Form::Embryonic)
        && has(Form::Postnatal)
        && all.iter().flatten().all(|token| token.mark == Mark::Loose)
    {
        let stages =
            all.iter_mut().flatten().filter(|token| matches!(token.form, Form::Embryonic | Form::Postnatal));
        stages.for_each(|token| token.mark = Mark::Unit);
    }
}

/// Gives time 0 to names such as `WT_pre_1`, if the others have units and are later.
fn mark_starts(labels: &[&str], all: &mut [Vec<TimeToken>], notices: &mut Vec<Notice>) {
    let is_clear = |token: &TimeToken| token.mark >= Mark::Unit;
    if !all.iter().flatten().any(is_clear)
        || all.iter().flatten().any(|token| is_clear(token) && token.value <= 0.0)
    {
        return;
    }
    let mut example = None;
    for (label, found) in labels.iter().zip(all).filter(|(_, found)| !found.iter().any(is_clear)) {
        let mut words = label.split(|c: char| !c.is_alphabetic());
        if let Some(word) = words.find(|word| is_among(&fold(word), BEFORE_START) && fold(word) != "start") {
            let start = label.find(word).unwrap_or(0);
            found.push(TimeToken::plain(label, start..start + word.len(), 0.0, None, Mark::Unit));
            example.get_or_insert(label);
        }
    }
    notices.extend(example.map(|label| Notice::note(format!("{} is taken as time 0", quoted(label)))));
}

/// Each name's most clearly marked number, if most names have one and it varies.
fn marked(labels: &[&str], all: &[Vec<TimeToken>]) -> Result<Option<Vec<Option<TimeToken>>>, String> {
    let mut occurrences: HashMap<&str, usize> = HashMap::new();
    for (label, found) in labels.iter().zip(all) {
        let spellings: HashSet<&str> = found.iter().map(|token| &label[token.span.clone()]).collect();
        spellings.into_iter().for_each(|spelling| *occurrences.entry(spelling).or_default() += 1);
    }
    let (mut times, mut ambiguity) = (Vec::new(), None);
    for (label, found) in labels.iter().zip(all) {
        // What every name holds, like the 47D of a cell line, is no time.
        let varies =
            |token: &&TimeToken| found.len() == 1 || occurrences[&label[token.span.clone()]] < labels.len();
        let mut ranked: Vec<&TimeToken> = found.iter().filter(varies).collect();
        ranked.sort_by_key(|token| std::cmp::Reverse(token.mark));
        times.push(match ranked[..] {
            [best, next, ..] if best.mark > Mark::Loose && best.mark == next.mark => {
                ambiguity = Some(label);
                Some(best.clone())
            }
            // Zero needs no unit.
            [best, ..] if best.mark > Mark::Loose || best.value == 0.0 => Some(best.clone()),
            _ => None,
        });
    }
    let clear = || times.iter().flatten().filter(|time| time.mark > Mark::Loose);
    if 2 * times.iter().flatten().count() <= labels.len()
        || clear().all(|time| time.mark == Mark::Letter) && clear().count() * 3 < labels.len()
    {
        return Ok(None);
    }
    let varies = distinct(times.iter().flatten()).len() > 1 || clear().all(|time| time.mark >= Mark::Unit);
    match ambiguity {
        Some(label) => Err(format!("more than one number in {} could be the time", quoted(label))),
        None => Ok((varies && clear().count() > 0).then_some(times)),
    }
}

/// The ways to take one number from each name, by its place, that look like times: not a numbering,
/// and with a zero, fractions or a common step.
fn loose(all: &[Vec<TimeToken>]) -> Vec<Vec<Option<TimeToken>>> {
    const PLACES: usize = 4;
    const LARGEST: f64 = 9999.0;
    let mut ways = Vec::new();
    for place in 0..PLACES {
        let from_start: Vec<_> = all.iter().map(|found| found.get(place).cloned()).collect();
        let from_end: Vec<_> = all.iter().map(|found| found.iter().nth_back(place).cloned()).collect();
        for way in [from_start, from_end] {
            let values = distinct(way.iter().flatten());
            let stepped =
                [2.0, 3.0, 5.0, 7.0].iter().any(|step| values.iter().all(|value| value % step == 0.0));
            let timelike = stepped || values.iter().any(|&value| value == 0.0 || value.fract() != 0.0);
            let plausible = values.len() > 2 && values[values.len() - 1] <= LARGEST && !is_numbering(&values);
            if timelike && plausible && 2 * way.iter().flatten().count() > all.len() && !ways.contains(&way) {
                ways.push(way);
            }
        }
    }
    ways
}

pub(super) fn distinct<'a>(times: impl Iterator<Item = &'a TimeToken>) -> Vec<f64> {
    let mut values: Vec<f64> = times.map(|time| time.value).collect();
    values.sort_by(f64::total_cmp);
    values.dedup();
    values
}

/// Whether rising values count up by one, with few left out.
pub(super) fn is_numbering(values: &[f64]) -> bool {
    let steps_of_one = values.windows(2).filter(|pair| pair[1] - pair[0] == 1.0).count();
    values.len() > 2 && values[0].fract() == 0.0 && 4 * steps_of_one >= 3 * (values.len() - 1)
}

/// 1, 2, 3 may be times, but may as well number samples, donors or unevenly spaced time points.
fn check_for_numbering(
    chosen: &[Option<TimeToken>],
    times: &Times,
    notices: &mut Vec<Notice>,
) -> Result<(), String> {
    let values = distinct(chosen.iter().flatten());
    let letters = chosen.iter().flatten().all(|time| time.mark == Mark::Letter);
    if !is_numbering(&values) || times.unit.is_some() && !letters {
        return Ok(());
    }
    let range = format!("{} to {}", values[0], values[values.len() - 1]);
    if values[0] >= 100.0 || letters && values[0] > 0.0 {
        return Err(format!("the names count from {range}, which looks like a numbering and not like times"));
    }
    if !letters {
        notices.push(Notice::warning(format!(
            "the names count from {range}, and are taken as evenly spaced times; if they only number the \
             samples, give ⟦samples⟧"
        )));
    }
    Ok(())
}

/// Undoes the renaming of repeated headers: `10.1` by R and pandas, and `10...3` by readr.
fn without_copy_numbers<'a>(labels: &'a [String], notices: &mut Vec<Notice>) -> Result<Vec<&'a str>, String> {
    let unrepaired = |label: &'a String| match label.rsplit_once("...") {
        Some((name, column)) if column.parse::<u32>().is_ok() => name,
        _ => label.as_str(),
    };
    let labels: Vec<&str> = labels.iter().map(unrepaired).collect();
    let split = |label: &'a str| {
        let (base, copy) =
            label.rsplit_once('.').filter(|(base, _)| base.ends_with(|c: char| c.is_ascii_digit()))?;
        Some((base, copy.parse::<u8>().ok().filter(|_| copy.len() == 1)?))
    };
    let mut copies: BTreeMap<&str, BTreeSet<u8>> = BTreeMap::new();
    for (base, copy) in labels.iter().filter_map(|label| split(label)) {
        copies.entry(base).or_default().insert(copy);
    }
    let all: HashSet<&str> = labels.iter().copied().collect();
    // Copies count from 1 without a gap; real tenths go on to 9, or start at 0.
    let runs: HashMap<&str, u8> = (copies.iter())
        .map(|(base, numbers)| (*base, (1..=9).take_while(|copy| numbers.contains(copy)).count() as u8))
        .filter(|&(base, run)| run + u8::from(all.contains(base)) > 1)
        .collect();
    let original =
        |label: &'a str| split(label).filter(|(base, copy)| runs.get(base).is_some_and(|run| copy <= run));
    let Some((example, base)) = labels.iter().find_map(|&label| Some((label, original(label)?.0))) else {
        return Ok(labels);
    };
    let others = || labels.iter().filter(|label| original(label).is_none() && !runs.contains_key(*label));
    let tenths = copies.values().any(|numbers| numbers.contains(&0)) || runs.values().any(|&run| run == 9);
    if tenths
        || runs.len() < 3
            && (others().count() == 0 && runs.len() == 1 || others().any(|label| label.contains('.')))
    {
        return Ok(labels);
    }
    if runs.len() < 3 && others().count() > 0 {
        return Err(format!(
            "{} may be a time of its own, or a replicate of {}",
            quoted(example),
            quoted(base)
        ));
    }
    notices.push(Notice::warning(format!(
        "{} is taken as a replicate of {}, and so on, as R and pandas rename repeated headers; if not, give ⟦samples⟧",
        quoted(example),
        quoted(base)
    )));
    Ok(labels.iter().map(|&label| original(label).map_or(label, |(base, _)| base)).collect())
}
