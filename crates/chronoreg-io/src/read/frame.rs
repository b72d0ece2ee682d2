//! The second stage: cells to a table, with named columns and without titles, comments and totals.

use std::borrow::Cow;
use std::collections::HashSet;

use chronoreg_core::{Notice, some_of};

use super::design::unit_of_column;
use super::grid::Grid;
use super::number::{is_missing, is_number, quoted};
use super::vocabulary::{Role, has_digit, is_among, key};
use crate::Result;

/// A header is looked for within this many rows.
pub(super) const HEADER_ROWS: usize = 100;
/// Columns are told apart on this many rows.
const SAMPLED_ROWS: usize = 200;

pub(super) struct Frame<'a> {
    pub grid: &'a Grid,
    /// The row of the names, or of the first data where there are none.
    pub head: usize,
    /// A name for every column, perhaps empty.
    pub names: Vec<String>,
    pub roles: Vec<Role>,
    /// The columns that have a name or a value.
    pub columns: Vec<usize>,
    /// The rows of data; never empty.
    pub body: Vec<usize>,
}

/// Whether a row is a comment, one of GEO's marks, or the fence around pasted text.
pub(super) fn is_comment(grid: &Grid, row: usize) -> bool {
    let is_mark =
        |cell: Cow<str>| cell.starts_with(['#', '!']) && !is_missing(&cell) || cell.starts_with("```");
    !grid.is_matrix() && grid.filled(row).next().is_some_and(is_mark)
}

/// Up to a few hundred of `rows`, from all parts.
pub(super) fn sampled_rows(rows: &[usize]) -> impl Iterator<Item = usize> + Clone {
    // An odd step that is rarely round, so as not to fall in with the period of a long table.
    rows.iter().copied().step_by(rows.len() / SAMPLED_ROWS * 2 + 1)
}

/// How many of some cells are numbers, and how many are other text.
pub(super) fn count_numbers_and_texts<'a>(cells: impl Iterator<Item = Cow<'a, str>>) -> (usize, usize) {
    cells.filter(|cell| !is_missing(cell)).fold((0, 0), |(numbers, texts), cell| match is_number(&cell) {
        true => (numbers + 1, texts),
        false => (numbers, texts + 1),
    })
}

/// The cells of a header row, without the mark of a comment.
pub(super) fn labels(grid: &Grid, row: usize) -> Vec<String> {
    let mut labels: Vec<String> = grid.cells(row).map(Cow::into_owned).collect();
    if let Some(first) = labels.first_mut() {
        *first = first.trim_start_matches(['#', ' ']).to_owned();
    }
    labels
}

impl<'a> Frame<'a> {
    /// The table under the first row whose cells `is_header` accepts, if there is one.
    pub fn under(grid: &'a Grid, is_header: impl Fn(&[String]) -> bool) -> Result<Option<Self>> {
        let early = || 0..grid.rows().min(if grid.is_matrix() { 1 } else { HEADER_ROWS });
        let comments_last =
            early().filter(|&row| !is_comment(grid, row)).chain(early().filter(|&row| is_comment(grid, row)));
        let head = comments_last.into_iter().find(|&row| is_header(&labels(grid, row)));
        head.map(|head| Self::new(grid, head, labels(grid, head), head + 1)).transpose()
    }

