//! A row a gene, and a column a sample.

use chronoreg_core::Notice;

use super::genes::{self, IdColumns};
use super::header::HeadedTable;
use super::measure::{self, Measure};
use super::{Context, Expression, repositories};
use crate::Result;
use crate::read::design::{Attribute, Attributes, is_time};
use crate::read::frame::Frame;
use crate::read::limits;
use crate::read::number::{Numbers, parse_number};
use crate::read::vocabulary::{Role, key, statistics};

pub(super) fn read(
    HeadedTable { mut frame, others, declared }: HeadedTable,
    context: Context,
) -> Result<Expression> {
    limits::check_table(frame.body.len(), frame.columns.len() - 1)
        .map_err(|problem| frame.grid.error(problem))?;
    let id = frame.stated("⟦id_column⟧", &context.options.id_column)?;
    let id = id.unwrap_or_else(|| if declared.is_some() { 0 } else { id_column(&frame) });
    let is_measured = frame.is_numeric(id)
        && frame.sample(id).filter_map(|cell| parse_number(&cell)).any(|id| id.fract() != 0.0);
    if context.options.id_column.is_none()
        && declared.is_none()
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
    let mut id_columns = IdColumns::with_id(&frame, id, context.options)?;
    id_columns.symbol = id_columns.symbol.or(declared.as_ref().and_then(|declared| declared.symbols));
    genes::drop_other_rows(&mut frame, id)?;
    let (columns, attributes, unused) = match declared {
        Some(declared) => (declared.columns, declared.attributes, Vec::new()),
        None => {
            let (mut columns, mut unused) = sample_columns(&frame, id_columns, context.sheet.is_some());
            unused.extend(measure::choose(&frame, &mut columns, context)?);
            let attributes = attributes(&frame, &others, id, &columns, context)?;
            (columns, attributes, unused)
        }
    };
    let grid = frame.grid;
    let attributes = Attributes::new(grid, &vec![frame.head; columns.len()], attributes);
    let map = context.sample_map(&attributes, frame.body.len())?;

    let genes = frame.body.iter().map(|&row| id_columns.gene(&frame, row)).collect::<Result<Vec<_>>>()?;
    genes::check(&frame, &genes, context.options.id_column.is_some(), "line", |gene| {
        grid.line(frame.body[gene])
    })?;
    let used: Vec<usize> = map.samples.iter().map(|(place, _)| columns[*place]).collect();
    let numbers = Numbers::new(&frame, &used, context.options.decimal);
    let mut layout = format!("genes in rows, {}", id_columns.describe(&frame));
    if !unused.is_empty() {
        layout += &format!("; not used: {}", frame.titles(unused));
    }
    let measure = [&frame.names]
        .into_iter()
        .chain(&others)
        .find_map(|labels| Measure::of(used.iter().map(|&c| &*labels[c])));
    let expression =
        Expression::gather(genes, map, layout, |gene, place| numbers.get(frame.body[gene], columns[place]))?;
    if context.sheet.is_none() && context.options.measure.is_none() {
        measure::check_alike(&expression, grid)?;
    }
    Ok(Expression { measure: measure.or_else(|| Measure::of_corner(&frame.names[id])), ..expression })
}

/// What the header, in the frame's row and in the `others`, says of the samples in `columns`.
fn attributes(
    frame: &Frame,
    others: &[Vec<String>],
    id: usize,
    columns: &[usize],
    context: Context,
) -> Result<Vec<Attribute>> {
    let is_unnamed = |&column: &usize| {
        frame.names[column].is_empty() && others.iter().all(|labels| labels[column].is_empty())
    };
    if let Some(column) = columns.iter().copied().find(is_unnamed).filter(|_| context.sheet.is_none()) {
        let column = frame.title(column);
        return Err(
            frame.error(format!("{column} has numbers but no name; name every sample, even replicates"))
        );
    }
    let mut attributes = repositories::series_matrix(frame, columns);
    for labels in [&frame.names].into_iter().chain(others) {
        let values = columns.iter().map(|&column| labels[column].clone()).collect();
        attributes.push(match (others.is_empty(), Role::of(&labels[id]).names_genes()) {
            (true, _) => Attribute::names(values),
            (false, names_genes) => Attribute::new(if names_genes { "" } else { &labels[id] }, values),
        });
    }
    Ok(attributes)
}

/// The likeliest column whose cells mostly differ: one named as ids or of text at the left edge,
/// then one named as symbols, then any text. Row numbers come last.
pub(super) fn id_column(frame: &Frame) -> usize {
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
pub(super) fn sample_columns(
    frame: &Frame,
    id_columns: IdColumns,
    has_sheet: bool,
) -> (Vec<usize>, Vec<usize>) {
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
