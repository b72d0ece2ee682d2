//! A row a sample, and a column a gene.

use chronoreg_core::Notice;
use chronoreg_core::data::{Gene, Sample};

use super::orientation::time_column;
use super::{Context, Expression, genes};
use crate::Result;
use crate::read::design::{Attribute, Attributes, SampleMap};
use crate::read::frame::Frame;
use crate::read::number::Numbers;
use crate::read::vocabulary::{Role, is_among, key};

/// Numbers about samples, under names that no gene has.
const COVARIATES: &str = "id subject subjectid donorid patientid animalid mouseid donor patient individual animal mouse temperature concentration \
                          od600 libsize librarysize normfactors sizefactor sizefactors ncountrna nfeaturerna";
/// How far into a table its description of the samples may reach.
const MOST_LEADING: usize = 12;

pub(super) fn read(frame: &Frame, context: Context) -> Result<Expression> {
    let (times_at, first) = (time_column(frame, context), frame.row_names());
    let is_attribute = |&column: &usize| {
        let (role, name) = (frame.roles[column], &frame.names[column]);
        // `rep` and `cell` may be genes, whose values are not a few small numbers.
        let is_label =
            || name.len() > 4 || frame.is_whole(column) && frame.distinct(column) * 3 <= frame.body.len();
        // Nor are they when they stand before the time, at the head of the table.
        let leads = || {
            times_at.is_some_and(|times_at| {
                column < times_at && times_at < (frame.names.len() / 2).min(MOST_LEADING)
            }) && frame.distinct(column) * 3 <= frame.body.len()
        };
        Some(column) == times_at
            || is_among(&key(name), COVARIATES)
            || context.sheet.is_none() && context.options.names_attribute(name)
            || leads()
            || column == first && (times_at.is_none() || role == Role::Blank)
            || role.describes_samples() && is_label()
            || !frame.is_numeric(column)
    };
    let (described, columns): (Vec<usize>, Vec<usize>) =
        frame.columns.iter().partition(|column| is_attribute(column));
    if let Some(&column) = columns.iter().find(|&&column| frame.names[column].is_empty()) {
        return Err(frame.error(format!("{} has numbers but no name; add the gene's", frame.title(column))));
    }
    let mut attributes: Vec<Attribute> =
        described.iter().map(|&column| Attribute::of_column(frame, column, &frame.body)).collect();
    if let Some(names) =
        attributes.first_mut().filter(|it| times_at.is_none() && !it.role.describes_samples())
    {
        names.role = Role::Sample;
    }
    let mut map = context.sample_map(&Attributes::new(frame.grid, &frame.body, attributes), columns.len())?;
    if context.sheet.is_none() && times_at.is_some() && context.options.series_by.is_empty() {
        unstack(frame, &mut map);
    }
    let genes: Vec<Gene> = columns.iter().map(|&column| Gene::new(&frame.names[column])).collect();
    genes::check(frame, &genes, false, "column", |gene| columns[gene] + 1)?;
    let numbers = Numbers::new(frame, &columns, context.options.decimal);
    let layout = format!("genes in columns, samples described by {}", frame.titles(described));
    Expression::gather(genes, map, layout, |gene, place| numbers.get(frame.body[place], columns[gene]))
}

/// DREAM stacks its series: time starts again, after a blank line or from the same first time.
fn unstack(frame: &Frame, map: &mut SampleMap) {
    let is_bare = |(_, s): &(usize, Sample)| s.series.is_empty() && s.replicate.is_none() && s.time.is_some();
    if !map.samples.iter().all(is_bare) {
        return;
    }
    let follows_gap = |place: usize| {
        place > 0 && frame.grid.line(frame.body[place]) > frame.grid.line(frame.body[place - 1]) + 1
    };
    let runs: Vec<_> = map.samples.chunk_by(|a, b| a.1.time <= b.1.time).collect();
    let apart = runs[1..].iter().all(|run| follows_gap(run[0].0));
    let alike = runs.iter().all(|run| run[0].1.time == runs[0][0].1.time);
    if runs.len() < 2
        || !(apart || alike)
        || runs.iter().any(|run| run[0].1.time == run[run.len() - 1].1.time)
    {
        return;
    }
    if !apart {
        frame.grid.notify(Notice::note(
            "a new series begins wherever time starts again; for replicates, add a column \"replicate\"",
        ));
    }
    let digits = runs.len().to_string().len();
    for (run, number) in map.samples.chunk_by_mut(|a, b| a.1.time <= b.1.time).zip(1..) {
        for (_, sample) in run {
            sample.series = format!("series{number:0digits$}");
            sample.name = format!("{}_{}", sample.series, sample.name);
        }
    }
}
