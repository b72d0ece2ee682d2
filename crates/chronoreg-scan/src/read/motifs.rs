//! Motifs in JASPAR's format, with a row a base, or in MEME's, with a row a position.
//!
//! HOCOMOCO and HOMER put MEME's rows under JASPAR's header, which is read too.

use std::path::Path;

use chronoreg_io::Result;

use super::{fault, fault_at, lines, quoted};
use crate::motif::Motif;

const WIDEST: usize = 100;
const MOST_MOTIFS: usize = 100_000;
/// The number of sites behind a matrix of frequencies that does not say; MEME's own default.
const USUAL_SITES: f64 = 20.0;

/// A motif as it stands in the file.
#[derive(Default)]
struct Record {
    line: usize,
    id: String,
    name: Option<String>,
    is_meme: bool,
    /// Whether the lines that follow belong to its matrix.
    is_open: bool,
    width: Option<f64>,
    sites: Option<f64>,
    rows: Vec<(Option<usize>, Vec<f64>)>,
}

pub(crate) fn motifs(path: &Path) -> Result<Vec<Motif>> {
    let mut records: Vec<Record> = Vec::new();
    lines(path, |number, line| {
        take(&mut records, number, line).map_err(|problem| fault_at(path, number, problem))?;
        Ok(true)
    })?;
    if records.is_empty() {
        return Err(fault(path, "there is no motif here; give a file in JASPAR or MEME format"));
    }
    let motif = |record: Record| match record.counts() {
        Ok(counts) => Ok(Motif { id: record.id, name: record.name, counts }),
        Err(problem) => Err(fault_at(path, record.line, format!("motif {} {problem}", quoted(&record.id)))),
    };
    records.into_iter().map(motif).collect()
}

fn take(records: &mut Vec<Record>, number: usize, line: &str) -> std::result::Result<(), String> {
    if let Some(header) = line.strip_prefix('>').or_else(|| line.strip_prefix("MOTIF")) {
        let (mut words, is_meme) = (header.split_whitespace().map(str::to_owned), !line.starts_with('>'));
        let id = words.next().ok_or("this motif has no name; add its factor's")?;
        records.push(Record {
            line: number,
            id,
            name: words.next(),
            is_meme,
            is_open: !is_meme,
            ..Record::default()
        });
        return match records.len() > MOST_MOTIFS {
            true => Err(format!("this is past the limit of {MOST_MOTIFS} motifs; keep a part of the file")),
            false => Ok(()),
        };
    }
    let Some(record) = records.last_mut().filter(|_| !line.starts_with('#')) else { return Ok(()) };
    if line.starts_with("letter-probability") {
        let value = |key: &str| line.split_once(key)?.1.split_whitespace().next()?.parse::<f64>().ok();
        let sites = value("nsites=").filter(|sites| sites.is_finite() && *sites >= 1.0);
        (record.width, record.sites, record.is_open) = (value(" w="), sites, true);
    } else if record.is_meme && line.starts_with(char::is_alphabetic) {
        record.is_open = false;
    } else if record.is_open {
        let base = "ACGT".find(|base: char| line.starts_with([base, base.to_ascii_lowercase()]));
        let cells = line[usize::from(base.is_some())..].split([' ', '\t', '[', ']', '|', ':']);
        let count = |cell: &str| {
            let count = cell.parse().ok().filter(|count| (0.0..1e15).contains(count));
            count.ok_or_else(|| {
                format!(
                    "{} is not a count or a frequency; give motifs in JASPAR or MEME format",
                    quoted(cell)
                )
            })
        };
        record.rows.push((
            base,
            cells.filter(|cell| !cell.is_empty()).map(count).collect::<std::result::Result<_, _>>()?,
        ));
    }
    Ok(())
}

impl Record {
    fn counts(&self) -> std::result::Result<Vec<[f64; 4]>, String> {
        let is_labelled = self.rows.iter().any(|(base, _)| base.is_some());
        let columns: Option<Vec<[f64; 4]>> = if !self.is_meme && (is_labelled || self.rows.len() == 4) {
            let row = |base: usize| match is_labelled {
                true => self.rows.iter().find(|row| row.0 == Some(base)),
                false => self.rows.get(base),
            };
            let width = self.rows[0].1.len();
            let rows: Option<Vec<_>> = (0..4).map(row).collect();
            let rows =
                rows.filter(|rows| self.rows.len() == 4 && rows.iter().all(|row| row.1.len() == width));
            rows.map(|rows| (0..width).map(|at| [0, 1, 2, 3].map(|base| rows[base].1[at])).collect())
        } else {
            self.rows.iter().map(|(_, row)| row[..].try_into().ok()).collect()
        };
        let is_whole = |columns: &Vec<_>| {
            !columns.is_empty() && self.width.is_none_or(|width| width == columns.len() as f64)
        };
        let columns = columns.filter(is_whole).ok_or(
            "is incomplete or not of DNA; it needs a number for each of A, C, G and T at every position",
        )?;
        if columns.len() > WIDEST {
            return Err(format!("is past the limit of {WIDEST} positions; trim or remove it"));
        }
        let holds_frequencies = columns.iter().all(|column| column.iter().sum::<f64>() < 1.5);
        let sites = if holds_frequencies { self.sites.unwrap_or(USUAL_SITES) } else { 1.0 };
        Ok(columns.into_iter().map(|column| column.map(|value| value * sites)).collect())
    }
}
