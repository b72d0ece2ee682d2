//! Dates with a time of day, as in `2024-01-01 06:00` and R's `X2024.01.01.06.00.00`.

use std::ops::Range;
use std::time::UNIX_EPOCH;

use chronoreg_core::data::TimeUnit;

use super::time_tokens::{Form, Mark, TimeToken};

/// The first few runs of digits in `text`.
fn numbers(text: &str) -> Vec<Range<usize>> {
    const MOST: usize = 16;
    let mut start = 0;
    let runs = text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).filter_map(|run| {
        start += run.len();
        run[0].is_ascii_digit().then(|| start - run.len()..start)
    });
    runs.take(MOST).collect()
}

/// The numbers from the first of `runs` on that one character each keeps apart.
fn joined<'a>(text: &'a str, runs: &[Range<usize>]) -> Vec<&'a str> {
    let count = 1 + runs.windows(2).take_while(|pair| pair[1].start == pair[0].end + 1).count();
    runs[..count].iter().map(|run| &text[run.clone()]).collect()
}

/// The timestamp in a text, whose year comes first. A date without a time of day counts only by itself, since
/// within a name it is the day of sequencing.
pub(super) fn find(text: &str) -> Option<TimeToken> {
    let runs = if text.len() < 8 || !(text.contains("20") || text.contains("19")) {
        Vec::new()
    } else {
        numbers(text)
    };
    let at = runs
        .iter()
        .position(|run| run.len() == 4 && matches!(&text[run.start..run.start + 2], "19" | "20"))?;
    let parts = joined(text, &runs[at..]);
    let is_alone = matches!(&text[..runs[at].start], "" | "X");
    let (clock, unit) = match parts[..] {
        [_, _, _] if is_alone && runs[at + 2].end == text.len() => (["0"; 3], TimeUnit::Days),
        [_, _, _, hour, minute] => ([hour, minute, "0"], TimeUnit::Hours),
        [_, _, _, hour, minute, second, ..] => ([hour, minute, second], TimeUnit::Hours),
        _ => return None,
    };
    let [hour, minute, second] = clock;
    let standard =
        format!("{}-{:0>2}-{:0>2}T{hour:0>2}:{minute:0>2}:{second:0>2}Z", parts[0], parts[1], parts[2]);
    let seconds = humantime::parse_rfc3339(&standard).ok()?.duration_since(UNIX_EPOCH).ok()?.as_secs_f64();
    let (start, end) = (if is_alone { 0 } else { runs[at].start }, runs[at + parts.len().min(6) - 1].end);
    // A fraction of a second and a zone may follow.
    let is_last = text[end..].bytes().all(|byte| b"0123456789.:+-Z UTC".contains(&byte));
    let mark = if is_alone && is_last { Mark::Alone } else { Mark::Prefix };
    let token =
        TimeToken::plain(text, start..if is_last { text.len() } else { end }, seconds, Some(unit), mark);
    Some(TimeToken { form: Form::Timestamp, ..token })
}

/// Whether a text has a date and a time of day that [`find`] cannot read, as in `01/02/24 06:00` or
/// `1 Feb 2024 06:00`.
pub(super) fn is_unclear(text: &str) -> bool {
    let runs = if text.contains(':') { numbers(text) } else { Vec::new() };
    let has_clock = |at: usize| {
        let has_date = at > 2 || at == 2 && runs[..at].iter().any(|run| run.len() == 4);
        has_date && text[runs[at].end..].starts_with(':') && joined(text, &runs[at..]).len() > 1
    };
    (0..runs.len()).any(has_clock) && find(text).is_none()
}
