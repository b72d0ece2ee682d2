//! What the regressions of all targets share, whoever their regulators are.

use std::sync::Arc;

use rayon::prelude::*;

use super::covariate::{Covariate, covariates};
use super::null_model::{NullFit, SUBSAMPLE};
use super::response::{self, Response};
use super::rhythm;
use crate::methods::bayes::likelihood::grid::{Lanes, Transition};
use crate::methods::bayes::likelihood::kalman::KalmanFilter;
use crate::model::kinetic::{Activity, Network, Standard};
use crate::prepare::Layout;
use crate::prepare::{Dataset, Status};

/// A dataset on the scale and with the noise that it is modelled with.
pub(crate) struct Context<'a> {
    pub data: &'a Dataset,
    pub layout: Layout,
    /// For each usable gene, its scale.
    pub standards: Vec<Option<Standard>>,
    /// See [`Network::start_variance`].
    pub start: f32,
    /// How long the stimulus acts, in steps; 0 if there is none.
    pub duration: f64,
    /// The period of a rhythm that many genes share, in steps.
    pub period: Option<f64>,
    pub covariates: Vec<Covariate>,
    /// The view of a target without gaps,
    pub complete: View,
    /// which has this many replicates in each row.
    counts: Vec<f32>,
    transition: Arc<Transition>,
    decays: Vec<Option<f64>>,
}

/// How a target with a certain pattern of gaps sees the candidates.
pub(crate) struct View {
    pub filter: KalmanFilter,
    /// The squared whitened length of each covariate.
    pub covariate_squares: Vec<Lanes>,
}

/// One target, ready to be fitted.
pub(crate) struct TargetData<'a> {
    pub response: Response,
    /// Its measured decay rate, per step.
    pub measured_decay: Option<f64>,
    own: Option<View>,
    complete: &'a View,
}

impl View {
    fn new(filter: KalmanFilter, covariates: &[Covariate]) -> Self {
        let beside_intercept =
            |(square, along): (Lanes, Lanes)| std::array::from_fn(|g| square[g] - along[g].powi(2));
        let covariate_squares =
            covariates.iter().map(|covariate| beside_intercept(filter.measure(covariate))).collect();
        Self { filter, covariate_squares }
    }
}

impl TargetData<'_> {
    pub(crate) fn view(&self) -> &View {
        self.own.as_ref().unwrap_or(self.complete)
    }

    pub(crate) fn has_gaps(&self) -> bool {
        self.own.is_some()
    }
}

impl<'a> Context<'a> {
    /// The context that the marginal likelihood favours.
    pub(crate) fn choose(data: &'a Dataset) -> Self {
        let layout = Layout::new(data);
        let transition = Arc::new(Transition::new(&layout));
        let NullFit { stabiliser, start, duration } = NullFit::choose(data, &layout, &transition);
        let standards: Vec<_> = (data.status.par_iter().enumerate())
            .map(|(gene, status)| {
                let values = &data.corrected(gene);
                matches!(status, Status::Fitted | Status::NotATarget)
                    .then(|| response::standard(values, stabiliser.transform(values)))
            })
            .collect();
        let course =
            |gene: usize| Some(layout.course(&standards[gene]?.levels(&layout, &data.corrected(gene))));
        let courses: Vec<_> =
            (0..standards.len()).step_by(standards.len().div_ceil(SUBSAMPLE)).filter_map(course).collect();
        let period = rhythm::period(&layout, &courses);
        Self::new(data, layout, transition, standards, start, duration, period)
    }

    /// The context in which `network` was fitted, for other values of the same samples.
    pub(crate) fn of(data: &'a Dataset, network: &Network) -> Self {
        let layout = Layout::new(data);
        let (transition, duration) =
            (Arc::new(Transition::new(&layout)), network.stimulus_duration / layout.step);
        Self::new(
            data,
            layout,
            transition,
            network.standards.clone(),
            network.start_variance as f32,
            duration,
            None,
        )
    }

    fn new(
        data: &'a Dataset,
        layout: Layout,
        transition: Arc<Transition>,
        standards: Vec<Option<Standard>>,
        start: f32,
        duration: f64,
        period: Option<f64>,
    ) -> Self {
        let (counts, mut covariates) = (layout.counts(), covariates(&layout, &transition, duration));
        covariates
            .extend(period.into_iter().flat_map(|period| rhythm::covariates(&layout, &transition, period)));
        let complete = View::new(KalmanFilter::new(&layout, &transition, &counts, start), &covariates);
        let mut decays = vec![None; standards.len()];
        data.decay_rates.iter().for_each(|&(gene, rate)| decays[gene] = Some(rate));
        Self {
            data,
            layout,
            standards,
            start,
            duration,
            period,
            covariates,
            complete,
            counts,
            transition,
            decays,
        }
    }

    /// A usable gene's standardised level in each sample.
    pub(crate) fn levels(&self, gene: usize) -> Vec<f64> {
        self.standards[gene]
            .expect("a usable gene has a scale")
            .levels(&self.layout, &self.data.corrected(gene))
    }

    /// A usable gene's standardised level in each row, without gaps.
    pub(crate) fn course(&self, gene: usize) -> Vec<f64> {
        self.layout.course(&self.levels(gene))
    }

    /// The course of a regulator's level, or of one of the `activities`.
    pub(crate) fn input(&self, activities: &[Activity], regulator: usize, activity: Option<u32>) -> Vec<f64> {
        match activity {
            Some(index) => self.layout.course(&activities[index as usize].levels),
            None => self.course(regulator),
        }
    }

    /// A gene's measured decay rate, per step.
    pub(crate) fn measured_decay(&self, gene: usize) -> Option<f64> {
        self.decays[gene].map(|rate| rate * self.layout.step)
    }

    pub(crate) fn target_data(&self, gene: usize) -> TargetData<'_> {
        let response = Response::new(&self.layout, gene, self.levels(gene));
        let own = (response.counts != self.counts).then(|| {
            View::new(
                KalmanFilter::new(&self.layout, &self.transition, &response.counts, self.start),
                &self.covariates,
            )
        });
        TargetData { response, measured_decay: self.measured_decay(gene), own, complete: &self.complete }
    }
}
