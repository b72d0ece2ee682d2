//! A row a gene, and a column a sample.

use std::collections::BTreeMap;

use chronoreg_core::{Notice, some_of};

use super::genes::{self, IdColumns};
use super::header::HeadedTable;
use super::{Context, Expression};
use crate::Result;
use crate::read::design::{Attribute, Attributes, is_time};
use crate::read::frame::Frame;
use crate::read::limits;
use crate::read::number::{Numbers, parse_number};
use crate::read::vocabulary::{Role, is_among, key, statistics};

/// The rows in which HTSeq and STAR count the reads that belong to no gene.
const COUNTERS: &str = "__no_feature __ambiguous __too_low_aQual __not_aligned __alignment_not_unique \
                        N_unmapped N_multimapping N_noFeature N_ambiguous";

pub(super) fn read(HeadedTable { mut frame, others }: HeadedTable, context: Context) -> Result<Expression> {
    limits::check_table(frame.body.len(), frame.columns.len() - 1)
        .map_err(|problem| frame.grid.error(problem))?;
    let id = frame.stated("⟦id_column⟧", &context.options.id_column)?.unwrap_or_else(|| id_column(&frame));
    let is_measured = frame.is_numeric(id)
        && frame.sample(id).filter_map(|cell| parse_number(&cell)).any(|id| id.fract() != 0.0);
    if context.options.id_column.is_none()
        && !frame.roles[id].names_genes()
        && (is_measured || frame.is_numeric(id) && is_time(&frame.names[id]))
    {
        return Err(frame.error(format!(
            "{} holds measurements, and no column names the genes; add one, or give ⟦id_column⟧",
            frame.title(id)
        )));
    }
    let is_twin = |&column: &usize| column != id && frame.names[column] == frame.names[id];
    let differs =
        |twin| frame.body.iter().copied().find(|&row| frame.grid.cell(row, twin) != frame.grid.cell(row, id));
    if let Some(row) = frame.with(Role::names_genes).filter(is_twin).find_map(differs) {
        let problem =
            "tables seem to stand side by side, with different genes in this row; join them by gene";
        return Err(frame.grid.error_at(row, problem));
    }
    let id_columns = IdColumns::with_id(&frame, id, context.options)?;
    let grid = frame.grid;
    let counters: Vec<_> =
        frame.body.extract_if(.., |row| is_among(&grid.cell(*row, id), COUNTERS)).collect();
    if !counters.is_empty() {
        let names: Vec<_> = counters.iter().map(|&row| grid.cell(row, id)).collect();
        grid.notify(Notice::note(format!("skipped, as they are not genes: {}", some_of(&names))));
    }

    let (columns, annotations) = sample_columns(&frame, id_columns, context.sheet.is_some());
    let is_unnamed = |&column: &usize| {
        frame.names[column].is_empty() && others.iter().all(|labels| labels[column].is_empty())
    };
    if let Some(column) = columns.iter().copied().find(is_unnamed).filter(|_| context.sheet.is_none()) {
        return Err(frame.error(format!(
            "{} has numbers but no name; name every sample, even replicates",
            frame.title(column)
        )));
    }
    let mut attributes = geo_attributes(&frame, &columns);
    for labels in [&frame.names].into_iter().chain(&others) {
        let cells = columns.iter().map(|&column| labels[column].clone()).collect();
        let is_named = !others.is_empty() && !Role::of(&labels[id]).names_genes();
        attributes.push(match (others.is_empty(), is_named) {
            (true, _) => Attribute::names(cells),
            (false, named) => Attribute::new(if named { &labels[id] } else { "" }, cells),
        });
    }
    let map = context.sample_map(
        &Attributes { grid, rows: vec![frame.head; columns.len()], attributes },
        frame.body.len(),
    )?;

    let genes = frame.body.iter().map(|&row| id_columns.gene(&frame, row)).collect::<Result<Vec<_>>>()?;
    genes::check(&frame, &genes, "line", |gene| grid.line(frame.body[gene]))?;
    let used: Vec<usize> = map.samples.iter().map(|(place, _)| columns[*place]).collect();
    let numbers = Numbers::new(&frame, &used, context.options.decimal);
    let mut layout = format!("genes in rows, {}", id_columns.describe(&frame));
    if !annotations.is_empty() {
        layout += &format!("; not used: {}", frame.titles(annotations));
    }
    Expression::gather(genes, map, layout, |gene, place| numbers.get(frame.body[gene], columns[place]))
}

