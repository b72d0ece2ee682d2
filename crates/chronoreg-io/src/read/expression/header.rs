//! The header of an expression table, which may take several rows.

use std::collections::HashSet;

use super::repositories::{self, Declared};
use crate::Result;
use crate::read::design::unit_of_column;
use crate::read::frame::{Frame, HEADER_ROWS, count_numbers_and_texts, is_comment, labels, sampled_rows};
use crate::read::grid::Grid;
use crate::read::number::{is_number, parse_number, quoted};
use crate::read::vocabulary::{Role, has_digit, is_among, key};

/// An expression table with its header rows.
pub(super) struct HeadedTable<'a> {
    pub frame: Frame<'a>,
    /// The header rows other than the frame's own, each with a label for every column.
    pub others: Vec<Vec<String>>,
    /// The samples, where the format says which they are.
    pub declared: Option<Declared>,
}

/// Finds the header. Unless it is `trusted`, one that looks like a gene's values is refused.
pub(super) fn find(grid: &Grid, trusted: bool) -> Result<HeadedTable<'_>> {
    if grid.is_matrix() {
        return Ok(HeadedTable {
            frame: Frame::new(grid, 0, labels(grid, 0), 1)?,
            others: Vec::new(),
            declared: None,
        });
    }
    if let Some((frame, declared)) = repositories::declared(grid)? {
        return Ok(HeadedTable { frame, others: Vec::new(), declared: Some(declared) });
    }
    let rows: Vec<usize> = (0..grid.rows()).filter(|&row| !is_comment(grid, row)).collect();
    let shape = Shape::of(grid, &rows)?;
    let start = shape.first_header(&rows)?;
    let levels = shape.levels_below(start);
    let below = rows.iter().copied().skip_while(|&row| row <= start).take(HEADER_ROWS).enumerate();
    let below =
        below.take_while(|&(count, row)| count < levels || shape.continues(start, row)).map(|(_, row)| row);
    let block: Vec<usize> = [start].into_iter().chain(below).collect();
    if !trusted && shape.is_data(start) {
        let remedy = "add a header with the times, or if this is one, give ⟦orientation=genes-in-rows⟧";
        return Err(grid.error_at(
            start,
            format!("the row of {} looks like data, not a header; {remedy}", quoted(&shape.corner(start))),
        ));
    }

    let score = |&row: &usize| labels(grid, row).iter().map(|name| weight(Role::of(name))).sum::<usize>();
    let head = block.iter().copied().rev().max_by_key(score).unwrap_or(start);
    let mut others: Vec<Vec<String>> =
        block.iter().filter(|&&row| row != head).map(|&row| labels(grid, row)).collect();
    others.extend(shape.groups_above(start));
    let mut frame = Frame::new(grid, head, labels(grid, head), block[block.len() - 1] + 1)?;
    frame.require_full_rows()?;
    others.retain(|labels| !labels.iter().any(|label| is_among(&key(label), "eweight eorder")));
    for labels in &mut others {
        labels.resize(frame.names.len(), String::new());
    }
    if !others.is_empty() {
        others.iter_mut().chain([&mut frame.names]).for_each(|labels| shape.unmerge(labels));
    }
    Ok(HeadedTable { frame, others, declared: None })
}

fn weight(role: Role) -> usize {
    match role {
        Role::Blank | Role::Unknown => 0,
        Role::Id | Role::Symbol => 2,
        _ => 1,
    }
}

/// What the rows of data look like.
struct Shape<'a> {
    grid: &'a Grid,
    /// The usual number of cells that are not empty.
    filled: usize,
    /// The first column in use.
    first: usize,
    /// The columns of numbers.
    numeric: Vec<usize>,
}

impl<'a> Shape<'a> {
    fn of(grid: &'a Grid, rows: &[usize]) -> Result<Self> {
        let sample = sampled_rows(&rows[rows.len() / 2..]);
        let mut counts: Vec<usize> = sample.clone().map(|row| grid.filled(row).count()).collect();
        counts.sort_unstable();
        let width = sample.clone().map(|row| grid.length(row)).max().unwrap_or(0);
        let cells = |column| sample.clone().map(move |row| grid.cell(row, column));
        let first = (0..width).find(|&column| cells(column).any(|cell| !cell.is_empty())).unwrap_or(0);
        let numeric = (first..width).filter(
            |&column| matches!(count_numbers_and_texts(cells(column)), (numbers, texts) if numbers > texts),
        );
        let filled = counts.get(counts.len() * 3 / 4).copied().unwrap_or(0);
        if filled < 2 && rows.iter().all(|&row| grid.filled(row).count() < 2) {
            return Err(grid.error(
                "there is no table of several columns here; separate cells by tabs, commas or semicolons",
            ));
        }
        Ok(Self { grid, filled, first, numeric: numeric.collect() })
    }

    fn corner(&self, row: usize) -> String {
        self.grid.cell(row, self.first).trim_start_matches(['#', ' ']).to_owned()
    }

