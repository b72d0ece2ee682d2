//! Sets of genes: the GMT format, with a set a line, or a table with a row for each member.

use std::collections::{HashMap, HashSet};

use super::frame::{is_comment, sampled_rows};
use super::grid::Grid;
use super::number::{is_missing, is_number};
use super::vocabulary::Role;
use crate::Result;

/// A named set of genes, such as a pathway or the targets of a regulator.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GeneSet {
    /// Its name.
    pub name: String,
    /// The names of its genes, each once.
    pub members: Vec<String>,
}

/// Whether a file is named as one in the GMT format.
pub(super) fn is_gmt(file: &str) -> bool {
    file.to_ascii_lowercase().trim_end_matches(".gz").trim_end_matches(".txt").ends_with(".gmt")
}

fn rows(grid: &Grid) -> Vec<usize> {
    (0..grid.rows()).filter(|&row| !is_comment(grid, row)).collect()
}

/// Whether a table is in that format, by its name or by its lines: each has a name of its own, and then several
/// genes after an empty description or link, or more genes than other lines.
pub(super) fn holds_sets(grid: &Grid) -> bool {
    let rows = rows(grid);
    let sample = || sampled_rows(&rows);
    let lists_genes = |row: usize| {
        grid.cells(row).skip(2).all(|cell| !is_number(&cell) || cell.len() > 1 && !cell.contains('.'))
    };
    let lengths: HashSet<usize> = sample().map(|row| grid.filled(row).count()).collect();
    let lacks_description =
        |row: usize| is_missing(&grid.cell(row, 1)) || grid.cell(row, 1).starts_with("http");
    let are_named_apart =
        || sample().map(|row| grid.cell(row, 0)).collect::<HashSet<_>>().len() == sample().count();
    is_gmt(&grid.name())
        || !grid.is_matrix()
            && lengths.iter().any(|&length| length > 3)
            && sample().all(lists_genes)
            && are_named_apart()
            && (sample().all(lacks_description)
                || lengths.len() > 2 && lengths.iter().any(|&length| length > 6))
}

/// The sets of a GMT file, whose genes start in column `first`. A name that comes again adds to its set.
pub(super) fn by_line(grid: &Grid, first: usize) -> Result<Vec<GeneSet>> {
    let members = |row: usize| grid.cells(row).skip(first).map(move |cell| (row, cell.into_owned()));
    collect(grid, rows(grid).into_iter().flat_map(members))
}

/// The sets of a GMT file, or of a table with a set and a gene on each row.
pub(super) fn read(grid: &Grid) -> Result<Vec<GeneSet>> {
    let rows = rows(grid);
    if is_gmt(&grid.name()) || rows.iter().any(|&row| grid.filled(row).count() > 2) {
        return by_line(grid, 2);
    }
    let has_header = rows.first().is_some_and(|&row| Role::of(&grid.cell(row, 1)).names_genes());
    collect(
        grid,
        rows.into_iter().skip(usize::from(has_header)).map(|row| (row, grid.cell(row, 1).into_owned())),
    )
}

/// Groups members by the first cell of their rows.
fn collect(grid: &Grid, members: impl Iterator<Item = (usize, String)>) -> Result<Vec<GeneSet>> {
    let (mut sets, mut places, mut seen) = (Vec::new(), HashMap::new(), HashSet::new());
    for (row, member) in members.filter(|(_, member)| !member.is_empty()) {
        let name = grid.cell(row, 0);
        if name.is_empty() {
            return Err(grid.error_at(row, "this set has no name; give it one, or remove the line"));
        }
        // Enrichr writes a weight after each gene.
        let weighted = member.split_once(',').filter(|(_, weight)| weight.contains('.') && is_number(weight));
        let member = weighted.map_or(&*member, |(gene, _)| gene).to_owned();
        let place = *places.entry(name).or_insert_with_key(|name| {
            sets.push(GeneSet { name: name.to_string(), members: Vec::new() });
            sets.len() - 1
        });
        if seen.insert((place, member.clone())) {
            sets[place].members.push(member);
        }
    }
    if sets.is_empty() {
        return Err(
            grid.error("no set has a gene; a GMT line has a name, a description and the genes, between tabs")
        );
    }
    Ok(sets)
}
