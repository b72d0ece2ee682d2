//! Tidy tables: a row a measurement, or a row a gene in one condition or at one time.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use super::genes::{self, IdColumns};
use super::orientation::time_column;
use super::{Context, Expression, Measure};
use crate::Result;
use crate::read::design::{Attribute, Attributes, are_timed, describes_samples, is_replicate};
use crate::read::frame::Frame;
use crate::read::limits;
use crate::read::number::Numbers;
use crate::read::vocabulary::{Role, has_digit, is_among, key, statistics, words};

/// What `melt` and `pivot_longer` call the column made of former headers.
const MELTED: &str = "variable name key var1 var2";
/// A table with more columns than this has a column a gene or a sample.
const WIDEST: usize = 200;
/// A long table has no more columns of numbers than this beside its design.
const MOST_MEASURES: usize = 8;

/// In place of a row.
const ABSENT: u32 = u32::MAX;

/// A column as numbers that stand for its different cells.
struct Factor {
    codes: Vec<u32>,
    /// For each code, the first row of the body that has it.
    firsts: Vec<usize>,
}

impl Factor {
    fn of<T: Eq + Hash>(cells: impl Iterator<Item = T>) -> Self {
        let (mut known, mut firsts) = (HashMap::new(), Vec::new());
        let mut code = |(at, cell)| {
            *known.entry(cell).or_insert_with(|| {
                firsts.push(at);
                firsts.len() as u32 - 1
            })
        };
        Self { codes: cells.enumerate().map(&mut code).collect(), firsts }
    }

    fn crossed(&self, other: &Self) -> Self {
        Self::of(self.codes.iter().zip(&other.codes))
    }

    /// Whether rows that agree here also agree in `other`.
    fn determines(&self, other: &Self) -> bool {
        self.codes
            .iter()
            .zip(&other.codes)
            .all(|(&code, &theirs)| other.codes[self.firsts[code as usize]] == theirs)
    }
}

fn is_value(frame: &Frame, column: usize) -> bool {
    let name = &frame.names[column];
    let is_measure =
        |word: &String| Role::of(word.trim_start_matches("log2").trim_start_matches("log")) == Role::Value;
    let named = frame.roles[column] == Role::Value || words(name).iter().any(is_measure);
    named && frame.is_numeric(column)
}

/// The column of genes: of those that are named so and repeat, the one that tells most apart. Where the numbers
/// are plainly measures and not genes, any column of text that recurs at several times will do.
fn gene_column(frame: &Frame, context: Context) -> Result<Option<usize>> {
    let most_varied = |columns: Vec<usize>| {
        let counted = columns.into_iter().map(|column| (frame.distinct(column), column));
        let repeating = counted.filter(|(count, _)| 3 * count <= 2 * frame.body.len());
        repeating
            .rev()
            .max_by_key(|&(count, column)| (count, frame.roles[column] == Role::Id))
            .map(|(_, column)| column)
    };
    let is_vague =
        |column: &usize| is_among(&key(&frame.names[*column]), MELTED) || key(&frame.names[*column]) == "id";
    let named = frame.with(Role::names_genes).filter(|column| !is_vague(column)).collect();
    let vague = || {
        let holds_genes = |&column: &usize| {
            !are_timed(&frame.sample(column).map(|cell| cell.into_owned()).collect::<Vec<_>>())
        };
        most_varied(frame.columns.iter().copied().filter(is_vague).filter(holds_genes).collect())
    };
    let by_values = || {
        let times = time_column(frame, context)?;
        let open = frame
            .columns
            .iter()
            .copied()
            .filter(|&column| column != times && !describes_samples(&frame.names[column]));
        let (numeric, texts): (Vec<usize>, Vec<usize>) = open.partition(|&column| frame.is_numeric(column));
        let are_measures = numeric.len() <= 1
            || numeric.len() <= MOST_MEASURES && frame.columns.iter().any(|&c| is_value(frame, c));
        let times = are_measures.then(|| Factor::of(frame.cells(times)))?;
        most_varied(
            texts.into_iter().filter(|&column| !Factor::of(frame.cells(column)).determines(&times)).collect(),
        )
    };
    let stated = frame.stated("⟦id_column⟧", &context.options.id_column)?;
    Ok(stated.or_else(|| most_varied(named)).or_else(vague).or_else(by_values))
}

