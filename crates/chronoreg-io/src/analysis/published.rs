//! The tables of the two papers.

use chronoreg_core::data::Sign;
use chronoreg_core::model::{Curve, Edge, Model};
use chronoreg_core::{Error, Notice, Result};

use crate::Table;

/// Each gene's selected edges, best first.
fn incoming(model: &Model) -> Vec<Vec<&Edge>> {
    let mut incoming = vec![Vec::new(); model.data.status.len()];
    model.selected().for_each(|edge| incoming[edge.target].push(edge));
    incoming
}

/// `genes` if all are targets; where none are given, every target.
pub fn targets(model: &Model, genes: &[usize]) -> Result<Vec<usize>> {
    let data = &model.data;
    let (fitted, others): (Vec<usize>, Vec<usize>) =
        genes.iter().partition(|g| data.targets.binary_search(g).is_ok());
    match others.first() {
        Some(&gene) => Err(Error::Input(format!(
            "{} was not fitted ({}); name another gene",
            data.course.genes()[gene].id,
            data.status[gene].reason()
        ))),
        None => Ok(if genes.is_empty() { data.targets.clone() } else { fitted }),
    }
}

/// The `count` best and worst fitted of `targets`: by log-likelihood under `sde`, else by R².
pub fn fits(model: &Model, targets: &[usize], count: usize) -> Table {
    let explain = model.explain();
    let mut ranked: Vec<(usize, f64)> = targets.iter().map(|&gene| (gene, explain.merit(gene))).collect();
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1));

    let ranks: Vec<usize> =
        (0..ranked.len()).filter(|&rank| rank < count || ranked.len() - rank <= count).collect();
    let rows: Vec<usize> = ranks.iter().map(|&rank| ranked[rank].0).collect();
    crate::result::tables::some_genes(model, &rows)
        .text("fit", ranks.iter().map(|&rank| if 2 * rank < ranked.len() { "best" } else { "worst" }))
        .integer("rank", ranks.iter().map(|&rank| rank as i64 + 1))
        .text("equation", rows.iter().map(|&g| explain.equation(g)))
}

/// `targets` by their number of regulators, with the share of those that activate.
pub fn counts(model: &Model, targets: &[usize]) -> Table {
    let incoming = incoming(model);
    let mut rows = std::collections::BTreeMap::<usize, (usize, usize)>::new();
    for edges in targets.iter().map(|&target| &incoming[target]) {
        let (genes, activators) = rows.entry(edges.len()).or_default();
        *genes += 1;
        *activators += edges.iter().filter(|edge| edge.sign() == Sign::Activation).count();
    }
    Table::default()
        .integer("n_regulators", rows.keys().map(|&size| size as i64))
        .integer("n_targets", rows.values().map(|row| row.0 as i64))
        .number("target_share", rows.values().map(|row| row.0 as f64 / targets.len() as f64))
        .number("activator_share", rows.iter().map(|(size, row)| row.1 as f64 / (size * row.0) as f64))
}

/// Each target's equation.
pub fn equations(model: &Model, targets: &[usize]) -> Table {
    let (genes, explain) = (model.data.course.genes(), model.explain());
    Table::default()
        .ids("gene", genes, targets.iter().copied())
        .symbols("symbol", genes, targets.iter().copied())
        .text("equation", targets.iter().map(|&target| explain.equation(target)))
}

/// Each regulator's signed ability, the target's sensitivity to it (the same without the sign), and
/// its share of the target's total.
pub fn abilities(model: &Model, targets: &[usize]) -> Table {
    let (genes, incoming) = (model.data.course.genes(), incoming(model));
    let totals: Vec<f64> =
        incoming.iter().map(|edges| edges.iter().map(|edge| edge.effect.abs()).sum()).collect();
    let edges = || targets.iter().flat_map(|&target| &incoming[target]);
    Table::default()
        .ids("target", genes, edges().map(|edge| edge.target))
        .ids("regulator", genes, edges().map(|edge| edge.regulator))
        .number("ability", edges().map(|edge| edge.effect))
        .number("sensitivity", edges().map(|edge| edge.effect.abs()))
        .number("share", edges().map(|edge| edge.effect.abs() / totals[edge.target]))
        .symbols("target_symbol", genes, edges().map(|edge| edge.target))
        .symbols("regulator_symbol", genes, edges().map(|edge| edge.regulator))
}

/// Data and fit at each time; under `second-order` also the extracted regulatory function, and the
/// whole network's free run.
pub fn curves(model: &Model, targets: &[usize], notices: &mut Vec<Notice>) -> Table {
    let (genes, explain) = (model.data.course.genes(), model.explain());
    let curves: Vec<(usize, Curve)> = (targets.iter())
        .flat_map(|&gene| {
            explain.curves(gene).into_iter().map(move |c| (gene, Curve { parts: Vec::new(), ..c }))
        })
        .collect();
    let rows =
        || curves.iter().flat_map(|(gene, curve)| (0..curve.times.len()).map(move |k| (*gene, curve, k)));
    let table = Table::default()
        .ids("gene", genes, rows().map(|row| row.0))
        .symbols("symbol", genes, rows().map(|row| row.0))
        .text("series", rows().map(|(_, curve, _)| &curve.series))
        .number("time", rows().map(|(_, curve, k)| curve.times[k]))
        .number("observed", rows().map(|(_, curve, k)| curve.means[k]))
        .number("fitted", rows().map(|(_, curve, k)| curve.fitted[k]))
        .number("regulation", rows().map(|(_, curve, k)| curve.regulation[k]));
    let Some(run) = explain.free_run() else { return table };
    if run.unsettled > 0 {
        notices.push(Notice::warning(format!(
            "in {} steps of the free run, genes that regulate each other did not converge to a joint level, so \
             free_run is only approximate",
            run.unsettled
        )));
    }
    let free = targets.iter().flat_map(|&gene| run.levels.row(gene));
    table
        .number("extracted", rows().map(|(_, curve, k)| curve.extracted.as_ref().map_or(f64::NAN, |g| g[k])))
        .number("free_run", free.map(|&level| if level.is_finite() { level } else { f64::NAN }))
}
