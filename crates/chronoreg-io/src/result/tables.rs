//! The tables of a result.

use chronoreg_core::data::Sign;
use chronoreg_core::model::{Edge, Figure, Model};
use chronoreg_core::prepare::Status;

use super::{contrast_tables, predates};
use crate::{Result, Table};

/// What makes a table of a network.
type Builder = fn(&Model) -> Table;

/// The tables of a network, by name.
const NETWORK: [(&str, Builder); 4] =
    [("edges", edges), ("genes", genes), ("regulators", regulators), ("credible_sets", credible_sets)];

/// The names of all tables that a result may have.
pub fn names() -> impl Iterator<Item = &'static str> {
    contrast_tables::ALL.iter().map(|kind| kind.name).chain(NETWORK.iter().map(|table| table.0))
}

/// Why the model lacks the table of this name, if it does.
pub fn lack(model: &Model, name: &str) -> Option<crate::Error> {
    let refusal = |text: String| Some(chronoreg_core::Error::Input(text).into());
    match contrast_tables::ALL.iter().find(|kind| kind.name == name) {
        Some(_) if model.contrasts.is_none() => Some(predates(name)),
        Some(kind) if !kind.suits(&model.data) => {
            refusal(format!("the table {name} needs known edges; fit again with ⟦organism⟧ or ⟦prior⟧"))
        }
        None if name != "genes" => model.require_network().err().map(Into::into),
        _ => None,
    }
}

/// The table that has one of the [`names`].
pub fn named(model: &Model, name: &str) -> Option<Result<Table>> {
    let of_contrasts = contrast_tables::ALL.iter().find(|kind| kind.name == name);
    let of_network = NETWORK.iter().find(|table| table.0 == name);
    match (of_contrasts.zip(model.contrasts.as_deref()), of_network, lack(model, name)) {
        (.., Some(error)) if names().any(|known| known == name) => Some(Err(error)),
        (Some((kind, contrasts)), ..) => Some(Ok((kind.build)(&model.data, contrasts))),
        (None, table, _) => table.map(|(_, build)| Ok(build(model))),
    }
}

/// The scored edges, best first.
pub fn edges(model: &Model) -> Table {
    let (genes, edges) = (model.data.course.genes(), model.findings.edges.iter());
    let regulators = || edges.clone().map(|edge| edge.regulator);
    let targets = || edges.clone().map(|edge| edge.target);
    let mut table = Table::default()
        .ids("regulator", genes, regulators())
        .ids("target", genes, targets())
        .number("score", edges.clone().map(|edge| edge.score))
        .integer("sign", edges.clone().map(|edge| edge.sign().value() as i64))
        .number("effect", edges.clone().map(|edge| edge.effect))
        .number("effect_sd", edges.clone().map(|edge| edge.effect_sd))
        .number("q_value", edges.clone().map(|edge| edge.q_value.unwrap_or(f64::NAN)))
        .flag("selected", edges.clone().map(|edge| edge.selected))
        .symbols("regulator_symbol", genes, regulators())
        .symbols("target_symbol", genes, targets());
    if genes.iter().any(|gene| gene.symbol.is_some()) {
        let same = |edge: &Edge| genes[edge.regulator].shares_symbol(&genes[edge.target]);
        table = table.flag("same_gene", edges.clone().map(same));
    }
    if !model.data.prior.is_empty() {
        table = table
            .flag("leans_on_prior", edges.clone().map(|edge| edge.leans_on_prior))
            .flag("known", edges.clone().map(|edge| edge.known));
    }
    if model.findings.calibration.is_some() {
        let posterior = || edges.clone().map(|edge| edge.posterior);
        table = table
            .number("posterior", posterior().map(|own| own.map_or(f64::NAN, |own| own.probability.into())))
            .number("posterior_se", posterior().map(|own| own.map_or(f64::NAN, |own| own.error.into())));
    }
    table
}

/// A row for every input gene.
pub fn genes(model: &Model) -> Table {
    some_genes(model, &(0..model.data.status.len()).collect::<Vec<_>>())
}

/// Some rows of the table of [`genes`].
pub(crate) fn some_genes(model: &Model, rows: &[usize]) -> Table {
    let (genes, status, explain) = (model.data.course.genes(), &model.data.status, model.explain());
    let all = || rows.iter().copied();
    let fitted = |gene: usize| status[gene] == Status::Fitted;
    let mut inputs = vec![0; genes.len()];
    model.selected().for_each(|edge| inputs[edge.target] += 1);
    let mut table = Table::default()
        .ids("gene", genes, all())
        .text("status", all().map(|gene| status[gene].reason()))
        .integer("n_regulators", all().map(|gene| inputs[gene]))
        .number("r_squared", all().map(|gene| if fitted(gene) { explain.r_squared(gene) } else { f64::NAN }));
    let figures: Vec<_> =
        all().map(|gene| if fitted(gene) { explain.figures(gene) } else { Vec::new() }).collect();
    for (index, name) in explain.figure_names().iter().enumerate() {
        let cells = || figures.iter().map(|row| row.get(index));
        table = if cells().any(|cell| matches!(cell, Some(Figure::Text(_)))) {
            table.text(name, cells().map(|cell| if let Some(Figure::Text(text)) = cell { text } else { "" }))
        } else {
            table.number(
                name,
                cells().map(|cell| if let Some(Figure::Number(x)) = cell { *x } else { f64::NAN }),
            )
        };
    }
    table.symbols("symbol", genes, all())
}

