//! An expression table: which way it runs, and its genes, samples and values.

mod columns;
mod genes;
mod header;
mod long;
mod rows;

use std::borrow::Cow;

use chronoreg_core::data::{Design, Gene};
use chronoreg_core::{Notice, some_of};
use header::HeadedTable;

use super::design::{Attributes, SampleMap, Sheet, are_timed, is_time};
use super::frame::Frame;
use super::grid::Grid;
use super::number::{is_missing, parse_number, quoted};
use super::vocabulary::{Role, is_among, key};
use super::{Options, Orientation, limits};
use crate::Result;

/// What an expression table holds, in its own order.
pub(super) struct Expression {
    pub genes: Vec<Gene>,
    pub design: Design,
    /// One gene after another.
    pub values: Vec<f64>,
    /// The format and the layout, in words.
    pub layout: String,
    /// Where the times came from, in words.
    pub origin: String,
}

/// What the user has given besides the table.
#[derive(Clone, Copy)]
struct Context<'a> {
    options: &'a Options,
    sheet: Option<&'a Sheet>,
}

impl Context<'_> {
    /// The design of a table of that many `genes`, whose samples have `attributes`.
    fn sample_map(self, attributes: &Attributes, genes: usize) -> Result<SampleMap> {
        let within_limits =
            |samples| limits::check_table(genes, samples).map_err(|problem| attributes.grid.error(problem));
        within_limits(attributes.rows.len())?;
        if genes == 0 || attributes.rows.is_empty() {
            return Err(attributes
                .grid
                .error("no column of numbers is found; check the separators, or give ⟦orientation⟧"));
        }
        let map = self
            .sheet
            .map_or_else(|| attributes.sample_map(self.options.time_unit), |sheet| sheet.apply(attributes))?;
        within_limits(map.samples.len())?;
        Ok(map)
    }
}

pub(super) fn read(grid: &Grid, options: &Options, sheet: Option<&Sheet>) -> Result<Expression> {
    let context = Context { options, sheet };
    let table = header::find(grid, options.orientation.is_some())?;
    let mut expression = match options.orientation.map_or_else(|| orientation(&table, context), Ok)? {
        Orientation::GenesInRows => rows::read(table, context)?,
        Orientation::GenesInColumns => columns::read(&table.frame, context)?,
        Orientation::Long => long::read(&table.frame, context)?,
    };
    let format = match (grid.separator, &grid.sheet) {
        (Some(b'\t'), _) => "tab-separated; ".to_owned(),
        (Some(b' '), _) => "space-separated; ".to_owned(),
        (Some(other), _) => format!("separated by \"{}\"; ", other as char),
        (None, Some(sheet)) => format!("sheet {sheet}; "),
        (None, None) => String::new(),
    };
    expression.layout.insert_str(0, &format);
    expression.drop_empty_samples(grid)?;
    if expression.genes.iter().all(|gene| gene.label() == gene.id) {
        expression.genes.iter_mut().for_each(|gene| gene.symbol = None);
    }
    Ok(expression)
}

/// The column of times. Short names, like `t` and `min`, are also those of genes.
fn time_column(frame: &Frame) -> Option<usize> {
    let holds_times = |column| {
        let (times, others): (Vec<_>, Vec<_>) =
            frame.sample(column).filter(|cell| !is_missing(cell)).partition(|cell| is_time(cell));
        times.len() > others.len()
    };
    let first = frame.columns[0];
    let rows_are_timed = || {
        !frame.is_numeric(first) && are_timed(&frame.sample(first).map(Cow::into_owned).collect::<Vec<_>>())
    };
    let is_clear = |column: usize| {
        frame.names[column].len() > 3
            || column == first
            || frame.columns.iter().take(4).any(|&early| early == column) && !rows_are_timed()
    };
    frame
        .with(|role| role == Role::Time)
        .filter(|&column| is_clear(column) && holds_times(column))
        .min_by_key(|&column| frame.names[column].len() < 4)
}

fn orientation(HeadedTable { frame, others }: &HeadedTable, context: Context) -> Result<Orientation> {
    if long::is_long(frame, context.options)? {
        return Ok(Orientation::Long);
    }
    let (first, times_at) = (frame.columns[0], time_column(frame));
    let lead = frame.with(|role| role == Role::Sample).next().unwrap_or(first);
    let measured = frame
        .with(|role| matches!(role, Role::Unknown | Role::Time))
        .filter(|&column| column != first && Some(column) != times_at);
    let across: Vec<String> = measured
        .filter(|&column| frame.is_numeric(column))
        .map(|column| frame.names[column].clone())
        .collect();
    // `id` and `name` may as well head a column of samples.
    let has_genes =
        frame.with(Role::names_genes).any(|column| !is_among(&key(&frame.names[column]), "id name"));
    let down = || frame.cells(lead).take(limits::SAMPLES + 1).map(Cow::into_owned).collect::<Vec<_>>();
    let by = |in_columns| Ok(if in_columns { Orientation::GenesInColumns } else { Orientation::GenesInRows });
    if let Some(sheet) = context.sheet {
        let in_header =
            others.iter().chain([&frame.names]).map(|labels| sheet.lists(labels)).max().unwrap_or(0);
        return by(!(has_genes && in_header > 0) && sheet.lists(&down()) > in_header);
    }
    if context.options.id_column.is_some() || times_at.is_none() && (has_genes || !others.is_empty()) {
        return by(false);
    }
    // Bare numbers may be Entrez ids. Times usually include zero, and ids never do.
    let clarity = |labels: &[String]| match labels
        .iter()
        .map(|label| parse_number(label))
        .collect::<Option<Vec<f64>>>()
    {
        _ if !are_timed(labels) => Clarity::NoTimes,
        Some(numbers) if !numbers.contains(&0.0) => Clarity::Numbers,
        _ => Clarity::Times,
    };
    let in_header = clarity(&across);
    if in_header != Clarity::NoTimes
        && times_at.is_none()
        && !frame.sample(lead).take(9).any(|cell| is_time(&cell))
    {
        return by(false);
    }
    let in_column =
        times_at.map_or_else(down, |times_at| frame.cells(times_at).map(Cow::into_owned).collect());
    match (in_header, clarity(&in_column)) {
        (Clarity::NoTimes, Clarity::NoTimes) if times_at.is_none() && frame.roles[first] == Role::Time => {
            Err(frame.error(format!(
                "neither the header nor {} holds times; write dates as the time since the start, such as 36h",
                frame.title(first)
            )))
        }
        (Clarity::NoTimes, down) => by(times_at.is_some() || down == Clarity::Times),
        (Clarity::Times, _) if frame.columns[1..].iter().any(|&column| !frame.is_numeric(column)) && times_at.is_none() => by(false),
        (across, down) if across != down => by(down > across),
        _ => Err(frame.error(format!(
            "both the header and {} could hold the times; give ⟦orientation=genes-in-rows⟧ or ⟦orientation=genes-in-columns⟧",
            frame.title(times_at.unwrap_or(lead))
        ))),
    }
}

/// How clearly some labels are times.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Clarity {
    NoTimes,
    Numbers,
    Times,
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
        let samples = map.samples.into_iter().map(|(_, sample)| sample).collect();
        let design = Design { samples, unit: map.unit, pseudotime: map.pseudotime, ..Design::default() };
        Ok(Self { genes, design, values, layout, origin: map.origin })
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
