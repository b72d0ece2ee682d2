//! The edges that the page holds, and the hubs.

use chronoreg_core::data::Sign;
use chronoreg_core::model::{Dynamics, Edge, Model};
use chronoreg_core::regulon::PriorCheck;
use serde::Serialize;

use super::packing::brief;
use crate::page::file_name;

/// The start of the ranking is held without gaps: at most so many edges, of which so many are unselected.
const MOST_LEADING: usize = 60_000;
const MOST_UNSELECTED: usize = 10_000;
/// Further down, a gene keeps so many of its selected edges at either end, and so many hypotheses.
const SELECTED_EACH: usize = 12;
const CANDIDATES_EACH: usize = 4;
const MOST_EDGES: usize = 200_000;

/// Rank, regulator, target, score, effect, its deviation, q-value, and flags: 1 selected, 2 known,
/// 4 through an activity.
#[derive(Serialize)]
struct EdgeRow(usize, usize, usize, f32, f32, f32, Option<f32>, u8);

/// The test of a prior on hidden edges.
#[derive(Serialize)]
struct Check<'a> {
    #[serde(flatten)]
    figures: &'a PriorCheck,
    sentence: String,
    /// Those of the sources.
    names: Vec<&'a str>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Network<'a> {
    /// The error rate at which edges were selected, if the method has one.
    fdr: Option<f64>,
    prior: bool,
    check: Option<Check<'a>>,
    edges: Vec<EdgeRow>,
    leading: usize,
    scored: usize,
    selected: usize,
    fitted: usize,
    /// A regulator, how many targets it activates and represses, and how many of either are known.
    hubs: Vec<(usize, f32, f32, f32, f32)>,
    figure_names: &'static [&'static str],
    lag: Option<f64>,
    /// Null where the stimulus never ends.
    stimulus_duration: Option<f64>,
}

impl<'a> Network<'a> {
    pub(super) fn new(model: &'a Model) -> Self {
        let (edges, selected) = (&model.findings.edges, model.selected().count());
        let leading = edges.len().min(MOST_LEADING).min(selected + MOST_UNSELECTED);
        let kinetic = match &model.findings.dynamics {
            Dynamics::Kinetic(network) => Some(network),
            _ => None,
        };
        let through_activity = |edge: &Edge| {
            let target = kinetic.and_then(|network| network.targets[edge.target].as_ref());
            let mut terms = target.into_iter().flat_map(|target| &target.point.terms);
            terms.any(|term| term.regulator == edge.regulator && term.activity.is_some())
        };
        let mut seen = vec![[0; 2]; model.data.status.len()];
        let held = edges.iter().enumerate().filter(|&(rank, edge)| {
            seen[edge.regulator][0] += 1;
            seen[edge.target][1] += 1;
            let most = if edge.selected { SELECTED_EACH } else { CANDIDATES_EACH };
            rank < leading || seen[edge.regulator][0].min(seen[edge.target][1]) <= most
        });
        let row = |(rank, edge): (usize, &Edge)| {
            let [score, effect, sd] = [edge.score, edge.effect, edge.effect_sd].map(brief);
            let flags =
                u8::from(edge.selected) + 2 * u8::from(edge.known) + 4 * u8::from(through_activity(edge));
            EdgeRow(rank, edge.regulator, edge.target, score, effect, sd, edge.q_value.map(brief), flags)
        };
        Self {
            fdr: model.settings.error_rate(),
            prior: !model.data.prior.is_empty(),
            check: model.findings.prior_check.as_ref().map(|figures| Check {
                figures,
                sentence: figures.sentence(),
                names: model.data.prior.sources().iter().map(|source| file_name(source)).collect(),
            }),
            edges: held.take(MOST_EDGES).map(row).collect(),
            leading,
            scored: edges.len(),
            selected,
            fitted: model.data.targets.len(),
            hubs: hubs(model, selected > 0),
            figure_names: model.explain().figure_names(),
            lag: kinetic.map(|network| network.lag),
            stimulus_duration: kinetic.map(|network| network.stimulus_duration),
        }
    }
}

/// The regulators by their selected edges or, without `counting` those, by the sum of their probabilities.
fn hubs(model: &Model, counting: bool) -> Vec<(usize, f32, f32, f32, f32)> {
    let mut sums = vec![[0.0; 4]; model.data.status.len()];
    for edge in &model.findings.edges {
        let weight = if counting { f64::from(edge.selected) } else { edge.score };
        let side = usize::from(edge.sign() == Sign::Repression);
        sums[edge.regulator][side] += weight;
        sums[edge.regulator][side + 2] += weight * f64::from(edge.known);
    }
    let total = |gene: usize| sums[gene][0] + sums[gene][1];
    let mut hubs: Vec<usize> = (0..sums.len()).filter(|&gene| total(gene) > 0.0).collect();
    hubs.sort_by(|&a, &b| total(b).total_cmp(&total(a)));
    let row = |gene: usize| {
        let [activated, repressed, known_activated, known_repressed] = sums[gene].map(|sum| sum as f32);
        (gene, activated, repressed, known_activated, known_repressed)
    };
    hubs.into_iter().map(row).collect()
}
