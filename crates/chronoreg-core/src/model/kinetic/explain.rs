//! Figures, equations and curves of the kinetic model.

use super::{Kinetics, Solver};
use crate::model::{Curve, Explain, Figure, Shape};

impl Solver<'_> {
    fn point(&self, gene: usize) -> &Kinetics {
        &self.network.targets[gene].as_ref().expect("only targets are explained").point
    }
}

impl Explain for Solver<'_> {
    fn figure_names(&self) -> &'static [&'static str] {
        &["half_life"]
    }

    fn figures(&self, target: usize) -> Vec<Figure> {
        vec![Figure::Number(std::f64::consts::LN_2 / self.point(target).decay)]
    }

    fn r_squared(&self, target: usize) -> f64 {
        Solver::r_squared(self, target, self.point(target))
    }

    fn equation(&self, target: usize) -> String {
        let (genes, point) = (self.data.course.genes(), self.point(target));
        let signed = |value: f64| format!("{} {:.3}", if value < 0.0 { '-' } else { '+' }, value.abs());
        let mut drive = format!("{:.3}", point.basal);
        for term in &point.terms {
            let name = genes[term.regulator].label();
            let input = if term.activity.is_some() { format!("activity({name})") } else { name.to_owned() };
            let input = if term.delayed { format!("delayed({input})") } else { input };
            let response = match term.shape {
                Shape::Linear => input,
                Shape::Sigmoid { centre: 0.0, slope } => format!("sigmoid({slope} {input})"),
                Shape::Sigmoid { centre, slope } => {
                    format!("sigmoid({slope} ({input} {}))", signed(-centre).trim_end_matches('0'))
                }
            };
            drive += &format!(" {} {response}", signed(term.coefficient));
        }
        let stimulus = if point.stimuli.is_empty() { "" } else { " + stimulus(t)" };
        let (name, digits) = (genes[target].label(), (2.0 - point.decay.log10().floor()).max(0.0) as usize);
        format!("d{name}/dt = {:.digits$} ({drive}{stimulus} - {name})", point.decay)
    }

    fn level_name(&self) -> &'static str {
        self.data.scale.level_name()
    }

    fn curves(&self, target: usize) -> Vec<Curve> {
        Solver::curves(self, target, self.point(target))
    }
}
