//! Sets of genes: the GMT format, with a set a line, or a table with a row for each member.

use std::collections::{BTreeSet, HashMap, HashSet};

use chronoreg_core::Notice;
use chronoreg_core::data::GeneSet;

use super::Names;
use super::frame::{is_comment, sampled_rows};
use super::grid::Grid;
use super::number::{is_missing, is_number};
use super::vocabulary::Role;
use crate::Result;

/// A named set of genes, such as a pathway or the targets of a regulator.
pub(super) struct ListedSet {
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
            && sample().any(|row| grid.length(row) > 3)
            && sample().all(lists_genes)
            && are_named_apart()
            && (sample().all(lacks_description)
                || lengths.len() > 2 && lengths.iter().any(|&length| length > 6))
}

/// The sets of a GMT file, whose genes start in column `first`. A name that comes again adds to its set.
pub(super) fn by_line(grid: &Grid, first: usize) -> Result<Vec<ListedSet>> {
    let members = |row: usize| grid.cells(row).skip(first).map(move |cell| (row, cell.into_owned()));
    collect(grid, rows(grid).into_iter().flat_map(members))
}

/// The sets with their genes in the expression table. Most sets of a collection have some that it lacks.
pub(super) fn read(grid: &Grid, names: &Names) -> Result<Vec<GeneSet>> {
    let listed = listed(grid)?;
    let all: Vec<&String> =
        listed.iter().flat_map(|set| &set.members).collect::<BTreeSet<_>>().into_iter().collect();
    let matches = names.find_all(&all);
    let found = all.len() - matches.unknown.len();
    if found == 0 {
        let (theirs, ours) = (all[0], names.examples());
        return Err(grid.error(format!(
            "none of the sets' genes is in the expression table: this file has {theirs}, and the table has {ours}; use \
             one kind of id in both, or give ⟦organism⟧"
        )));
    }
    matches.notice.into_iter().for_each(|notice| grid.notify(notice));
    grid.notify(Notice::note(format!(
        "{} sets; {found} of their {} genes are in the table",
        listed.len(),
        all.len()
    )));
    let genes_of: HashMap<&String, Vec<usize>> = all.into_iter().zip(matches.genes).collect();
    let set = |set: &ListedSet| {
        let genes: BTreeSet<usize> =
            set.members.iter().flat_map(|member| &genes_of[member]).copied().collect();
        GeneSet { name: set.name.clone(), genes: Vec::from_iter(genes) }
    };
    Ok(listed.iter().map(set).filter(|set| !set.genes.is_empty()).collect())
}

/// The sets of a GMT file, or of a table with a set and a gene on each row.
fn listed(grid: &Grid) -> Result<Vec<ListedSet>> {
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
fn collect(grid: &Grid, members: impl Iterator<Item = (usize, String)>) -> Result<Vec<ListedSet>> {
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
            sets.push(ListedSet { name: name.to_string(), members: Vec::new() });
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
