//! Priors, gold standards and predictions: lists of edges, or matrices of genes by regulators.

use std::borrow::Cow;
use std::collections::HashMap;

use chronoreg_core::Notice;
use chronoreg_core::data::{Gene, Sign};

use super::frame::{Frame, is_comment, labels, sampled_rows};
use super::grid::Grid;
use super::number::{Numbers, flag, is_missing, is_number, parse_number, quoted};
use super::vocabulary::{fold, is_among, key};
use crate::Result;

pub(super) const REGULATORS: &str = "regulator regulators regulatorid regulatorname regulatorygene tf tfs tfname tfgene \
                          transcriptionfactor source sourcegene from gene1 node1 parent";
const TARGETS: &str =
    "target targets targetid targetname targetgene regulatedgene tg to gene2 node2 child gene";
/// Of these, only `score` and its like may be negative without meaning repression.
const SCORES: &str = "score importance combinedconfidences probability prob posterior";
const WEIGHTS: &str = "weight edgeweight confidence value strength coefficient coef beta effect correlation";
const SIGNS: &str = "sign mor regulation betasignsum type mode direction effect interaction";
const ACTIVATING: &str = "+ activation activates activator activate activating induces positive up";
const REPRESSING: &str =
    "- − – repression represses repressor repress repressing inhibition inhibits inhibitor negative down";
const UNSIGNED: &str = "+- -+ +/- ± unknown dual both regulates pd pp";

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