pub(super) fn is_long(frame: &Frame, context: Context) -> Result<bool> {
    if context.options.value_column.is_some() {
        return Ok(true);
    }
    let is_melted = |&column: &usize| is_among(&key(&frame.names[column]), MELTED);
    let has_value =
        || frame.columns.iter().any(|&column| frame.roles[column] == Role::Value && frame.is_numeric(column));
    let keyed = frame.with(Role::describes_samples).next().is_some()
        || context.options.time_column.is_some()
        || frame.columns.iter().any(is_melted) && has_value();
    if frame.columns.len() > WIDEST || !keyed {
        return Ok(false);
    }
    let repeats =
        gene_column(frame, context)?.is_some_and(|column| frame.distinct(column) < frame.body.len());
    let numeric =
        frame.with(|role| !role.describes_samples()).filter(|&column| frame.is_numeric(column)).count();
    Ok(repeats || time_column(frame, context).is_some() && has_value() && numeric == 1)
}

/// The columns of measurements: one, or one a replicate, or one a time.
fn value_columns(frame: &Frame, id_columns: IdColumns, context: Context) -> Result<Vec<usize>> {
    if let Some(column) = frame.stated("⟦value_column⟧", &context.options.value_column)? {
        return Ok(vec![column]);
    }
    let is_design = |&column: &usize| {
        let name = &frame.names[column];
        context.options.names_attribute(name)
            || describes_samples(name) && !is_value(frame, column) && !is_replicate(name) && !has_digit(name)
    };
    let open = frame.with(|role| matches!(role, Role::Value | Role::Unknown));
    let mut numeric: Vec<usize> =
        open.filter(|&column| column != id_columns.id && frame.is_numeric(column)).collect();
    if !numeric.iter().all(is_design) {
        numeric.retain(|column| !is_design(column));
    }
    let mut is_derived =
        statistics(&numeric.iter().map(|&column| &*frame.names[column]).collect::<Vec<_>>()).into_iter();
    numeric.retain(|_| is_derived.next() == Some(false));
    let those = |test: &dyn Fn(usize) -> bool| {
        numeric.iter().copied().filter(|&column| test(column)).collect::<Vec<_>>()
    };
    let names: Vec<String> = numeric.iter().map(|&column| frame.names[column].clone()).collect();
    let replicates = those(&|column| is_replicate(&frame.names[column]));
    let named = those(&|column| is_value(frame, column));
    if numeric.len() == 1 || time_column(frame, context).is_none() && numeric.len() > 2 && are_timed(&names) {
        Ok(numeric)
    } else if replicates.len() > 1 {
        Ok(replicates)
    } else if named.len() == 1 {
        Ok(named)
    } else {
        let choice = frame.titles(if numeric.is_empty() { frame.columns.clone() } else { numeric });
        Err(frame.error(format!(
            "it is unclear which of {choice} holds the expression values; give ⟦value_column⟧ (the genes are taken \
             from {}, unless ⟦id_column⟧ names another)",
            frame.title(id_columns.id)
        )))
    }
}

