//! BED files, and the peak files that start like them.

use std::collections::BTreeMap;
use std::path::Path;

use chronoreg_io::Result;

use super::{chromosome_key, fault, fault_at, lines, quoted};
use crate::intervals::{Intervals, Span};

/// By [`chromosome_key`], a chromosome's name as written and its regions.
pub(crate) type Regions = BTreeMap<String, (String, Intervals)>;

/// R writes 100000 as `1e+05`.
pub(super) fn position(cell: &str) -> Option<u64> {
    let whole = |value: &f64| value.fract() == 0.0 && (0.0..1e15).contains(value);
    cell.trim().parse::<f64>().ok().filter(whole).map(|value| value as u64)
}

pub(crate) fn regions(path: &Path) -> Result<Regions> {
    let mut found: BTreeMap<String, (String, Vec<Span>)> = BTreeMap::new();
    lines(path, |number, line| {
        let cells: Vec<&str> = line.split_whitespace().take(3).map(|cell| cell.trim_matches('"')).collect();
        let span = cells.get(1..3).and_then(|ends| Some(position(ends[0])?..position(ends[1])?));
        let is_heading =
            found.is_empty() && cells.get(1).is_some_and(|cell| cell.to_lowercase().contains("start"));
        match span {
            _ if line.starts_with('#') || matches!(cells[0], "track" | "browser") || is_heading => {}
            Some(span) if span.start <= span.end => {
                found
                    .entry(chromosome_key(cells[0]))
                    .or_insert_with(|| (cells[0].into(), Vec::new()))
                    .1
                    .push(span);
            }
            _ => {
                let problem = format!(
                    "{} is not BED; give a chromosome, a start and an end, with tabs between",
                    quoted(line)
                );
                return Err(fault_at(path, number, problem));
            }
        }
        Ok(true)
    })?;
    if found.is_empty() {
        return Err(fault(path, "there is no region here; give a BED file"));
    }
    Ok(found.into_iter().map(|(key, (name, spans))| (key, (name, Intervals::new(spans)))).collect())
}
