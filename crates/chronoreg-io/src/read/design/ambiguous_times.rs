//! Times that could be read in two ways, which shows only beside the other times.

use super::time::TimeToken;
use crate::read::number::{is_grouped, quoted};

/// Fails with the position of such a time, and the ambiguity.
pub(super) fn check(times: &[Option<TimeToken>]) -> Result<(), (usize, String)> {
    let given: Vec<(usize, &TimeToken)> =
        times.iter().enumerate().filter_map(|(at, time)| Some((at, time.as_ref()?))).collect();
    let ambiguities = [
        (thousands(&given), "may have a decimal mark or a thousands separator; write it without one"),
        (lost_point(&given), "may have lost a decimal point; write it as in 0.5 or as in 5"),
        (
            past_midnight(&given),
            "may be a time of the next day; give the time since the start, in rising order",
        ),
    ];
    match ambiguities.into_iter().find_map(|(found, ambiguity)| Some((found?, ambiguity))) {
        Some(((at, time), ambiguity)) => Err((at, format!("the time {} {ambiguity}", quoted(&time.written)))),
        None => Ok(()),
    }
}

type Placed<'a> = (usize, &'a TimeToken);

/// As in 0, 600 and 1,200.
fn thousands<'a>(times: &[Placed<'a>]) -> Option<Placed<'a>> {
    let (marked, whole): (Vec<Placed>, Vec<Placed>) =
        times.iter().partition(|(_, time)| time.written.contains([',', '.']));
    let has_hundreds = whole.iter().any(|(_, time)| time.value >= 100.0);
    let is_ambiguous = |(_, time): &Placed| {
        is_grouped(&time.written, &[',']) || has_hundreds && is_grouped(&time.written, &['.'])
    };
    marked.first().copied().filter(|_| marked.iter().all(is_ambiguous))
}

/// As in 0h, 05h and 1h, where the zero cannot be padding.
fn lost_point<'a>(times: &[Placed<'a>]) -> Option<Placed<'a>> {
    let is_padded = |(_, time): &Placed| {
        time.written.starts_with('0') && time.written.parse::<u32>().is_ok_and(|value| value > 0)
    };
    let padded = times.iter().copied().find(is_padded)?;
    let is_bare =
        |(_, time): &Placed| time.written.len() == 1 && time.value != 0.0 && time.unit == padded.1.unit;
    let is_alone = times.iter().filter(|time| is_padded(time)).all(|(_, time)| time.value == padded.1.value);
    (is_alone && times.iter().any(is_bare)).then_some(padded)
}

/// As in 16:00, 20:00 and 00:00.
fn past_midnight<'a>(times: &[Placed<'a>]) -> Option<Placed<'a>> {
    let first = times.first()?.1.value;
    let is_of_day = times.iter().all(|(_, time)| time.written.contains(':') && time.value < 24.0);
    let is_wrap = |pair: &&[Placed]| pair[0].1.value - pair[1].1.value >= 12.0 && pair[1].1.value < first;
    times.windows(2).find(is_wrap).filter(|_| is_of_day).map(|pair| pair[1])
}
