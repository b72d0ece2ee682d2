//! Sample sheets that do not have a row a sample and a column a factor.

use std::collections::{HashMap, HashSet};

use super::{Attribute, is_time, roles};
use crate::read::frame::{HEADER_ROWS, is_comment};
use crate::read::grid::Grid;
use crate::read::number::flag;
use crate::read::vocabulary::Role;

/// The column that says what each row holds, if the samples are in columns: a row is called time and holds times.
pub(super) fn column_of_titles(grid: &Grid) -> Option<usize> {
    let names_time = |cell: &str| cell.len() > 1 && roles::of(cell).1 == Role::Time;
    let rows = || {
        (0..grid.rows().min(HEADER_ROWS))
            .filter(|&row| !is_comment(grid, row) && grid.filled(row).count() > 1)
    };
    let titles_times = |row: usize| {
        let column =
            [0, grid.length(row) - 1].into_iter().find(|&column| names_time(&grid.cell(row, column)))?;
        let times = grid.cells(row).filter(|cell| is_time(cell)).count();
        (times > 1 && 2 * times >= grid.filled(row).count()).then_some(column)
    };
    // In a sheet that has its times in a column, a sample may be called `day` or `h_a`.
    let has_column = |titles: usize| {
        rows()
            .take(1)
            .any(|row| grid.cells(row).enumerate().any(|(at, cell)| at != titles && names_time(&cell)))
    };
    rows().find_map(titles_times).filter(|&titles| !has_column(titles))
}

/// Joins columns of 0 and 1 that each mark a group, as in maSigPro's designs, into one factor. A sample that is
/// in several groups is their shared start.
pub(super) fn join_indicators(columns: &mut Vec<Attribute>) {
    let is_indicator = |it: &Attribute| {
        matches!(it.role, Role::Unknown | Role::Factor)
            && it.varies()
            && it.values.iter().all(|v| flag(v).is_some())
    };
    let indicators: Vec<&Attribute> = columns.iter().filter(|it| is_indicator(it)).collect();
    let [first, _, ..] = indicators[..] else { return };
    let groups = |at: usize| indicators.iter().filter(move |it| flag(&it.values[at]) == Some(true));
    let sizes: Vec<usize> = (0..first.values.len()).map(|at| groups(at).count()).collect();
    if sizes.contains(&0) || 2 * sizes.iter().filter(|&&size| size == 1).count() <= sizes.len() {
        return;
    }
    let level =
        |at: usize| groups(at).next().filter(|_| sizes[at] == 1).map_or(String::new(), |it| it.title.clone());
    let title = indicators.iter().map(|it| &*it.title).collect::<Vec<_>>().join("/");
    let values = (0..sizes.len()).map(level).collect();
    columns.retain(|it| !is_indicator(it));
    columns.push(Attribute { name: title.clone(), title, role: Role::Factor, values });
}

/// The rows to keep of a sheet with one for each file or lane: the first of those that are for one sample and
/// agree in its design. `places` has the sample of each row.
pub(super) fn one_for_each_sample(columns: &[Attribute], places: &[usize]) -> Vec<usize> {
    let samples = places.iter().collect::<HashSet<_>>().len();
    if samples == places.len() {
        return (0..samples).collect();
    }
    // A shared control is listed again too, but under another condition, and most samples are not.
    let describes_files = |it: &Attribute| match it.role {
        Role::Technical | Role::Batch | Role::Sample | Role::Blank => true,
        Role::Unknown => {
            let mut first = HashMap::new();
            let differing =
                places.iter().zip(&it.values).filter(|(place, v)| first.entry(*place).or_insert(*v) != v);
            2 * differing.map(|(place, _)| place).collect::<HashSet<_>>().len() > samples
                || it.values.iter().collect::<HashSet<_>>().len() == places.len()
        }
        _ => false,
    };
    let design: Vec<&Attribute> = columns.iter().filter(|it| !describes_files(it)).collect();
    let mut seen = HashSet::new();
    let is_new = |&row: &usize| {
        seen.insert((places[row], design.iter().map(|it| &it.values[row]).collect::<Vec<_>>()))
    };
    (0..places.len()).filter(is_new).collect()
}