/// The likeliest column whose cells mostly differ: one named as ids or of text at the left edge,
/// then one named as symbols, then any text. Row numbers come last.
fn id_column(frame: &Frame) -> usize {
    let first = frame.columns[0];
    let rank = |column: usize| match (frame.roles[column], column == first) {
        (Role::Id, _) => {
            Some(if frame.is_whole(column) && key(&frame.names[column]) == "id" { 2 } else { 0 })
        }
        (Role::Symbol, _) => Some(1),
        (Role::Annotation, _) => None,
        (_, at_edge) if !frame.is_numeric(column) => Some(if at_edge { 0 } else { 3 }),
        (_, at_edge) => at_edge.then_some(4),
    };
    let mut ranked: Vec<(usize, usize)> =
        frame.columns.iter().filter_map(|&column| Some((rank(column)?, column))).collect();
    ranked.sort_unstable();
    // Repeats under a name like `gene` are reported, and not passed over for some other column.
    let named = ranked.iter().any(|&(_, column)| frame.roles[column].names_genes());
    ranked.retain(|&(rank, _)| !named || rank < 3);
    let varied = ranked
        .iter()
        .find(|&&(_, column)| ranked.len() == 1 || 2 * frame.distinct(column) > frame.body.len());
    varied.or(ranked.first()).map_or(first, |&(_, column)| column)
}

/// The columns that may be samples, and the annotations.
fn sample_columns(frame: &Frame, id_columns: IdColumns, has_sheet: bool) -> (Vec<usize>, Vec<usize>) {
    let others = frame
        .columns
        .iter()
        .copied()
        .filter(|&column| column != id_columns.id && Some(column) != id_columns.symbol);
    let (mut samples, mut annotations): (Vec<usize>, Vec<usize>) = others.partition(|&column| {
        let (role, name) = (frame.roles[column], &frame.names[column]);
        let is_index = role == Role::Blank && column < id_columns.id;
        // Text under a bare time is a fault to report, and no annotation.
        let is_bare_time = || is_time(name) && !name.contains(['_', ' ']);
        !role.names_genes()
            && role != Role::Annotation
            && !is_index
            && (is_bare_time() || frame.is_numeric(column))
    });
    let names: Vec<&str> = samples.iter().map(|&column| &*frame.names[column]).collect();
    let mut is_derived = statistics(&names).into_iter();
    let derived: Vec<usize> =
        samples.extract_if(.., |_| !has_sheet && is_derived.next() == Some(true)).collect();
    if !derived.is_empty() {
        let names = frame.titles(derived.iter().copied());
        frame.grid.notify(Notice::warning(format!(
            "left out as statistics: {names}; if they are samples, give ⟦samples⟧"
        )));
    }
    annotations.extend(derived);
    (samples, annotations)
}

/// The `!Sample_` lines of a GEO series matrix. Characteristics are `key: value`, and the keys need
/// not line up between samples.
fn geo_attributes(frame: &Frame, columns: &[usize]) -> Vec<Attribute> {
    const MOST: usize = 100;
    let (mut attributes, mut keyed) = (Vec::new(), BTreeMap::<String, Vec<String>>::new());
    for row in 0..frame.head {
        let cells = || columns.iter().map(move |&column| frame.grid.cell(row, column).into_owned());
        match frame.grid.cell(row, 0).strip_prefix("!Sample_") {
            Some("title") => attributes.insert(0, Attribute::new("title", cells().collect())),
            Some("source_name_ch1") => attributes.push(Attribute::new("source name", cells().collect())),
            Some("characteristics_ch1") => {
                for (place, cell) in cells().enumerate() {
                    let (name, value) = cell.split_once(':').unwrap_or(("characteristics", &cell));
                    if keyed.len() < MOST || keyed.contains_key(name) {
                        keyed.entry(name.to_owned()).or_insert_with(|| vec![String::new(); columns.len()])
                            [place] = value.trim().to_owned();
                    }
                }
            }
            _ => {}
        }
    }
    let after_title = attributes.len().min(1);
    attributes.splice(
        after_title..after_title,
        keyed.into_iter().map(|(name, cells)| Attribute::new(&name, cells)),
    );
    attributes
}
