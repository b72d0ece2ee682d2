//! What the page shows of one gene. Each list of levels runs through all series in turn.

use std::f64::consts::LOG2_E;

use chronoreg_core::analysis::samples::log2_level;
use chronoreg_core::contrast::Contrast;
use chronoreg_core::data::Series;
use chronoreg_core::model::{CredibleSet, Curve, Explain, Figure, Model};
use chronoreg_core::prepare::{Dataset, Status};
use chronoreg_core::response::Response;
use chronoreg_core::settings::Scale;
use serde::Serialize;
use serde_json::{Value, json};

use super::packing::{Levels, brief, spread};
use super::responses::{GeneRow, along};

const MOST_SERIES: usize = 40;
/// About this many measurements and fitted times are drawn of one gene, over all series.
const MOST_MEASURED: usize = 800;
const MOST_TIMES: usize = 400;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Detail {
    /// For each series, the times of the measurements.
    sampled: Vec<Vec<f32>>,
    observed: Levels,
    /// How many there are, drawn or not.
    measurements: usize,
    level_name: &'static str,
    fit: Option<Fit>,
    /// For each contrast that has the gene, whether it responds, and how.
    responses: Vec<Option<(bool, GeneRow)>>,
    /// These two run through the contrasts.
    changes: Levels,
    change_sds: Levels,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Fit {
    equation: String,
    r_squared: f32,
    figures: Vec<Value>,
    /// The probability and the members of each group of rivals.
    rivals: Vec<(f32, Vec<(usize, f32)>)>,
    /// For each series, the times of the lists below.
    times: Vec<Vec<f32>>,
    fitted: Levels,
    sd: Levels,
    regulation: Levels,
    extracted: Option<Levels>,
    parts: Vec<(usize, Levels)>,
}

pub(super) struct Details<'a> {
    data: &'a Dataset,
    contrasts: &'a [Contrast],
    series: Vec<Series>,
    explain: Box<dyn Explain + 'a>,
    rivals: Vec<Vec<&'a CredibleSet>>,
}

/// The positions to keep in lists of these lengths, so that about `most` remain. Each gives up the same share.
fn thinned(lengths: impl Iterator<Item = usize> + Clone, most: usize) -> Vec<Vec<usize>> {
    let lengths = lengths.take(MOST_SERIES);
    let all = lengths.clone().sum::<usize>().max(1);
    lengths.map(|count| spread(count, (count * most).div_ceil(all).max(2)).collect()).collect()
}

impl<'a> Details<'a> {
    pub(super) fn new(model: &'a Model) -> Self {
        let mut rivals = vec![vec![]; model.data.status.len()];
        for set in model.findings.credible_sets.iter().filter(|set| set.members.len() > 1) {
            rivals[set.target].push(set);
        }
        Self {
            data: &model.data,
            contrasts: super::contrasts(model),
            series: model.data.course.design().series(),
            explain: model.explain(),
            rivals,
        }
    }

    pub(super) fn of(&self, gene: usize) -> Detail {
        let mut curves = (self.data.status[gene] == Status::Fitted).then(|| self.explain.curves(gene));
        let (mut observed, mut level_name): (Vec<_>, _) = match &curves {
            Some(curves) => {
                (curves.iter().map(|curve| curve.observed.clone()).collect(), self.explain.level_name())
            }
            None => (self.measured(gene), self.data.scale.level_name()),
        };
        // Counts span too much for an even axis.
        if level_name == Scale::Counts.level_name() {
            level_name = "log2 (normalised count + 1)";
            observed.iter_mut().flatten().for_each(|point| point.1 = log2_level(Scale::Counts, point.1));
            for (fitted, sd) in
                curves.iter_mut().flatten().flat_map(|curve| curve.fitted.iter_mut().zip(&mut curve.sd))
            {
                (*fitted, *sd) = (log2_level(Scale::Counts, *fitted), *sd * LOG2_E / (*fitted + 1.0));
            }
        }
        let kept = thinned(observed.iter().map(Vec::len), MOST_MEASURED);
        let points = || observed.iter().zip(&kept).map(|(all, kept)| kept.iter().map(|&k| all[k]));
        let responses = || self.contrasts.iter().map(|contrast| &contrast.response);
        let outcome = |response: &Response| {
            response.row(gene).map(|row| (response.genes[row].responds, (&response.genes[row]).into()))
        };
        Detail {
            sampled: points().map(|series| series.map(|point| point.0 as f32).collect()).collect(),
            observed: points().flatten().map(|point| point.1).collect(),
            measurements: observed.iter().map(Vec::len).sum(),
            level_name,
            fit: curves.map(|curves| self.fit(gene, &curves)),
            responses: responses().map(outcome).collect(),
            changes: responses().flat_map(|response| along(response, gene, Response::curve)).collect(),
            change_sds: responses().flat_map(|response| along(response, gene, Response::sd)).collect(),
        }
    }

    /// The time and the value of a gene's measurements in each series.
    fn measured(&self, gene: usize) -> Vec<Vec<(f64, f64)>> {
        let values = self.data.corrected(gene);
        let points = |series: &Series| {
            let samples =
                series.points.iter().flat_map(|point| point.samples.iter().map(|&s| (point.time, values[s])));
            samples.filter(|sample| !sample.1.is_nan()).collect()
        };
        self.series.iter().map(points).collect()
    }

    fn fit(&self, gene: usize, curves: &[Curve]) -> Fit {
        let kept = thinned(curves.iter().map(|curve| curve.times.len()), MOST_TIMES);
        let levels = |at: &dyn Fn(&Curve, usize) -> f64| -> Levels {
            curves
                .iter()
                .zip(&kept)
                .flat_map(|(curve, kept)| kept.iter().map(move |&k| at(curve, k)))
                .collect()
        };
        let figure = |figure| match figure {
            Figure::Number(number) => json!(brief(number)),
            Figure::Text(text) => json!(text),
        };
        Fit {
            equation: self.explain.equation(gene),
            r_squared: brief(self.explain.r_squared(gene)),
            figures: self.explain.figures(gene).into_iter().map(figure).collect(),
            rivals: (self.rivals[gene].iter())
                .map(|set| (brief(set.probability), set.members.iter().map(|m| (m.0, brief(m.1))).collect()))
                .collect(),
            times: (curves.iter().zip(&kept))
                .map(|(curve, kept)| kept.iter().map(|&k| curve.times[k] as f32).collect())
                .collect(),
            fitted: levels(&|curve, k| curve.fitted[k]),
            sd: levels(&|curve, k| curve.sd[k]),
            regulation: levels(&|curve, k| curve.regulation[k]),
            extracted: (curves[0].extracted.is_some())
                .then(|| levels(&|curve, k| curve.extracted.as_ref().map_or(f64::NAN, |list| list[k]))),
            parts: (curves[0].parts.iter().enumerate())
                .map(|(index, part)| (part.0, levels(&|curve, k| curve.parts[index].1[k])))
                .collect(),
        }
    }
}
