//! A trace as a text tree and as a table.

use std::collections::{HashMap, HashSet};
use std::io::{self, Write};

use chronoreg_core::analysis::trace::{Overlap, Step, Trace};
use chronoreg_core::data::Sign;
use chronoreg_core::model::CredibleSet;
use chronoreg_core::{Error, Notice, Result, some_of};

use crate::Table;
use crate::read::Names;

/// The genes of a list that a trace is to be compared with.
pub fn listed_genes(names: &Names, list: &[String], notices: &mut Vec<Notice>) -> Result<Vec<usize>> {
    let matches = names.find_all(list);
    if matches.unknown.len() == list.len() {
        return Err(Error::Input(format!(
            "no gene of the list to compare ({}) is in the data; give ids or symbols such as {}",
            some_of(list),
            names.examples()
        )));
    }
    notices.extend(matches.notice);
    if !matches.unknown.is_empty() {
        let (unknown, all, examples) = (matches.unknown.len(), list.len(), some_of(&matches.unknown));
        notices.push(Notice::note(format!(
            "{unknown} of the {all} listed genes are not in the data: {examples}"
        )));
    }
    Ok(matches.genes.concat())
}

/// The test of a trace against a list, in a few lines.
pub fn comparison(overlap: &Overlap) -> String {
    let Overlap { possible, listed, found, shared, expected, p_value } = overlap;
    let p = if *p_value < 1e-3 { format!("{p_value:.1e}") } else { format!("{p_value:.3}") };
    let names =
        if shared.is_empty() { "none".to_owned() } else { shared.join(", ").replace(char::is_control, " ") };
    format!(
        "{} of the {found} genes found are on the list, where chance gives {expected:.1} (p = {p}, hypergeometric).\n\
         The list has {listed} of the {possible} genes that could have been found.\nOn both: {names}",
        shared.len()
    )
}

/// A row for each step. With a `list`, a column says whether the gene reached is on it.
pub fn table(trace: &Trace, list: Option<&[usize]>) -> Table {
    let (genes, steps, labels) = (trace.model.data.course.genes(), trace.steps.iter(), trace.labels());
    let edges = || steps.clone().map(|step| step.edge);
    let table = Table::default()
        .integer("layer", steps.clone().map(|step| step.layer as i64))
        .ids("regulator", genes, edges().map(|edge| edge.regulator))
        .ids("target", genes, edges().map(|edge| edge.target))
        .number("score", edges().map(|edge| edge.score))
        .integer("sign", edges().map(|edge| edge.sign().value() as i64))
        .number("effect", edges().map(|edge| edge.effect))
        .flag("selected", edges().map(|edge| edge.selected))
        .symbols("regulator_symbol", genes, edges().map(|edge| edge.regulator))
        .symbols("target_symbol", genes, edges().map(|edge| edge.target))
        .flag("same_gene", steps.clone().map(|step| step.same_gene))
        .flag("known", edges().map(|edge| edge.known))
        .flag("leans_on_prior", edges().map(|edge| edge.leans_on_prior))
        .text(
            "rivals",
            steps.clone().map(|step| step.rivals.map(|set| group(set, &labels)).unwrap_or_default()),
        );
    let Some(list) = list else { return table };
    let list: HashSet<_> = list.iter().collect();
    table.flag("in_list", steps.map(|step| list.contains(&step.to)))
}

fn group(set: &CredibleSet, labels: &[String]) -> String {
    let members: Vec<String> =
        set.members.iter().map(|&(gene, p)| format!("{} ({p:.2})", labels[gene])).collect();
    format!("one of {}, with probability {:.2}", members.join(", "), set.probability)
}

/// One line of the tree, with the gene whose branch hangs from it.
struct Line {
    text: String,
    branch: Option<usize>,
}

/// Writes a tree for each gene of the start. A gene's own edges appear once, in its nearest layer.
pub fn tree(trace: &Trace, out: &mut dyn Write) -> io::Result<()> {
    let labels = trace.labels();
    let leaving: HashMap<usize, &[Step]> =
        trace.steps.chunk_by(|a, b| a.from == b.from).map(|steps| (steps[0].from, steps)).collect();
    let lines = |gene: usize| {
        let steps = leaving.get(&gene).copied().unwrap_or_default();
        let mut lines: Vec<Line> = (steps.iter().filter(|step| step.followed || trace.downstream))
            .map(|step| Line {
                text: describe(trace, step, &labels, !step.first && leaving.contains_key(&step.to)),
                branch: step.first.then_some(step.to),
            })
            .collect();
        let mut sets: Vec<&CredibleSet> = Vec::new();
        for set in steps.iter().filter(|_| !trace.downstream).filter_map(|step| step.rivals) {
            if !sets.contains(&set) {
                sets.push(set);
                lines.push(Line { text: format!("? {}", group(set, &labels)), branch: None });
            }
        }
        lines.into_iter()
    };

    for &root in &trace.layers[0] {
        // An explicit stack, as a chain of regulators can be thousands of genes long.
        let mut stack = vec![lines(root)];
        match stack[0].len() {
            0 => writeln!(out, "{}: {}", labels[root], trace.dead_end(root))?,
            _ => writeln!(out, "{}", labels[root])?,
        }
        while let Some(siblings) = stack.last_mut() {
            let Some(line) = siblings.next() else {
                stack.pop();
                continue;
            };
            for (level, rest) in stack.iter().enumerate() {
                let marks = if level + 1 == stack.len() { ["├─ ", "└─ "] } else { ["│  ", "   "] };
                out.write_all(marks[usize::from(rest.len() == 0)].as_bytes())?;
            }
            writeln!(out, "{}", line.text)?;
            stack.extend(line.branch.map(lines));
        }
    }
    Ok(())
}

fn describe(trace: &Trace, step: &Step, labels: &[String], shown_elsewhere: bool) -> String {
    let verb = match (step.edge.sign(), trace.downstream) {
        (Sign::Activation, true) => "activates",
        (Sign::Repression, true) => "represses",
        (Sign::Activation, false) => "activated by",
        (Sign::Repression, false) => "repressed by",
    };
    let measure = trace.model.settings.method.score().name();
    let (doubt, edge) = (if step.followed { "" } else { "? " }, step.edge);
    let mut text =
        format!("{doubt}{verb} {}  effect {:+.3}, {measure} {:.2}", labels[step.to], edge.effect, edge.score);
    let marks = [
        step.same_gene.then(|| "same gene".to_owned()),
        edge.known.then(|| "known".to_owned()),
        (edge.leans_on_prior && !edge.known).then(|| "leans on the prior".to_owned()),
        step.rivals.filter(|_| trace.downstream).map(|set| group(set, labels)),
        (shown_elsewhere && step.followed).then(|| "traced elsewhere".to_owned()),
    ];
    marks.into_iter().flatten().for_each(|mark| text += &format!("  [{mark}]"));
    text
}