    fn values(&self, row: usize) -> impl Iterator<Item = std::borrow::Cow<'a, str>> {
        self.numeric.iter().map(move |&column| self.grid.cell(row, column))
    }

    /// The first row that is about as full as the data; the comment before it, if that is as full.
    fn first_header(&self, rows: &[usize]) -> Result<usize> {
        let count = |row: usize| self.grid.filled(row).count();
        let is_full = |row: usize| {
            count(row) > 1 && (count(row) + 1 >= self.filled || 4 * count(row) >= 3 * self.filled)
        };
        let roles = |row: usize| {
            labels(self.grid, row)
                .iter()
                .map(|name| Role::of(name))
                .filter(|&role| weight(role) > 0)
                .collect::<HashSet<_>>()
        };
        let early = || rows.iter().copied().take(HEADER_ROWS);
        let is_named = |row: usize| count(row) > 2 && Role::of(&self.corner(row)).names_genes();
        let start = early()
            .find(|&row| is_full(row) || is_named(row))
            .ok_or_else(|| self.grid.error("no header is found"))?;
        // In a narrow table, a line such as "Exported, today" is full enough too.
        if count(start) == 2
            && let Some(named) = early().take(10).find(|&row| roles(row).len() > 1)
        {
            return Ok(named);
        }
        let is_commented_header = |&row: &usize| {
            self.grid.cell(row, self.first).starts_with('#')
                && is_full(row)
                && self.grid.length(row) <= self.grid.length(start)
        };
        Ok(start.checked_sub(1).filter(is_commented_header).unwrap_or(start))
    }

    /// pandas ends a header of several levels with a row that only names the ids.
    fn levels_below(&self, start: usize) -> usize {
        const MOST: usize = 8;
        let names_ids = |row| self.grid.filled(row).count() == 1 && Role::of(&self.corner(row)).names_genes();
        (start + 1..self.grid.rows()).take(MOST).position(names_ids).map_or(0, |levels| levels + 1)
    }

    /// Whether `row`, below the header row `start`, is another header row.
    fn continues(&self, start: usize, row: usize) -> bool {
        let (corner, (numbers, texts)) = (self.corner(row), count_numbers_and_texts(self.values(row)));
        let is_time_column = Role::of(&corner) == Role::Time && corner.len() > 3;
        let is_named = is_among(
            &key(&corner),
            "eweight eorder gene genes geneid id sample series condition genotype treatment replicate batch",
        );
        let is_units = texts > 0
            && self
                .values(row)
                .all(|cell| cell.is_empty() || unit_of_column(&cell).is_some() && !has_digit(&cell));
        let is_text =
            texts > numbers && !is_units && (texts > 2 || self.values(row).all(|cell| !has_digit(&cell)));
        let repeats = || self.values(start).collect::<HashSet<_>>().len() < self.numeric.len();
        // `rep` and `dose` may be genes, whose values are not a few small numbers.
        let is_design = Role::of(&corner).describes_samples()
            && self.values(row).all(|cell| cell.parse::<u8>().is_ok())
            && 2 * self.values(row).collect::<HashSet<_>>().len() <= self.numeric.len();
        is_time_column
            || is_design
            || is_named
            || is_text
            || corner.is_empty()
                && !is_units
                && self.first + 3 < self.filled
                && !self.numeric.contains(&self.first)
                && repeats()
    }

    /// Whether a row holds a name and numbers that are unlike times.
    fn is_data(&self, row: usize) -> bool {
        let corner = self.corner(row);
        let Some(values) = self.values(row).map(|cell| parse_number(&cell)).collect::<Option<Vec<f64>>>()
        else {
            return false;
        };
        let signs = [has_digit(&corner), !values.is_sorted(), !values.contains(&0.0)];
        Role::of(&corner) == Role::Unknown
            && !is_number(&corner)
            && values.len() > 2
            && signs.iter().filter(|&&sign| sign).count() > 1
    }

    /// The sparse rows just above the header, whose labels each span several columns.
    fn groups_above(&self, start: usize) -> impl Iterator<Item = Vec<String>> {
        let is_groups = |&row: &usize| {
            !is_comment(self.grid, row)
                && self.values(row).filter(|cell| !cell.is_empty()).count() > 1
                && self.grid.line(row) + start - row == self.grid.line(start)
        };
        (0..start)
            .rev()
            .take_while(is_groups)
            .map(|row| labels(self.grid, row))
            .collect::<Vec<_>>()
            .into_iter()
    }

    /// A spreadsheet keeps the label of merged cells in the first of them.
    fn unmerge(&self, labels: &mut [String]) {
        for pair in self
            .numeric
            .windows(2)
            .filter(|pair| pair[1] < labels.len() && pair[0] != self.first)
            .collect::<Vec<_>>()
        {
            if labels[pair[1]].is_empty() {
                labels[pair[1]] = labels[pair[0]].clone();
            }
        }
    }
}
