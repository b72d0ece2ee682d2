//! Expression as genes, samples and values: from one table in any layout, from a file a sample, or from a
//! sparse matrix of cells.

mod columns;
mod folder;
mod genes;
mod header;
mod long;
mod matrix_market;
mod measure;
mod orientation;
mod parts;
mod pool;
mod repositories;
mod rows;
mod single_cells;

use std::path::{Path, PathBuf};

use chronoreg_core::data::{Design, Gene};
use chronoreg_core::settings::Settings;
use chronoreg_core::{Notice, some_of};
pub(super) use measure::Measure;

use super::design::{Attributes, Origin, SampleMap, Sheet};
use super::grid::{self, Grid};
use super::number::quoted;
use super::{Options, Orientation, Reading, Source, limits};
use crate::Result;

const ROLE: &str = "expression";

/// What an expression table holds, in its own order.
pub(super) struct Expression {
    pub genes: Vec<Gene>,
    pub design: Design,
    /// One gene after another.
    pub values: Vec<f64>,
    /// The format and the layout, in words.
    pub layout: String,
    pub origin: Origin,
    /// What the headers call the values.
    pub measure: Option<Measure>,
    /// How cells were pooled, if they were.
    pub pooling: Option<pool::Pooling>,
}

/// What the user has given besides the table.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub options: &'a Options,
    pub settings: &'a Settings,
    pub sheet: Option<&'a Sheet>,
    /// The other inputs, which may lie in a folder of samples.
    pub other_files: &'a [PathBuf],
}

impl Context<'_> {
    /// The design of a table of that many `genes`, whose samples have `attributes`.
    fn sample_map(self, attributes: &Attributes, genes: usize) -> Result<SampleMap> {
        let within_limits =
            |samples| limits::check_table(genes, samples).map_err(|problem| attributes.grid.error(problem));
        within_limits(attributes.count())?;
        if genes == 0 || attributes.count() == 0 {
            return Err(attributes
                .grid
                .error("no column of numbers is found; check the separators, or give ⟦orientation⟧"));
        }
        let map = self.sheet.map_or_else(
            || attributes.sample_map(self.options),
            |sheet| sheet.apply(attributes, self.options),
        )?;
        within_limits(map.samples.len())?;
        Ok(map)
    }
}

/// Reads the expression in `source`, and records the files and the notices in `reading`.
pub(super) fn read(source: Source, context: Context, reading: &mut Reading) -> Result<Expression> {
    let name = source.name();
    // It collects what is said of several files together.
    let whole = Grid::new(&name);
    let expression = match source {
        Source::Sparse(sparse) => single_cells::read(&sparse, None, &whole, context)?,
        Source::Several(paths) => of_paths(&paths, &whole, context, reading)?,
        Source::File(path) if path.is_dir() || matrix_market::is_named(&path) => {
            of_paths(&[path], &whole, context, reading)?
        }
        source => {
            let sheets = context.options.sheet.as_deref();
            let grids = grid::load(source, ROLE, sheets, reading)?;
            if sheets.is_none() || grids.len() == 1 {
                return grid::read_one(&name, &grids, ROLE, reading, |grid| {
                    of_table(grid, context)?.tidied(grid)
                });
            }
            let labels: Vec<String> = grids.iter().filter_map(|grid| grid.sheet.clone()).collect();
            let read = grids.iter().map(|grid| parts::Part::read(grid, context.options, reading));
            parts::join(read.collect::<Result<_>>()?, &labels, &whole, context)?
        }
    };
    let expression = expression.tidied(&whole)?;
    reading.notices.extend(whole.take_notices());
    Ok(expression)
}

