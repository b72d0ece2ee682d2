//! Priors, gold standards and predictions: lists of edges, matrices of genes by regulators, or sets of targets.

mod columns;
mod signs;

use std::borrow::Cow;
use std::collections::HashMap;

use chronoreg_core::Notice;
use chronoreg_core::data::{Gene, Sign};
pub(super) use columns::REGULATORS;
use columns::{Columns, TARGETS, end};
use signs::sign_in;

use super::frame::{Frame, is_comment, labels, sampled_rows};
use super::grid::Grid;
use super::number::{Numbers, flag, is_number};
use super::vocabulary::{is_among, key};
use super::{Names, Options, gene_sets};
use crate::Result;

/// An edge between two genes of an [`EdgeList`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ListedEdge {
    /// An index into [`EdgeList::genes`].
    pub regulator: usize,
    /// An index into [`EdgeList::genes`].
    pub target: usize,
    /// A known edge's positive weight, or a prediction's score: the higher, the better.
    pub weight: f64,
    /// Its direction, where the table gives one.
    pub sign: Option<Sign>,
}

/// Edges by the names of their genes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct EdgeList {
    /// Every gene that the table names, even if only to say that it has no edge.
    pub genes: Vec<Gene>,
    /// The edges in the table's order. A pair may be listed twice.
    pub edges: Vec<ListedEdge>,
    /// What was decided in reading.
    pub notices: Vec<Notice>,
}

/// What a table of edges is for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// Zero means no edge.
    Known,
    /// Zero is a low score.
    Predicted,
}

/// What is known beside the table.
#[derive(Clone, Copy)]
pub(super) struct Hints<'a> {
    pub options: &'a Options,
    /// The genes of the expression table, for a prior.
    pub names: Option<&'a Names<'a>>,
    /// Whether there are other priors, for which a stated column may be meant.
    pub is_one_of_several: bool,
}

impl Hints<'_> {
    /// What an `option` says of this table, if anything: a column, or that there is none.
    fn stated(self, frame: &Frame, option: &str, wanted: &Option<String>) -> Result<Option<Option<usize>>> {
        match frame.stated(option, wanted) {
            _ if wanted.as_deref() == Some("none") => Ok(Some(None)),
            Err(_) if self.is_one_of_several => Ok(None),
            found => Ok(found?.map(Some)),
        }
    }

    fn knows(self, name: &str) -> bool {
        self.names.is_some_and(|names| !names.find(name).genes.is_empty())
    }
}

#[derive(Default)]
struct Builder<'a> {
    list: EdgeList,
    indices: HashMap<Cow<'a, str>, usize>,
}

impl<'a> Builder<'a> {
    fn gene(&mut self, id: Cow<'a, str>, symbol: impl FnOnce() -> Option<String>) -> usize {
        *self.indices.entry(id).or_insert_with_key(|id| {
            self.list.genes.push(Gene {
                id: id.to_string(),
                symbol: symbol().filter(|symbol| symbol != id && !symbol.is_empty()),
            });
            self.list.genes.len() - 1
        })
    }
}

pub(super) fn read(grid: &Grid, kind: Kind, hints: Hints) -> Result<EdgeList> {
    if kind == Kind::Known && gene_sets::holds_sets(grid) {
        return regulons(grid, hints);
    }
    let has_ends = |names: &[String]| end(names, REGULATORS).is_some() && end(names, TARGETS).is_some();
    // A matrix may have "gene" in its corner and a regulator called TF.
    let is_list = |frame: &Frame| {
        end(&frame.names, REGULATORS)
            .is_some_and(|column| !frame.is_numeric(column) || frame.named("gene") != Some(0))
    };
    let (frame, is_named) = match Frame::under(grid, has_ends)?.filter(is_list) {
        Some(frame) => (frame, true),
        None => (unnamed(grid, hints)?, false),
    };
    let (mut list, signed_weights) =
        if !is_named && is_matrix(&frame) && hints.options.prior_target_column.is_none() {
            (matrix(&frame, kind)?, true)
        } else {
            let columns = Columns::find(&frame, is_named, kind, hints)?;
            (pairs(&frame, &columns, kind)?, columns.has_signed_weights)
        };
    if (signed_weights || kind == Kind::Known) && list.edges.iter().any(|edge| edge.weight < 0.0) {
        grid.notify(Notice::note("negative weights are taken as repression, and count by their size"));
        for edge in &mut list.edges {
            (edge.sign, edge.weight) =
                (edge.sign.or((edge.weight != 0.0).then(|| Sign::of(edge.weight))), edge.weight.abs());
        }
    }
    if kind == Kind::Known && list.edges.is_empty() {
        return Err(grid.error("there is no edge here; list a regulator and a target on each line"));
    }
    Ok(list)
}