pub(super) fn read(frame: &Frame, context: Context) -> Result<Expression> {
    let grid = frame.grid;
    let id = gene_column(frame, context)?.ok_or_else(|| {
        frame.error(format!(
            "none of {} is named as the genes; give ⟦id_column⟧",
            frame.titles(frame.columns.iter().copied())
        ))
    })?;
    let gene_of = Factor::of(frame.cells(id));
    let mut id_columns = IdColumns::with_id(frame, id, context.options)?;
    id_columns.symbol =
        id_columns.symbol.filter(|&column| gene_of.determines(&Factor::of(frame.cells(column))));
    let values = value_columns(frame, id_columns, context)?;
    let is_index = |column: usize| frame.roles[column] == Role::Blank && frame.is_numeric(column);
    let rest = frame
        .columns
        .iter()
        .copied()
        .filter(|&column| column != id && !values.contains(&column) && !is_index(column));
    let (sample_of, described) = samples(frame, &gene_of, rest);

    let (keys, genes) = (sample_of.firsts.len(), gene_of.firsts.len());
    limits::check_table(genes, keys * values.len()).map_err(|problem| grid.error(problem))?;
    let (first_rows, rows) = place_rows(frame, id, &gene_of, &sample_of)?;
    let genes = first_rows.iter().map(|&row| id_columns.gene(frame, row)).collect::<Result<Vec<_>>>()?;
    genes::check(frame, &genes, true, "line", |gene| grid.line(first_rows[gene]))?;

    let sources: Vec<usize> =
        sample_of.firsts.iter().flat_map(|&at| vec![frame.body[at]; values.len()]).collect();
    let mut attributes: Vec<Attribute> =
        described.iter().map(|&column| Attribute::of_column(frame, column, &sources)).collect();
    for it in attributes.iter_mut().filter(|it| is_among(&key(&it.name), MELTED)) {
        it.role = Role::Blank;
    }
    if values.len() > 1 {
        attributes.push(Attribute::new(
            "",
            values.iter().cycle().take(sources.len()).map(|&c| frame.names[c].clone()).collect(),
        ));
    }
    let map = context.sample_map(&Attributes::new(grid, &sources, attributes), genes.len())?;
    let numbers = Numbers::new(frame, &values, context.options.decimal);
    let measure = Measure::of(values.iter().map(|&column| &*frame.names[column]));
    let (ids, measured, by) =
        (id_columns.describe(frame), frame.titles(values.iter().copied()), frame.titles(described));
    let layout = format!("a long table, {ids}, values in {measured}, samples described by {by}");
    let value = |gene, place| match rows[gene * keys + place / values.len()] {
        ABSENT => Ok(f64::NAN),
        row => numbers.get(row as usize, values[place % values.len()]),
    };
    Ok(Expression { measure, ..Expression::gather(genes, map, layout, value)? })
}

/// The first row of each gene, and the row of each gene in each sample. A few genes may have several rows for a
/// sample, and are then listed again; if many have, the samples are not told apart.
fn place_rows(frame: &Frame, id: usize, genes: &Factor, samples: &Factor) -> Result<(Vec<usize>, Vec<u32>)> {
    const MOST_COPIES: usize = 50;
    let (grid, width) = (frame.grid, samples.firsts.len());
    let mut first_rows: Vec<usize> = genes.firsts.iter().map(|&at| frame.body[at]).collect();
    let (mut rows, mut next_copy) = (vec![ABSENT; first_rows.len() * width], HashMap::new());
    for ((&gene, &sample), &row) in genes.codes.iter().zip(&samples.codes).zip(&frame.body) {
        let (mut gene, sample, mut copies) = (gene as usize, sample as usize, 0);
        while rows[gene * width + sample] != ABSENT {
            let line = grid.line(rows[gene * width + sample] as usize);
            gene = *next_copy.entry(gene).or_insert_with(|| {
                first_rows.push(row);
                rows.resize(rows.len() + width, ABSENT);
                first_rows.len() - 1
            });
            copies += 1;
            if copies > MOST_COPIES || 4 * next_copy.len() > genes.firsts.len() {
                let remedy = "keep one, or tell them apart by a column \"replicate\" or \"series\"";
                let name = grid.cell(row, id);
                return Err(grid.error_at(
                    row,
                    format!("duplicate gene id {name}: line {line} is for the same sample; {remedy}"),
                ));
            }
        }
        rows[gene * width + sample] = row as u32;
    }
    Ok((first_rows, rows))
}

/// The sample of each row, and the columns that describe samples. A column of unknown meaning tells
/// samples apart only if a gene would otherwise have two values, and genes share its cells.
fn samples(frame: &Frame, genes: &Factor, columns: impl Iterator<Item = usize>) -> (Factor, Vec<usize>) {
    let (known, unknown): (Vec<usize>, Vec<usize>) =
        columns.partition(|&column| frame.roles[column].describes_samples());
    let mut samples = Factor::of(frame.body.iter().map(|_| ()));
    for &column in &known {
        samples = samples.crossed(&Factor::of(frame.cells(column)));
    }
    let slots = |samples: &Factor| genes.codes.iter().zip(&samples.codes).collect::<HashSet<_>>().len();
    let mut described = known;
    let mut filled = None;
    for column in unknown {
        let factor = Factor::of(frame.cells(column));
        if samples.determines(&factor) {
            described.push(column);
            continue;
        }
        let so_far = *filled.get_or_insert_with(|| slots(&samples));
        if so_far < frame.body.len() && factor.firsts.len() * genes.firsts.len() <= 2 * frame.body.len() {
            let finer = samples.crossed(&factor);
            let now = slots(&finer);
            if now > so_far {
                (samples, filled) = (finer, Some(now));
                described.push(column);
            }
        }
    }
    (samples, described)
}
