//! GCT 1.2 and 1.3, whose second line gives the numbers of rows, samples and annotations.

use chronoreg_core::Notice;

use super::Declared;
use crate::Result;
use crate::read::design::Attribute;
use crate::read::frame::{Frame, labels};
use crate::read::grid::Grid;

/// What cmapPy writes for a missing annotation.
const FILLER: &str = "-666";

pub(super) fn read(grid: &Grid) -> Result<(Frame<'_>, Declared)> {
    let sizes = grid
        .filled(1)
        .map(|cell| cell.parse::<u32>().ok().map(|size| size as usize))
        .collect::<Option<Vec<_>>>();
    let (genes, samples, about_genes, about_samples) = match sizes.as_deref() {
        Some(&[genes, samples]) => (genes, samples, 1, 0),
        Some(&[genes, samples, about_genes, about_samples]) => (genes, samples, about_genes, about_samples),
        _ => return Err(grid.error_at(1, "a GCT file gives its numbers of rows and columns on this line")),
    };
    let first = (3 + about_samples).min(grid.rows());
    let frame = Frame::new(grid, 2, labels(grid, 2), first)?;
    let (rows, width) = (grid.rows() - first, frame.columns.last().map_or(0, |last| last + 1));
    if rows < genes || width != 1 + about_genes + samples {
        return Err(grid.error_at(
            1,
            format!(
                "{genes} rows and {samples} samples are declared, but {rows} and {} are there; the file is cut short, or \
                 this line was not corrected after an edit",
                width.saturating_sub(1 + about_genes)
            ),
        ));
    }
    if rows > genes {
        grid.notify(Notice::warning(format!(
            "{genes} rows are declared, but there are {rows}; all are read"
        )));
    }
    frame.require_full_rows()?;
    let columns: Vec<usize> = (1 + about_genes..width).collect();
    let values = |row: usize| {
        let cells = columns.iter().map(|&column| grid.cell(row, column));
        cells.map(|cell| if cell == FILLER { String::new() } else { cell.into_owned() }).collect()
    };
    let described = (3..first).map(|row| Attribute::new(&grid.cell(row, 0), values(row)));
    let attributes = [Attribute::names(values(2))].into_iter().chain(described).collect();
    Ok((frame, Declared { symbols: None, columns, attributes }))
}
