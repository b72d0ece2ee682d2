//! Rows of cells, stored compactly, which know their lines and collect the notices about them.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::BTreeMap;

use chronoreg_core::{Notice, some_of};
use unicode_normalization::UnicodeNormalization;

use crate::read::frame::is_comment;
use crate::read::limits;
use crate::table::unescaped;
use crate::{Error, Result};

#[derive(Clone, Copy)]
struct Row {
    /// The range of its cells in [`Grid::ends`].
    first: u32,
    end: u32,
    line: u32,
}

/// Where a matrix keeps a column.
#[derive(Clone, Copy)]
enum Store {
    /// As this cell of each row.
    Text(usize),
    /// From this place on, among the numbers.
    Numbers(usize),
}

/// The rows of a table that are not empty.
#[derive(Default)]
pub(in crate::read) struct Grid {
    name: String,
    /// The sheet's name, in a workbook.
    pub sheet: Option<String>,
    /// What stood between the cells, in text.
    pub separator: Option<u8>,
    /// All cells, end to end.
    text: String,
    ends: Vec<u32>,
    rows: Vec<Row>,
    /// A matrix keeps its numbers here, and says where each column is.
    numbers: Option<(Vec<f64>, Vec<Store>)>,
    notices: RefCell<Vec<Notice>>,
    /// The addresses of a sheet's formulas that have no stored result.
    pub(super) uncalculated: Vec<String>,
}

impl Grid {
    pub fn new(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    pub(super) fn of_rows(name: &str, rows: &[Vec<String>]) -> Result<Self> {
        let mut grid = Self::new(name);
        for (row, line) in rows.iter().zip(1..) {
            row.iter().try_for_each(|cell| grid.push(cell))?;
            grid.end_row(line);
        }
        Ok(grid)
    }

    pub(super) fn of_matrix(
        name: &str,
        header: &[String],
        texts: &BTreeMap<usize, Vec<String>>,
        values: Vec<f64>,
    ) -> Result<Self> {
        let mut grid = Self::new(name);
        let numeric = header.len().saturating_sub(texts.len());
        let rows = texts.values().next().map_or(values.len() / numeric.max(1), Vec::len);
        if values.len() != rows * numeric
            || texts.iter().any(|(&at, cells)| at >= header.len() || cells.len() != rows)
        {
            let shape = format!("{rows} rows and {numeric} columns");
            return Err(grid.error(format!("{} values do not make {shape}", values.len())));
        }
        header.iter().try_for_each(|title| grid.push(title))?;
        grid.keep_row(1);
        for row in 0..rows {
            texts.values().try_for_each(|cells| grid.push(&cells[row]))?;
            match values.iter().skip(row).step_by(rows).all(|value| value.is_nan()) {
                true => grid.end_row(row + 2),
                false => grid.keep_row(row + 2),
            }
        }
        let mut earlier_texts = 0;
        let stores = (0..header.len()).map(|column| {
            if !texts.contains_key(&column) {
                return Store::Numbers((column - earlier_texts) * rows);
            }
            earlier_texts += 1;
            Store::Text(earlier_texts - 1)
        });
        grid.numbers = Some((values, stores.collect()));
        Ok(grid)
    }

    /// With a row for each column, that of the `titles` first, and without comments.
    pub fn transposed(&self, titles: usize) -> Result<Self> {
        let rows: Vec<usize> =
            (0..self.rows()).filter(|&row| self.filled(row).count() > 1 && !is_comment(self, row)).collect();
        let width = rows.iter().map(|&row| self.length(row)).max().unwrap_or(0);
        limits::check(width.saturating_mul(rows.len()), limits::CELLS, "cells")
            .map_err(|problem| self.error(problem))?;
        let mut grid = Self { sheet: self.sheet.clone(), ..Self::new(&self.name) };
        for column in [titles].into_iter().chain((0..width).filter(|&column| column != titles)) {
            for (place, &row) in rows.iter().enumerate() {
                // R leaves out the corner.
                let shift = usize::from(place == 0 && self.length(row) + 1 == width);
                grid.push(&column.checked_sub(shift).map_or("".into(), |column| self.cell(row, column)))?;
            }
            grid.end_row(rows.first().map_or(1, |&row| self.line(row)));
        }
        Ok(grid)
    }

    /// Refuses a sheet whose empty cells would otherwise pass for missing values.
    pub fn check(&self) -> Result<()> {
        match self.uncalculated.is_empty() {
            true => Ok(()),
            false => Err(self.error(format!(
                "the formulas in {} have no stored result; open the workbook in a spreadsheet, recalculate and save it",
                some_of(&self.uncalculated)
            ))),
        }
    }

    pub(super) fn push(&mut self, cell: &str) -> Result<()> {
        self.text.push_str(&tidy(cell));
        self.ends.push(self.text.len() as u32);
        limits::check(self.ends.len(), limits::CELLS, "cells")
            .and_then(|()| limits::check(self.text.len(), limits::BYTES, "bytes"))
            .map_err(|problem| self.error(problem))
    }

    /// Closes a row, and forgets it if all its cells are empty.
    pub(super) fn end_row(&mut self, line: usize) {
        let first = self.rows.last().map_or(0, |row| row.end as usize);
        if self.start(first) == self.text.len() { self.ends.truncate(first) } else { self.keep_row(line) }
    }

    fn keep_row(&mut self, line: usize) {
        let first = self.rows.last().map_or(0, |row| row.end);
        self.rows.push(Row { first, end: self.ends.len() as u32, line: line as u32 });
    }

    fn start(&self, cell: usize) -> usize {
        cell.checked_sub(1).map_or(0, |previous| self.ends[previous] as usize)
    }

    /// How many cells are plain numbers.
    pub(super) fn count_numbers(&self) -> usize {
        (0..self.rows()).flat_map(|row| self.cells(row)).filter(|cell| cell.parse::<f64>().is_ok()).count()
    }

    /// Whether the first row is known to be the header, and all others to be data.
    pub fn is_matrix(&self) -> bool {
        self.numbers.is_some()
    }

    /// Whether any cell holds a comma.
    pub fn has_commas(&self) -> bool {
        self.text.contains(',')
    }

    pub fn rows(&self) -> usize {
        self.rows.len()
    }

    /// The number of cells in a row, with any empty ones at its end.
    pub fn length(&self, row: usize) -> usize {
        self.numbers
            .as_ref()
            .map_or((self.rows[row].end - self.rows[row].first) as usize, |(_, stores)| stores.len())
    }

    /// A cell; empty past the end of its row.
    pub fn cell(&self, row: usize, column: usize) -> Cow<'_, str> {
        let Row { first, end, .. } = self.rows[row];
        let place = match &self.numbers {
            Some((_, stores)) if row > 0 => match stores.get(column) {
                Some(&Store::Text(place)) => place,
                _ => {
                    let value = self.stored(row, column).filter(|value| !value.is_nan());
                    return value.map_or("".into(), |value| value.to_string().into());
                }
            },
            _ => column,
        };
        let cell = first as usize + place;
        if cell < end as usize { &self.text[self.start(cell)..self.ends[cell] as usize] } else { "" }.into()
    }

