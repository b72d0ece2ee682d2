//! Times that could be read in two ways, which shows only beside the other times.

use super::time::{TimeOptions, unit_of_m};
use super::time_tokens::{Form, TimeToken};
use crate::read::number::{is_grouped, quoted};

/// Fails with the position of such a time, and the ambiguity.
pub(super) fn check(times: &[Option<TimeToken>], options: TimeOptions) -> Result<(), (usize, String)> {
    let given: Vec<(usize, &TimeToken)> =
        times.iter().enumerate().filter_map(|(at, time)| Some((at, time.as_ref()?))).collect();
    let first = |form: Form| given.iter().copied().find(|(_, time)| time.form == form);
    let ambiguities = [
        (
            first(Form::LetterM).filter(|_| unit_of_m(times, options.unit).is_none()),
            "has an m, which beside days may be minutes or months; give ⟦time_unit=min⟧ or ⟦time_unit=mo⟧",
        ),
        (
            first(Form::Embryonic).and(first(Form::Postnatal)).filter(|_| options.birth_day.is_none()),
            "counts from birth, and the embryonic days from conception; give the day of birth with ⟦birth_day⟧ \
             (about 19 in mice)",
        ),
        (
            stray_point(&given),
            "is ambiguous after its point: R writes X.5h for both .5h and -5h; write it as in 0.5h or -5h, or give \
             ⟦samples⟧",
        ),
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

/// As in X0h, X.5h and X1h. Before the zero it is a negative time, and in all names a separator.
fn stray_point<'a>(times: &[Placed<'a>]) -> Option<Placed<'a>> {
    let (pointed, others): (Vec<Placed>, Vec<Placed>) =
        times.iter().partition(|(_, time)| time.form == Form::AfterPoint);
    let zero = others.iter().position(|(_, time)| time.value == 0.0).map_or(0, |at| others[at].0);
    let could_be_fraction =
        |(at, time): &Placed| !time.written.ends_with('0') && (time.value > 0.0 || *at > zero);
    let shows_fractions = others.iter().any(|(_, time)| time.value.fract() != 0.0);
    pointed
        .first()
        .copied()
        .filter(|_| pointed.len() < others.len() && !shows_fractions && pointed.iter().all(could_be_fraction))
}

/// As in 16:00, 20:00 and 00:00.
fn past_midnight<'a>(times: &[Placed<'a>]) -> Option<Placed<'a>> {
    let first = times.first()?.1.value;
    let is_of_day = times.iter().all(|(_, time)| time.written.contains(':') && time.value < 24.0);
    let is_wrap = |pair: &&[Placed]| pair[0].1.value - pair[1].1.value >= 12.0 && pair[1].1.value < first;
    times.windows(2).find(is_wrap).filter(|_| is_of_day).map(|pair| pair[1])
}
