//! Times and their units within text: `1.5h`, `t0`, `ZT4`, `day3`, `1h30min`, `X10`.

use chronoreg_core::data::TimeUnit;

use super::time::{convert, unit_in};
use super::timestamp;
use crate::read::number::parse_number;
use crate::read::vocabulary::{has_digit, is_among};

pub(super) const REPLICATE_WORDS: &str = "r rep repl replicate replica repeat br biorep bio culture";
/// Words for the moment before the treatment.
pub(super) const BEFORE_START: &str =
    "pre baseline bl basal before start initial pretreatment predose preinfection prestim preinduction";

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

/// Ways of writing a time that can be read only beside the other times.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Plain,
    /// As in `3m`: minutes or months.
    LetterM,
    /// As in `X.5h` or `WT.5h`, where the point may be a separator, a minus or a decimal point.
    AfterPoint,
    /// As in `E11.5`.
    Embryonic,
    /// As in `P7`.
    Postnatal,
    /// A date, perhaps with a time of day. Its value is in seconds, whatever its unit.
    Timestamp,
}

/// A number that may be a time.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct TimeToken {
    /// Its bytes in the text, with its prefix and unit.
    pub span: std::ops::Range<usize>,
    pub value: f64,
    pub unit: Option<TimeUnit>,
    pub mark: Mark,
    pub form: Form,
    /// As in `t-10`, where the dash may be a minus.
    pub dashed: bool,
    /// As in `WT1.30min`, where the point may be a separator.
    pub glued: bool,
    /// The number as it is written.
    pub written: String,
}

impl TimeToken {
    /// One that is written as `text[span]`.
    pub fn plain(
        text: &str,
        span: std::ops::Range<usize>,
        value: f64,
        unit: Option<TimeUnit>,
        mark: Mark,
    ) -> Self {
        let written = text[span.clone()].to_owned();
        Self { span, value, unit, mark, form: Form::Plain, dashed: false, glued: false, written }
    }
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
        // Mo17 is a line of maize.
        _ => unit_in(&word).filter(|_| word.len() > 1 && word != "mo").map(|unit| (Mark::Unit, Some(unit))),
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
    let apart = (word.len() == 1 || word == "MO") && !matches!(gap, "" | " " | ".") && word != "h";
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
        let token = TimeToken::plain(text, 0..text.len(), value, unit, Mark::Alone);
        return vec![TimeToken {
            form: if text.starts_with("X.") { Form::AfterPoint } else { Form::Plain },
            ..token
        }];
    }
    if let Some(token) = timestamp::find(text) {
        let rest = tokens(&text[..token.span.start], unglue);
        return rest.into_iter().chain([token]).collect();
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
    // A point after a separator, as in `WT_.5h`, is the number's own.
    let follows_point = fraction == 0 && lead.gap.ends_with('.');
    let is_fraction = follows_point && (start == 1 || lead.gap.len() > 1 && !lead.gap.ends_with(".."));
    let start = start - usize::from(is_fraction);
    let lead = Neighbour { gap: &lead.gap[..lead.gap.len() - usize::from(is_fraction)], ..lead };
    let mut value: f64 = text[start..end].replace([',', 'p'], ".").parse().unwrap_or(f64::INFINITY);
    let written = text[start..end].to_owned();
    let (mut mark, mut unit) = marked.unwrap_or((Mark::Loose, None));
    let mut form = match lead.word {
        _ if follows_point && !is_fraction => Form::AfterPoint,
        "E" | "e" | "GD" | "ED" if lead.gap.is_empty() => Form::Embryonic,
        "P" | "p" | "PN" | "PND" if lead.gap.is_empty() => Form::Postnatal,
        _ => Form::Plain,
    };
    let is_stage =
        matches!(form, Form::Embryonic | Form::Postnatal) && suffix(&text[end..], attached).is_none();
    let mut span = if marked.is_some() || is_r_name || is_stage { word_start } else { start }..end;
    if let Some((its_mark, its_unit, length)) = suffix(&text[end..], attached) {
        (mark, unit, span.end) = (its_mark, Some(its_unit), end + length);
        form = match after(&text[end..]).word {
            "m" => Form::LetterM,
            _ if form == Form::AfterPoint => form,
            _ => Form::Plain,
        };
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
    (value.is_finite().then_some(TimeToken { span, value, unit, mark, form, dashed, glued, written }), next)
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
    time_or_stage_in(cell).filter(|token| token.mark > Mark::Loose)
}

/// The same, or a day of development such as `E11.5`, which outside a column of times may be a gene.
pub(super) fn time_or_stage_in(cell: &str) -> Option<TimeToken> {
    let [token] = <[TimeToken; 1]>::try_from(tokens(cell, false)).ok()?;
    let rest = [&cell[..token.span.start], &cell[token.span.end..]].concat();
    let is_stage = matches!(token.form, Form::Embryonic | Form::Postnatal);
    ((token.mark > Mark::Loose || is_stage) && !has_digit(&rest)).then_some(token)
}

/// Whether a cell holds a time and no other number.
pub(in crate::read) fn is_time(cell: &str) -> bool {
    time_in(cell).is_some()
}
