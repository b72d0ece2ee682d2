//! One comparison, from the data to p-values and shrunken fold changes.

use rayon::prelude::*;

use super::changes::{Changes, GeneFit, Start, fit_genes};
use super::cultures::Cultures;
use super::design::ModelDesign;
use super::levels::Levels;
use super::shapes::Shapes;
use super::statistics::Statistics;
use super::{Comparison, GeneResponse, Response, StartDifference, Test, Timing, shared_noise};
use crate::hypothesis::{Moderated, moderate, q_values, quadratic_form_tail};
use crate::linalg::least_squares::dot;
use crate::linalg::square::Square;
use crate::prepare::Dataset;

/// A gene whose t statistic at the start exceeds this is not taken to start equal to its control.
const UNEQUAL_START: f64 = 2.5;
/// With fewer responders than this, the data cannot show that series and control start equal.
const FEWEST_WITNESSES: usize = 100;

/// What is left of each gene when its response is taken out.
pub(crate) struct Residuals {
    pub rows: Vec<Vec<f64>>,
    pub df: f64,
}

/// A response, before its genes are called and grouped.
pub(crate) struct Estimate {
    pub response: Response,
    /// Each row's mean log2 level.
    pub levels: Vec<f64>,
    /// Where there is a valid test.
    pub residuals: Option<Residuals>,
    /// Whether a batch effect would pass for a response.
    pub confounded: bool,
}

/// `None` if the comparison has no gene, or no sample in which series and control differ.
pub(crate) fn estimate(data: &Dataset, comparison: &Comparison) -> Option<Estimate> {
    let design = ModelDesign::new(data, comparison)?;
    let levels = Levels::new(data, &design);
    if levels.genes.is_empty() {
        return None;
    }
    let has_start = !comparison.others.is_empty() && !design.start.is_empty();
    let both = has_start && design.test == Test::Replicates;
    let starts = &[Start::Subtracted, Start::Equal][..1 + usize::from(both)];
    let cultures = (design.test == Test::Replicates)
        .then(|| Cultures::new(data.course.design(), &design, &levels))
        .flatten();
    let (mut fits, typical) =
        fit_genes(&design, &levels, starts, cultures.as_ref().map(|cultures| &cultures.noise));
    let noises: Vec<Square> = starts.iter().map(|start| start.covariance(&typical.covariance)).collect();
    let means = levels.means();
    // Drift is no response, but it is a true change of level, so estimates are shrunk for white noise only.
    let mut without_drift = None;
    let tested = match design.test {
        Test::Unreplicated => None,
        Test::Smoothness => {
            Statistics::unreplicated(&design, &fits, &noises[0], &means).map(|[drifting, white]| {
                without_drift = Some(Tested::new(white));
                Tested::new(drifting)
            })
        }
        Test::Replicates | Test::Pseudotime => {
            let variances = moderate(&fits.iter().map(GeneFit::residual_sum).collect::<Vec<_>>(), &means);
            variances.map(|mut variances| {
                shared_noise::allow_for(&fits, design.df(), &mut variances);
                with_replicates(&mut fits, &noises, variances)
            })
        }
    };
    let test = if tested.is_none() && design.test.is_valid() { Test::Unreplicated } else { design.test };
    let mut response = Response {
        series: comparison.series.name.clone(),
        control: comparison.control.clone(),
        test,
        times: design.times.clone(),
        ..Response::default()
    };
    if let Some(tested) = without_drift.as_ref().or(tested.as_ref()) {
        tested.shrink(&mut fits);
    }
    describe(&mut response, &design, &levels.genes, &fits, tested.as_ref());
    if has_start {
        let variances =
            tested.as_ref().filter(|_| test == Test::Replicates).map(|t| &t.statistics.variances[..]);
        note_starts(&mut response, &fits, variances);
    }
    let residuals =
        tested.filter(|_| test.is_valid()).map(|tested| tested.residuals(&design, cultures.as_ref(), fits));
    Some(Estimate { response, levels: means, residuals, confounded: design.confounded })
}

/// Subtracting the start's difference adds its noise to every time, which costs much power. Where the
/// responders show that series and control started equal, only genes that did not pay that cost.
fn with_replicates(fits: &mut [GeneFit], noises: &[Square], variances: Vec<Moderated>) -> Tested {
    let subtracted = Statistics::replicated(fits, 0, &noises[0], variances);
    let Some(noise) = noises.get(1) else { return Tested::new(subtracted) };
    let mut equal = Statistics::replicated(fits, 1, noise, subtracted.variances.clone());
    let starts: Vec<f64> =
        fits.iter().zip(&equal.variances).map(|(fit, variance)| start_statistic(fit, variance)).collect();
    let mut clear = equal.clear_responders();
    clear.iter_mut().zip(&starts).for_each(|(clear, start)| *clear &= start.abs() < UNEQUAL_START);
    // Standing differences among the responders would make their starts lean the way of their later changes.
    let leans = (0..fits.len())
        .filter(|&row| clear[row])
        .map(|row| starts[row] * fits[row].changes[1].estimates.iter().sum::<f64>().signum());
    let (lean, witnesses) = leans.fold((0.0, 0), |(sum, count), lean| (sum + lean, count + 1));
    if witnesses < FEWEST_WITNESSES || lean > 1.5 * (witnesses as f64).sqrt() {
        return Tested::new(subtracted);
    }
    let shapes = equal.shapes(&clear);
    let mut p_values = equal.p_values(&shapes);
    let (size, cautious) = (noise.size(), subtracted.shapes(&clear).test(noise.size()));
    for (row, fit) in fits.iter_mut().enumerate() {
        if starts[row].abs() < UNEQUAL_START {
            fit.changes.swap(0, 1);
            continue;
        }
        let p_value = cautious.p_value(subtracted.row(row), subtracted.variances[row].df);
        if p_value > p_values[row] {
            p_values[row] = p_value;
            equal.values[row * size..][..size].copy_from_slice(subtracted.row(row));
        } else {
            fit.changes.swap(0, 1);
        }
    }
    Tested { statistics: equal, shapes, p_values }
}