/// Files and folders that are each a part of the expression.
fn of_paths(given: &[PathBuf], whole: &Grid, context: Context, reading: &mut Reading) -> Result<Expression> {
    let paths = folder::files(given, context.other_files, whole)?;
    let labels = folder::labels(&paths);
    if paths.iter().all(|path| matrix_market::is_named(path)) {
        let (sparse, libraries) = matrix_market::open(&paths, &labels, whole, reading)?;
        return single_cells::read(&sparse, libraries, whole, context);
    }
    let mut part = |path: &Path| {
        let grids = grid::load(path.into(), ROLE, context.options.sheet.as_deref(), reading)?;
        match &grids[..] {
            [grid] => parts::Part::read(grid, context.options, reading),
            _ => Err(grids[0].error("the workbook has several sheets; choose one with ⟦sheet⟧")),
        }
    };
    parts::join(paths.iter().map(|path| part(path)).collect::<Result<_>>()?, &labels, whole, context)
}

fn of_table(grid: &Grid, context: Context) -> Result<Expression> {
    let read = || {
        let stated = context.options.orientation;
        let table = header::find(grid, stated.is_some())?;
        let declared = table.declared.is_some().then_some(Orientation::GenesInRows);
        match declared.or(stated).map_or_else(|| orientation::find(&table, context), Ok)? {
            Orientation::GenesInRows => rows::read(table, context),
            Orientation::GenesInColumns => columns::read(&table.frame, context),
            Orientation::Long => long::read(&table.frame, context),
        }
    };
    let outcome = read();
    if !outcome.as_ref().is_ok_and(|expression| expression.design.samples.len() > 1) {
        parts::refuse_one_sample(grid)?;
    }
    let mut expression = outcome?;
    let format = match (grid.separator, &grid.sheet) {
        (Some(b'\t'), _) => "tab-separated; ".to_owned(),
        (Some(b' '), _) => "space-separated; ".to_owned(),
        (Some(other), _) => format!("separated by \"{}\"; ", other as char),
        (None, Some(sheet)) => format!("sheet {sheet}; "),
        (None, None) => String::new(),
    };
    expression.layout.insert_str(0, &format);
    Ok(expression)
}

impl Expression {
    /// Collects each gene's `value` at each place of the map.
    fn gather(
        genes: Vec<Gene>,
        map: SampleMap,
        layout: String,
        value: impl Fn(usize, usize) -> Result<f64>,
    ) -> Result<Self> {
        let mut values = Vec::with_capacity(genes.len() * map.samples.len());
        for gene in 0..genes.len() {
            for (place, _) in &map.samples {
                values.push(value(gene, *place)?);
            }
        }
        Ok(Self::new(genes, map, layout, values))
    }

    fn new(genes: Vec<Gene>, map: SampleMap, layout: String, values: Vec<f64>) -> Self {
        let (design, origin) = map.into_design();
        Self { genes, design, values, layout, origin, measure: None, pooling: None }
    }

    /// Without empty samples, repeated ids and symbols that say nothing.
    fn tidied(mut self, grid: &Grid) -> Result<Self> {
        self.drop_empty_samples(grid)?;
        if self.genes.iter().all(|gene| gene.label() == gene.id) {
            self.genes.iter_mut().for_each(|gene| gene.symbol = None);
        }
        genes::tell_repeats_apart(&mut self.genes, &mut self.values, grid);
        Ok(self)
    }

    fn drop_empty_samples(&mut self, grid: &Grid) -> Result<()> {
        let width = self.design.samples.len();
        let measured: Vec<bool> = (0..width)
            .map(|sample| self.values[sample..].iter().step_by(width).any(|v| !v.is_nan()))
            .collect();
        if !measured.contains(&true) {
            return Err(grid.error("no sample has any value; check that the file is complete"));
        }
        let mut kept = measured.iter();
        let empty = self.design.samples.extract_if(.., |_| kept.next() == Some(&false));
        let empty: Vec<String> = empty.map(|sample| quoted(&sample.name)).collect();
        if !empty.is_empty() {
            let mut kept = measured.iter().cycle();
            self.values.retain(|_| kept.next() == Some(&true));
            grid.notify(Notice::warning(format!(
                "samples without any value are left out: {}",
                some_of(&empty)
            )));
        }
        Ok(())
    }
}