/// A GMT file, with a set of targets for each regulator. A set may have more to its name, as in `MYC_TARGETS`.
fn regulons(grid: &Grid, hints: Hints) -> Result<EdgeList> {
    let is_target =
        |&row: &usize| hints.knows(&grid.cell(row, 1)) && !grid.cell(row, 0).contains(&*grid.cell(row, 1));
    let lacks_descriptions = 2 * (0..grid.rows()).filter(is_target).count() > grid.rows();
    let sets = gene_sets::by_line(grid, if lacks_descriptions { 1 } else { 2 })?;
    let first_word = |name: &str| name.split(['_', ' ']).next().unwrap_or(name).to_owned();
    let is_longer = |name: &str| !hints.knows(name) && hints.knows(&first_word(name));
    let shortens = sets.iter().filter(|set| is_longer(&set.name)).count()
        > sets.iter().filter(|set| hints.knows(&set.name)).count();
    let by = if shortens { "the first word of each set's name" } else { "each set's name" };
    grid.notify(Notice::note(format!("read as GMT, with {by} as the regulator of its genes")));
    let mut builder = Builder::default();
    for set in sets {
        let regulator = builder.gene(if shortens { first_word(&set.name) } else { set.name }.into(), || None);
        for member in set.members {
            let target = builder.gene(member.into(), || None);
            builder.list.edges.push(ListedEdge { regulator, target, weight: 1.0, sign: None });
        }
    }
    Ok(builder.list)
}

/// A table without the usual names. Its first row is a header if it has text above numbers, a column that the
/// user names, or one usual name and no gene.
fn unnamed<'a>(grid: &'a Grid, hints: Hints) -> Result<Frame<'a>> {
    let options = hints.options;
    let rows: Vec<usize> = (0..grid.rows()).filter(|&row| !is_comment(grid, row)).collect();
    let usual = sampled_rows(&rows[rows.len() / 2..]).map(|row| grid.filled(row).count()).min().unwrap_or(0);
    let Some(&start) =
        rows.iter().find(|&&row| grid.filled(row).count() > 1 && grid.filled(row).count() + 1 >= usual)
    else {
        return Err(grid.error("edges need two columns, \"regulator\" and \"target\""));
    };
    let last = rows[rows.len() - 1];
    let is_heading =
        |column| is_number(&grid.cell(last, column)) && sign_in(&grid.cell(start, column)).is_none();
    let is_wide_matrix = grid.length(last) > 4 && grid.cells(last).skip(1).all(|cell| is_number(&cell));
    let stated = [
        &options.prior_regulator_column,
        &options.prior_target_column,
        &options.prior_sign_column,
        &options.prior_weight_column,
    ];
    let is_stated = |cell: Cow<str>| {
        !is_number(&cell) && stated.into_iter().flatten().any(|name| key(name) == key(&cell))
    };
    match grid.is_matrix()
        || grid.cells(start).any(is_stated)
        || [REGULATORS, TARGETS].iter().any(|list| end(&labels(grid, start), list).is_some())
            && hints.names.is_some()
            && !grid.cells(start).any(|cell| hints.knows(&cell))
        || is_wide_matrix
        || grid.cell(start, 0).is_empty()
        || (1..grid.length(last)).any(is_heading)
    {
        true => Frame::new(grid, start, labels(grid, start), start + 1),
        false => Frame::new(grid, start, Vec::new(), start),
    }
}

