//! A sparse matrix of single cells, with the design of its cells or of the libraries that they came in.

use chronoreg_core::data::Sample;

use super::{Context, Expression};
use crate::Result;
use crate::read::design::{Attribute, Attributes, SampleMap};
use crate::read::grid::Grid;
use crate::read::{Sparse, limits};

/// The name of each library, and its number of cells. The cells of one follow one another.
pub(super) type Libraries = Vec<(String, usize)>;

pub(super) fn read(
    sparse: &Sparse,
    libraries: Option<Libraries>,
    whole: &Grid,
    context: Context,
) -> Result<Expression> {
    let map = sample_map(sparse, libraries, whole, context)?;
    let columns: Vec<usize> = map.samples.iter().map(|(cell, _)| *cell).collect();
    let layout = format!("a sparse matrix of {} columns", sparse.cells.len());
    let (mut expression, mut notices) =
        (Expression::new(sparse.genes.clone(), map, layout, Vec::new()), Vec::new());
    let (stated, settings) = (context.options.pool_cells, context.settings);
    let is_pooled = expression.pool_sparse(&*sparse.entries, &columns, stated, settings, &mut notices)?;
    notices.into_iter().for_each(|notice| whole.notify(notice));
    if is_pooled {
        return Ok(expression);
    }

    let width = columns.len();
    limits::check_table(sparse.genes.len(), width).map_err(|problem| whole.error(problem))?;
    let mut samples_of = vec![Vec::new(); sparse.cells.len()];
    columns.iter().enumerate().for_each(|(sample, &cell)| samples_of[cell].push(sample));
    let mut values = vec![0.0; sparse.genes.len() * width];
    sparse.entries.for_each(&mut |entries| {
        for entry in entries {
            let row = &mut values[entry.gene as usize * width..];
            samples_of[entry.cell as usize].iter().for_each(|&sample| row[sample] += entry.value);
        }
    })?;
    Ok(Expression { values, ..expression })
}

/// The samples, each with its cell. Where the design is that of the libraries, each is a replicate.
fn sample_map(
    sparse: &Sparse,
    libraries: Option<Libraries>,
    whole: &Grid,
    context: Context,
) -> Result<SampleMap> {
    let design = |names: Vec<String>| {
        context.sample_map(&Attributes::without_lines(whole, vec![Attribute::names(names)]), 1)
    };
    let libraries = libraries.filter(|_| !context.sheet.is_some_and(|sheet| sheet.spells(&sparse.cells)));
    let Some(libraries) = libraries else { return design(sparse.cells.clone()) };
    let mut map = design(libraries.iter().map(|(name, _)| name.clone()).collect())?;
    let starts: Vec<usize> =
        libraries.iter().scan(0, |next, (_, cells)| Some(std::mem::replace(next, *next + cells))).collect();
    let cells = |(library, sample): (usize, Sample)| {
        let replicate = sample.replicate.clone().or_else(|| Some(sample.name.clone()));
        (starts[library]..starts[library] + libraries[library].1).map(move |cell| {
            let name = sparse.cells[cell].clone();
            (cell, Sample { name, replicate: replicate.clone(), cells: Some(1), ..sample.clone() })
        })
    };
    map.samples = map.samples.into_iter().flat_map(cells).collect();
    Ok(map)
}