    /// A cell that was given as a number.
    pub fn stored(&self, row: usize, column: usize) -> Option<f64> {
        let (values, stores) = self.numbers.as_ref()?;
        let &Store::Numbers(start) = stores.get(column)? else { return None };
        Some(values[start + self.line(row).checked_sub(2)?])
    }

    pub fn cells(&self, row: usize) -> impl DoubleEndedIterator<Item = Cow<'_, str>> + ExactSizeIterator {
        (0..self.length(row)).map(move |column| self.cell(row, column))
    }

    /// The cells of a row that are not empty.
    pub fn filled(&self, row: usize) -> impl Iterator<Item = Cow<'_, str>> {
        self.cells(row).filter(|cell| !cell.is_empty())
    }

    pub fn line(&self, row: usize) -> usize {
        self.rows[row].line as usize
    }

    /// The file, with the sheet of a workbook.
    pub fn name(&self) -> String {
        self.sheet
            .as_ref()
            .map_or_else(|| self.name.clone(), |sheet| format!("{} (sheet {sheet})", self.name))
    }

    /// An error about the whole table.
    pub fn error(&self, problem: impl Into<String>) -> Error {
        Error::Input { file: self.name(), line: None, problem: problem.into() }
    }

    /// An error about one row.
    pub fn error_at(&self, row: usize, problem: impl Into<String>) -> Error {
        Error::Input { file: self.name(), line: Some(self.line(row)), problem: problem.into() }
    }

    pub fn notify(&self, notice: Notice) {
        self.notify_about(&self.name(), notice);
    }

    /// Collects a notice about another `file`, such as this table's sample sheet.
    pub fn notify_about(&self, file: &str, notice: Notice) {
        self.notices.borrow_mut().push(Notice { text: format!("{file}: {}", notice.text), ..notice });
    }

    pub fn take_notices(&self) -> Vec<Notice> {
        self.notices.take()
    }
}

/// A cell without what cannot be seen: outer spaces, control characters, the choice between joined
/// and separate accents, and the guards that keep a spreadsheet from converting it.
pub(in crate::read) fn tidy(cell: &str) -> Cow<'_, str> {
    if cell.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'"' && byte != b'\'') {
        return cell.into();
    }
    let visible = cell.nfc().filter(|c| !matches!(c, '\u{feff}' | '\u{200b}' | '\u{ad}'));
    let text: String = visible.map(|c| if c.is_control() || c.is_whitespace() { ' ' } else { c }).collect();
    let text = text.trim();
    // Quotes reach here after a space that follows the separator, and in Excel's ="SEPT2".
    let quoted =
        text.strip_prefix('=').unwrap_or(text).strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    unescaped(quoted.filter(|inner| !inner.contains('"')).unwrap_or(text)).trim().to_owned().into()
}
