//! Lists of genes: a name a line, all on one line, or one column of a table.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashSet};

use chronoreg_core::Notice;

use super::Names;
use super::edges::REGULATORS;
use super::frame::{Frame, is_comment, labels};
use super::grid::Grid;
use super::number::flag;
use super::vocabulary::{Role, is_among, key, words};
use crate::Result;

const HEADERS: &str = "tf tfs tfname tfnames transcriptionfactor transcriptionfactors regulator regulators target \
                       targets targetgene targetgenes genelist v1";

/// The different names in a list for a `role` such as `regulators`. The `known` genes, if given,
/// show which column is meant.
pub(super) fn read(grid: &Grid, role: &str, known: Option<&Names>) -> Result<Vec<String>> {
    let is_known = |name: &str| known.is_some_and(|names| !names.find(name).genes.is_empty());
    let is_heading =
        |name: &String| Role::of(name).names_genes() || is_among(&key(name), HEADERS) || name == "x";
    let rows = || (0..grid.rows()).filter(|&row| !is_comment(grid, row));
    let is_title = |&row: &usize| {
        grid.filled(row).all(|cell| !is_known(&cell))
            && grid.filled(row).any(|cell| cell.contains([' ', '=']))
    };
    let is_header = |&row: &usize| {
        labels(grid, row).iter().any(is_heading)
            && (rows().nth(1).is_some() || !grid.filled(row).any(|cell| is_known(&cell)))
    };
    // A header comes first or after titles; further down, TF is transferrin.
    let head = rows().take(rows().take_while(is_title).count() + 1).find(is_header);
    let mut frame = match head {
        Some(head) => Frame::new(grid, head, labels(grid, head), head + 1)?,
        None => Frame::new(grid, 0, Vec::new(), 0)?,
    };
    refuse_filter(&frame, role)?;
    // A name such as ARG5,6 may hold what looked like the separator.
    let rejoined = |&row: &usize| {
        let name = grid.filled(row).collect::<Vec<_>>().join(&char::from(grid.separator?).to_string());
        (grid.length(row) > 1 && is_known(&name)).then_some((row, name))
    };
    let whole: BTreeMap<usize, String> = frame.body.iter().filter_map(rejoined).collect();
    frame.body.retain(|row| !whole.contains_key(row));

    let mut cells: Vec<Cow<str>> = if frame.body.len() == 1 && head.is_none() {
        grid.filled(frame.body[0]).collect()
    } else {
        let hits = |column| frame.cells(column).filter(|cell| is_known(cell)).count();
        let is_meant = |column: usize| {
            let name = &frame.names[column];
            words(name).first().is_some_and(|word| word.len() > 3 && role.starts_with(word))
                || role == "regulators" && is_among(&key(name), REGULATORS) && hits(column) > 0
        };
        let score = |&column: &usize| {
            (
                is_meant(column) && !frame.cells(column).all(|cell| flag(&cell).is_some()),
                !is_index(&frame, column),
                hits(column),
                is_heading(&frame.names[column]),
            )
        };
        let best = frame.columns.iter().copied().rev().max_by_key(score).unwrap_or(0);
        // Without a header, names may be wrapped over several lines.
        let holds_genes = |column| {
            head.is_none() && 2 * hits(column) > frame.cells(column).filter(|cell| !cell.is_empty()).count()
        };
        let columns: Vec<usize> = (frame.columns.iter().copied())
            .filter(|&column| column == best || !frame.is_numeric(column) && holds_genes(column))
            .collect();
        if columns.len() > 1 {
            grid.notify(Notice::note(format!(
                "names are taken from {}",
                frame.titles(columns.iter().copied())
            )));
        }
        columns.into_iter().flat_map(|column| frame.cells(column)).collect()
    };
    cells.extend(whole.into_values().map(Cow::from));
    let mut seen = HashSet::new();
    let names = cells
        .iter()
        .filter_map(|cell| cell.split(" #").next())
        .map(|name| name.trim_end_matches([' ', ',', ';']))
        .map(|name| Some(unwrapped(name)).filter(|bare| !is_known(name) && is_known(bare)).unwrap_or(name));
    Ok(names.filter(|name| !name.is_empty() && seen.insert(*name)).map(str::to_owned).collect())
}

/// A name as it stands in a list that is pasted from R, Python or JSON.
fn unwrapped(name: &str) -> &str {
    name.trim_start_matches("c(").trim_matches(['[', ']', '(', ')', '{', '}', '"', '\''])
}

/// Whether a column holds the row numbers that R and pandas write.
fn is_index(frame: &Frame, column: usize) -> bool {
    column == 0
        && frame.columns.len() > 1
        && frame.names[0].is_empty()
        && frame.is_whole(0)
        && !frame.is_whole(frame.columns[1])
}

/// Catalogues of transcription factors also list the genes that they rule out.
fn refuse_filter(frame: &Frame, role: &str) -> Result<()> {
    let kinds = if role == "targets" { "target" } else { "tf regulator transcriptionfactor" };
    for &column in frame.columns.iter().filter(|_| frame.columns.len() > 1) {
        let (name, is_kind) = (key(&frame.names[column]), |cell: &str| is_among(&key(cell), kinds));
        let ruled_out = if is_kind(name.strip_prefix("is").unwrap_or(&name)) {
            frame.cells(column).position(|cell| flag(&cell) == Some(false))
        } else if is_among(&name, "type role class category")
            && frame.cells(column).any(|cell| is_kind(&cell))
        {
            frame.cells(column).position(|cell| !is_kind(&cell))
        } else {
            None
        };
        if let Some(at) = ruled_out {
            let problem =
                format!("{} rules this gene out; keep only the rows that are meant", frame.title(column));
            return Err(frame.grid.error_at(frame.body[at], problem));
        }
    }
    Ok(())
}
