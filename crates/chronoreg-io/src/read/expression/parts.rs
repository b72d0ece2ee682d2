//! Expression in several files or sheets, usually one a sample, joined by gene.

use std::collections::{HashMap, HashSet};

use chronoreg_core::data::Gene;
use chronoreg_core::{Notice, some_of};

use super::genes::{self, IdColumns};
use super::{Context, Expression, Measure, rows};
use crate::Result;
use crate::read::design::{Attribute, Attributes};
use crate::read::frame::{Frame, is_comment, labels};
use crate::read::grid::Grid;
use crate::read::number::{Numbers, is_missing, is_number, quoted};
use crate::read::vocabulary::{Role, has_digit};
use crate::read::{Options, Reading, limits};

/// The column to take from a program's table of one sample. Counts come first, as they show their own precision.
const MEASURES: &str = "numreads estcounts expectedcount unstranded count counts rawcount rawcounts readcount readcounts \
                        reads tpm fpkm rpkm cpm";

/// What the columns of values in one file are.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    OneSample,
    /// STAR's counts of one sample: unstranded, forward and reverse.
    Strands,
    Samples,
}

/// One file or sheet.
pub(super) struct Part {
    name: String,
    kind: Kind,
    genes: Vec<Gene>,
    /// The name and the values of each.
    columns: Vec<(String, Vec<f64>)>,
}

/// The table in a file, with its columns of genes and of values.
fn layout<'a>(grid: &'a Grid, options: &Options) -> Result<(Frame<'a>, IdColumns, Vec<usize>, Kind)> {
    let first = (0..grid.rows())
        .find(|&row| !is_comment(grid, row) && grid.filled(row).count() > 1 || grid.cell(row, 0).is_empty());
    let first = first.ok_or_else(|| grid.error("there is no table of genes and values here"))?;
    let last = grid.filled(first).last().unwrap_or_default();
    let is_data = (is_number(&last) || is_missing(&last)) && !grid.cell(first, 0).is_empty();
    let has_header = !is_data
        || Role::of(&grid.cell(first, 0)).names_genes()
        || grid.length(first) < grid.length(grid.rows() - 1);
    let mut frame = match has_header {
        true => Frame::new(grid, first, labels(grid, first), first + 1)?,
        false => Frame::new(grid, first, Vec::new(), first)?,
    };
    frame.require_full_rows()?;
    let id = frame.stated("⟦id_column⟧", &options.id_column)?;
    let id = id.unwrap_or_else(|| if has_header { rows::id_column(&frame) } else { frame.columns[0] });
    let is_star = !has_header && grid.cell(first, 0) == "N_unmapped";
    genes::drop_other_rows(&mut frame, id)?;
    let id_columns = IdColumns::with_id(&frame, id, options)?;
    let (numeric, _) = rows::sample_columns(&frame, id_columns, true);
    let named = frame.stated("⟦value_column⟧", &options.value_column)?.or_else(|| frame.named(MEASURES));
    let (columns, kind) = match (named, numeric.len()) {
        (Some(column), _) => (vec![column], Kind::OneSample),
        (None, 1) => (numeric, Kind::OneSample),
        (None, 3) if is_star => (numeric, Kind::Strands),
        (None, 2..) if has_header => (numeric, Kind::Samples),
        _ => {
            return Err(
                frame.error("it is unclear which column holds the expression values; give ⟦value_column⟧")
            );
        }
    };
    Ok((frame, id_columns, columns, kind))
}

/// Says so if a table that could not be read by itself is that of one sample.
pub(super) fn refuse_one_sample(grid: &Grid) -> Result<()> {
    let Ok((frame, id_columns, _, Kind::OneSample | Kind::Strands)) = layout(grid, &Options::default())
    else {
        return Ok(());
    };
    let others_are_measures =
        frame.named(MEASURES).is_none() || !frame.names.iter().any(|name| has_digit(name));
    let is_plain = frame.with(Role::describes_samples).next().is_none()
        && frame.distinct(id_columns.id) == frame.body.len();
    if !(is_plain && others_are_measures && frame.body.len() > 1) {
        return Ok(());
    }
    let header = if frame.names.iter().all(String::is_empty) { " with no header" } else { "" };
    Err(grid.error(format!(
        "this is one sample{header}; give the files of all samples together, or their folder"
    )))
}

impl Part {
    pub fn read(grid: &Grid, options: &Options, reading: &mut Reading) -> Result<Self> {
        grid.check()?;
        let (frame, id_columns, columns, kind) = layout(grid, options)?;
        limits::check_table(frame.body.len(), columns.len()).map_err(|problem| grid.error(problem))?;
        let genes = frame.body.iter().map(|&row| id_columns.gene(&frame, row)).collect::<Result<Vec<_>>>()?;
        genes::check(&frame, &genes, options.id_column.is_some(), "line", |gene| {
            grid.line(frame.body[gene])
        })?;
        let numbers = Numbers::new(&frame, &columns, options.decimal);
        let column = |&column: &usize| {
            let values = frame.body.iter().map(|&row| numbers.get(row, column)).collect::<Result<_>>()?;
            Ok((frame.names[column].clone(), values))
        };
        let columns = columns.iter().map(column).collect::<Result<_>>()?;
        // What is said of one file is seldom news for the next.
        let is_said = |notice: &Notice| {
            let what = &notice.text[grid.name().len()..];
            reading.notices.iter().any(|earlier| earlier.text.ends_with(what))
        };
        let news: Vec<Notice> = grid.take_notices().into_iter().filter(|notice| !is_said(notice)).collect();
        reading.notices.extend(news);
        Ok(Self { name: grid.name(), kind, genes, columns })
    }
}

