//! Cells to numbers: missing values, decimal commas and thousands separators.

use serde::Deserialize;

use super::frame::Frame;
use super::vocabulary::{fold, is_among};
use crate::Result;

const MISSING: &str = "na n/a n.a. nan -nan <na> null none nil missing nd n.d. . - -- --- – — ? \\n #n/a #na \
                       #nv #div/0! #num! #value! #ref! #name? #null!";

/// The mark between a number's whole part and its fraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Decimal {
    /// 1,234.5
    Point,
    /// 1.234,5
    Comma,
}

/// What a cell says, taken alone.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Spelling {
    Missing,
    /// One number, and the decimal mark that its spelling proves.
    Certain(f64, Option<Decimal>),
    /// As in 1,234: this number if that mark is the decimal one, and a thousand times as much if not.
    Ambiguous(f64, Decimal),
    Text,
}

pub(super) fn is_missing(cell: &str) -> bool {
    let starts_as_number = matches!(cell.as_bytes(), [b'0'..=b'9', ..] | [b'-', b'0'..=b'9', ..]);
    cell.is_empty()
        || cell.len() < 9 && !starts_as_number && is_among(&fold(cell), MISSING)
        || cell.eq_ignore_ascii_case("undetermined")
}

/// What a cell says, if it says yes or no.
pub(super) fn flag(cell: &str) -> Option<bool> {
    let word = fold(cell);
    is_among(&word, "yes true 1 1.0 no false 0 0.0").then(|| is_among(&word, "yes true 1 1.0"))
}

pub(super) fn is_number(cell: &str) -> bool {
    parse_number(cell).is_some()
}

/// A number outside any column, in which a lone mark is the decimal one.
pub(super) fn parse_number(cell: &str) -> Option<f64> {
    match spell(cell) {
        Spelling::Certain(value, _) | Spelling::Ambiguous(value, _) => Some(value),
        Spelling::Missing | Spelling::Text => None,
    }
}

fn spell(cell: &str) -> Spelling {
    if is_missing(cell) {
        return Spelling::Missing;
    }
    if !cell.is_ascii() {
        let plain = fold(cell).replace(['−', '–'], "-").replace('’', "'");
        return if plain.is_ascii() { spell(&plain) } else { Spelling::Text };
    }
    let count = |mark| cell.bytes().filter(|&byte| byte == mark).count();
    let (mark, own, other) = match cell.bytes().rfind(|byte| matches!(byte, b'.' | b',')) {
        Some(b',') if count(b',') == 1 => (Some(Decimal::Comma), ',', '.'),
        Some(b'.') if count(b'.') == 1 => (Some(Decimal::Point), '.', ','),
        Some(b'.') => (Some(Decimal::Comma), ',', '.'),
        Some(_) => (Some(Decimal::Point), '.', ','),
        None => (None, '.', ','),
    };
    let whole = cell.split(own).next().unwrap_or(cell);
    let separators = [other, ' ', '\''];
    let parsed = match whole.contains(separators) {
        true if is_grouped(whole, &separators) => cell.replace(separators, "").replace(',', ".").parse(),
        false if own == ',' => cell.replace(',', ".").parse(),
        _ => cell.parse(),
    };
    match (parsed, mark) {
        (Ok(value), Some(mark)) if is_grouped(cell, &[own]) => Spelling::Ambiguous(value, mark),
        (Ok(value), _) => Spelling::Certain(value, mark),
        (Err(_), _) => Spelling::Text,
    }
}

/// Whether `text` is a whole number in groups of three digits.
pub(super) fn is_grouped(text: &str, separators: &[char]) -> bool {
    let mut groups = text.trim_start_matches(['-', '+']).split(separators);
    let digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let first = groups
        .next()
        .is_some_and(|group| (1..=3).contains(&group.len()) && digits(group) && !group.starts_with('0'));
    first && text.contains(separators) && groups.all(|group| group.len() == 3 && digits(group))
}

/// Reads some columns of a table, in which the clear numbers settle the ambiguous ones.
pub(super) struct Numbers<'a> {
    frame: &'a Frame<'a>,
    /// Whether a point, and whether a comma, is the decimal mark of an ambiguous number, if that is known.
    is_decimal: [Option<bool>; 2],
}

