//! The files of a simulated experiment.

use std::io;
use std::path::Path;

use chronoreg_core::data::{Sample, Sign, TimeCourse};
use chronoreg_core::generate::Generated;

use crate::{Error, Result, Table};

/// The measurements, the sample sheet, the candidate regulators and the true edges.
pub const NAMES: [&str; 4] = ["expression.tsv", "samples.tsv", "regulators.txt", "gold.tsv"];

/// Checks that the files may go into `folder`. Real data often has these names, so without `force`
/// none may exist.
pub fn claim(folder: &Path, force: bool) -> Result<()> {
    if folder.is_file() {
        return Err(Error::about(folder, "this is a file; name a folder"));
    }
    match NAMES.iter().map(|name| folder.join(name)).find(|path| !force && path.exists()) {
        Some(path) => Err(Error::about(
            &path,
            "this file exists; choose another folder, or replace it with ⟦force=true⟧",
        )),
        None => Ok(()),
    }
}

/// Each of the [`NAMES`] with its content.
pub fn files(generated: &Generated) -> io::Result<[(&'static str, Vec<u8>); 4]> {
    let (course, edges) = (&generated.experiment.course, generated.edges.iter());
    let regulators = generated.experiment.regulators.iter().flatten().copied();
    let gold = Table::default()
        .ids("regulator", course.genes(), edges.clone().map(|edge| edge.regulator))
        .ids("target", course.genes(), edges.clone().map(|edge| edge.target))
        .integer("sign", edges.map(|edge| edge.sign.map_or(0.0, Sign::value) as i64));
    let mut files = NAMES.map(|name| (name, Vec::new()));
    expression(course).write(&mut files[0].1)?;
    sheet(&course.design().samples).write(&mut files[1].1)?;
    Table::default().ids("", course.genes(), regulators).write_rows(&mut files[2].1)?;
    gold.write(&mut files[3].1)?;
    Ok(files)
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