fn is_matrix(frame: &Frame) -> bool {
    let named = frame.names.iter().any(|name| !name.is_empty());
    named && frame.columns.len() > 1 && frame.columns[1..].iter().all(|&column| frame.is_numeric(column))
}

fn pairs(frame: &Frame, columns: &Columns, kind: Kind) -> Result<EdgeList> {
    let grid = frame.grid;
    if kind == Kind::Predicted && columns.weight.is_none() {
        if frame.columns.iter().any(|column| {
            !columns.ends.contains(column)
                && !columns.signs.columns().contains(column)
                && frame.is_numeric(*column)
        }) {
            return Err(frame.error(
                "it is unclear which column ranks the edges; call it \"score\", with the best edges highest",
            ));
        }
        grid.notify(Notice::warning("no column holds a score, so all edges rank equal"));
    }
    let (numbers, mut builder) = (Numbers::new(frame, columns.weight.as_slice(), None), Builder::default());
    for &row in &frame.body {
        let ids = columns.ends.map(|column| grid.cell(row, column));
        if ids.iter().any(|id| id.is_empty()) {
            return Err(
                grid.error_at(row, "an edge needs both a regulator and a target; complete or remove the row")
            );
        }
        let [regulator, target] = [0, 1].map(|end| {
            builder.gene(ids[end].clone(), || Some(grid.cell(row, columns.symbols[end]?).into_owned()))
        });
        let weight = columns.weight.map_or(Ok(1.0), |column| numbers.get(row, column))?;
        let sign = columns.signs.at(frame, row)?;
        let is_rejected = columns.selected.is_some_and(|column| flag(&grid.cell(row, column)) == Some(false));
        let weight = match kind {
            Kind::Known if weight == 0.0 || is_rejected => continue,
            Kind::Predicted if weight.is_nan() => continue,
            _ if weight.is_nan() => 1.0,
            _ => weight,
        };
        builder.list.edges.push(ListedEdge { regulator, target, weight, sign });
    }
    Ok(builder.list)
}

/// A column a regulator, unless the corner says that the rows are.
fn matrix(frame: &Frame, kind: Kind) -> Result<EdgeList> {
    let (grid, corner, columns) = (frame.grid, frame.columns[0], &frame.columns[1..]);
    frame.require_full_rows()?;
    let regulators_in_rows = is_among(&key(&frame.names[corner]), REGULATORS);
    let (by_row, by_column) =
        if regulators_in_rows { ("regulator", "target") } else { ("target", "regulator") };
    let reading = format!("read as a matrix with a row a {by_row} and a column a {by_column}");
    grid.notify(match !regulators_in_rows && columns.len() > frame.body.len() {
        true => Notice::warning(format!(
            "{reading}, which makes more regulators than targets; for the reverse, write \"regulator\" in the corner"
        )),
        false => Notice::note(reading),
    });
    let (numbers, mut builder) = (Numbers::new(frame, columns, None), Builder::default());
    let across: Vec<usize> =
        columns.iter().map(|&column| builder.gene(frame.names[column].clone().into(), || None)).collect();
    for &row in &frame.body {
        let down = builder.gene(grid.cell(row, corner), || None);
        for (&column, &across) in columns.iter().zip(&across) {
            let weight = numbers.get(row, column)?;
            let (regulator, target) = if regulators_in_rows { (down, across) } else { (across, down) };
            if !weight.is_nan() && (weight != 0.0 || kind == Kind::Predicted) {
                builder.list.edges.push(ListedEdge { regulator, target, weight, sign: None });
            }
        }
    }
    Ok(builder.list)
}
