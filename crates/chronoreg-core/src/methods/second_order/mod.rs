//! The method of Li, Chu and Chen, Cancer Informatics 2:223: a regulatory function is extracted from
//! each target's own profile, then regressed on the sigmoids of the genes that correlate with it.

mod correlation;
mod fourier;

use fourier::Fourier;

use super::published::{self, Account, Published, candidate};
use crate::linalg::least_squares::{LeastSquares, dot, dots};
use crate::model::regulation::{explained, rounded};
use crate::model::second_order::{self, Behaviour, Equation, Network};
use crate::model::{Dynamics, Findings, Profiles, Regulation, Shape};
use crate::prepare::Dataset;
use crate::settings::second_order::{MinCorrelation, Options};
use crate::statistics::range;
use crate::{Error, Notice, Result};

/// Squares of linear levels beyond this overflow.
const LARGEST_LEVEL: f64 = 1e100;

/// The two regressions, with the columns that all targets share.
struct Design<'a> {
    data: &'a Dataset,
    step: f64,
    profiles: Profiles,
    fourier: Fourier,
    shapes: Vec<Shape>,
    /// Each candidate's sigmoid in each row.
    columns: Vec<f64>,
    notices: Vec<Notice>,
}

impl<'a> Design<'a> {
    fn new(data: &'a Dataset, options: &Options) -> Result<Self> {
        let mut notices = Vec::new();
        let step = common_step(data, &mut notices);
        let profiles = second_order::profiles(data, step);
        let fourier = Fourier::new(&profiles, options.harmonics, &mut notices)?;
        let shapes: Vec<Shape> =
            data.regulators.iter().map(|&g| profiles.sigmoid(g, options.gamma)).collect();
        let mut columns = Vec::with_capacity(shapes.len() * fourier.positions.len());
        for (&gene, shape) in data.regulators.iter().zip(&shapes) {
            columns.extend(fourier.positions.iter().map(|&k| shape.at(profiles.row(gene)[k])));
        }
        Ok(Self { data, step, profiles, fourier, shapes, columns, notices })
    }

    fn rows(&self) -> usize {
        self.fourier.positions.len()
    }

    /// The most regulators that the rows can carry with one residual degree of freedom.
    fn cap(&self) -> usize {
        self.rows() - 2
    }

    /// Fits a target to as many of the `candidates` as it can carry, but not to itself.
    fn equation(&self, target: usize, candidates: impl Iterator<Item = usize>) -> Equation {
        let (levels, rows) = (self.profiles.row(target), self.rows());
        let first = self.fourier.extract(levels);
        let mut fit = LeastSquares::new(&first.regulation);
        fit.push(&vec![1.0; rows]);
        let chosen: Vec<(usize, Shape)> = candidates
            .filter(|&c| self.data.regulators[c] != target && fit.push(&self.columns[c * rows..][..rows]))
            .take(self.cap())
            .map(|c| (self.data.regulators[c], self.shapes[c]))
            .collect();
        let squared_error: f64 =
            first.residual.iter().zip(fit.residual()).map(|(a, b)| (a + b).powi(2)).sum();
        let predicted: Vec<f64> = self.fourier.positions.iter().map(|&k| levels[k]).collect();
        Equation {
            a: first.a,
            b: first.b,
            regulation: Regulation::new(chosen.into_iter(), &[], &fit.estimates()),
            expression_variance: dot(&first.residual, &first.residual) / rows as f64,
            regulation_variance: fit.rss() / rows as f64,
            noise_sd: (squared_error / rows as f64).sqrt(),
            r_squared: explained(&predicted, squared_error),
            extracted: first.regulation,
        }
    }
}

/// The mean step between times. On a grid of it, the series have no more points than were measured.
fn common_step(data: &Dataset, notices: &mut Vec<Notice>) -> f64 {
    let series = data.course.design().series();
    let steps: Vec<f64> =
        series.iter().flat_map(|s| s.points.windows(2)).map(|p| p[1].time - p[0].time).collect();
    let (step, (shortest, longest)) = (crate::statistics::mean(&steps), range(&steps));
    if longest - shortest > 1e-6 * step {
        notices.push(Notice::warning(format!(
            "second-order needs equal steps, so the profiles, with steps from {} to {}, are interpolated to \
             steps of {}",
            rounded(shortest),
            rounded(longest),
            rounded(step)
        )));
    }
    step
}

