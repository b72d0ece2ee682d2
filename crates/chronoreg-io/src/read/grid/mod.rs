//! The first stage: bytes to cells.

mod bytes;
mod delimited;
mod source;
mod storage;
mod workbook;

use bytes::Content;
pub(super) use bytes::{checksum, stream};
pub use source::Source;
pub(super) use storage::{Grid, tidy};

use super::{Input, Reading};
use crate::{Error, Result};

/// Gives the cells of `source` to `read`, and records the file and the notices in `reading`.
pub(super) fn open<T>(
    source: Source,
    role: &str,
    sheet: Option<&str>,
    reading: &mut Reading,
    read: impl Fn(&Grid) -> Result<T>,
) -> Result<T> {
    let file = source.name();
    let grids = load(source, role, sheet, reading)?;
    read_one(&file, &grids, role, reading, read)
}

/// The cells of `source`: of each sheet that may be meant, in a workbook. The file is recorded in `reading`.
pub(super) fn load(
    source: Source,
    role: &str,
    sheet: Option<&str>,
    reading: &mut Reading,
) -> Result<Vec<Grid>> {
    let mut input = Input { role: role.to_owned(), name: source.name(), sha256: None };
    let name = input.name.clone();
    let error = |problem| Error::Input { file: name.clone(), line: None, problem };
    let mut grids = match source {
        Source::File(path) => {
            let (content, sha256) = bytes::load(&path).map_err(error)?;
            input.sha256 = Some(sha256);
            match content {
                Content::Workbook(bytes) => workbook::sheets(&name, &bytes, role, sheet)?,
                Content::Text(_) if sheet.is_some() => {
                    return Err(error("⟦sheet⟧ is for xlsx workbooks".into()));
                }
                Content::Text(text) => vec![delimited::split(&name, text)?],
            }
        }
        Source::Rows { rows, .. } => vec![Grid::of_rows(&name, &rows)?],
        Source::Matrix { header, texts, values, .. } => {
            vec![Grid::of_matrix(&name, &header, &texts, values)?]
        }
        Source::Several(_) | Source::Sparse(_) => {
            return Err(error(format!("the {role} must be one plain table")));
        }
    };
    grids.retain(|grid| grid.rows() > 0);
    if grids.is_empty() {
        return Err(error("the file is empty".into()));
    }
    reading.inputs.push(input);
    Ok(grids)
}

/// What `read` makes of the one of a file's `grids` that it accepts. Its notices are recorded in `reading`.
pub(super) fn read_one<T>(
    file: &str,
    grids: &[Grid],
    role: &str,
    reading: &mut Reading,
    read: impl Fn(&Grid) -> Result<T>,
) -> Result<T> {
    let mut outcomes: Vec<_> =
        grids.iter().map(|grid| (grid, grid.check().and_then(|()| read(grid)))).collect();
    outcomes.sort_by_cached_key(|(grid, _)| std::cmp::Reverse(grid.count_numbers()));
    let fitting: Vec<&Grid> =
        outcomes.iter().filter(|(_, outcome)| outcome.is_ok()).map(|(grid, _)| *grid).collect();
    if fitting.len() > 1 {
        return Err(Error::Input {
            file: file.to_owned(),
            line: None,
            problem: workbook::several(&fitting, role),
        });
    }
    // A fault in the main sheet of measurements must not make a lesser sheet stand in for it.
    let chosen = outcomes.iter().position(|(_, outcome)| outcome.is_ok()).filter(|_| role != "expression");
    let (grid, outcome) = outcomes.swap_remove(chosen.unwrap_or(0));
    let value = outcome.map_err(|error| match error {
        Error::Input { file, line, problem } if role == "expression" && grids.len() > 1 => {
            Error::Input { file, line, problem: format!("{problem}; {}", workbook::others(grids, grid)) }
        }
        other => other,
    })?;
    reading.notices.extend(grid.take_notices());
    Ok(value)
}
