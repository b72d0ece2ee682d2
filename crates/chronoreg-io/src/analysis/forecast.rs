//! Forecasts of held-out samples as a summary and as a table.

use std::io::{self, Write};

use chronoreg_core::analysis::validate::forecast::{Errors, Forecasts, GeneForecast, HoldOut};
use chronoreg_core::model::Model;

use crate::Table;

type Horizon = fn(&GeneForecast) -> &Errors;

/// Each kind of forecast, with its name in tables and in words.
const HORIZONS: [(&str, &str, Horizon); 3] = [
    ("next", "one sample ahead", |gene| &gene.next),
    ("whole", "the whole stretch", |gene| &gene.whole),
    ("guided", "the same, given the regulators", |gene| &gene.guided),
];

/// Each gene's typical errors, in its standard deviations.
pub fn genes(model: &Model, forecasts: &Forecasts) -> Table {
    let (genes, rows) = (model.data.course.genes(), forecasts.genes.iter());
    let mut table = Table::default()
        .ids("gene", genes, rows.clone().map(|row| row.gene))
        .flag("regulated", rows.clone().map(|row| row.regulated))
        .integer("n_forecasts", rows.clone().map(|row| row.next.count as i64));
    for (horizon, _, errors) in HORIZONS {
        for (k, guess) in ["model", "no_change", "mean"].into_iter().enumerate() {
            table =
                table.number(&format!("{horizon}_{guess}"), rows.clone().map(|row| errors(row).typical()[k]));
        }
    }
    table.symbols("symbol", genes, rows.map(|row| row.gene))
}

/// Writes the overall errors for people to read.
pub fn summary(forecasts: &Forecasts, out: &mut dyn Write) -> io::Result<()> {
    match forecasts.hold_out {
        HoldOut::Series => {
            writeln!(out, "\nForecasts: each series is hidden from one of {} refits\n", forecasts.refits)
        }
        HoldOut::Last => writeln!(out, "\nForecasts: the last time points are hidden from a refit\n"),
    }?;
    writeln!(
        out,
        "  Typical error, in standard deviations       Model  No change   Mean  Genes that beat both"
    )?;
    let all: Vec<&GeneForecast> = forecasts.genes.iter().collect();
    let regulated: Vec<&GeneForecast> = forecasts.genes.iter().filter(|gene| gene.regulated).collect();
    for (genes, kind) in [(all, "genes"), (regulated, "genes with a selected regulator")] {
        writeln!(out, "  {} {kind}", genes.len())?;
        for (_, words, errors) in HORIZONS {
            let mut total = Errors::default();
            genes.iter().for_each(|gene| total.add(errors(gene)));
            if total.count == 0 {
                continue;
            }
            let wins =
                genes.iter().map(|gene| errors(gene).squares).filter(|s| s[0] < s[1].min(s[2])).count();
            let (share, [model, no_change, mean]) =
                (100.0 * wins as f64 / genes.len() as f64, total.typical());
            writeln!(out, "    {words:<40} {model:>6.2} {no_change:>10.2} {mean:>6.2} {share:>5.0}%")?;
        }
    }
    writeln!(
        out,
        "\nWith noisy data a gene's mean alone beats \"no change\", so a useful model beats both. A stimulus that\n\
         only a hidden series received cannot be foreseen; the rows given the regulators allow for that.\n\
         Forecasts detect overfitting. They cannot tell regulation from a shared hidden cause, as a gene\n\
         forecasts its neighbours in a module as well as its targets. Only a perturbation can."
    )
}
