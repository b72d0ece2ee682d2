//! GraphML: a directed graph with typed attributes.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::io::{self, Write};

use chronoreg_core::model::Edge;

use super::xml::{self, Element, element};
use super::{Export, relation};

const KEYS: [(&str, &str, &str); 11] = [
    ("node", "name", "string"),
    ("node", "label", "string"),
    ("node", "regulator", "boolean"),
    ("edge", "interaction", "string"),
    ("edge", "score", "double"),
    ("edge", "sign", "int"),
    ("edge", "effect", "double"),
    ("edge", "effect_sd", "double"),
    ("edge", "q_value", "double"),
    ("edge", "known", "boolean"),
    // Cytoscape would take a key named `selected` for its own selection.
    ("edge", "in_network", "boolean"),
];

pub(super) fn write(export: &Export, out: &mut dyn Write) -> io::Result<()> {
    let genes: BTreeSet<usize> = export.edges.iter().flat_map(|edge| [edge.regulator, edge.target]).collect();
    let root = element("graphml").set("xmlns", "http://graphml.graphdrawing.org/xmlns");
    root.around(&mut xml::writer(out)?, |out| {
        for (owner, key, kind) in KEYS {
            element("key")
                .set("id", key)
                .set("for", owner)
                .set("attr.name", key)
                .set("attr.type", kind)
                .write(out)?;
        }
        element("graph").set("id", "chronoreg").set("edgedefault", "directed").around(out, |out| {
            genes.iter().try_for_each(|&gene| node(export, gene).write(out))?;
            export.edges.iter().try_for_each(|edge| link(export, edge).write(out))
        })
    })
}

fn node(export: &Export, gene: usize) -> Element {
    let (data, name) = (&export.model.data, &export.names[gene]);
    let regulates = data.regulators.binary_search(&gene).is_ok()
        || export.model.findings.dynamics.activities().iter().any(|activity| activity.regulator == gene);
    let label = data.course.genes()[gene].label();
    element("node").set("id", name).with([
        datum("name", name),
        datum("label", label),
        datum("regulator", regulates),
    ])
}

fn link(export: &Export, edge: &Edge) -> Element {
    let numbers = [
        ("score", edge.score),
        ("sign", edge.sign().value()),
        ("effect", edge.effect),
        ("effect_sd", edge.effect_sd),
        ("q_value", edge.q_value.unwrap_or(f64::NAN)),
    ];
    element("edge")
        .set("source", &export.names[edge.regulator])
        .set("target", &export.names[edge.target])
        .with([datum("interaction", relation(edge))])
        .with(numbers.iter().filter(|number| number.1.is_finite()).map(|(key, number)| datum(key, number)))
        .with([datum("known", edge.known), datum("in_network", edge.selected)])
}

fn datum(key: &str, value: impl Display) -> Element {
    element("data").set("key", key).text(value)
}