    /// The table whose `names` stand in row `head`, and whose data starts at row `first`.
    pub fn new(grid: &'a Grid, head: usize, mut names: Vec<String>, first: usize) -> Result<Self> {
        let mut body = body(grid, &names, first);
        if body.len() > 1 && !names.is_empty() && holds_units(grid, body[0], body[1]) {
            grid.notify(Notice::note(format!("line {} is taken as a row of units", grid.line(body[0]))));
            let units = grid.cells(body.remove(0));
            for (name, unit) in names.iter_mut().zip(units).filter(|(_, unit)| unit_of_column(unit).is_some())
            {
                if Role::of(name) == Role::Time || is_number(name) || key(name).starts_with("half") {
                    *name = format!("{name} {unit}");
                }
            }
        }
        if body.is_empty() {
            let remedy = match grid.cell(0, 0).starts_with("!Series_") {
                true => "GEO keeps the values of sequencing studies in supplementary files",
                false => "check that the file is complete",
            };
            return Err(grid.error(format!("there are no rows of data; {remedy}")));
        }
        if lacks_corner(grid, &names, &body) {
            names.insert(0, String::new());
        }
        let width = body.iter().map(|&row| grid.length(row)).fold(names.len(), usize::max);
        if !names.is_empty() && grid.separator.is_some() {
            let overflows =
                |&row: &usize| (names.len()..grid.length(row)).any(|c| !grid.cell(row, c).is_empty());
            if let Some(row) = body.iter().copied().find(overflows) {
                return Err(ragged(grid, row, names.len()));
            }
        }
        let mut used: Vec<bool> =
            (0..width).map(|c| names.get(c).is_some_and(|name| !name.is_empty())).collect();
        let unnamed: Vec<usize> = (0..width).filter(|&column| !used[column]).collect();
        for &row in &body {
            for &column in unnamed.iter().take_while(|&&column| column < grid.length(row)) {
                used[column] = used[column] || !grid.cell(row, column).is_empty();
            }
        }
        let columns: Vec<usize> = (0..width).filter(|&column| used[column]).collect();
        if columns.is_empty() {
            return Err(grid.error("the table has neither names nor values"));
        }
        names.resize(width, String::new());
        let roles = names.iter().map(|name| Role::of(name)).collect();
        Ok(Self { grid, head, names, roles, columns, body })
    }

    /// Refuses short rows, which in a table of measurements mean a lost cell or a file cut short.
    pub fn require_full_rows(&self) -> Result<()> {
        let width = self.columns.last().map_or(0, |last| last + 1);
        let short =
            self.body.iter().find(|&&row| self.grid.separator.is_some() && self.grid.length(row) < width);
        short.map_or(Ok(()), |&row| Err(ragged(self.grid, row, width)))
    }

    pub fn cells(&self, column: usize) -> impl Iterator<Item = Cow<'a, str>> {
        self.body.iter().map(move |&row| self.grid.cell(row, column))
    }

    /// Some cells of a column, from all parts.
    pub fn sample(&self, column: usize) -> impl Iterator<Item = Cow<'a, str>> {
        sampled_rows(&self.body).map(move |row| self.grid.cell(row, column))
    }

    /// Whether a column holds no more text than numbers.
    pub fn is_numeric(&self, column: usize) -> bool {
        let (numbers, texts) = count_numbers_and_texts(self.sample(column));
        numbers >= texts
    }

    /// Whether a column holds whole numbers only.
    pub fn is_whole(&self, column: usize) -> bool {
        self.cells(column).all(|cell| cell.parse::<i64>().is_ok())
    }

    /// The column of row names: the one of text without a title, or else the first.
    pub fn row_names(&self) -> usize {
        let first = self.columns[0];
        let untitled = || self.with(|role| role == Role::Blank).find(|&column| !self.is_numeric(column));
        Some(first)
            .filter(|&first| self.roles[first] != Role::Unknown || !self.is_numeric(first))
            .or_else(untitled)
            .unwrap_or(first)
    }

    /// The number of different cells in a column.
    pub fn distinct(&self, column: usize) -> usize {
        self.cells(column).collect::<HashSet<_>>().len()
    }

    /// The columns whose role passes `test`.
    pub fn with(&self, test: impl Fn(Role) -> bool) -> impl Iterator<Item = usize> {
        self.columns.iter().copied().filter(move |&column| test(self.roles[column]))
    }

    /// The column with the earliest of the names in `list`.
    pub fn named(&self, list: &str) -> Option<usize> {
        let keys: Vec<String> = self.names.iter().map(|name| key(name)).collect();
        list.split(' ').find_map(|name| keys.iter().position(|key| key == name))
    }

    /// The column that an `option` names or numbers, if it is given.
    pub fn stated(&self, option: &str, wanted: &Option<String>) -> Result<Option<usize>> {
        let Some(wanted) = wanted else { return Ok(None) };
        let by_number =
            || wanted.parse::<usize>().ok()?.checked_sub(1).filter(|&column| column < self.names.len());
        let by_key = || self.names.iter().position(|name| key(name) == key(wanted));
        let found = self.names.iter().position(|name| name == wanted).filter(|_| !is_number(wanted));
        let unknown = || {
            let names = self.titles(self.columns.iter().copied());
            self.error(format!(
                "{option} is {wanted}, but the table has {names}; give a name, or a number from 1"
            ))
        };
        found.or_else(by_number).or_else(by_key).map(Some).ok_or_else(unknown)
    }

    /// A column, for a message.
    pub fn title(&self, column: usize) -> String {
        match self.names[column].as_str() {
            "" => format!("column {}", column + 1),
            name => format!("column {}", quoted(name)),
        }
    }

    /// Several columns, for a message.
    pub fn titles(&self, columns: impl IntoIterator<Item = usize>) -> String {
        let short = |column: usize| {
            if self.names[column].is_empty() { self.title(column) } else { quoted(&self.names[column]) }
        };
        some_of(&columns.into_iter().map(short).collect::<Vec<_>>())
    }

    /// An error about the header.
    pub fn error(&self, problem: impl Into<String>) -> crate::Error {
        self.grid.error_at(self.head, problem)
    }
}

