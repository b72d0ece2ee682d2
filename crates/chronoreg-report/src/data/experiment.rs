//! What every figure needs: the genes, the series and the clock.

use chronoreg_core::data::TimeUnit;
use chronoreg_core::model::Model;
use chronoreg_core::prepare::Status;
use serde::Serialize;

use super::packing::spread;
use super::responses::leading_responders;
use super::{contrasts, merged};

/// A series with more times than this is one of single cells, and is drawn at so many.
const MOST_TIMES: usize = 400;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Experiment<'a> {
    /// Id, symbol, and an index into `statuses`.
    genes: Vec<(&'a str, Option<&'a str>, usize)>,
    /// Why a gene is not fitted, and whether it is usable all the same.
    statuses: Vec<(&'static str, bool)>,
    /// Name, times, and whether it is the one control of all others.
    series: Vec<(String, Vec<f32>, bool)>,
    /// The genes in the order of the blocks.
    order: &'a [usize],
    block: usize,
    time_unit: Option<&'static str>,
    pseudotime: bool,
}

impl<'a> Experiment<'a> {
    pub(super) fn new(model: &'a Model, order: &'a [usize]) -> Self {
        let (course, design) = (&model.data.course, model.data.course.design());
        let mut statuses: Vec<_> =
            model.data.status.iter().map(|status| (status.reason(), status.is_usable())).collect();
        statuses.sort_unstable();
        statuses.dedup();
        let index = |status: &Status| statuses.partition_point(|&(reason, _)| reason < status.reason());
        let mut controls = contrasts(model).iter().map(|contrast| contrast.response.control.as_ref());
        let control = controls.next().flatten().filter(|&first| controls.all(|other| other == Some(first)));
        Self {
            genes: (course.genes().iter().zip(&model.data.status))
                .map(|(gene, status)| (gene.id.as_str(), gene.symbol.as_deref(), index(status)))
                .collect(),
            statuses,
            series: (design.series().into_iter())
                .map(|series| {
                    let times = spread(series.points.len(), MOST_TIMES).map(|k| series.points[k].time as f32);
                    (series.name.clone(), times.collect(), control == Some(&series.name))
                })
                .collect(),
            order,
            block: super::BLOCK,
            time_unit: design.unit.map(TimeUnit::symbol),
            pseudotime: design.pseudotime,
        }
    }
}

/// The genes that have a course to draw. Those of the best edges and the strongest responses come first.
pub(super) fn order(model: &Model) -> Vec<usize> {
    let ends = model.findings.edges.iter().flat_map(|edge| [edge.regulator, edge.target]);
    let rankings = [merged([ends].into_iter()), leading_responders(contrasts(model))];
    let leading = merged(rankings.into_iter().map(Vec::into_iter));
    let status = &model.data.status;
    let usable = (0..status.len()).filter(|&gene| status[gene].is_usable());
    let mut order = merged([leading.into_iter().chain(usable).chain(0..status.len())].into_iter());
    order.retain(|&gene| {
        let mut values = model.data.course.row(gene).iter().filter(|value| !value.is_nan());
        values.next().is_some_and(|first| values.any(|value| value != first))
    });
    order
}
