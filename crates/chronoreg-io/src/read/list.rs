//! Lists of genes: a name a line, all on one line, or one column of a table.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashSet};

use chronoreg_core::Notice;

use super::Names;
use super::edges::REGULATORS;
use super::frame::{Frame, is_comment, labels};
use super::grid::Grid;
use super::number::{flag, is_missing, is_number};
use super::vocabulary::{Role, fold, is_among, key, words};
use crate::Result;

const HEADERS: &str = "tf tfs tfname tfnames transcriptionfactor transcriptionfactors regulator regulators target \
                       targets targetgene targetgenes genelist v1";

/// The different names in a list for a `role` such as `regulators`. The `known` genes, if given,
/// show which column is meant, and `filter` names the column that says which rows are.
pub(super) fn read(
    grid: &Grid,
    role: &str,
    known: Option<&Names>,
    filter: &Option<String>,
) -> Result<Vec<String>> {
    let is_known = |name: &str| known.is_some_and(|names| !names.find(name).genes.is_empty());
    let is_heading =
        |name: &String| Role::of(name).names_genes() || is_among(&key(name), HEADERS) || name == "x";
    let rows = || (0..grid.rows()).filter(|&row| !is_comment(grid, row));
    let is_title = |&row: &usize| {
        grid.filled(row).all(|cell| !is_known(&cell))
            && (grid.filled(row).any(|cell| cell.contains([' ', '=']))
                || 2 * grid.filled(row).count() < grid.length(row))
    };
    let is_header = |&row: &usize| {
        (labels(grid, row).iter().any(is_heading) || heads_flags(grid, row))
            && (rows().nth(1).is_some() || !grid.filled(row).any(|cell| is_known(&cell)))
    };
    // A header comes first or after titles; further down, TF is transferrin.
    let head = rows().take(rows().take_while(is_title).count() + 1).find(is_header);
    let mut frame = match head {
        Some(head) => Frame::new(grid, head, labels(grid, head), head + 1)?,
        None => Frame::new(grid, 0, Vec::new(), 0)?,
    };
    if known.is_some() && filter.as_deref() != Some("none") {
        keep_marked(&mut frame, role, filter)?;
    }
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

/// Whether `row` has a word above a yes or a no.
fn heads_flags(grid: &Grid, row: usize) -> bool {
    let is_heading = |column| {
        let cell = grid.cell(row, column);
        cell.len() > 1
            && flag(&cell).is_none()
            && !is_number(&cell)
            && flag(&grid.cell(row + 1, column)).is_some()
    };
    row + 1 < grid.rows() && (1..grid.length(row)).any(is_heading)
}

/// Whether a cell says yes or no, as a gap beside yeses does.
fn answer(cell: &str) -> Option<bool> {
    let is = |list| is_among(&fold(cell), list);
    flag(cell).or_else(|| (is("y t x + ✓") || is("n f") || is_missing(cell)).then(|| is("y t x + ✓")))
}

/// Catalogues of transcription factors also list the genes that they rule out, so only the marked rows are kept.
fn keep_marked(frame: &mut Frame, role: &str, filter: &Option<String>) -> Result<()> {
    let (kinds, option) = match role {
        "targets" => ("target targets", "targets_filter"),
        _ => ("tf tfs regulator regulators regulatory transcriptionfactor", "regulators_filter"),
    };
    let is_kind = |text: &str| is_among(&key(text), kinds);
    let says_yes = |cell: &str| answer(cell) == Some(true) || is_kind(cell);
    let is_named = |column: usize| {
        let words = words(&frame.names[column]);
        words.iter().any(|word| is_kind(word.strip_prefix("is").unwrap_or(word)))
            || words.windows(2).any(|pair| is_kind(&pair.concat()))
    };
    let others = || frame.columns.iter().copied().filter(|_| frame.columns.len() > 1 && frame.body.len() > 1);
    // Strands and chromosomes also have + and X.
    let is_flag = |&column: &usize| {
        frame.cells(column).all(|cell| answer(&cell).is_some())
            && frame.cells(column).any(|cell| flag(&cell).is_some() || is_named(column) && says_yes(&cell))
            && !frame.names[column].is_empty()
    };
    let flags: Vec<usize> = others().filter(is_flag).collect();
    let is_plain = |&column: &usize| is_kind(key(&frame.names[column]).trim_start_matches("is"));
    // TF is also transferrin, but a column of genes has many names.
    let is_class = |&column: &usize| {
        let is_few = || {
            frame.distinct(column) < frame.body.len()
                || is_among(&key(&frame.names[column]), "type role class category")
        };
        frame.cells(column).any(|cell| is_kind(&cell))
            && frame.distinct(column) <= 20
            && is_few()
            && !is_named(column)
    };
    let named: Vec<usize> = flags.iter().copied().filter(|&column| is_named(column)).collect();
    let marking =
        match frame.stated(&format!("⟦{option}⟧"), filter)?.or_else(|| flags.iter().copied().find(is_plain))
        {
            Some(column) => vec![column],
            None if named.is_empty() => Vec::from_iter(others().find(is_class)),
            None => named,
        };
    let unclear = flags.into_iter().find(|&column| frame.cells(column).any(|cell| !says_yes(&cell)));
    if let Some(column) = unclear.filter(|_| marking.is_empty()) {
        let (title, name) = (frame.title(column), column + 1);
        return Err(frame.error(format!(
            "{title} says no to some genes; give ⟦{option}={name}⟧ to leave those out, or ⟦{option}=none⟧ to take all"
        )));
    }
    let (grid, all) = (frame.grid, frame.body.len());
    frame
        .body
        .retain(|&row| marking.is_empty() || marking.iter().any(|&column| says_yes(&grid.cell(row, column))));
    match (frame.body.len(), frame.titles(marking)) {
        (0, titles) => {
            return Err(frame.error(format!("{titles} rules out every gene; ⟦{option}=none⟧ takes all")));
        }
        (kept, titles) if kept < all => grid
            .notify(Notice::note(format!("the {kept} of {all} rows that are marked in {titles} are taken"))),
        _ => {}
    }
    Ok(())
}