/// What one candidate regulator does in the network.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Hub {
    /// The gene.
    pub regulator: usize,
    /// The targets of its selected edges, best first.
    pub targets: Vec<usize>,
    /// How many of them it activates.
    pub activates: usize,
    /// The sum of the absolute effects on them.
    pub influence: f64,
    /// The sum of the scores of all its listed edges, selected or not.
    pub total_score: f64,
    /// Its best score as a driver, in any series.
    pub driver_score: Option<f64>,
}

/// Every candidate regulator, by its evidence: its selected targets, then its score as a driver, then the
/// scores of its other edges.
pub fn hubs(model: &Model) -> Vec<Hub> {
    let mut hubs = vec![Hub::default(); model.data.course.genes().len()];
    for edge in model.selected() {
        let hub = &mut hubs[edge.regulator];
        hub.targets.push(edge.target);
        hub.activates += usize::from(edge.sign() == Sign::Activation);
        hub.influence += edge.effect.abs();
    }
    model.findings.edges.iter().for_each(|edge| hubs[edge.regulator].total_score += edge.score);
    for driver in model.contrasts.iter().flatten().flat_map(|contrast| &contrast.drivers) {
        for &gene in &model.data.prior.regulators()[driver.regulator].genes {
            hubs[gene].driver_score =
                Some(hubs[gene].driver_score.map_or(driver.score, |best| best.max(driver.score)));
        }
    }
    let mut hubs: Vec<Hub> = model
        .data
        .regulators
        .iter()
        .map(|&regulator| Hub { regulator, ..std::mem::take(&mut hubs[regulator]) })
        .collect();
    // Odds against a driver are no evidence for its edges either way.
    let driving = |hub: &Hub| hub.driver_score.unwrap_or(0.0).max(0.0);
    hubs.sort_by(|a, b| {
        (b.targets.len().cmp(&a.targets.len()).then(b.influence.total_cmp(&a.influence)))
            .then(driving(b).total_cmp(&driving(a)))
            .then(b.total_score.total_cmp(&a.total_score))
    });
    hubs
}

/// A row for every candidate regulator, in the order of [`hubs`].
pub fn regulators(model: &Model) -> Table {
    /// A spreadsheet cell holds 32,767 characters.
    const LISTED: usize = 1000;
    let (genes, hubs) = (model.data.course.genes(), hubs(model));
    let list = |hub: &Hub| {
        let labels = hub.targets.iter().take(LISTED).map(|&target| genes[target].label());
        labels.chain((hub.targets.len() > LISTED).then_some("...")).collect::<Vec<_>>().join(", ")
    };
    Table::default()
        .ids("regulator", genes, hubs.iter().map(|hub| hub.regulator))
        .integer("n_targets", hubs.iter().map(|hub| hub.targets.len() as i64))
        .integer("n_activated", hubs.iter().map(|hub| hub.activates as i64))
        .integer("n_repressed", hubs.iter().map(|hub| (hub.targets.len() - hub.activates) as i64))
        .number("influence", hubs.iter().map(|hub| hub.influence))
        .symbols("symbol", genes, hubs.iter().map(|hub| hub.regulator))
        .text("targets", hubs.iter().map(list))
        .number("total_score", hubs.iter().map(|hub| hub.total_score))
        .number("driver_score", hubs.iter().map(|hub| hub.driver_score.unwrap_or(f64::NAN)))
}

/// A row for every member of a group of rival regulators.
pub fn credible_sets(model: &Model) -> Table {
    let genes = model.data.course.genes();
    let rows = || {
        let sets = model.findings.credible_sets.iter().zip(1..);
        sets.flat_map(|(set, number)| set.members.iter().map(move |member| (number, set, member)))
    };
    Table::default()
        .integer("set", rows().map(|(number, ..)| number))
        .ids("target", genes, rows().map(|(_, set, _)| set.target))
        .number("set_probability", rows().map(|(_, set, _)| set.probability))
        .ids("regulator", genes, rows().map(|(.., member)| member.0))
        .number("probability", rows().map(|(.., member)| member.1))
        .symbols("target_symbol", genes, rows().map(|(_, set, _)| set.target))
        .symbols("regulator_symbol", genes, rows().map(|(.., member)| member.0))
}
