//! Times and their units within text: `1.5h`, `t0`, `ZT4`, `day3`, `1h30min`, `X10`.

use chronoreg_core::data::TimeUnit;

use crate::read::number::parse_number;
use crate::read::vocabulary::{has_digit, is_among, words};

const UNITS: [(TimeUnit, &str); 7] = [
    (TimeUnit::Seconds, "s sec secs second seconds"),
    (TimeUnit::Minutes, "m mn min mins minute minutes mpi"),
    (TimeUnit::Hours, "h hr hrs hour hours hpi hpf hpa hpt hps hai hat zt"),
    (TimeUnit::Days, "d day days dpi dpf dpa dpt dpc dai das dap dag daf div"),
    (TimeUnit::Weeks, "w wk wks week weeks wpi"),
    (TimeUnit::Months, "mo mos mth month months"),
    (TimeUnit::Years, "yr yrs year years"),
];
pub(super) const REPLICATE_WORDS: &str = "r rep repl replicate replica repeat br biorep bio culture";

/// The unit that a word names, such as `min` or `hours`.
pub fn unit_in(word: &str) -> Option<TimeUnit> {
    let word = word.to_ascii_lowercase();
    UNITS.iter().find(|(.., names)| is_among(&word, names)).map(|(unit, ..)| *unit)
}

/// The unit in the name of a column, as in `time (h)`, `TimeMin` or `hours`.
pub(in crate::read) fn unit_of_column(name: &str) -> Option<TimeUnit> {
    words(name)
        .iter()
        .rev()
        .find_map(|word| unit_in(word.strip_prefix("time").filter(|w| *w != "s").unwrap_or(word)))
}

/// A time in another unit, rounded so that 1.1 h and 66 min are the same time.
pub fn convert(value: f64, from: TimeUnit, to: TimeUnit) -> f64 {
    if from == to {
        return value;
    }
    let exact = value * from.seconds() / to.seconds();
    format!("{exact:.11e}").parse().unwrap_or(exact)
}

/// How clearly a number is marked as a time, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Mark {
    /// Not at all, as in `WT_10`.
    Loose,
    /// By a letter that also stands for donors and wells, as in `D3`.
    Letter,
    /// As in `t10`.
    Prefix,
    /// As in `10min` or `day3`.
    Unit,
    /// It is the whole text, but for R's `X`.
    Alone,
}

/// A number that may be a time.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct TimeToken {
    /// Its bytes in the text, with its prefix and unit.
    pub span: std::ops::Range<usize>,
    pub value: f64,
    pub unit: Option<TimeUnit>,
    pub mark: Mark,
    /// As in `t-10`, where the dash may be a minus.
    pub dashed: bool,
    /// As in `WT1.30min`, where the point may be a separator.
    pub glued: bool,
    /// The number as it is written.
    pub written: String,
}

/// A word next to a number, and what stands between them.
struct Neighbour<'a> {
    word: &'a str,
    gap: &'a str,
}

const GAPS: [char; 7] = [' ', '_', '-', '.', ':', '=', '('];

/// Words also end where a capital follows a small letter, as in `30minAligned`, though not in `10mM`.
fn word_length(letters: impl Iterator<Item = u8>, breaks: impl Fn(u8, u8) -> bool) -> usize {
    let mut previous = None;
    letters
        .take_while(|&b| b.is_ascii_alphabetic() && !previous.replace(b).is_some_and(|a| breaks(a, b)))
        .count()
}

fn before(text: &str) -> Neighbour<'_> {
    let rest = text.trim_end_matches(GAPS);
    let length = word_length(rest.bytes().rev(), |a, b| a.is_ascii_uppercase() && b.is_ascii_lowercase());
    Neighbour { word: &rest[rest.len() - length..], gap: &text[rest.len()..] }
}

fn after(text: &str) -> Neighbour<'_> {
    let rest = text.trim_start_matches(GAPS);
    let is_amount = |a, b| b"munp".contains(&a) && b"ML".contains(&b) && rest.as_bytes()[0] == a;
    let breaks = |a: u8, b: u8| a.is_ascii_lowercase() && b.is_ascii_uppercase() && !is_amount(a, b);
    let word = &rest[..word_length(rest.bytes(), breaks)];
    Neighbour {
        word: word.strip_suffix("rep").filter(|unit| !unit.is_empty()).unwrap_or(word),
        gap: &text[..text.len() - rest.len()],
    }
}

fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// What a word before a number makes of it.
fn prefix(Neighbour { word, gap }: &Neighbour) -> Option<(Mark, Option<TimeUnit>)> {
    let word = word.to_ascii_lowercase();
    match word.as_str() {
        "t" | "tp" | "time" | "timepoint" | "point" => Some((Mark::Prefix, None)),
        "ct" if matches!(*gap, "" | " ") => Some((Mark::Prefix, Some(TimeUnit::Hours))),
        "d" | "h" | "w" if matches!(*gap, "" | "-") => Some((Mark::Letter, unit_in(&word))),
        _ => unit_in(&word).filter(|_| word.len() > 1).map(|unit| (Mark::Unit, Some(unit))),
    }
}

/// The unit at the start of `rest`, which follows a number, and where it ends.
fn suffix(rest: &str, attached: bool) -> Option<(Mark, TimeUnit, usize)> {
    if let Some(prime) = rest.chars().next().filter(|c| matches!(c, '\'' | '′' | '’')) {
        return Some((Mark::Unit, TimeUnit::Minutes, prime.len_utf8()));
    }
    let Neighbour { word, gap } = after(rest);
    let (unit, end) = (unit_in(word)?, gap.len() + word.len());
    // In `mouse1_day3` the word belongs to the next number.
    let leads = is_among(&word.to_ascii_lowercase(), "d day week zt") && (attached || !gap.is_empty());
    let next = if leads && word.len() > 1 { rest[end..].trim_start_matches(GAPS) } else { &rest[end..] };
    let apart = word.len() == 1 && !matches!(gap, "" | " " | ".") && word != "h";
    if digits(next) > 0 && (leads || !gap.is_empty()) || apart || matches!(word, "M" | "S") {
        return None;
    }
    Some((if matches!(word, "D" | "W") { Mark::Letter } else { Mark::Unit }, unit, end))
}

/// A text that is one number, R's name for one, or a clock reading.
fn alone(text: &str) -> Option<(f64, Option<TimeUnit>)> {
    // pandas writes a duration as `1 days 06:00:00`.
    if let Some((days, rest)) = text.split_once(" days ")
        && let Ok(days) = days.parse::<u16>()
        && let Some((hours, unit @ Some(_))) = clock(rest)
    {
        return Some((24.0 * f64::from(days) + hours, unit));
    }
    clock(text).or_else(|| {
        let value = match text.strip_prefix("X.") {
            Some(negative) => -parse_number(negative)?,
            None => parse_number(text.strip_prefix(['X', 'x']).unwrap_or(text))?,
        };
        value.is_finite().then_some((value + 0.0, None))
    })
}

/// `1:30` may be hours or minutes, but `1:30:00` is hours.
fn clock(text: &str) -> Option<(f64, Option<TimeUnit>)> {
    let parts =
        text.split(':').map(|part| part.parse::<u32>().ok().map(f64::from)).collect::<Option<Vec<_>>>()?;
    match parts[..] {
        [large, small] if small < 60.0 => Some((large + small / 60.0, None)),
        [h, m, s] => Some((h + m / 60.0 + s / 3600.0, Some(TimeUnit::Hours))),
        _ => None,
    }
}

/// Every number in `text` that may be a time. With `unglue`, a point after `WT1` ends the number.
pub(super) fn tokens(text: &str, unglue: bool) -> Vec<TimeToken> {
    if let Some((value, unit)) = alone(text) {
        return vec![TimeToken {
            span: 0..text.len(),
            value,
            unit,
            mark: Mark::Alone,
            dashed: false,
            glued: false,
            written: text.to_owned(),
        }];
    }
    let (mut found, mut from) = (Vec::new(), 0);
    while let Some(start) = text[from..].find(|c: char| c.is_ascii_digit()).map(|offset| from + offset) {
        let (token, end) = token_at(text, from, start, unglue);
        found.extend(token);
        from = end;
    }
    found
}

