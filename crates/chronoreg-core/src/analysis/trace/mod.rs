//! Following a network from some genes, layer by layer.

mod overlap;

use std::collections::HashMap;

pub use overlap::Overlap;
use serde::Deserialize;

use crate::model::{CredibleSet, Edge, Model};
use crate::prepare::Status;
use crate::{Error, Result};

/// Where and how far to go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// Whether to follow edges to their targets, not back to their regulators.
    pub downstream: bool,
    /// The number of layers; `None` takes two upstream, and downstream only the direct targets.
    pub depth: Option<usize>,
    /// Follow the edges with at least this score, in place of the selected ones.
    pub min_score: Option<f64>,
}

/// An edge met on the way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step<'a> {
    /// The edge.
    pub edge: &'a Edge,
    /// 1 for the edges of the genes that the trace starts from, and so on.
    pub layer: usize,
    /// The end nearer to the start.
    pub from: usize,
    /// The other end.
    pub to: usize,
    /// Whether the edge is part of the pathway; if not, it is listed as one of a group of `rivals`.
    pub followed: bool,
    /// Whether this is the step by which `to` was first reached.
    pub first: bool,
    /// Whether both ends are probes of one gene.
    pub same_gene: bool,
    /// The regulators, this one included, that the data cannot tell apart.
    pub rivals: Option<&'a CredibleSet>,
}

/// The part of a network that lies upstream or downstream of some genes.
#[derive(Clone, Debug)]
pub struct Trace<'a> {
    /// The network.
    pub model: &'a Model,
    /// Whether the steps lead to targets.
    pub downstream: bool,
    /// The genes first reached in each layer; layer 0 is the start.
    pub layers: Vec<Vec<usize>>,
    /// By layer, then by the gene that they leave, then best first.
    pub steps: Vec<Step<'a>>,
}

/// Traces `model` from `genes`. Each gene is left only once, so feedback loops end.
pub fn trace<'a>(model: &'a Model, genes: &[usize], options: Options) -> Result<Trace<'a>> {
    let Options { downstream, depth, min_score } = options;
    if depth == Some(0) || min_score.is_some_and(f64::is_nan) {
        return Err(Error::Input("⟦depth⟧ must be 1 or more, and ⟦min_score⟧ a number".to_owned()));
    }
    let names = model.data.course.genes();
    let groups = model.findings.credible_sets.iter().filter(|set| set.members.len() > 1);
    let groups: HashMap<(usize, usize), &CredibleSet> =
        groups.flat_map(|set| set.members.iter().map(move |member| ((member.0, set.target), set))).collect();
    let mut leaving: Vec<Vec<&Edge>> = vec![Vec::new(); names.len()];
    for edge in &model.findings.edges {
        leaving[if downstream { edge.regulator } else { edge.target }].push(edge);
    }

    let mut reached = vec![false; names.len()];
    let mut reach = |gene: usize| !std::mem::replace(&mut reached[gene], true);
    let mut layers = vec![genes.iter().copied().filter(|&gene| reach(gene)).collect::<Vec<_>>()];
    let mut steps = Vec::new();
    for layer in 1..=depth.unwrap_or(if downstream { 1 } else { 2 }) {
        let mut found = Vec::new();
        for (from, edge) in layers[layer - 1].iter().flat_map(|&g| leaving[g].iter().map(move |&e| (g, e))) {
            let followed = min_score.map_or(edge.selected, |least| edge.score >= least);
            let rivals = groups.get(&(edge.regulator, edge.target)).copied();
            if followed || rivals.is_some() {
                let to = if downstream { edge.target } else { edge.regulator };
                let (first, same_gene) = (followed && reach(to), names[from].shares_symbol(&names[to]));
                found.extend(first.then_some(to));
                steps.push(Step { edge, layer, from, to, followed, first, same_gene, rivals });
            }
        }
        if found.is_empty() {
            break;
        }
        layers.push(found);
    }
    Ok(Trace { model, downstream, layers, steps })
}

impl Trace<'_> {
    /// The genes that were reached, not counting those of the start.
    pub fn found(&self) -> impl Iterator<Item = usize> {
        self.layers[1..].iter().flatten().copied()
    }

    /// The name of each gene: its label, with its id where the label is shared.
    pub fn labels(&self) -> Vec<String> {
        let genes = self.model.data.course.genes();
        let mut uses: HashMap<&str, usize> = HashMap::new();
        genes.iter().for_each(|gene| *uses.entry(gene.label()).or_default() += 1);
        let name = |gene: &crate::data::Gene| match uses[gene.label()] {
            1 => gene.label().to_owned(),
            _ => format!("{} ({})", gene.label(), gene.id),
        };
        genes.iter().map(|gene| name(gene).replace(char::is_control, " ")).collect()
    }

    /// Why no edge is followed from `gene`, for a gene that has none.
    pub fn dead_end(&self, gene: usize) -> String {
        let data = &self.model.data;
        let (status, near) =
            (data.status[gene], |e: &&Edge| gene == if self.downstream { e.regulator } else { e.target });
        if status != Status::Fitted && !(self.downstream && status == Status::NotATarget) {
            return format!("not fitted: {}", status.reason());
        }
        if self.downstream && data.regulators.binary_search(&gene).is_err() {
            return "not among the candidate regulators".to_owned();
        }
        let none = if self.downstream { "no targets" } else { "no regulators" };
        let Some(best) = self.model.findings.edges.iter().find(near) else { return none.to_owned() };
        let other = data.course.genes()[if self.downstream { best.target } else { best.regulator }].label();
        format!("{none}; the best candidate is {other}, with a score of {:.2} (see ⟦min_score⟧)", best.score)
    }
}
