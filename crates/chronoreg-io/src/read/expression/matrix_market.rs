//! Matrix Market files with their lists of features and barcodes, as Cell Ranger and STARsolo write them.

use std::io::{BufRead, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use chronoreg_core::Notice;
use chronoreg_core::data::Gene;

use super::ROLE;
use super::single_cells::Libraries;
use crate::read::grid::{self, Grid};
use crate::read::{Entries, Entry, Input, Reading, Sparse, limits};
use crate::{Error, Result};

const CHUNK: usize = 1 << 14;
/// Comments may be long, but no line is longer than this.
const LONGEST_LINE: u64 = 1 << 16;

/// Whether a file is named like a Matrix Market file.
pub(super) fn is_named(path: &Path) -> bool {
    path.to_string_lossy().trim_end_matches(".gz").ends_with(".mtx")
}

/// The cells of all `paths` as one matrix, and the library of each where there are several.
pub(super) fn open(
    paths: &[PathBuf],
    labels: &[String],
    whole: &Grid,
    reading: &mut Reading,
) -> Result<(Sparse, Option<Libraries>)> {
    let (mut genes, mut cells, mut files, mut libraries) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for (path, label) in paths.iter().zip(labels) {
        let [rows, columns, _] = Lines::open(path)?.sizes()?;
        let features = companion(path, &["features", "genes"], [rows, columns], reading)?;
        let barcodes = companion(path, &["barcodes", "cells"], [rows, columns], reading)?;
        if ![[rows, columns], [columns, rows]].contains(&[features.len(), barcodes.len()]) {
            let (features, barcodes) = (features.len(), barcodes.len());
            let problem = format!(
                "the matrix is {rows} by {columns}, but {features} features and {barcodes} barcodes are listed"
            );
            return Err(Error::about(path, problem));
        }
        // Antibodies and guides are counted beside the genes.
        let is_gene = |row: &Vec<String>| {
            row.get(2).is_none_or(|kind| !kind.ends_with(" Capture") && kind != "Peaks" && kind != "Custom")
        };
        let gene = |row: &Vec<String>| Gene {
            id: row[0].clone(),
            symbol: row.get(1).filter(|symbol| !symbol.is_empty()).cloned(),
        };
        let own: Vec<Gene> = features.iter().filter(|row| is_gene(row)).map(gene).collect();
        if files.is_empty() && own.len() < features.len() {
            whole.notify(Notice::note(format!(
                "skipped, as they are not genes: {} features",
                features.len() - own.len()
            )));
        }
        if own.is_empty() || !files.is_empty() && own != genes {
            return Err(Error::about(
                path,
                "its features hold no genes, or differ from the first matrix's; count all against one reference",
            ));
        }
        let places = features
            .iter()
            .scan(0, |next, row| Some(is_gene(row).then(|| std::mem::replace(next, *next + 1))));
        let (first_cell, is_transposed) = (cells.len() as u32, features.len() != rows);
        files.push(File { path: path.clone(), genes: places.collect(), first_cell, is_transposed });
        cells.extend(
            barcodes
                .iter()
                .map(|row| if paths.len() > 1 { format!("{label}_{}", row[0]) } else { row[0].clone() }),
        );
        limits::check(cells.len(), limits::SAMPLES, "cells")
            .map_err(|problem| Error::about(path, problem))?;
        libraries.push((label.clone(), barcodes.len()));
        genes = own;
        let sha256 = grid::checksum(path).map_err(|problem| Error::about(path, problem))?;
        reading.inputs.push(Input {
            role: ROLE.into(),
            name: path.display().to_string(),
            sha256: Some(sha256),
        });
    }
    let sparse = Sparse { name: whole.name(), genes, cells, entries: Arc::new(Files(files)) };
    Ok((sparse, (paths.len() > 1).then_some(libraries)))
}

/// The rows of the list that lies beside a matrix under its prefix, as `GSM1_genes.tsv` does by `GSM1_matrix.mtx`.
/// It has a header if it has a row more than one of the matrix's `sizes`.
fn companion(
    matrix: &Path,
    names: &[&str],
    sizes: [usize; 2],
    reading: &mut Reading,
) -> Result<Vec<Vec<String>>> {
    let own = matrix.file_name().unwrap_or_default().to_string_lossy();
    let prefix = own.trim_end_matches(".gz").trim_end_matches(".mtx").trim_end_matches("matrix");
    let prefixes = [prefix.to_owned(), format!("{prefix}_"), format!("{prefix}."), String::new()];
    let stems = prefixes.iter().flat_map(|prefix| names.iter().map(move |name| format!("{prefix}{name}")));
    let mut candidates = stems.flat_map(|stem| {
        ["tsv.gz", "tsv", "txt.gz", "txt"].map(|ending| matrix.with_file_name(format!("{stem}.{ending}")))
    });
    let path = candidates.find(|path| path.is_file()).ok_or_else(|| {
        let problem = format!(
            "a Matrix Market file has no names of its own; put {prefix}{}.tsv beside it, as in a 10x folder, or give a \
             table of genes by samples",
            names[0]
        );
        Error::about(matrix, problem)
    })?;
    let grid = &grid::load(path.into(), ROLE, None, reading)?[0];
    let has_header = !sizes.contains(&grid.rows()) && sizes.contains(&(grid.rows() - 1));
    Ok((usize::from(has_header)..grid.rows())
        .map(|row| grid.cells(row).take(3).map(String::from).collect())
        .collect())
}

#[derive(Debug)]
struct File {
    path: PathBuf,
    /// The gene of each feature.
    genes: Vec<Option<u32>>,
    first_cell: u32,
    is_transposed: bool,
}

#[derive(Debug)]
struct Files(Vec<File>);

impl Entries for Files {
    fn for_each(&self, visit: &mut dyn FnMut(&[Entry])) -> Result<()> {
        let mut chunk = Vec::with_capacity(CHUNK);
        for file in &self.0 {
            let mut lines = Lines::open(&file.path)?;
            let [rows, columns, declared] = lines.sizes()?;
            let mut count = 0;
            while lines.advance()? {
                let (row, column, value) = lines
                    .entry()
                    .filter(|&(row, column, _)| row < rows && column < columns)
                    .ok_or_else(|| {
                        lines.error(format!(
                            "an entry needs a row up to {rows}, a column up to {columns} and a finite number"
                        ))
                    })?;
                count += 1;
                if count > declared {
                    return Err(lines.error(format!("only {declared} entries are declared")));
                }
                let (feature, cell) = if file.is_transposed { (column, row) } else { (row, column) };
                let gene = file.genes.get(feature).copied().flatten();
                chunk.extend(gene.map(|gene| Entry { gene, cell: file.first_cell + cell as u32, value }));
                if chunk.len() == CHUNK {
                    visit(&chunk);
                    chunk.clear();
                }
            }
            if count < declared {
                return Err(lines.error(format!(
                    "{declared} entries are declared, but the file is cut short after {count}"
                )));
            }
        }
        visit(&chunk);
        Ok(())
    }
}

/// The lines of a matrix, one at a time.
struct Lines<'a> {
    path: &'a Path,
    stream: Box<dyn BufRead>,
    line: String,
    number: usize,
    /// How many were blank or comments.
    skipped: usize,
}