/// The method, set up for one dataset.
pub(crate) struct SecondOrder<'a> {
    design: Design<'a>,
    /// The candidates' standardised profiles.
    candidates: Vec<f64>,
    min_correlation: f64,
}

impl<'a> SecondOrder<'a> {
    pub(crate) fn new(data: &'a Dataset, options: &Options) -> Result<Self> {
        let mut design = Design::new(data, options)?;
        let too_large = |gene: &&usize| design.profiles.row(**gene).iter().any(|x| x.abs() > LARGEST_LEVEL);
        if let Some(&gene) = data.targets.iter().chain(&data.regulators).find(too_large) {
            return Err(Error::Input(format!(
                "gene {} exceeds {LARGEST_LEVEL:e} on the linear scale; if the values are not logarithms, give \
                 ⟦scale=linear⟧",
                data.course.genes()[gene].id
            )));
        }
        let min_correlation = match options.min_correlation {
            MinCorrelation::Fixed(limit) => limit,
            MinCorrelation::Auto => {
                let limit = correlation::usual_limit(data, &design.profiles);
                design.notices.push(Notice::note(format!(
                    "regulators need a correlation above {limit:.4} in size, which 5% of gene pairs have"
                )));
                limit
            }
        };
        let candidates = correlation::standardised(&design.profiles, &data.regulators);
        Ok(Self { design, candidates, min_correlation })
    }
}

impl Published for SecondOrder<'_> {
    type Equation = Equation;

    fn data(&self) -> &Dataset {
        self.design.data
    }

    fn equations(&self, targets: &[usize]) -> Vec<Equation> {
        let Design { data, profiles, .. } = &self.design;
        let correlations =
            dots(&self.candidates, &correlation::standardised(profiles, targets), profiles.width());
        let equations =
            targets.iter().zip(correlations.chunks(data.regulators.len())).map(|(&target, row)| {
                self.design.equation(target, correlation::strongest(row, self.min_correlation).into_iter())
            });
        equations.collect()
    }

    fn findings(&self, targets: Vec<Option<Equation>>) -> Findings {
        let design = &self.design;
        let mut notices = design.notices.clone();
        let unstable =
            targets.iter().flatten().filter(|fit| fit.roots().behaviour() == Behaviour::Unstable).count();
        if unstable > 0 {
            notices.push(Notice::note(format!(
                "{unstable} of {} targets have unstable roots, so their equations diverge when run freely",
                design.data.targets.len()
            )));
        }
        let regulated = || targets.iter().flatten().filter(|fit| !fit.regulation.inputs.is_empty());
        let (poor, all) = (regulated().filter(|fit| fit.r_squared < 0.0).count(), regulated().count());
        if 2 * poor > all {
            notices.push(Notice::warning(format!(
                "{poor} of the {all} equations with regulators fit worse than their gene's mean, as happens when \
                 the Fourier series leaves only noise to fit a and b to; try fewer ⟦harmonics⟧, such as 3"
            )));
        }
        let account = Account {
            rows: design.rows(),
            cap: design.cap(),
            caveat: "this method takes any co-expressed candidate for a regulator",
            remedy: "a higher ⟦min_correlation⟧, or a shorter list of ⟦regulators⟧",
            notices,
        };
        let network = Network { step: design.step, targets };
        published::conclude(design.data, Dynamics::SecondOrder(network), account)
    }
}

/// The equations of `network`, fitted to other values of the same genes with the same regulators.
pub(crate) fn refit(data: &Dataset, network: &Network, options: &Options) -> Result<Vec<Option<Equation>>> {
    let design = Design::new(data, options)?;
    let refit = |target: usize, old: &Equation| {
        design.equation(
            target,
            old.regulation.inputs.iter().filter_map(|input| candidate(data, input.regulator)),
        )
    };
    Ok(network.targets.iter().enumerate().map(|(target, old)| Some(refit(target, old.as_ref()?))).collect())
}
