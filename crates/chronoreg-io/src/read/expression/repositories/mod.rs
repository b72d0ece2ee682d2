//! Formats that declare their own structure: GCT, and GEO's series matrices and DataSets.

mod gct;
mod geo;
mod soft;

pub(super) use geo::series_matrix;

use crate::Result;
use crate::read::design::Attribute;
use crate::read::frame::Frame;
use crate::read::grid::Grid;

/// What a format says of its table, whose ids are in the first column.
pub(super) struct Declared {
    pub symbols: Option<usize>,
    /// Those of the samples.
    pub columns: Vec<usize>,
    pub attributes: Vec<Attribute>,
}

/// The table in a format that says where its samples are.
pub(super) fn declared(grid: &Grid) -> Result<Option<(Frame<'_>, Declared)>> {
    match &*grid.cell(0, 0) {
        "#1.2" | "#1.3" if grid.rows() > 2 => gct::read(grid).map(Some),
        first if first.starts_with('^') && first.contains('=') => soft::read(grid).map(Some),
        _ => Ok(None),
    }
}
