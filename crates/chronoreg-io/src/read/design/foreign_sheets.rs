//! The sample sheets of other tools: Inferelator's chains and BEELINE's branches.

use std::collections::HashMap;

use chronoreg_core::data::{Sample, TimeUnit};

use super::{Origin, SampleMap};
use crate::Result;
use crate::read::frame::Frame;
use crate::read::limits;
use crate::read::number::{Numbers, is_missing, quoted};

/// Each sample names the one before it and the time since. Every path from a first sample to a last
/// is a series, so branches share their start; a sample on no path is at steady state.
pub(super) fn inferelator(
    frame: &Frame,
    [name, previous, step]: [usize; 3],
    unit: Option<TimeUnit>,
) -> Result<SampleMap> {
    let fault = |at: usize, problem: String| frame.grid.error_at(frame.body[at], problem);
    let names: Vec<_> = frame.cells(name).collect();
    let places: HashMap<&str, usize> = names.iter().enumerate().map(|(at, name)| (&**name, at)).collect();
    let steps = Numbers::new(frame, &[step], None);
    let mut parents = vec![None; names.len()];
    let mut is_last = vec![true; names.len()];
    for (at, before) in frame.cells(previous).enumerate().filter(|(_, cell)| !is_missing(cell)) {
        let unknown =
            || fault(at, format!("prevCol {} is no condName; correct it, or write NA", quoted(&before)));
        let (&parent, step) = (places.get(&*before).ok_or_else(unknown)?, steps.get(frame.body[at], step)?);
        if step.is_nan() || step < 0.0 {
            return Err(fault(
                at,
                format!("{} has a prevCol, so its del.t must be the time since then", names[at]),
            ));
        }
        (parents[at], is_last[parent]) = (Some((parent, step)), false);
    }
    let (mut samples, mut reached) = (Vec::new(), vec![false; names.len()]);
    // The start of several branches may be listed once for each.
    for at in (0..names.len()).filter(|&at| places[&*names[at]] != at) {
        if parents[at] != parents[places[&*names[at]]] {
            return Err(fault(
                at,
                format!("{} is listed again with another prevCol or del.t; keep one row", names[at]),
            ));
        }
        (is_last[at], reached[at]) = (false, true);
    }
    let circle = |at: usize| {
        fault(
            at,
            format!("following prevCol from {} leads in a circle; write NA for the first sample", names[at]),
        )
    };
    for last in (0..names.len()).filter(|&at| is_last[at]) {
        let back = std::iter::successors(Some(last), |&at| parents[at].map(|(parent, _)| parent));
        let path: Vec<usize> = back.take(names.len() + 1).collect();
        if path.len() > names.len() {
            return Err(circle(last));
        }
        let series = format!("{} to {}", names[path[path.len() - 1]], names[last]);
        let mut time = 0.0;
        for &at in path.iter().rev() {
            time += parents[at].map_or(0.0, |(_, step)| step);
            reached[at] = true;
            let timed = Sample { series: series.clone(), time: Some(time), ..Sample::default() };
            samples.push((at, if path.len() > 1 { timed } else { Sample::default() }));
        }
        limits::check(samples.len(), limits::SAMPLES, "samples")
            .map_err(|problem| frame.grid.error(problem))?;
    }
    match reached.iter().position(|reached| !reached) {
        Some(at) => Err(circle(at)),
        None => Ok(SampleMap {
            samples,
            unit,
            origin: from("the chains of prevCol and del.t"),
            ..SampleMap::default()
        }),
    }
}

/// Each of `branches` is a column of pseudotimes, missing for the cells that are not on it.
pub(super) fn beeline(frame: &Frame, branches: &[usize]) -> Result<SampleMap> {
    let (times, mut samples) = (Numbers::new(frame, branches, None), Vec::new());
    for &branch in branches {
        for (at, &row) in frame.body.iter().enumerate() {
            let time = times.get(row, branch)?;
            if !time.is_nan() {
                samples.push((
                    at,
                    Sample { series: frame.names[branch].clone(), time: Some(time), ..Sample::default() },
                ));
            }
        }
    }
    Ok(SampleMap { samples, pseudotime: true, origin: from("the pseudotimes"), ..SampleMap::default() })
}

fn from(times: &str) -> Origin {
    Origin { times: times.into(), ..Origin::default() }
}
