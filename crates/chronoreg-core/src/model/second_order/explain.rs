//! Figures, equations and curves of the second-order difference equation.

use super::{Equation, FreeRun, Network, level};
use crate::model::regulation::{Explainer, rounded, signed};
use crate::model::{Curve, Explain, Figure};

impl Explainer<'_, Network> {
    fn target(&self, gene: usize) -> &Equation {
        self.network.targets[gene].as_ref().expect("only targets are explained")
    }
}

impl Explain for Explainer<'_, Network> {
    fn figure_names(&self) -> &'static [&'static str] {
        &["a", "b", "basal", "roots", "behaviour", "period", "expression_variance", "regulation_variance"]
    }

    fn figures(&self, target: usize) -> Vec<Figure> {
        let (fit, roots) = (self.target(target), self.target(target).roots());
        let [first, second] = roots.real.map(rounded);
        let written = match roots.imaginary {
            0.0 => format!("({first}, {second})"),
            size => format!("({first} +/- {}i)", rounded(size)),
        };
        vec![
            Figure::Number(fit.a),
            Figure::Number(fit.b),
            Figure::Number(fit.regulation.basal),
            Figure::Text(written),
            Figure::Text(roots.behaviour().name().to_owned()),
            Figure::Number(roots.period().map_or(f64::NAN, |steps| steps * self.network.step)),
            Figure::Number(fit.expression_variance),
            Figure::Number(fit.regulation_variance),
        ]
    }

    fn r_squared(&self, target: usize) -> f64 {
        self.target(target).r_squared
    }

    fn equation(&self, target: usize) -> String {
        let (genes, fit) = (self.data.course.genes(), self.target(target));
        let (name, regulation) = (genes[target].label(), fit.regulation.written(genes, target, "(k)"));
        format!("{name}(k) = {regulation}{} {name}(k-1){} {name}(k-2)", signed(-fit.a), signed(-fit.b))
    }

    fn level_name(&self) -> &'static str {
        "expression"
    }

    fn free_run(&self) -> Option<FreeRun> {
        Some(self.network.run_freely(self.profiles.get_or_init(|| self.network.profiles(self.data))))
    }

    fn curves(&self, target: usize) -> Vec<Curve> {
        let (fit, profiles) =
            (self.target(target), self.profiles.get_or_init(|| self.network.profiles(self.data)));
        let mut curves = fit.regulation.curves(target, self.data, profiles, |value| level(self.data, value));
        let mut extracted = fit.extracted.iter();
        for (curve, series) in curves.iter_mut().zip(&profiles.series) {
            let x = &profiles.row(target)[series.columns.clone()];
            let from_third = |at: &mut dyn FnMut(usize) -> f64| {
                (0..x.len()).map(|k| if k < 2 { f64::NAN } else { at(k) }).collect::<Vec<_>>()
            };
            curve.fitted = from_third(&mut |k| fit.inertia(x[k - 2], x[k - 1]) + curve.regulation[k]);
            curve.sd = from_third(&mut |_| fit.noise_sd);
            curve.extracted = Some(from_third(&mut |_| *extracted.next().expect("one value for each row")));
        }
        curves
    }
}
