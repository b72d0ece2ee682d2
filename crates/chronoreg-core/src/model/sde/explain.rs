//! Figures, equations and curves of the stochastic differential equation.

use super::{Equation, Network, fitted_curve};
use crate::model::regulation::{Explainer, rounded};
use crate::model::{Curve, Explain, Figure};

impl Explainer<'_, Network> {
    fn target(&self, gene: usize) -> &Equation {
        self.network.targets[gene].as_ref().expect("only targets are explained")
    }
}

impl Explain for Explainer<'_, Network> {
    fn figure_names(&self) -> &'static [&'static str] {
        &["log_likelihood", "aic", "squared_error", "sigma", "basal"]
    }

    fn figures(&self, target: usize) -> Vec<Figure> {
        let fit = self.target(target);
        [fit.log_likelihood, fit.aic(), fit.squared_error, fit.sigma, fit.drift.basal]
            .map(Figure::Number)
            .into()
    }

    fn r_squared(&self, target: usize) -> f64 {
        self.target(target).r_squared
    }

    fn merit(&self, target: usize) -> f64 {
        self.target(target).log_likelihood
    }

    fn equation(&self, target: usize) -> String {
        let (genes, fit) = (self.data.course.genes(), self.target(target));
        let drift = fit.drift.written(genes, target, "");
        format!("d{} = ({drift}) dt + {} dW", genes[target].label(), rounded(fit.sigma))
    }

    fn level_name(&self) -> &'static str {
        "log2 expression"
    }

    fn curves(&self, target: usize) -> Vec<Curve> {
        let (fit, profiles) =
            (self.target(target), self.profiles.get_or_init(|| self.network.profiles(self.data)));
        let mut curves = fit.drift.curves(target, self.data, profiles, |v| self.network.transform.apply(v));
        for (curve, series) in curves.iter_mut().zip(&profiles.series) {
            let levels = &profiles.row(target)[series.columns.clone()];
            curve.fitted = fitted_curve(&series.times, levels, &curve.regulation);
            curve.sd = vec![(fit.squared_error / profiles.width() as f64).sqrt(); levels.len()];
        }
        curves
    }
}
