//! The reshuffling test as a summary and as tables.

use std::io::{self, Write};

use chronoreg_core::analysis::validate::reshuffle::{Reshuffling, Shuffle, Summary};
use chronoreg_core::data::Sign;
use chronoreg_core::model::Model;

use crate::Table;

/// How many edges the summary lists.
const SHOWN: usize = 10;

/// For each selected edge, how often it keeps its sign.
pub fn edges(model: &Model, test: &Reshuffling) -> Table {
    let (genes, edges) = (model.data.course.genes(), test.edges.iter());
    let mut table = Table::default()
        .ids("regulator", genes, edges.clone().map(|edge| edge.regulator))
        .ids("target", genes, edges.clone().map(|edge| edge.target))
        .number("score", edges.clone().map(|edge| edge.score))
        .integer("sign", edges.clone().map(|edge| edge.sign().value() as i64));
    for outcome in &test.outcomes {
        table =
            table.number(&format!("sign_kept_{}", outcome.shuffle.name()), outcome.sign_kept.iter().copied());
    }
    table.symbols("regulator_symbol", genes, edges.clone().map(|edge| edge.regulator)).symbols(
        "target_symbol",
        genes,
        edges.map(|edge| edge.target),
    )
}

/// For each target with a regulator, how its fit compares.
pub fn fits(model: &Model, test: &Reshuffling) -> Table {
    let (genes, targets) = (model.data.course.genes(), test.targets.iter().copied());
    let mut table = Table::default()
        .ids("gene", genes, targets.clone())
        .number("r_squared", test.r_squared.iter().copied());
    for outcome in &test.outcomes {
        let name = outcome.shuffle.name();
        table = table
            .number(&format!("r_squared_{name}"), outcome.r_squared.iter().copied())
            .number(&format!("as_good_{name}"), outcome.as_good.iter().copied());
    }
    table.symbols("symbol", genes, targets)
}

/// Writes the test for people to read.
pub fn summary(model: &Model, test: &Reshuffling, out: &mut dyn Write) -> io::Result<()> {
    if test.edges.is_empty() {
        return writeln!(out, "Reshuffling test: no edge is selected, so there is nothing to test.");
    }
    let (edges, targets, shuffles) = (test.edges.len(), test.targets.len(), test.shuffles);
    writeln!(
        out,
        "Reshuffling test: {edges} edges into {targets} targets, refitted to {shuffles} shuffles of each kind\n"
    )?;
    writeln!(
        out,
        "  Order of time            Signs kept  Median R²  Targets that the true order fits better*"
    )?;
    writeln!(out, "  {:<24} {:>10} {:>10.2}", "true", "", test.median_r_squared())?;
    for outcome in &test.outcomes {
        let Summary { sign_kept, r_squared, better } = outcome.summary();
        let kind = match outcome.shuffle {
            Shuffle::Together => "shuffled, genes together",
            Shuffle::Apart => "shuffled, genes apart",
            Shuffle::Shifted => "shifted, genes apart",
        };
        writeln!(out, "  {kind:<24} {:>9.0}% {r_squared:>10.2} {:>5.0}%", 100.0 * sign_kept, 100.0 * better)?;
    }
    writeln!(
        out,
        "  * than 95% of the shuffles\n\n  {:<36} together    apart  shifted",
        "Signs kept by the best edges"
    )?;
    let label = |gene: usize| model.data.course.genes()[gene].label().replace(char::is_control, " ");
    for (index, edge) in test.edges.iter().enumerate().take(SHOWN) {
        let verb = if edge.sign() == Sign::Activation { "activates" } else { "represses" };
        write!(out, "  {:<36}", format!("{} {verb} {}", label(edge.regulator), label(edge.target)))?;
        test.outcomes
            .iter()
            .try_for_each(|outcome| write!(out, " {:>7.0}%", 100.0 * outcome.sign_kept[index]))?;
        writeln!(out)?;
    }
    writeln!(
        out,
        "\nA sign that depends on timing is kept about half of the time. One that outlasts shuffling all genes\n\
         together may be mere co-expression. The regulators were chosen to fit the true order, so it fits\n\
         best even in pure noise, and genes that follow one hidden cause pass too: this test can discredit\n\
         an edge, but cannot confirm one."
    )?;
    if model.data.course.design().series().len() > 1 {
        writeln!(
            out,
            "Shuffles stay within a series, so a sign that rests on differences between series outlasts them all."
        )?;
    }
    Ok(())
}
