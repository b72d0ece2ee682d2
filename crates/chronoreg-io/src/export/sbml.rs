//! SBML Level 3 core: a species and a rule for each gene, and parameters for everything else.

use std::collections::{HashMap, HashSet};
use std::io::{self, Write};

use chronoreg_core::analysis::simulate::{Influence, Rate, System, Variable};
use chronoreg_core::model::{Shape, Transform};

use super::Export;
use super::mathml::{apply, at_least_zero, before, call, lambda, math, name, number, piecewise, time};
use super::xml::{self, Element, element};

pub(super) const DRIFT_ONLY: &str = "SBML core has no noise, so this is only the drift of the stochastic \
    equation; it has no steady state, and holds only over the observed span";

/// The model's own ids, and words that simulators read as constants.
const RESERVED: [&str; 9] =
    ["network", "cell", "sigmoid", "within", "stimulus", "time", "pi", "true", "false"];

struct Document<'a> {
    system: &'a System,
    taken: HashSet<String>,
    /// The id of each variable.
    ids: Vec<String>,
    /// For each gene, the id of the switch that frees it.
    switches: HashMap<usize, String>,
    species: Vec<Element>,
    parameters: Vec<Element>,
    /// Each variable's rule is made as it is written; these are the others.
    rules: Vec<Element>,
}

/// Whether the equations have noise, which SBML leaves out.
pub(super) fn is_noisy(system: &System) -> bool {
    system.variables.iter().flat_map(|variable| &variable.rate).any(|rate| rate.sigma > 0.0)
}

pub(super) fn write(export: &Export, system: &System, out: &mut dyn Write) -> io::Result<()> {
    let document = Document::new(export, system);
    let title = format!("Gene network inferred by chronoreg ({})", export.model.settings.method.name());
    let mut model =
        element("model").set("id", "network").set("name", title).set("substanceUnits", "dimensionless");
    let unit = export.model.data.course.design().unit.map(|unit| {
        let second = element("unit").set("kind", "second").set("exponent", 1).set("scale", 0);
        let units = element("listOfUnits").with([second.set("multiplier", unit.seconds())]);
        element("unitDefinition").set("id", "time_unit").with([units])
    });
    if unit.is_some() {
        model = model.set("timeUnits", "time_unit");
    }
    let notes = format!(
        "Time 0 is time {} of the experiment. A species is a gene on the scale on which it was fitted; where that \
         is not the scale of the table, GENE_value converts it. To knock a gene out, set its initial amount to \
         GENE_knockout, and GENE_free to 0, which holds it there and switches its activity off. {}",
        system.times[0],
        if is_noisy(system) { DRIFT_ONLY } else { "" }
    );
    let cell = element("compartment").set("id", "cell").set("size", 1).set("constant", true);
    let root = element("sbml").set("xmlns", "http://www.sbml.org/sbml/level3/version1/core");
    root.set("level", 3).set("version", 1).around(&mut xml::writer(out)?, |out| {
        model.around(out, |out| {
            element("notes")
                .with([element("p").set("xmlns", "http://www.w3.org/1999/xhtml").text(notes)])
                .write(out)?;
            for (list, items) in [
                ("listOfFunctionDefinitions", &functions()[..]),
                ("listOfUnitDefinitions", unit.as_slice()),
                ("listOfCompartments", &[cell]),
                ("listOfSpecies", &document.species),
                ("listOfParameters", &document.parameters),
            ] {
                if !items.is_empty() {
                    element(list).around(out, |out| items.iter().try_for_each(|item| item.write(out)))?;
                }
            }
            element("listOfRules").around(out, |out| {
                document.rules.iter().try_for_each(|rule| rule.write(out))?;
                (0..system.variables.len()).try_for_each(|index| document.rule_of(index).write(out))
            })
        })
    })
}

fn role(variable: &Variable) -> &'static str {
    match (variable.activity, variable.delayed) {
        (false, false) => "",
        (true, false) => " activity",
        (false, true) => " delayed",
        (true, true) => " activity delayed",
    }
}

fn functions() -> [Element; 2] {
    let exponent = apply("times", [name("slope"), apply("minus", [name("centre"), name("x")])]);
    let sigmoid = apply("divide", [number(1.0), apply("plus", [number(1.0), apply("exp", [exponent])])]);
    let limits = [("low", "lt"), ("high", "gt")]
        .map(|(limit, past)| [name(limit), apply(past, [name("x"), name(limit)])]);
    [
        ("sigmoid", lambda(["x", "centre", "slope"], sigmoid)),
        ("within", lambda(["x", "low", "high"], piecewise(limits, name("x")))),
    ]
    .map(|(id, lambda)| element("functionDefinition").set("id", id).with([math(lambda)]))
}

fn rule(kind: &'static str, id: &str, expression: Element) -> Element {
    element(kind).set("variable", id).with([math(expression)])
}

impl<'a> Document<'a> {
    fn new(export: &Export, system: &'a System) -> Self {
        let mut document = Self {
            system,
            taken: RESERVED.into_iter().map(str::to_owned).collect(),
            ids: Vec::new(),
            switches: HashMap::new(),
            species: Vec::new(),
            parameters: Vec::new(),
            rules: Vec::new(),
        };
        for variable in &system.variables {
            let id = document.claim(&format!("{}{}", export.names[variable.gene], role(variable)));
            document.ids.push(id);
        }
        for (index, variable) in system.variables.iter().enumerate() {
            let gene = &export.model.data.course.genes()[variable.gene];
            document.declare(index, &format!("{}{}", gene.label(), role(variable)));
        }
        let duration = system.stimulus_end - system.times[0];
        let ended = duration.is_finite().then(|| [number(0.0), apply("not", [before(duration)])]);
        document.computed("stimulus", "stimulus", piecewise(ended, number(1.0)));
        document
    }