impl<'a> Lines<'a> {
    fn open(path: &'a Path) -> Result<Self> {
        let stream = grid::stream(path).map_err(|problem| Error::about(path, problem))?;
        Ok(Self { path, stream, line: String::new(), number: 0, skipped: 0 })
    }

    fn error(&self, problem: impl Into<String>) -> Error {
        Error::Input {
            file: self.path.display().to_string(),
            line: Some(self.number),
            problem: problem.into(),
        }
    }

    fn read(&mut self) -> Result<bool> {
        self.line.clear();
        self.number += 1;
        match (&mut self.stream).take(LONGEST_LINE).read_line(&mut self.line) {
            Ok(length) if (length as u64) < LONGEST_LINE => Ok(length > 0),
            Ok(_) => Err(self.error("this line is too long for a Matrix Market file")),
            Err(cause) => Err(self.error(format!("damaged or cut short ({cause}); copy it again"))),
        }
    }

    /// Goes to the next line that is neither blank nor a comment, if there is one.
    fn advance(&mut self) -> Result<bool> {
        const MOST_SKIPPED: usize = 10_000;
        while self.read()? {
            if !self.line.starts_with('%') && !self.line.trim_ascii().is_empty() {
                return Ok(true);
            }
            self.skipped += 1;
            limits::check(self.skipped, MOST_SKIPPED, "comments").map_err(|problem| self.error(problem))?;
        }
        Ok(false)
    }

    /// Reads the head of the file: its numbers of rows, columns and entries.
    fn sizes(&mut self) -> Result<[usize; 3]> {
        self.read()?;
        let banner = self.line.trim_start_matches('\u{feff}').to_lowercase();
        let ["%%matrixmarket", "matrix", "coordinate", "integer" | "real" | "double", "general"] =
            banner.split_whitespace().collect::<Vec<_>>()[..]
        else {
            return Err(self.error("expression in the Matrix Market format starts with \"%%MatrixMarket matrix coordinate\", \"integer\" or \"real\", and \"general\""));
        };
        self.advance()?;
        let sizes: Option<Vec<usize>> = self.line.split_whitespace().map(|size| size.parse().ok()).collect();
        let sizes = sizes.and_then(|sizes| <[usize; 3]>::try_from(sizes).ok());
        sizes
            .filter(|[rows, columns, entries]| *entries <= rows.saturating_mul(*columns))
            .ok_or_else(|| self.error("this line should give the numbers of rows, columns and entries"))
    }

    /// The row, the column, both from 0, and the value on the current line.
    fn entry(&self) -> Option<(usize, usize, f64)> {
        let mut fields = self.line.split_ascii_whitespace();
        let mut index = || fields.next()?.parse::<usize>().ok()?.checked_sub(1);
        let (row, column) = (index()?, index()?);
        let value = fields.next()?.parse().ok().filter(|value: &f64| value.is_finite())?;
        fields.next().is_none().then_some((row, column, value))
    }
}
