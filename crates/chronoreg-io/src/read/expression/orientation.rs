//! Which way an expression table runs.

use std::borrow::Cow;

use super::header::HeadedTable;
use super::{Context, long};
use crate::Result;
use crate::read::design::{are_timed, is_time};
use crate::read::frame::Frame;
use crate::read::number::{is_missing, parse_number};
use crate::read::vocabulary::{Role, is_among, key};
use crate::read::{Orientation, limits};

/// The column of times. Short names, like `t` and `min`, are also those of genes.
pub(super) fn time_column(frame: &Frame, context: Context) -> Option<usize> {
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
    let stated = context.options.time_column.as_ref().filter(|_| context.sheet.is_none());
    if let Some(column) = stated.and_then(|name| frame.names.iter().position(|other| key(other) == key(name)))
    {
        return Some(column);
    }
    frame
        .with(|role| role == Role::Time)
        .filter(|&column| is_clear(column) && holds_times(column))
        .min_by_key(|&column| frame.names[column].len() < 4)
}

pub(super) fn find(HeadedTable { frame, others, .. }: &HeadedTable, context: Context) -> Result<Orientation> {
    if long::is_long(frame, context)? {
        return Ok(Orientation::Long);
    }
    let (first, times_at) = (frame.row_names(), time_column(frame, context));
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
                "neither the header nor {} holds times; write dates as in 2024-01-31, or as the time since the start",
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
