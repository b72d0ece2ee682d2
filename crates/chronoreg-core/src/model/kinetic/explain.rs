//! Figures, equations and curves of the kinetic model.

use std::collections::HashMap;

use super::{Kinetics, Network, Stage, Standard, Target, Term};
use crate::model::{Curve, Explain, Figure, Shape, Transform};
use crate::prepare::{Dataset, Layout};
use crate::settings::Scale;

pub(in crate::model) struct Explainer<'a> {
    network: &'a Network,
    data: &'a Dataset,
    layout: Layout,
    protein: Stage,
    measured_decays: HashMap<usize, f64>,
}

impl<'a> Explainer<'a> {
    pub(in crate::model) fn new(network: &'a Network, data: &'a Dataset) -> Self {
        let layout = Layout::new(data);
        let measured_decays = data.decay_rates.iter().rev().copied().collect();
        Self {
            network,
            data,
            measured_decays,
            protein: Stage::new(&layout, layout.step / network.lag),
            layout,
        }
    }

    fn target(&self, gene: usize) -> &Target {
        self.network.targets[gene].as_ref().expect("only targets are explained")
    }

    fn standard(&self, gene: usize) -> Standard {
        self.network.standards[gene].expect("targets and regulators have a scale")
    }

    fn levels(&self, gene: usize) -> Vec<f64> {
        self.standard(gene).levels(&self.layout, &self.data.corrected(gene))
    }

    /// A term's value in each row.
    fn part(&self, term: &Term) -> Vec<f64> {
        let input = match term.activity {
            Some(index) => self.layout.course(&self.network.activities[index as usize].levels),
            None => self.layout.course(&self.levels(term.regulator)),
        };
        let input = if term.delayed { self.protein.follow(&input) } else { input };
        input.iter().map(|&level| term.coefficient * term.shape.at(level)).collect()
    }

    /// What the stimulus and the start add to the solution in one series, whose first level the
    /// regulators have `missed` by so much.
    fn transients(&self, point: &Kinetics, series: usize, missed: f64) -> Vec<f64> {
        let strength: f64 =
            point.stimuli.iter().filter(|stimulus| stimulus.0 == series).map(|stimulus| stimulus.1).sum();
        // The start is seen through noise, so the first measurement moves it only part of the way.
        let start = missed * self.network.start_variance / (self.network.start_variance + 1.0);
        let left = |time: f64| (-point.decay * time.max(0.0)).exp();
        let times = self.layout.rows[self.layout.series[series].clone()]
            .iter()
            .map(|row| row.time * self.layout.step);
        times
            .map(|time| {
                start * left(time) + strength * (left(time - self.network.stimulus_duration) - left(time))
            })
            .collect()
    }
}

impl Explain for Explainer<'_> {
    fn figure_names(&self) -> &'static [&'static str] {
        &["half_life"]
    }

    fn figures(&self, target: usize) -> Vec<Figure> {
        if let Some(measured) = self.measured_decays.get(&target) {
            return vec![Figure::Number(std::f64::consts::LN_2 / measured)];
        }
        let draws = &self.target(target).draws;
        let log_decay = draws.iter().map(|draw| draw.decay.ln()).sum::<f64>() / draws.len() as f64;
        vec![Figure::Number(std::f64::consts::LN_2 / log_decay.exp())]
    }

    fn r_squared(&self, target: usize) -> f64 {
        self.target(target).point.r_squared().max(0.0)
    }

    fn equation(&self, target: usize) -> String {
        let (genes, point) = (self.data.course.genes(), &self.target(target).point);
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
        match (self.standard(self.data.targets[0]).transform, self.data.scale) {
            (Transform::Log { .. }, _) | (_, Scale::Log) => "log2 expression",
            (Transform::SquareRoot { .. }, _) => "square root of expression",
            (Transform::Identity, _) => "expression",
        }
    }

    fn curves(&self, target: usize) -> Vec<Curve> {
        let (Self { layout, .. }, point) = (self, &self.target(target).point);
        let (standard, levels, samples) =
            (self.standard(target), self.levels(target), &self.data.course.design().samples);
        let parts: Vec<(usize, Vec<f64>)> =
            point.terms.iter().map(|term| (term.regulator, self.part(term))).collect();
        let regulation: Vec<f64> = (0..layout.rows.len())
            .map(|row| point.basal + parts.iter().map(|part| part.1[row]).sum::<f64>())
            .collect();
        let driven = Stage::new(layout, point.decay * layout.step).follow(&regulation);
        let means = layout.course(&levels);
        let shown = |level: f64| standard.mean + standard.sd * level;
        (layout.series.iter().enumerate())
            .map(|(series, rows)| {
                let own = &layout.rows[rows.clone()];
                let transients = self.transients(point, series, means[rows.start] - driven[rows.start]);
                let measured =
                    own.iter().flat_map(|row| &row.samples).filter(|&&sample| !levels[sample].is_nan());
                Curve {
                    series: samples[own[0].samples[0]].series.clone(),
                    observed: measured
                        .filter_map(|&sample| Some((samples[sample].time?, shown(levels[sample]))))
                        .collect(),
                    times: own.iter().map(|row| row.clock).collect(),
                    fitted: driven[rows.clone()]
                        .iter()
                        .zip(transients)
                        .map(|(driven, rest)| shown(driven + rest))
                        .collect(),
                    sd: vec![standard.sd * point.noise_sd; own.len()],
                    regulation: regulation[rows.clone()].to_vec(),
                    parts: parts
                        .iter()
                        .map(|(regulator, part)| (*regulator, part[rows.clone()].to_vec()))
                        .collect(),
                    extracted: None,
                }
            })
            .collect()
    }
}