impl<'a> Numbers<'a> {
    pub fn new(frame: &'a Frame, columns: &[usize], stated: Option<Decimal>) -> Self {
        let semicolons = frame.grid.separator == Some(b';');
        let only = |mark| [Some(mark == Decimal::Point), Some(mark == Decimal::Comma)];
        let is_spelt =
            |&c: &usize| frame.body.first().is_some_and(|&row| frame.grid.stored(row, c).is_none());
        let spelt: Vec<usize> = columns.iter().copied().filter(is_spelt).collect();
        let cells = || frame.body.iter().flat_map(|&row| spelt.iter().map(move |&c| frame.grid.cell(row, c)));
        let has_commas =
            || frame.grid.has_commas() && cells().any(|cell| cell.bytes().any(|byte| byte == b','));
        if stated.is_some() || !(semicolons || has_commas()) {
            return Self { frame, is_decimal: only(stated.unwrap_or(Decimal::Point)) };
        }
        let (mut certain, mut ambiguous, mut whole) = ([0usize; 2], [0usize; 2], 0usize);
        for cell in cells() {
            match spell(&cell) {
                Spelling::Certain(_, Some(mark)) => certain[mark as usize] += 1,
                Spelling::Certain(_, None) => whole += 1,
                Spelling::Ambiguous(_, mark) => ambiguous[mark as usize] += 1,
                Spelling::Missing | Spelling::Text => {}
            }
        }
        let is_decimal = match certain {
            [0, 0] if semicolons && ambiguous[0] == 0 => only(Decimal::Comma),
            [0, 0] if ambiguous[1] == 0 && !(semicolons && whole > 0) => only(Decimal::Point),
            // One stray mark must not multiply a whole table by a thousand.
            [points, 0] if points > 0 && points + whole > ambiguous[1] => only(Decimal::Point),
            [0, commas] if commas > 0 && commas + whole > ambiguous[0] => only(Decimal::Comma),
            [points, commas] => [(points > commas).then_some(true), (commas > points).then_some(true)],
        };
        Self { frame, is_decimal }
    }

    /// A finite number, or NaN for a missing one.
    pub fn get(&self, row: usize, column: usize) -> Result<f64> {
        let grid = self.frame.grid;
        let plain = || grid.cell(row, column).parse().ok().filter(|_| self.is_decimal[0] == Some(true));
        if let Some(value) =
            grid.stored(row, column).or_else(plain).filter(|value: &f64| !value.is_infinite())
        {
            return Ok(value);
        }
        let cell = grid.cell(row, column);
        let problem = match spell(&cell) {
            Spelling::Missing => return Ok(f64::NAN),
            Spelling::Certain(value, _) if !value.is_infinite() => return Ok(value),
            Spelling::Certain(..) => {
                "is infinite; write NA, or add a small constant before taking logarithms"
            }
            Spelling::Ambiguous(value, mark) => match self.is_decimal[mark as usize] {
                Some(true) => return Ok(value),
                Some(false) => return Ok((value * 1000.0).round()),
                None => {
                    "may have a decimal mark or a thousands separator; save the numbers without separators, \
                     or for an expression table give ⟦decimal=point⟧ or ⟦decimal=comma⟧"
                }
            },
            Spelling::Text => "is not a number; correct it, or write NA for a missing value",
        };
        Err(grid.error_at(row, format!("{} in {} {problem}", quoted(&cell), self.frame.title(column))))
    }
}

/// A cell for a message.
pub(super) fn quoted(cell: &str) -> String {
    let shown = &cell[..cell.floor_char_boundary(60)];
    format!("\"{shown}{}\"", if shown.len() < cell.len() { "..." } else { "" })
}

#[cfg(test)]
mod tests {
    use super::Decimal::{Comma, Point};
    use super::Spelling::{Ambiguous, Certain, Missing, Text};
    use super::*;

    #[test]
    fn spellings() {
        for (cell, expected) in [
            ("12", Certain(12.0, None)),
            ("−1.5", Certain(-1.5, Some(Point))),
            ("0,125", Certain(0.125, Some(Comma))),
            ("1,5E-03", Certain(0.0015, Some(Comma))),
            ("1,234", Ambiguous(1.234, Comma)),
            ("1.234", Ambiguous(1.234, Point)),
            ("1,234.5", Certain(1234.5, Some(Point))),
            ("1.234.567", Certain(1_234_567.0, Some(Comma))),
            ("1 234,5", Certain(1234.5, Some(Comma))),
            ("1'234", Certain(1234.0, None)),
            ("#N/A", Missing),
            ("1,2,3", Text),
            ("1 2", Text),
            ("<0.1", Text),
            ("5%", Text),
        ] {
            assert_eq!(spell(cell), expected, "{cell}");
        }
    }
}
