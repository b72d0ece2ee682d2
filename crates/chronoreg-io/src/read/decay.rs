//! Measured decay rates or half-lives.

use std::collections::HashMap;
use std::f64::consts::LN_2;

use chronoreg_core::data::TimeUnit;

use super::design::{convert, unit_of_column};
use super::frame::Frame;
use super::grid::Grid;
use super::number::Numbers;
use super::vocabulary::{Role, key, statistics};
use crate::Result;

const RATES: [&str; 4] = ["decay", "degradation", "kdeg", "rate"];
const HALF_LIVES: [&str; 4] = ["halfli", "thalf", "t12", "mrnahalfli"];

/// Each gene's name and its rate, per `unit` of the times.
pub(super) fn read(grid: &Grid, unit: Option<TimeUnit>) -> Result<Vec<(String, f64)>> {
    let is = |name: &str, starts: &[&str]| starts.iter().any(|start| key(name).starts_with(start));
    let is_measure = |name: &String| is(name, &RATES) || is(name, &HALF_LIVES);
    let is_header = |names: &[String]| {
        names.iter().any(is_measure)
            && names.iter().filter(|name| !name.is_empty() || names[0].is_empty()).count() > 1
    };
    let needs = || grid.error("the header must have \"gene\" and either \"decay_rate\" or \"half_life\"");
    let frame = match Frame::under(grid, is_header)? {
        Some(frame) => frame,
        None => Frame::under(grid, |names| names.iter().any(is_measure))?.ok_or_else(needs)?,
    };
    let mut measures: Vec<usize> =
        frame.columns.iter().copied().filter(|&column| is_measure(&frame.names[column])).collect();
    let mut is_derived =
        statistics(&measures.iter().map(|&column| &*frame.names[column]).collect::<Vec<_>>()).into_iter();
    measures.retain(|_| is_derived.next() == Some(false));
    let measure = match (frame.named("decayrate halflife"), &measures[..]) {
        (Some(column), _) | (None, &[column]) => column,
        (None, []) => return Err(needs()),
        _ => {
            let choice = frame.titles(measures);
            return Err(frame.error(format!(
                "{choice} could each be meant; keep one, or call it \"decay_rate\" or \"half_life\""
            )));
        }
    };
    let others = || frame.columns.iter().copied().filter(|&column| column != measure);
    let gene =
        (frame.with(Role::names_genes).next()).or_else(|| others().find(|&column| !frame.is_numeric(column)));
    let gene = gene.or_else(|| others().next()).ok_or_else(needs)?;
    let per_unit = match (unit_of_column(&frame.names[measure]), unit) {
        (Some(own), Some(unit)) => convert(1.0, unit, own),
        (Some(_), None) => {
            return Err(frame.error(format!(
                "{} has a unit, but the times have none; give ⟦time_unit⟧",
                frame.title(measure)
            )));
        }
        (None, _) => 1.0,
    };
    let (numbers, is_rate) = (Numbers::new(&frame, &[measure], None), is(&frame.names[measure], &RATES));
    let (mut rates, mut seen) = (Vec::new(), HashMap::new());
    for &row in &frame.body {
        let (name, value) = (grid.cell(row, gene), numbers.get(row, measure)?);
        let rate = per_unit * if is_rate { value } else { LN_2 / value };
        if value.is_nan() {
            continue;
        }
        if name.is_empty() {
            return Err(grid.error_at(row, "this row has no gene; complete or remove it"));
        }
        if !(rate > 0.0 && rate.is_finite()) {
            return Err(grid.error_at(
                row,
                format!("{name} has {value} in {}; give a positive number, or NA", frame.title(measure)),
            ));
        }
        match seen.insert(name.clone(), (row, value)) {
            Some((first, other)) if other != value => {
                return Err(grid.error_at(
                    row,
                    format!("{name} has another value on line {}; keep one", grid.line(first)),
                ));
            }
            Some(_) => {}
            None => rates.push((name.into_owned(), rate)),
        }
    }
    Ok(rates)
}
