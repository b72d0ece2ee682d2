//! The files of a simulated experiment.

use std::io;
use std::path::Path;

use chronoreg_core::data::{KnownEdge, Sample, Sign, TimeCourse};
use chronoreg_core::generate::Generated;

use crate::{Error, Result, Table};

/// The measurements, the sample sheet, the candidate regulators and the true edges; and for the usual
/// experiment, a prior and the regulators that were switched.
const NAMES: [&str; 6] =
    ["expression.tsv", "samples.tsv", "regulators.txt", "gold.tsv", "prior.tsv", "gold_drivers.tsv"];

fn names(usual: bool) -> &'static [&'static str] {
    &NAMES[..if usual { 6 } else { 4 }]
}

/// Checks that the files may go into `folder`. Real data often has these names, so without `force`
/// none may exist.
pub fn claim(folder: &Path, usual: bool, force: bool) -> Result<()> {
    if folder.is_file() {
        return Err(Error::about(folder, "this is a file; name a folder"));
    }
    match names(usual).iter().map(|name| folder.join(name)).find(|path| !force && path.exists()) {
        Some(path) => Err(Error::about(
            &path,
            "this file exists; choose another folder, or replace it with ⟦force=true⟧",
        )),
        None => Ok(()),
    }
}

/// Each file's name and content.
pub fn files(generated: &Generated) -> io::Result<Vec<(&'static str, Vec<u8>)>> {
    let Generated { experiment, edges, switches } = generated;
    let (course, genes) = (&experiment.course, experiment.course.genes());
    let edge_list = |edges: &[KnownEdge]| {
        Table::default()
            .ids("regulator", genes, edges.iter().map(|edge| edge.regulator))
            .ids("target", genes, edges.iter().map(|edge| edge.target))
            .integer("sign", edges.iter().map(|edge| edge.sign.map_or(0.0, Sign::value) as i64))
    };
    let drivers = Table::default()
        .text("series", switches.iter().map(|switch| &switch.0))
        .ids("regulator", genes, switches.iter().map(|switch| switch.1.regulator))
        .text("direction", switches.iter().map(|switch| switch.1.direction.way()))
        .number("onset", switches.iter().map(|switch| switch.1.onset));
    let tables = [
        expression(course),
        sheet(&course.design().samples),
        Table::default().ids("", genes, experiment.regulators.iter().flatten().copied()),
        edge_list(edges),
        edge_list(&experiment.prior.measured().collect::<Vec<_>>()),
        drivers,
    ];
    let files = names(!experiment.prior.is_empty()).iter().zip(tables).map(|(&name, table)| {
        let mut content = Vec::new();
        if name.ends_with(".txt") { table.write_rows(&mut content) } else { table.write(&mut content) }?;
        Ok((name, content))
    });
    files.collect()
}

fn expression(course: &TimeCourse) -> Table {
    let genes = || 0..course.genes().len();
    let table = Table::default().ids("gene", course.genes(), genes());
    (course.design().samples.iter().enumerate()).fold(table, |table, (column, sample)| {
        table.number(&sample.name, genes().map(|gene| (course.row(gene)[column] * 1e4).round() / 1e4))
    })
}

fn sheet(samples: &[Sample]) -> Table {
    let table = Table::default()
        .text("sample", samples.iter().map(|sample| &sample.name))
        .text("series", samples.iter().map(|sample| &sample.series))
        .number("time", samples.iter().map(|sample| sample.time.unwrap_or(f64::NAN)));
    type Cell = fn(&Sample) -> Option<&str>;
    let optional: [(&str, Cell); 4] = [
        ("replicate", |sample| sample.replicate.as_deref()),
        ("batch", |sample| sample.batch.as_deref()),
        ("perturbed", |sample| Some(&sample.perturbations.first()?.gene)),
        ("perturbation", |sample| sample.perturbations.first().map(|_| "knockout")),
    ];
    let used = optional.into_iter().filter(|(_, cell)| samples.iter().any(|sample| cell(sample).is_some()));
    used.fold(table, |table, (name, cell)| {
        table.text(name, samples.iter().map(|sample| cell(sample).unwrap_or("")))
    })
}