fn start_statistic(fit: &GeneFit, moderated: &Moderated) -> f64 {
    fit.fit.differences[0] / (fit.start_error * moderated.variance.sqrt())
}

/// The genes' statistics, the shapes learned from them, and their p-values.
struct Tested {
    statistics: Statistics,
    shapes: Shapes,
    p_values: Vec<f64>,
}

impl Tested {
    fn new(statistics: Statistics) -> Self {
        let shapes = statistics.shapes(&statistics.clear_responders());
        Self { p_values: statistics.p_values(&shapes), statistics, shapes }
    }

    /// Turns each gene's first changes into posterior means and standard deviations.
    fn shrink(&self, fits: &mut [GeneFit]) {
        let Statistics { frame, variances, errors: shared_errors, .. } = &self.statistics;
        let (mut values, size) = (self.statistics.values.clone(), frame.axes.size());
        // Without replicates, a large variance is as often the rough part of a large response, and must not shrink it.
        if shared_errors.is_some() {
            for (values, moderated) in values.chunks_mut(size).zip(variances) {
                values
                    .iter_mut()
                    .for_each(|value| *value *= (moderated.variance / moderated.prior).max(1.0).sqrt());
            }
        }
        let prior = self.shapes.prior(frame, &values, variances);
        fits.par_iter_mut().zip(variances).zip(values.par_chunks(size)).for_each(
            |((fit, moderated), values)| {
                let Changes { estimates, errors, .. } = &mut fit.changes[0];
                if let Some(shared) = shared_errors {
                    errors.copy_from_slice(shared);
                }
                errors.iter_mut().for_each(|error| *error *= moderated.variance.sqrt());
                prior.shrink(frame, values, moderated.df, estimates, errors);
            },
        );
    }

    fn residuals(self, design: &ModelDesign, cultures: Option<&Cultures>, fits: Vec<GeneFit>) -> Residuals {
        if let Some(cultures) = cultures {
            let rows = fits.iter().map(|fit| cultures.slow_parts(&fit.fit.residuals)).collect();
            return Residuals { rows, df: cultures.slow_df(design) as f64 };
        }
        if design.test == Test::Replicates {
            return Residuals {
                rows: fits.into_iter().map(|fit| fit.fit.residuals).collect(),
                df: design.df() as f64,
            };
        }
        let rough = (0..fits.len()).map(|row| self.statistics.row(row)[self.statistics.tested..].to_vec());
        Residuals { rows: rough.collect(), df: (design.later.len() - self.statistics.tested) as f64 }
    }
}

/// Fills in the rows of the response. Without a valid test, a gene responds if it changes twofold and,
/// where noise can be measured, by three standard deviations.
fn describe(
    response: &mut Response,
    design: &ModelDesign,
    genes: &[usize],
    fits: &[GeneFit],
    tested: Option<&Tested>,
) {
    let (mut curve, mut sds) = (vec![0.0; design.times.len()], vec![0.0; design.times.len()]);
    for (row, (&gene, fit)) in genes.iter().zip(fits).enumerate() {
        let Changes { estimates, errors, .. } = &fit.changes[0];
        for (k, (index, _)) in design.later.iter().enumerate() {
            (curve[*index], sds[*index]) =
                (estimates[k], if tested.is_some() { errors[k] } else { f64::NAN });
        }
        let (timing, height) = Timing::of(&design.times, &curve, &sds);
        let stands_out = || tested.is_none() || dot(estimates, estimates) > 9.0 * dot(errors, errors);
        response.genes.push(GeneResponse {
            gene,
            responds: !response.test.is_valid() && height.abs() >= 1.0 && stands_out(),
            p_value: tested.filter(|_| response.test.is_valid()).map(|tested| tested.p_values[row]),
            q_value: None,
            log2_fold_change: height,
            timing,
            pattern: None,
            start: None,
        });
        response.fold_changes.extend(curve.iter().map(|&change| change as f32));
        response.sds.extend(sds.iter().map(|&sd| sd as f32));
    }
}

fn note_starts(response: &mut Response, fits: &[GeneFit], variances: Option<&[Moderated]>) {
    let q_values = variances.map(|variances| {
        let tests = fits.par_iter().zip(variances);
        q_values(
            &tests
                .map(|(fit, v)| quadratic_form_tail(start_statistic(fit, v).powi(2), &[1.0], v.df))
                .collect::<Vec<_>>(),
        )
    });
    for (row, (gene, fit)) in response.genes.iter_mut().zip(fits).enumerate() {
        let q_value = q_values.as_ref().map(|q_values| q_values[row]);
        gene.start = Some(StartDifference { log2_fold_change: fit.fit.differences[0], q_value });
    }
}
