//! The first stage: bytes to cells.

mod bytes;
mod delimited;
mod source;
mod storage;
mod workbook;

use bytes::Content;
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
    let mut input = Input { role: role.to_owned(), name: source.name(), sha256: None };
    let name = input.name.clone();
    let fault = |problem| Error::Input { file: name.clone(), line: None, problem };
    let grids = match source {
        Source::File(path) => {
            let (content, sha256) = bytes::load(&path).map_err(fault)?;
            input.sha256 = Some(sha256);
            match content {
                Content::Workbook(bytes) => workbook::sheets(&name, &bytes, role, sheet)?,
                Content::Text(_) if sheet.is_some() => {
                    return Err(fault("⟦sheet⟧ is for xlsx workbooks".into()));
                }
                Content::Text(text) => vec![delimited::split(&name, text)?],
            }
        }
        Source::Rows { rows, .. } => vec![Grid::of_rows(&name, &rows)?],
        Source::Matrix { header, texts, values, .. } => {
            vec![Grid::of_matrix(&name, &header, &texts, values)?]
        }
    };
    let mut outcomes: Vec<_> =
        grids.iter().filter(|grid| grid.rows() > 0).map(|grid| (grid, read(grid))).collect();
    outcomes.sort_by_cached_key(|(grid, _)| std::cmp::Reverse(grid.count_numbers()));
    // A fault in the main sheet of measurements must not make a lesser sheet stand in for it.
    let main_failed = role == "expression" && outcomes.first().is_some_and(|(_, outcome)| outcome.is_err());
    if !main_failed && outcomes.iter().any(|(_, outcome)| outcome.is_ok()) {
        outcomes.retain(|(_, outcome)| outcome.is_ok());
        if outcomes.len() > 1 {
            return Err(fault(workbook::several(outcomes.iter().map(|(grid, _)| *grid), role)));
        }
    }
    let (grid, outcome) = outcomes.into_iter().next().ok_or_else(|| fault("the file is empty".into()))?;
    let value = outcome?;
    reading.notices.extend(grid.take_notices());
    reading.inputs.push(input);
    Ok(value)
}
