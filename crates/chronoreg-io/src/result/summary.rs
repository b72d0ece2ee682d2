//! A result in a few lines.

use std::io::{self, Write};

use chronoreg_core::data::Sign;
use chronoreg_core::model::Model;

use super::contrast_summary::contrast_summary;
use super::tables;

/// How many edges and hubs the summary names.
const SHOWN: usize = 5;

/// Writes the responses and drivers, the size of the network, its best edges and hubs, and the verdict.
pub fn summary(model: &Model, out: &mut dyn Write) -> io::Result<()> {
    contrast_summary(&model.data, model.contrasts.as_deref().unwrap_or_default(), model.settings.fdr, out)?;
    if model.has_network() {
        network(model, out)?;
        prior(model, out)?;
    }
    let verdict = model.verdict();
    writeln!(out, "\nVerdict: {}", verdict.summary)?;
    verdict.advice.iter().try_for_each(|advice| writeln!(out, "  - {advice}"))
}

fn prior(model: &Model, out: &mut dyn Write) -> io::Result<()> {
    let Some(check) = &model.findings.prior_check else { return Ok(()) };
    writeln!(out, "\nPrior: {}", check.sentence())?;
    let sources = model.data.prior.sources();
    for (name, source) in sources.iter().zip(&check.sources).filter(|_| check.informative) {
        let weight = if sources.len() > 1 { format!("weight {:.2}; ", source.weight) } else { String::new() };
        writeln!(out, "  {name}: {weight}about {:.0} of {} edges at work", source.at_work, source.edges)?;
    }
    Ok(())
}

fn network(model: &Model, out: &mut dyn Write) -> io::Result<()> {
    let label = |gene: usize| model.data.course.genes()[gene].label();
    let hubs: Vec<_> = tables::hubs(model).into_iter().filter(|hub| !hub.targets.is_empty()).collect();
    let selected = model.selected().count();
    let activating: usize = hubs.iter().map(|hub| hub.activates).sum();
    let cut = model
        .settings
        .error_rate()
        .map_or(String::new(), |fdr| format!(" at a false discovery rate of {fdr}"));
    let score = model.settings.method.score().name();
    write!(out, "\nEdges selected{cut}: {selected}")?;
    let mut targets: Vec<usize> = model.selected().map(|edge| edge.target).collect();
    targets.sort_unstable();
    targets.dedup();
    let (candidates, fitted) = (model.data.regulators.len(), model.data.targets.len());
    if selected > 0 {
        writeln!(out, " ({activating} activating, {} repressing)", selected - activating)?;
        let (sources, reached) = (hubs.len(), targets.len());
        write!(out, "They run from {sources} of {candidates} regulators to {reached} of {fitted} targets.")?;
    }
    writeln!(out)?;

    let mut best: Vec<_> =
        model.findings.edges.iter().filter(|e| e.selected || selected == 0).take(SHOWN).collect();
    best.retain(|edge| edge.score > 0.0);
    if !best.is_empty() {
        writeln!(
            out,
            "\n{}",
            if selected > 0 { "Best edges" } else { "Best candidates (none is selected)" }
        )?;
    }
    for edge in best {
        let verb = if edge.sign() == Sign::Activation { "activates" } else { "represses" };
        let claim = format!("{} {verb} {}", label(edge.regulator), label(edge.target));
        writeln!(out, "  {claim:<32} {score} {:.2}, effect {:+.2}", edge.score, edge.effect)?;
    }
    let leading: Vec<String> = hubs
        .iter()
        .take(SHOWN)
        .map(|hub| format!("{} ({})", label(hub.regulator), hub.targets.len()))
        .collect();
    if !leading.is_empty() {
        writeln!(out, "\nMost targets: {}", leading.join(", "))?;
    }
    Ok(())
}