fn ragged(grid: &Grid, row: usize, width: usize) -> crate::Error {
    let (start, length) = (quoted(&grid.cell(row, 0)), grid.length(row));
    let remedy = match length > width {
        true => "look for a stray separator, a decimal comma or a missing column name",
        false => "write NA for a missing value, and check that the file is complete",
    };
    grid.error_at(row, format!("the row of {start} has {length} cells, but the header has {width}; {remedy}"))
}

/// Whether `row` is emptier than the `next`, and holds only dashes, or words above its numbers.
fn holds_units(grid: &Grid, row: usize, next: usize) -> bool {
    let is_unit = |cell: &str, below: &str| is_missing(cell) || !has_digit(cell) && is_number(below);
    let mut cells = grid.cells(row).enumerate().filter(|(_, cell)| !cell.is_empty());
    !grid.is_matrix()
        && cells.all(|(column, cell)| cell.len() < 12 && is_unit(&cell, &grid.cell(next, column)))
        && grid.filled(row).count() < grid.filled(next).count()
}

/// The rows from `first` on, without comments, repeats of the header, footnotes and totals.
fn body(grid: &Grid, names: &[String], first: usize) -> Vec<usize> {
    if grid.is_matrix() {
        return (first..grid.rows()).collect();
    }
    let repeats_header = |row| !names.is_empty() && grid.cells(row).eq(names.iter().map(String::as_str));
    let (mut body, mut skipped): (Vec<usize>, Vec<usize>) =
        (first..grid.rows()).partition(|&row| !is_comment(grid, row) && !repeats_header(row));
    let wide = body.first().is_some_and(|&row| grid.length(row) > 1);
    let is_footer = |row: &mut usize| {
        let lead = grid.filled(*row).next().unwrap_or_default();
        let is_footnote = wide && lead.split(' ').count() > 2 && grid.filled(*row).count() == 1;
        is_footnote || is_among(&key(&lead), "total totals grandtotal sum mean average")
    };
    while let Some(row) = body.pop_if(is_footer) {
        skipped.push(row);
    }
    skipped.retain(|&row| grid.filled(row).count() > 1 && !repeats_header(row));
    if !skipped.is_empty() {
        let show = |&row: &usize| {
            format!("{} (line {})", quoted(&grid.filled(row).next().unwrap_or_default()), grid.line(row))
        };
        let rows = some_of(&skipped.iter().map(show).collect::<Vec<_>>());
        grid.notify(Notice::note(format!("skipped as comments or totals: {rows}")));
    }
    body
}

/// Whether the header is one cell short, as R writes it, with nothing above the row names.
fn lacks_corner(grid: &Grid, names: &[String], body: &[usize]) -> bool {
    let Some(extent) = names.iter().rposition(|name| !name.is_empty()).map(|last| last + 1) else {
        return false;
    };
    let column =
        |column: usize| count_numbers_and_texts(sampled_rows(body).map(|row| grid.cell(row, column)));
    let most = |test: &dyn Fn(usize) -> bool| {
        2 * sampled_rows(body).filter(|&row| test(row)).count() > sampled_rows(body).count()
    };
    let (role, (numbers, texts)) = (Role::of(&names[0]), column(extent));
    if names[0].is_empty() || grid.is_matrix() || role.names_genes() && column(1).0 > column(1).1 {
        return false;
    }
    let beyond = sampled_rows(body).any(|row| !grid.cell(row, extent).is_empty());
    if grid.separator.is_some() && most(&|row| grid.length(row) == names.len() + 1) {
        // A separator at the end of each row of data also makes them one longer.
        return beyond || is_number(&names[0]) && column(0).0 == 0;
    }
    // A spreadsheet has padded the header.
    role == Role::Unknown && numbers > texts && most(&|row| !grid.cell(row, extent).is_empty())
}
