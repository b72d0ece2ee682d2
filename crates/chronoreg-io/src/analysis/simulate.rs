//! The outcomes of simulations as tables.

use chronoreg_core::analysis::simulate::{Band, Change, Screen, Simulation};
use chronoreg_core::model::Model;

use crate::Table;

/// What the perturbation changes, the perturbed genes first.
pub fn changes(model: &Model, simulation: &Simulation) -> Table {
    let (genes, rows) = (model.data.course.genes(), simulation.changes.iter());
    let table = Table::default().ids("gene", genes, rows.clone().map(|row| row.gene));
    effects(table.flag("held", rows.clone().map(|row| row.perturbed)), rows.clone())
        .number("time", rows.clone().map(|row| row.time.unwrap_or(f64::NAN)))
        .number("unperturbed", rows.clone().map(|row| row.values[0]))
        .number("perturbed", rows.clone().map(|row| row.values[1]))
        .number("change", rows.clone().map(|row| row.values[1] - row.values[0]))
        .symbols("symbol", genes, rows.map(|row| row.gene))
}

/// A row for each gene at each time.
pub fn trajectories(model: &Model, simulation: &Simulation) -> Table {
    let (genes, paths) = (model.data.course.genes(), simulation.trajectories.iter());
    let rows = || paths.clone().flat_map(|path| simulation.times.iter().map(|_| path.gene));
    let mut table = Table::default()
        .ids("gene", genes, rows())
        .number("time", paths.clone().flat_map(|_| simulation.times.iter().copied()));
    let unperturbed: Option<Vec<&Band>> = paths.clone().map(|path| Some(&path.unperturbed)).collect();
    let perturbed = paths.clone().map(|path| path.perturbed.as_ref()).collect();
    for (name, bands) in [("unperturbed", unperturbed), ("perturbed", perturbed)] {
        let Some(bands) = bands else { continue };
        let intervals = || bands.iter().flat_map(|band| &band.intervals);
        table = table
            .number(name, bands.iter().flat_map(|band| band.values.iter().copied()))
            .number(&format!("{name}_lower"), intervals().map(|interval| interval[0]))
            .number(&format!("{name}_upper"), intervals().map(|interval| interval[1]));
    }
    table.symbols("symbol", genes, rows())
}

/// A row for each regulator that has an effect, with the gene that its knockout changes most.
pub fn knockouts(model: &Model, screen: &Screen) -> Table {
    let (genes, rows) = (model.data.course.genes(), screen.knockouts.iter());
    let strongest = rows.clone().map(|row| &row.strongest);
    let table = Table::default()
        .ids("regulator", genes, rows.clone().map(|row| row.regulator))
        .number("total_effect", rows.clone().map(|row| row.total_effect))
        .integer("n_up", rows.clone().map(|row| row.up as i64))
        .integer("n_down", rows.clone().map(|row| row.down as i64))
        .text("strongest", strongest.clone().map(|change| genes[change.gene].label()));
    effects(table, strongest)
        .number("blunts", rows.clone().map(|row| row.blunts.unwrap_or(f64::NAN)))
        .symbols("symbol", genes, rows.map(|row| row.regulator))
}

fn effects<'a>(table: Table, rows: impl Iterator<Item = &'a Change> + Clone) -> Table {
    type Cell = fn(&Change) -> Option<f64>;
    let columns: [(&str, Cell); 5] = [
        ("effect", |change| Some(change.effect)),
        ("effect_lower", |change| Some(change.uncertainty?.interval[0])),
        ("effect_upper", |change| Some(change.uncertainty?.interval[1])),
        ("agreement", |change| Some(change.uncertainty?.agreement)),
        ("expected_effect", |change| Some(change.uncertainty?.expected)),
    ];
    (columns.into_iter()).fold(table, |table, (name, cell)| {
        table.number(name, rows.clone().map(|row| cell(row).unwrap_or(f64::NAN)))
    })
}
