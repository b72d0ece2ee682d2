//! A GEO DataSet in the SOFT format, whose subsets each list the samples at one level of a variable.

use std::collections::HashMap;

use super::Declared;
use crate::Result;
use crate::read::design::Attribute;
use crate::read::frame::{Frame, labels};
use crate::read::grid::Grid;

/// GEO knows about two dozen kinds of variable.
const MOST_VARIABLES: usize = 50;

pub(super) fn read(grid: &Grid) -> Result<(Frame<'_>, Declared)> {
    let mark = |mark: &str| (0..grid.rows()).find(|&row| grid.cell(row, 0).eq_ignore_ascii_case(mark));
    let head = mark("!dataset_table_begin")
        .map(|row| row + 1)
        .filter(|&head| head < grid.rows())
        .ok_or_else(|| {
            grid.error("this SOFT file holds no GEO DataSet (GDS); for a series, give its series matrix file")
        })?;
    if mark("!dataset_table_end").is_none() {
        return Err(grid.error("there is no !dataset_table_end, so the file is cut short; copy it again"));
    }
    let frame = Frame::new(grid, head, labels(grid, head), head + 1)?;
    let columns: Vec<usize> =
        frame.columns.iter().copied().filter(|&c| frame.names[c].starts_with("GSM")).collect();
    let names: Vec<String> = columns.iter().map(|&column| frame.names[column].clone()).collect();
    let places: HashMap<&str, usize> =
        names.iter().enumerate().map(|(place, name)| (&**name, place)).collect();

    let line = |row: usize| grid.filled(row).collect::<Vec<_>>().join(",");
    let lines: Vec<String> = (0..head).map(line).collect();
    let mut variables: Vec<(&str, Vec<String>)> = Vec::new();
    for subset in lines.split(|line| line.starts_with('^')) {
        let field = |name| {
            subset.iter().find_map(|line| Some(line.strip_prefix(name)?.trim_start_matches([' ', '='])))
        };
        let [Some(kind), Some(level), Some(samples)] =
            ["!subset_type", "!subset_description", "!subset_sample_id"].map(field)
        else {
            continue;
        };
        if variables.len() < MOST_VARIABLES && variables.iter().all(|(known, _)| *known != kind) {
            variables.push((kind, vec![String::new(); names.len()]));
        }
        if let Some((_, levels)) = variables.iter_mut().find(|(known, _)| *known == kind) {
            let listed = samples.split(',').filter_map(|sample| places.get(sample.trim()));
            listed.for_each(|&place| levels[place] = level.to_owned());
        }
    }
    let variables: Vec<Attribute> =
        variables.into_iter().map(|(kind, levels)| Attribute::variable(kind, levels)).collect();
    let attributes = [Attribute::names(names)].into_iter().chain(variables).collect();
    let symbols = frame.named("identifier");
    Ok((frame, Declared { symbols, columns, attributes }))
}