/// Keeps one of STAR's columns: the strand with most reads, if the libraries are stranded.
fn choose_strand(parts: &mut [Part], whole: &Grid) {
    const STRANDED: f64 = 4.0;
    let of_star = || parts.iter().filter(|part| part.kind == Kind::Strands);
    let [forward, reverse] =
        [1, 2].map(|strand| of_star().flat_map(|part| &part.columns[strand].1).sum::<f64>());
    let (column, name) = match () {
        () if forward > STRANDED * reverse => (1, "forward"),
        () if reverse > STRANDED * forward => (2, "reverse"),
        () => (0, "unstranded"),
    };
    if of_star().next().is_some() {
        let number = column + 2;
        whole.notify(Notice::note(format!(
            "STAR's {name} counts (column {number}) are taken; ⟦value_column⟧ chooses others"
        )));
    }
    for part in parts.iter_mut().filter(|part| part.kind == Kind::Strands) {
        (part.columns, part.kind) =
            (vec![(format!("{name} counts"), part.columns.swap_remove(column).1)], Kind::OneSample);
    }
}

/// The name of each column of each part: its file's label, its own, or both where its own is not enough.
fn sample_names(parts: &[Part], labels: &[String]) -> Vec<String> {
    let mut seen = HashSet::new();
    let repeats = parts.iter().any(|part| {
        part.columns
            .iter()
            .map(|(name, _)| name)
            .collect::<HashSet<_>>()
            .into_iter()
            .any(|name| !seen.insert(name))
    });
    let name = |part: &Part, label: &String, own: &String| match part.kind {
        Kind::Samples if repeats => format!("{label}_{own}"),
        Kind::Samples => own.clone(),
        _ => label.clone(),
    };
    parts
        .iter()
        .zip(labels)
        .flat_map(|(part, label)| part.columns.iter().map(move |(own, _)| name(part, label, own)))
        .collect()
}

/// All genes, and for each part the gene of each of its rows. The rows of a repeated id are paired in their order.
fn all_genes<'a>(parts: &'a [Part], whole: &Grid) -> Result<(Vec<Gene>, Vec<Vec<usize>>)> {
    let (mut genes, mut known, mut places) = (Vec::new(), HashMap::new(), Vec::<Vec<usize>>::new());
    for part in parts {
        if !places.is_empty() && part.genes == parts[0].genes {
            places.push(places[0].clone());
            continue;
        }
        let (mut copies, before) = (HashMap::new(), genes.len());
        let place = |gene: &'a Gene| {
            let id = &gene.id;
            let copy = *copies.entry(id).and_modify(|copy| *copy += 1).or_insert(0);
            *known.entry((id, copy)).or_insert_with(|| {
                genes.push(gene.clone());
                genes.len() - 1
            })
        };
        places.push(part.genes.iter().map(place).collect());
        if before > 0 && 2 * (genes.len() - before) > part.genes.len() {
            let [one, other] =
                [&parts[0], part].map(|part| format!("{} has {}", part.name, part.genes[0].id));
            return Err(whole.error(format!(
                "the files list different genes: {one}, and {other}; give files of one kind"
            )));
        }
    }
    let partial: Vec<&str> =
        parts.iter().filter(|part| part.genes.len() < genes.len()).map(|part| &*part.name).collect();
    if !partial.is_empty() {
        whole.notify(Notice::warning(format!(
            "{} lack some of the {} genes, which are taken as missing there; check that they are complete",
            some_of(&partial),
            genes.len()
        )));
    }
    Ok((genes, places))
}

/// Joins the parts, which have these `labels`.
pub(super) fn join(
    mut parts: Vec<Part>,
    labels: &[String],
    whole: &Grid,
    context: Context,
) -> Result<Expression> {
    choose_strand(&mut parts, whole);
    let (genes, places) = all_genes(&parts, whole)?;
    let columns: Vec<(&String, &Vec<f64>, &Vec<usize>)> = parts
        .iter()
        .zip(&places)
        .flat_map(|(part, places)| part.columns.iter().map(move |(name, values)| (name, values, places)))
        .collect();
    let map = context.sample_map(
        &Attributes::without_lines(whole, vec![Attribute::names(sample_names(&parts, labels))]),
        genes.len(),
    )?;
    let mut values = vec![f64::NAN; genes.len() * map.samples.len()];
    for (sample, &(place, _)) in map.samples.iter().enumerate() {
        let (_, column, genes) = columns[place];
        column.iter().zip(genes).for_each(|(&value, gene)| values[gene * map.samples.len() + sample] = value);
    }
    let mut layout = format!("{} tables joined by gene", parts.len());
    if parts[0].kind == Kind::OneSample && Measure::of([&**columns[0].0].into_iter()).is_some() {
        layout += &format!(", values in {}", quoted(columns[0].0));
    }
    let measure = Measure::of(columns.iter().map(|(name, ..)| &***name));
    Ok(Expression { measure, ..Expression::new(genes, map, layout, values) })
}
