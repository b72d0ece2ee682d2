//! Text to cells: which separator, and the csv crate for the rest.

use std::collections::BTreeMap;

use csv::{Reader, ReaderBuilder, StringRecord};

use super::Grid;
use crate::read::gene_sets::is_gmt;
use crate::{Error, Result};

/// The separator is chosen on this many lines, or on as many as fit into this many bytes.
const SAMPLED_LINES: usize = 200;
const SAMPLED_BYTES: usize = 1 << 18;

pub(super) fn split(name: &str, mut text: String) -> Result<Grid> {
    if text.contains('\r') {
        text = text.replace("\r\n", "\n");
        text = text.replace('\r', "\n");
    }
    // The lines of a GMT file and the head of a SOFT file have no one length.
    let is_ragged = (is_gmt(name) || text.starts_with('^')) && text.contains('\t');
    let (separator, width) = if is_ragged { (b'\t', 2) } else { choose_separator(&text) };
    let mut grid = Grid::new(name);
    grid.separator = Some(separator);
    let (mut reader, mut record) = (reader(&text, separator), StringRecord::new());
    loop {
        let start = reader.position().clone();
        if !reader.read_record(&mut record).map_err(|cause| grid.error(cause.to_string()))? {
            return Ok(grid);
        }
        let blank_lines =
            text.as_bytes()[start.byte() as usize..].iter().take_while(|&&b| b == b'\n').count();
        let line = start.line() as usize + blank_lines;
        let swallows_a_row =
            |cell: &str| cell.contains('\n') && cell.split(separator as char).count() >= width;
        if record.as_slice().contains('\n') && record.iter().any(swallows_a_row) {
            let problem = "a quote (\") opens here and is not closed on this line; remove it".into();
            return Err(Error::Input { file: name.to_owned(), line: Some(line), problem });
        }
        let mut cells = cells(&record, separator).peekable();
        // NumPy writes "# " before a header.
        if cells.next_if(|&cell| separator == b' ' && cell == "#").is_some() {
            grid.push(&format!("#{}", cells.next().unwrap_or_default()))?;
        }
        cells.try_for_each(|cell| grid.push(cell))?;
        grid.end_row(line);
    }
}

fn reader(text: &str, separator: u8) -> Reader<&[u8]> {
    ReaderBuilder::new().has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes())
}

/// A run of spaces is one separator.
fn cells(record: &StringRecord, separator: u8) -> impl Iterator<Item = &str> {
    record.iter().filter(move |cell| separator != b' ' || !cell.is_empty())
}

/// The separator that gives most lines one length, and that length. Tabs are never part of a value,
/// so they win outright; spaces often are, so they come last.
fn choose_separator(text: &str) -> (u8, usize) {
    let mut sample = String::new();
    let lines = || text.lines().filter(|line| !line.trim().is_empty());
    let is_comment = |line: &&str| line.trim_start_matches('"').starts_with(['#', '!']);
    for (count, line) in lines().filter(|line| !is_comment(line)).take(SAMPLED_LINES).enumerate() {
        if count < 8 || sample.len() < SAMPLED_BYTES {
            sample.extend([line, "\n"]);
        }
    }
    if sample.lines().count() > 1
        && sample.lines().all(|line| line.trim().contains('\t'))
        && !sample.contains('"')
    {
        return (b'\t', sample.lines().map(|line| line.split('\t').count()).max().unwrap_or(2));
    }
    let fit = |separator: u8| {
        let mut lengths: BTreeMap<usize, usize> = BTreeMap::new();
        for record in reader(&sample, separator).records().flatten() {
            *lengths.entry(cells(&record, separator).count()).or_default() += 1;
        }
        // Short lines, such as titles, count for less.
        let (&width, &count) = lengths.iter().max_by_key(|(width, count)| (**width).min(4) * **count)?;
        let short_header = usize::from(width > 2 && lengths.contains_key(&(width - 1)));
        (width > 1 && (count > 1 || lengths.len() <= 2)).then_some((count + short_header, separator, width))
    };
    let punctuation = || [b'|', b',', b';'].into_iter().filter_map(fit).max_by_key(|(count, ..)| *count);
    let best = fit(b'\t').or_else(punctuation).or_else(|| fit(b' '));
    best.map_or((b'\t', 1), |(_, separator, width)| (separator, width))
}
