//! The formats that are tables.

use chronoreg_core::settings::Score;

use super::{Export, relation};
use crate::Table;

pub(super) fn sif(export: &Export) -> Table {
    let edges = export.edges.iter();
    Table::default()
        .coded("", export.names.clone(), edges.clone().map(|edge| edge.regulator))
        .text("", edges.clone().map(|edge| relation(edge)))
        .coded("", export.names.clone(), edges.map(|edge| edge.target))
}

fn pairs(export: &Export, regulator: &str, target: &str) -> Table {
    let edges = export.edges.iter();
    Table::default().coded(regulator, export.names.clone(), edges.clone().map(|edge| edge.regulator)).coded(
        target,
        export.names.clone(),
        edges.map(|edge| edge.target),
    )
}

pub(super) fn ranking(export: &Export, [regulator, target, score]: [&str; 3]) -> Table {
    pairs(export, regulator, target).number(score, export.edges.iter().map(|edge| edge.score))
}

/// DREAM takes scores from 0 to 1, so a t statistic becomes t / (1 + t), which keeps the order.
pub(super) fn dream(export: &Export) -> Table {
    let kind = export.model.settings.method.score();
    let scores = export.edges.iter().map(|edge| match kind {
        Score::Probability => edge.score,
        Score::TStatistic => 1.0 / (1.0 + 1.0 / edge.score),
    });
    pairs(export, "", "").number("", scores)
}

/// Unless `rho` stands beside `regulation`, pySCENIC replaces the signs by those of the correlations.
pub(super) fn scenic(export: &Export) -> Table {
    let (course, edges) = (&export.model.data.course, export.edges.iter());
    let table = ranking(export, ["TF", "target", "importance"])
        .integer("regulation", edges.clone().map(|edge| edge.sign().value() as i64))
        .number("rho", edges.clone().map(|edge| course.correlation(edge.regulator, edge.target)));
    if export.model.data.prior.is_empty() { table } else { table.flag("known", edges.map(|edge| edge.known)) }
}