    /// An unused id like `wanted`. Ids have only letters, digits and underscores, and no leading digit.
    fn claim(&mut self, wanted: &str) -> String {
        let mut id = wanted.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        if !id.starts_with(|c: char| c.is_ascii_alphabetic()) {
            id.insert(0, 'g');
        }
        while !self.taken.insert(id.clone()) {
            id = format!("{id}_{}", self.taken.len());
        }
        id
    }

    fn declare(&mut self, index: usize, label: &str) {
        let (variable, id) = (&self.system.variables[index], self.ids[index].clone());
        if !role(variable).is_empty() {
            return self.parameter(&id, label, Some(variable.observed[0]), false);
        }
        let species = element("species").set("id", &id).set("name", label).set("compartment", "cell");
        let species = species.set("initialAmount", variable.observed[0]).set("hasOnlySubstanceUnits", true);
        self.species.push(species.set("boundaryCondition", false).set("constant", false));
        if let Some(value) = value(variable.transform, name(&id)) {
            let id = self.claim(&format!("{id}_value"));
            self.computed(&id, &format!("{label} in the units of the table"), value);
        }
        let [free, knockout] = ["free", "knockout"].map(|part| self.claim(&format!("{id}_{part}")));
        self.parameter(&free, &format!("{label} is not held"), Some(1.0), true);
        self.parameter(&knockout, &format!("{label} in a knockout"), Some(variable.knockout), true);
        self.switches.insert(variable.gene, free);
    }

    fn parameter(&mut self, id: &str, label: &str, value: Option<f64>, constant: bool) {
        let parameter = element("parameter").set("id", id).set("name", label).set("constant", constant);
        self.parameters
            .push(value.into_iter().fold(parameter, |parameter, value| parameter.set("value", value)));
    }

    fn computed(&mut self, id: &str, label: &str, expression: Element) {
        self.parameter(id, label, None, false);
        self.rules.push(rule("assignmentRule", id, expression));
    }

    fn rule_of(&self, index: usize) -> Element {
        let (variable, id) = (&self.system.variables[index], &self.ids[index]);
        let unless_held = |expression| apply("times", [name(&self.switches[&variable.gene]), expression]);
        match &variable.rate {
            Some(rate) if variable.delayed => rule("rateRule", id, self.rate(id, rate)),
            Some(rate) => rule("rateRule", id, unless_held(self.rate(id, rate))),
            None if variable.activity => {
                let above = apply("minus", [self.course(&variable.observed), number(variable.knockout)]);
                rule("assignmentRule", id, apply("plus", [number(variable.knockout), unless_held(above)]))
            }
            None => {
                let slopes = self
                    .segments(&variable.observed)
                    .map(|(span, _, slope)| [number(slope), before(span[1])]);
                rule("rateRule", id, unless_held(piecewise(slopes, number(0.0))))
            }
        }
    }

    fn rate(&self, id: &str, rate: &Rate) -> Element {
        let response = |influence: &Influence| {
            let (function, [first, second]) = match influence.shape {
                Shape::Linear => ("within", self.system.variables[influence.source].limits),
                Shape::Sigmoid { centre, slope } => ("sigmoid", [centre, slope]),
            };
            call(function, [name(&self.ids[influence.source]), number(first), number(second)])
        };
        let centred = |index: usize| apply("minus", [response(&rate.influences[index]), number(0.5)]);
        let terms = (rate.influences.iter().map(|influence| (influence.coefficient, response(influence))))
            .chain(
                rate.interactions
                    .iter()
                    .map(|pair| (pair.coefficient, apply("times", pair.inputs.map(centred)))),
            )
            .chain([(rate.stimulus, name("stimulus")), (-rate.decay, name(id))])
            .filter(|(weight, _)| *weight != 0.0)
            .map(|(weight, factor)| apply("times", [number(weight), factor]));
        apply("plus", [number(rate.constant)].into_iter().chain(terms))
    }

    /// The broken line through the observed `levels`, flat after the last.
    fn course(&self, levels: &[f64]) -> Element {
        let pieces = self.segments(levels).map(|([start, end], level, slope)| {
            let since = apply("minus", [time(), number(start)]);
            [apply("plus", [number(level), apply("times", [number(slope), since])]), before(end)]
        });
        piecewise(pieces, number(levels[levels.len() - 1]))
    }

    /// The span, the first level and the slope of each part of that line.
    fn segments(&self, levels: &[f64]) -> impl Iterator<Item = ([f64; 2], f64, f64)> {
        let (times, origin) = (&self.system.times, self.system.times[0]);
        times.windows(2).zip(levels.windows(2)).map(move |(times, levels)| {
            (
                [times[0] - origin, times[1] - origin],
                levels[0],
                (levels[1] - levels[0]) / (times[1] - times[0]),
            )
        })
    }
}

/// The inverse of a `transform` that is not the identity.
fn value(transform: Transform, level: Element) -> Option<Element> {
    let (power, shift) = match transform {
        Transform::Identity => return None,
        Transform::SquareRoot { shift } => ([at_least_zero(level), number(2.0)], shift),
        Transform::Log { shift } => ([number(2.0), level], shift),
    };
    Some(at_least_zero(apply("minus", [apply("power", power), number(shift)])))
}
