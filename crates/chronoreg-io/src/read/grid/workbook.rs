//! The sheets of an xlsx workbook, as cells.

use std::collections::{BTreeMap, HashMap};
use std::io::{self, Cursor, Read};

use calamine::{DataRef, Reader, Sheet, SheetType, SheetVisible, Style, Xlsx, XlsxError};
use chronoreg_core::some_of;

use super::Grid;
use crate::read::design::unit_in;
use crate::read::limits;
use crate::{Error, Result};

const MONTHS: [&str; 12] =
    ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
/// Excel's own limit.
const COLUMNS: u32 = 16_384;

/// The sheets that are `wanted`, or the one that is named after the table's `role`, or else all visible ones.
pub(super) fn sheets(file: &str, bytes: &[u8], role: &str, wanted: Option<&str>) -> Result<Vec<Grid>> {
    let fault = |problem| Error::Input { file: file.to_owned(), line: None, problem };
    check_size(bytes).map_err(fault)?;
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(|cause| fault(damaged(cause)))?;
    let all = book.sheets_metadata().to_vec();
    let named = |name: &str| all.iter().find(|sheet| sheet.name.trim().eq_ignore_ascii_case(name));
    let stated = |wanted: &str| {
        let numbered = || all.get(wanted.parse::<usize>().ok()?.checked_sub(1)?);
        named(wanted).or_else(numbered).ok_or_else(|| {
            let names = some_of(&all.iter().map(|sheet| &sheet.name).collect::<Vec<_>>());
            fault(format!("there is no sheet {wanted}; ⟦sheet⟧ takes one of {names}"))
        })
    };
    let is_visible =
        |sheet: &&Sheet| sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet;
    let chosen: Vec<&Sheet> = match (named(wanted.unwrap_or(role)), wanted) {
        (Some(sheet), _) => vec![sheet],
        (None, Some(wanted)) => wanted.split(',').map(|name| stated(name.trim())).collect::<Result<_>>()?,
        (None, None) => all.iter().filter(is_visible).collect(),
    };
    chosen.into_iter().map(|sheet| read(&mut book, file, &sheet.name)).collect()
}

/// The refusal of a workbook in which each of `grids` could be meant.
pub(super) fn several(grids: &[&Grid], role: &str) -> String {
    let names: Vec<&str> = grids.iter().filter_map(|grid| grid.sheet.as_deref()).collect();
    let remedy = match role {
        "expression" => format!("choose one with ⟦sheet⟧, or join them with ⟦sheet={}⟧", names.join(",")),
        _ => format!("name the right one \"{role}\""),
    };
    format!("the sheets {} could each be meant; {remedy}", some_of(&names))
}

/// The way to a workbook's sheets other than the one that was `tried`.
pub(super) fn others(grids: &[Grid], tried: &Grid) -> String {
    let others = grids.iter().filter(|grid| grid.sheet != tried.sheet).filter_map(|grid| grid.sheet.as_ref());
    format!("or choose another sheet with ⟦sheet⟧: {}", some_of(&others.collect::<Vec<_>>()))
}

fn damaged(cause: impl std::fmt::Display) -> String {
    format!(
        "this is not an xlsx workbook, or it is damaged ({cause}); unpack it, or save it again as xlsx or CSV"
    )
}

/// The sizes that an archive declares may be false, so it is also unpacked, into nothing.
fn check_size(bytes: &[u8]) -> std::result::Result<(), String> {
    let check = |size: u128| {
        limits::check(size.try_into().unwrap_or(usize::MAX), limits::BYTES, "bytes after decompression")
    };
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    check(archive.decompressed_size().unwrap_or(0))?;
    let mut size = 0;
    for index in 0..archive.len() {
        let mut part = archive.by_index(index).map_err(damaged)?.take(limits::BYTES as u64 + 1 - size);
        size += io::copy(&mut part, &mut io::sink()).map_err(damaged)?;
        check(size.into())?;
    }
    Ok(())
}