/// The number at `start`, whose prefix lies after `from`, and where to go on.
fn token_at(text: &str, from: usize, start: usize, unglue: bool) -> (Option<TimeToken>, usize) {
    let lead = before(&text[from..start]);
    let word_start = start - lead.gap.len() - lead.word.len();
    let mut end = start + digits(&text[start..]);
    let is_r_name = word_start == 0 && lead.word == "X";
    let marked = prefix(&lead);
    let attached = !lead.word.is_empty() && marked.is_none() && !is_r_name && matches!(lead.gap, "" | ".");
    if lead.gap.is_empty() && is_among(&lead.word.to_ascii_lowercase(), REPLICATE_WORDS) {
        return (None, end);
    }
    let fraction = text[end..].strip_prefix(['.', ',', 'p']).map_or(0, digits);
    let glued = attached && fraction > 0 && text[end..].starts_with('.');
    if fraction > 0 && !(glued && unglue) {
        end += 1 + fraction;
    }
    let mut value: f64 = text[start..end].replace([',', 'p'], ".").parse().unwrap_or(f64::INFINITY);
    let written = text[start..end].to_owned();
    let (mut mark, mut unit) = marked.unwrap_or((Mark::Loose, None));
    let mut span = if marked.is_some() || is_r_name { word_start } else { start }..end;
    if let Some((its_mark, its_unit, length)) = suffix(&text[end..], attached) {
        (mark, unit, span.end) = (its_mark, Some(its_unit), end + length);
        if let Some((part, smaller, length)) = remainder(&text[span.end..], its_unit) {
            (value, unit, span.end) =
                (convert(value, its_unit, smaller) + part, Some(smaller), span.end + length);
        }
    } else if let Neighbour { word, gap: "" } = after(&text[end..])
        && word.len() > 1
        && !word.eq_ignore_ascii_case("rep")
    {
        // Some other quantity, such as 10uM.
        return (None, end);
    }
    let spelled_minus = is_among(&lead.word.to_ascii_lowercase(), "minus neg") && lead.gap.is_empty();
    let minus_sign =
        lead.gap.ends_with('-') && (lead.gap.len() > 1 || start == 1) || is_r_name && lead.gap == ".";
    if spelled_minus || minus_sign || text[..start].ends_with('−') {
        value = -value + 0.0;
        span.start = if spelled_minus { word_start } else { span.start };
    }
    let (dashed, next) = (marked.is_some() && lead.gap == "-", span.end);
    (value.is_finite().then_some(TimeToken { span, value, unit, mark, dashed, glued, written }), next)
}

/// The second part of `1h30min` or `1h30`, with its length.
fn remainder(rest: &str, larger: TimeUnit) -> Option<(f64, TimeUnit, usize)> {
    let number = rest.strip_prefix(' ').unwrap_or(rest);
    let (length, skipped) = (digits(number), rest.len() - number.len());
    let value: f64 = number[..length].parse().ok()?;
    match suffix(&number[length..], false) {
        Some((_, unit, end)) if unit < larger => Some((value, unit, skipped + length + end)),
        None if larger == TimeUnit::Hours && skipped == 0 && length == 2 && (10.0..60.0).contains(&value) => {
            Some((value, TimeUnit::Minutes, length))
        }
        _ => None,
    }
}

/// The time in a cell that holds no other number.
pub(super) fn time_in(cell: &str) -> Option<TimeToken> {
    let [token] = <[TimeToken; 1]>::try_from(tokens(cell, false)).ok()?;
    let rest = [&cell[..token.span.start], &cell[token.span.end..]].concat();
    (token.mark > Mark::Loose && !has_digit(&rest)).then_some(token)
}

/// Whether a cell holds a time and no other number.
pub(in crate::read) fn is_time(cell: &str) -> bool {
    time_in(cell).is_some()
}

/// Times in one unit.
#[derive(Debug)]
pub(super) struct Times {
    pub values: Vec<Option<f64>>,
    pub unit: Option<TimeUnit>,
}

/// Brings times to the `stated` unit, or else to the smallest that they use. Fails with the
/// position of a time that has no unit although others have one.
pub(super) fn unify(times: &[Option<TimeToken>], stated: Option<TimeUnit>) -> Result<Times, usize> {
    let given = || times.iter().flatten();
    let unit = stated.or(given().filter(|time| time.value != 0.0).filter_map(|time| time.unit).min());
    let dash_is_minus = given().any(|time| !time.dashed);
    let value = |(position, time): (usize, &Option<TimeToken>)| {
        let Some(time) = time else { return Ok(None) };
        let value = if time.dashed && dash_is_minus { -time.value + 0.0 } else { time.value };
        match (time.unit, unit) {
            (Some(from), Some(to)) => Ok(Some(convert(value, from, to))),
            (None, Some(_)) if stated.is_none() && value != 0.0 => Err(position),
            _ => Ok(Some(value)),
        }
    };
    Ok(Times { values: times.iter().enumerate().map(value).collect::<Result<_, _>>()?, unit })
}
