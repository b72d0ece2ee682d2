//! The fitted equations as one system of rate equations, which both simulation and SBML read.

use std::collections::HashMap;

use super::Simulator;
use super::course::Course;
use super::run::Hold;
use super::scale::EXTRAPOLATION;
use crate::model::{Interaction, Shape, Transform};

/// One variable's part in the rate of another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Influence {
    /// An index into [`System::variables`].
    pub source: usize,
    /// The response to its level. A linear one first holds the level within [`Variable::limits`].
    pub shape: Shape,
    /// The weight of the response.
    pub coefficient: f64,
}

/// `dx/dt = constant + Σ influences + Σ interactions + stimulus - decay x`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rate {
    /// The constant term.
    pub constant: f64,
    /// The regulators.
    pub influences: Vec<Influence>,
    /// Products of two of the influences' responses, each less one half.
    pub interactions: Vec<Interaction>,
    /// Added until [`System::stimulus_end`].
    pub stimulus: f64,
    /// Zero under `sde`.
    pub decay: f64,
    /// The strength of white noise, which only a noisy run adds.
    pub sigma: f64,
}

/// A quantity that changes with time, on the scale on which its gene is modelled; an activity is standardised.
#[derive(Clone, Debug, PartialEq)]
pub struct Variable {
    /// Its gene.
    pub gene: usize,
    /// Whether it is the gene's activity, estimated from known targets, rather than its level.
    pub activity: bool,
    /// Whether it is the delayed stage, like a protein, of that level or activity.
    pub delayed: bool,
    /// From the values of the table to its levels.
    pub transform: Transform,
    /// What was observed, from the first of [`System::times`] for as long as it is needed.
    pub observed: Vec<f64>,
    /// Its equation; without one it follows `observed`.
    pub rate: Option<Rate>,
    /// Beyond these levels, a linear response to it is flat.
    pub limits: [f64; 2],
    /// Its level in a knockout of its gene.
    pub knockout: f64,
}

/// Rate equations with their starting state.
#[derive(Clone, Debug, PartialEq)]
pub struct System {
    /// The genes' levels, rising by gene, and then the activities and delayed stages.
    pub variables: Vec<Variable>,
    /// The observed times.
    pub times: Vec<f64>,
    /// When the stimulus stops; it may be infinite.
    pub stimulus_end: f64,
}

/// A variable that obeys no equation, at `offset + gain * level` of its unperturbed level.
#[derive(Clone, Copy)]
pub(super) struct Pin {
    pub index: usize,
    pub offset: f64,
    pub gain: f64,
}

impl Pin {
    pub fn at(&self, level: f64) -> f64 {
        self.offset + self.gain * level
    }
}

/// The variables that a hold on their gene sets, sorted by gene, each with its lowest level if it is an
/// activity. Delayed stages follow by themselves.
pub(super) struct Handles(Vec<(usize, usize, Option<f64>)>);

impl Handles {
    pub fn new(system: &System) -> Self {
        let prompt = system.variables.iter().enumerate().filter(|(_, variable)| !variable.delayed);
        let mut handles: Vec<_> =
            prompt.map(|(index, v)| (v.gene, index, v.activity.then_some(v.knockout))).collect();
        handles.sort_by_key(|handle| handle.0);
        Self(handles)
    }

    pub fn held(&self, holds: &[Hold]) -> Vec<Pin> {
        let of_gene = |&Hold { gene, level, gain }: &Hold| {
            let from = self.0.partition_point(|handle| handle.0 < gene);
            self.0[from..].iter().take_while(move |handle| handle.0 == gene).map(
                move |&(_, index, lowest)| match lowest {
                    Some(lowest) => Pin { index, offset: (1.0 - gain) * lowest, gain },
                    None => Pin { index, offset: level, gain: 0.0 },
                },
            )
        };
        holds.iter().flat_map(of_gene).collect()
    }
}

/// Makes the variables that equations read.
pub(super) struct Builder<'a> {
    pub course: &'a Course,
    /// The observed range of each activity.
    ranges: &'a [(f64, f64)],
    /// For each gene of the system, the variable of its level.
    places: Vec<Option<u32>>,
    variables: Vec<Variable>,
    /// The observed inputs made so far, by regulator and activity.
    inputs: HashMap<(usize, Option<u32>), usize>,
    /// The delayed stages made so far, by their input.
    stages: HashMap<usize, usize>,
}

impl Simulator<'_> {
    /// The equations of `genes`, which rise and include all their regulators. Genes are observed up to
    /// time `release`.
    pub(super) fn system(&self, variant: usize, course: &Course, release: f64, genes: &[usize]) -> System {
        let known = course.times.partition_point(|&time| time <= release);
        let variables = genes.iter().map(|&gene| Variable {
            gene,
            activity: false,
            delayed: false,
            transform: self.scales[gene].transform.unwrap_or(Transform::Identity),
            observed: course.levels[gene][..known].to_vec(),
            rate: None,
            limits: self.scales[gene].limits(EXTRAPOLATION),
            knockout: Hold::knockout(self, gene).level,
        });
        let mut builder = Builder {
            course,
            ranges: &self.ranges,
            places: vec![None; self.scales.len()],
            variables: variables.collect(),
            inputs: HashMap::new(),
            stages: HashMap::new(),
        };
        genes.iter().zip(0..).for_each(|(&gene, place)| builder.places[gene] = Some(place));
        for (index, &gene) in genes.iter().enumerate() {
            let obeys = !course.imposed.contains(&gene);
            let rate = obeys.then(|| self.equations.rate(&mut builder, variant, gene)).flatten();
            if rate.is_none() {
                builder.variables[index].observed.clone_from(&course.levels[gene]);
            }
            builder.variables[index].rate = rate;
        }
        let stimulus_end = course.origin + self.equations.stimulus_duration();
        System { variables: builder.variables, times: course.times.clone(), stimulus_end }
    }
}

impl Builder<'_> {
    /// The variable of a regulator's level, or of one of the activities.
    pub fn input(&mut self, gene: usize, activity: Option<u32>) -> usize {
        let level = self.places[gene].expect("the genes include their regulators") as usize;
        if activity.is_none() && !self.course.guides {
            return level;
        }
        *self.inputs.entry((gene, activity)).or_insert_with(|| {
            let mut variable = Variable { observed: Vec::new(), rate: None, ..self.variables[level] };
            match activity.map(|index| index as usize) {
                None => variable.observed.clone_from(&self.course.levels[gene]),
                Some(index) => {
                    // A regulator that is gone has no activity, and the least that was seen comes nearest to that.
                    let (low, high) = self.ranges[index];
                    (variable.activity, variable.knockout) = (true, low);
                    variable.limits = [low - EXTRAPOLATION, high + EXTRAPOLATION];
                    variable.observed.clone_from(&self.course.activities[index]);
                }
            }
            self.variables.push(variable);
            self.variables.len() - 1
        })
    }

    /// The variable that follows `source` with the time constant `lag`.
    pub fn delayed(&mut self, source: usize, lag: f64) -> usize {
        *self.stages.entry(source).or_insert_with(|| {
            let influences = vec![Influence { source, shape: Shape::Linear, coefficient: 1.0 / lag }];
            let (rate, prompt) =
                (Rate { influences, decay: 1.0 / lag, ..Rate::default() }, &self.variables[source]);
            let variable =
                Variable { delayed: true, observed: vec![prompt.observed[0]], rate: Some(rate), ..*prompt };
            self.variables.push(variable);
            self.variables.len() - 1
        })
    }
}