fn read(book: &mut Xlsx<Cursor<&[u8]>>, file: &str, sheet: &str) -> Result<Grid> {
    let mut grid = Grid::new(file);
    grid.sheet = Some(sheet.to_owned());
    let merged = book.merge_cells_by_sheet_name(sheet).map_err(|cause| grid.error(damaged(cause)))?;
    let last_rows: HashMap<_, _> = merged.iter().map(|area| (area.start, area.end.0)).collect();
    let mut cells = book.worksheet_cells_reader(sheet).map_err(|cause| grid.error(damaged(cause)))?;
    let format =
        |style: &Style| Format::of(style.number_format.as_ref().map_or("", |format| &format.format_code));
    let formats: Vec<Format> = cells.styles().iter().map(format).collect();
    let (mut open, mut next, mut has_blanks) = (OpenRow::default(), (0, 0), false);
    while let Some((cell, style)) =
        cells.next_cell_with_style_id().map_err(|cause| grid.error(damaged(cause)))?
    {
        let ((row, column), text) = (cell.get_position(), text(cell.get_value(), formats.get(style)));
        if (row, column) < next || column >= COLUMNS {
            return Err(grid.error(damaged("cells are out of order")));
        }
        if text.is_empty() {
            has_blanks = true;
            continue;
        }
        if row > next.0 {
            open.close(&mut grid, next.0)?;
            open.0.retain(|_, (_, last_row)| *last_row >= row);
        }
        open.0.insert(column, (text, last_rows.get(&(row, column)).copied().unwrap_or(row)));
        next = (row, column + 1);
    }
    open.close(&mut grid, next.0)?;
    drop(cells);
    if has_blanks {
        grid.uncalculated = uncalculated(book, sheet).map_err(|cause| grid.error(damaged(cause)))?;
    }
    Ok(grid)
}

/// The addresses of the formulas without a result, as programs other than spreadsheets write them.
fn uncalculated(book: &mut Xlsx<Cursor<&[u8]>>, sheet: &str) -> std::result::Result<Vec<String>, XlsxError> {
    let (mut cells, mut found) = (book.worksheet_cells_reader(sheet)?, Vec::new());
    while let Some(cell) = cells.next_cell_with_formula_metadata()? {
        if cell.formula.is_some() && cell.value == DataRef::Empty {
            let places = std::iter::successors(Some(cell.pos.1), |place| (place / 26).checked_sub(1));
            let letters: Vec<char> = places.map(|place| char::from(b'A' + (place % 26) as u8)).collect();
            found.push(format!("{}{}", letters.iter().rev().collect::<String>(), u64::from(cell.pos.0) + 1));
        }
    }
    Ok(found)
}

/// What a number format adds to a value.
enum Format {
    Nothing,
    /// A unit of time, as in `0" min"`.
    Unit(String),
    /// A time of day, after a date.
    Clock,
}

impl Format {
    fn of(code: &str) -> Self {
        let code = code.split(';').next().unwrap_or(code);
        let words: String = code.chars().filter(|c| c.is_alphabetic()).collect();
        match code.contains(['"', '\\']) && unit_in(words.trim_start_matches("General")).is_some() {
            true => Self::Unit(words.trim_start_matches("General").to_owned()),
            false if code.contains(':') => Self::Clock,
            false => Self::Nothing,
        }
    }
}

/// The cells of a row by column, each with the last row that it is merged with, and so holds for.
#[derive(Default)]
struct OpenRow(BTreeMap<u32, (String, u32)>);

impl OpenRow {
    fn close(&self, grid: &mut Grid, row: u32) -> Result<()> {
        let mut next = 0;
        for (&column, (text, _)) in &self.0 {
            (next..column).try_for_each(|_| grid.push(""))?;
            grid.push(text)?;
            next = column + 1;
        }
        grid.end_row(row as usize + 1);
        Ok(())
    }
}

/// A value as Excel shows it, so that a gene turned into a date is recognised as in a CSV file.
fn text(value: &DataRef, format: Option<&Format>) -> String {
    let with_unit = |text: &str| match format {
        Some(Format::Unit(unit)) if text.parse::<f64>().is_ok() => format!("{text} {unit}"),
        _ => text.to_owned(),
    };
    match value {
        DataRef::Empty => String::new(),
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(number) => with_unit(&number.to_string()),
        DataRef::Bool(flag) => flag.to_string(),
        DataRef::Error(error) => error.to_string(),
        DataRef::SharedString(text) => with_unit(text),
        DataRef::String(text) => with_unit(text),
        DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text.clone(),
        DataRef::DateTime(moment) if moment.is_duration() || !(1.0..1e6).contains(&moment.as_f64()) => {
            let seconds = (moment.as_f64() * 86_400.0).round() as i64;
            format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
        }
        DataRef::DateTime(date) => {
            let (year, month, day, hour, minute, second, _) = date.to_ymd_hms_milli();
            match format {
                Some(Format::Clock) => {
                    format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
                }
                _ => format!("{day}-{}", MONTHS[(usize::from(month) + 11) % 12]),
            }
        }
    }
}