/// The columns of a list of edges.
#[derive(Default)]
struct Columns {
    ends: [usize; 2],
    symbols: [Option<usize>; 2],
    weight: Option<usize>,
    sign: Option<usize>,
    selected: Option<usize>,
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

pub(super) fn read(grid: &Grid, kind: Kind) -> Result<EdgeList> {
    let has = |names: &[String], list| end(names, list).is_some();
    let (mut list, signed_weights) =
        match Frame::under(grid, |names| has(names, REGULATORS) && has(names, TARGETS))? {
            // A matrix may have "gene" in its corner and a regulator called TF.
            Some(frame)
                if end(&frame.names, REGULATORS)
                    .is_some_and(|column| !frame.is_numeric(column) || frame.named("gene") != Some(0)) =>
            {
                let columns = named_columns(&frame, kind);
                let is_score = columns.weight.is_some() && columns.weight == frame.named(SCORES);
                (pairs(&frame, &columns, kind)?, !is_score && columns.sign.is_none())
            }
            _ => {
                let frame = unnamed(grid)?;
                match is_matrix(&frame) {
                    true => (matrix(&frame, kind)?, true),
                    false => (pairs(&frame, &placed_columns(&frame, kind), kind)?, false),
                }
            }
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

/// The column with the earliest of the names in `list`, or else with one of them as in `tf_symbol`.
fn end(names: &[String], list: &str) -> Option<usize> {
    let keys: Vec<String> = names.iter().map(|name| key(name)).collect();
    let mut endings = ["", "id", "geneid", "symbol", "genesymbol", "name", "genename"].into_iter();
    endings.find_map(|ending| {
        list.split(' ').find_map(|name| keys.iter().position(|key| key.strip_suffix(ending) == Some(name)))
    })
}

/// The third of three columns, if it says in words whether each edge exists.
fn existence(frame: &Frame) -> Option<usize> {
    let [_, _, last] = frame.columns[..] else { return None };
    let is_other = ["activ", "stimul", "repress", "inhib", "direct"]
        .iter()
        .any(|stem| key(&frame.names[last]).contains(stem));
    (!is_other && frame.cells(last).all(|cell| flag(&cell).is_some() && !is_number(&cell))).then_some(last)
}

/// The sign in a cell, if it is one of the words or numbers for signs.
fn sign_in(cell: &str) -> Option<Option<Sign>> {
    let word = fold(cell);
    match parse_number(cell) {
        Some(value) => Some((value != 0.0).then(|| Sign::of(value))),
        None if is_among(&word, ACTIVATING) => Some(Some(Sign::Activation)),
        None if is_among(&word, REPRESSING) => Some(Some(Sign::Repression)),
        None => (is_missing(cell) || is_among(&word, UNSIGNED)).then_some(None),
    }
}

fn holds_signs(frame: &Frame, column: usize) -> bool {
    2 * frame.sample(column).filter(|cell| sign_in(cell).is_some()).count() > frame.sample(column).count()
}

fn named_columns(frame: &Frame, kind: Kind) -> Columns {
    let ends = [REGULATORS, TARGETS].map(|list| end(&frame.names, list).unwrap_or(0));
    let first = |list: &str, test: &dyn Fn(usize) -> bool| {
        list.split(' ').filter_map(|name| frame.named(name)).find(|&column| test(column))
    };
    let is_filled = |column| frame.is_numeric(column) && frame.cells(column).any(|cell| !is_missing(&cell));
    let lists = if kind == Kind::Known { ["weight", SCORES, WEIGHTS] } else { [SCORES, WEIGHTS, ""] };
    let weight = lists.iter().filter(|list| !list.is_empty()).find_map(|list| first(list, &is_filled));
    let sign = frame
        .named("sign")
        .or_else(|| first(SIGNS, &|column| Some(column) != weight && holds_signs(frame, column)));
    // A lone further column of numbers is the score or, as 0 and 1, says whether the edge exists.
    let is_spare = |&column: &usize| {
        !ends.contains(&column)
            && Some(column) != sign
            && !frame.names[column].is_empty()
            && is_filled(column)
    };
    let fits = |column| match kind {
        Kind::Known => frame.cells(column).all(|cell| matches!(parse_number(&cell), Some(-1.0 | 0.0 | 1.0))),
        Kind::Predicted => !is_among(&key(&frame.names[column]), "p pval pvalue padj q qvalue fdr rank"),
    };
    let spare = || match frame.columns.iter().copied().filter(is_spare).collect::<Vec<_>>()[..] {
        [column] if fits(column) => Some(column),
        _ => None,
    };
    Columns {
        ends,
        symbols: [frame.named("regulatorsymbol"), frame.named("targetsymbol")],
        weight: weight.or_else(spare),
        sign,
        selected: frame.named("selected").or_else(|| existence(frame)).filter(|_| kind == Kind::Known),
    }
}

/// A table without the usual names. Its first row is a header if it has text above numbers.
fn unnamed(grid: &Grid) -> Result<Frame<'_>> {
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
    match grid.is_matrix()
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

/// Regulator, target and then a weight or a sign; or SIF's regulator, relation and target.
fn placed_columns(frame: &Frame, kind: Kind) -> Columns {
    let is_index = frame.columns.len() > 2
        && frame.is_whole(frame.columns[0])
        && !frame.is_numeric(frame.columns[1])
        && !holds_signs(frame, frame.columns[2]);
    let is_relation = |column| !frame.is_numeric(column) && holds_signs(frame, column);
    match frame.columns[usize::from(is_index)..] {
        [regulator, relation, target] if is_relation(relation) => {
            Columns { ends: [regulator, target], sign: Some(relation), ..Columns::default() }
        }
        [regulator, target, ref rest @ ..] => {
            let is_weight = |&column: &usize| {
                frame.is_numeric(column) && frame.sample(column).any(|cell| is_number(&cell))
            };
            // After a sign, curated lists give the number of a paper.
            let weight = rest.iter().copied().take(if kind == Kind::Known { 1 } else { 2 }).find(is_weight);
            let sign = rest
                .iter()
                .copied()
                .take(2)
                .find(|&column| !is_weight(&column) && holds_signs(frame, column));
            let selected = existence(frame).filter(|_| kind == Kind::Known);
            Columns { ends: [regulator, target], weight, sign, selected, ..Columns::default() }
        }
        _ => Columns::default(),
    }
}

fn pairs(frame: &Frame, columns: &Columns, kind: Kind) -> Result<EdgeList> {
    let grid = frame.grid;
    if kind == Kind::Predicted && columns.weight.is_none() {
        if frame.columns.iter().any(|column| {
            !columns.ends.contains(column) && Some(*column) != columns.sign && frame.is_numeric(*column)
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
        let cell = columns.sign.map_or("".into(), |column| grid.cell(row, column));
        let unknown =
            || grid.error_at(row, format!("{} is not a sign; write +, - or nothing", quoted(&cell)));
        let sign = sign_in(&cell).ok_or_else(unknown)?;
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
