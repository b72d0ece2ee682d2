//! The first section: what was found, and then how far the data support a network.

use std::collections::BTreeSet;
use std::fmt::{self, Formatter};

use chronoreg_core::contrast::{Contrast, headline};
use chronoreg_core::model::{Model, Support};
use chronoreg_core::with_commas;

use super::opening::prose;
use crate::data::contrasts;

pub(super) fn write(f: &mut Formatter, model: &Model) -> fmt::Result {
    let (verdict, contrasts) = (&model.findings.verdict, contrasts(model));
    let (class, title) = match verdict.support {
        Support::Network => ("network", "The data support a network"),
        Support::Ranking => ("ranking", "The data support a ranking of edges, as hypotheses"),
        Support::Nothing => ("nothing", "The data do not support a network"),
        Support::Untested => ("untested", "No network was fitted"),
    };
    write!(f, "<section id=\"verdict\" class=\"{class}\"><div>")?;
    if !contrasts.is_empty() {
        write!(
            f,
            "<h2>What was found</h2><p class=\"headline\">{}</p>",
            prose(&headline(&model.data, contrasts))
        )?;
    }
    if verdict.support != Support::Untested || model.settings.network {
        write!(f, "<h2 class=\"support\">{title}</h2><p>{}</p>", prose(&verdict.summary))?;
    }
    let advice = model.verdict().advice;
    if !advice.is_empty() {
        f.write_str("<h3>What would help</h3><ul>")?;
        advice.iter().try_for_each(|advice| write!(f, "<li>{}</li>", prose(advice)))?;
        f.write_str("</ul>")?;
    }
    f.write_str("</div><div class=\"counts\">")?;
    for (count, what) in response_counts(contrasts).into_iter().chain(network_counts(model)) {
        write!(f, "<p><b>{}</b> {what}</p>", with_commas(count))?;
    }
    f.write_str("</div></section>\n")
}

fn distinct(members: impl Iterator<Item = usize>) -> usize {
    members.collect::<BTreeSet<_>>().len()
}

fn response_counts(contrasts: &[Contrast]) -> Vec<(usize, String)> {
    let genes = || contrasts.iter().flat_map(|contrast| &contrast.response.genes);
    let drivers = || contrasts.iter().flat_map(|contrast| &contrast.drivers);
    let (tested, ranked) =
        (distinct(genes().map(|one| one.gene)), distinct(drivers().map(|one| one.regulator)));
    let responding = distinct(genes().filter(|one| one.responds).map(|one| one.gene));
    let driving = distinct(drivers().filter(|one| one.selected).map(|one| one.regulator));
    [(responding, tested, "genes respond"), (driving, ranked, "regulators are significant")]
        .into_iter()
        .filter(|&(_, all, _)| all > 0)
        .map(|(some, all, what)| (some, format!("of {} {what}", with_commas(all))))
        .collect()
}

fn network_counts(model: &Model) -> Vec<(usize, String)> {
    if !model.has_network() {
        return Vec::new();
    }
    let rule = match model.settings.error_rate() {
        Some(rate) => format!("edges selected at a false discovery rate of {rate}"),
        None => "edges in the model, with no error rate".to_owned(),
    };
    let reached = format!("of {} fitted genes have a regulator", with_commas(model.data.targets.len()));
    vec![(model.selected().count(), rule), (distinct(model.selected().map(|edge| edge.target)), reached)]
}
