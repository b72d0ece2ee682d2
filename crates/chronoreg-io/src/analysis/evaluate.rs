//! Scoring any tool's edges: matching the names of the tables, and settling which pairs count.

use std::collections::HashMap;
use std::io::{self, Write};

use chronoreg_core::analysis::evaluate::{self, Link, Pairs, Scores, Universe};
use chronoreg_core::data::Gene;
use chronoreg_core::model::Model;
use chronoreg_core::prepare::Status;
use chronoreg_core::{Error, Notice, Result, some_of};

use crate::read::{EdgeList, Names};

/// The edges to be judged.
#[derive(Clone, Copy, Debug)]
pub enum Prediction<'a> {
    /// A fitted model, which knows its candidate regulators and its genes.
    Model(&'a Model),
    /// A table. Its candidates are taken to be the regulators of both tables, and its targets
    /// every gene that either names.
    Table(&'a EdgeList),
}

/// How to judge them.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Which pairs count.
    pub pairs: Pairs,
    /// The candidate regulators, in place of those that the prediction implies.
    pub regulators: Option<Vec<String>>,
    /// The targets, likewise.
    pub targets: Option<Vec<String>>,
    /// How many pairs make the top; by default as many as there are true edges.
    pub top: Option<usize>,
}

/// The genes of the prediction, followed by those that only the other tables name.
struct Register<'a> {
    names: Names<'a>,
    own: usize,
    others: HashMap<String, usize>,
    notices: Vec<Notice>,
}

impl Register<'_> {
    /// The genes of each name of `table`.
    fn enter<S: AsRef<str>>(&mut self, names: &[S], table: &str) -> Result<Vec<Vec<usize>>> {
        let mut matches = self.names.find_all(names);
        if self.own > 0 && matches.unknown.len() == names.len() {
            return Err(Error::Input(format!(
                "no gene of the {table} ({}) is among those of the edges ({}); name genes alike in both",
                some_of(names),
                self.names.examples()
            )));
        }
        self.notices.extend(matches.notice);
        for (name, genes) in names.iter().zip(&mut matches.genes).filter(|(_, genes)| genes.is_empty()) {
            let next = self.own + self.others.len();
            genes.push(*self.others.entry(name.as_ref().to_owned()).or_insert(next));
        }
        Ok(matches.genes)
    }
}

/// Scores `prediction` against `gold`, with notices of what was left out.
pub fn evaluate(prediction: Prediction, gold: &EdgeList, options: &Options) -> Result<(Scores, Vec<Notice>)> {
    let (genes, predicted) = links(prediction);
    let mut register =
        Register { names: Names::new(genes), own: genes.len(), others: HashMap::new(), notices: Vec::new() };
    let meant =
        register.enter(&gold.genes.iter().map(|gene| &gene.id).collect::<Vec<_>>(), "gold standard")?;
    let mut known = Vec::new();
    for edge in &gold.edges {
        for &regulator in &meant[edge.regulator] {
            // A gene's edge to itself is no edge between its probes.
            let targets =
                meant[edge.target].iter().filter(|&&t| edge.regulator != edge.target || t == regulator);
            known.extend(targets.map(|&target| Link {
                regulator,
                target,
                score: edge.weight,
                sign: edge.sign,
            }));
        }
    }
    let mut listed = |names: &Option<Vec<String>>, table| {
        names.as_ref().map(|names| Ok(register.enter(names, table)?.concat())).transpose()
    };
    let (regulators, targets) =
        (listed(&options.regulators, "regulator list")?, listed(&options.targets, "target list")?);

    let count = genes.len() + register.others.len();
    let (regulators, targets) = match prediction {
        Prediction::Model(Model { data, .. }) => (
            regulators.unwrap_or_else(|| data.regulators.clone()),
            targets.unwrap_or_else(|| {
                (0..genes.len()).filter(|&g| data.status[g] != Status::NotATarget).collect()
            }),
        ),
        Prediction::Table(_) => (
            regulators.unwrap_or_else(|| predicted.iter().chain(&known).map(|link| link.regulator).collect()),
            targets.unwrap_or_else(|| (0..count).collect()),
        ),
    };
    let [regulators, targets] = [regulators, targets].map(|genes| {
        let mut flags = vec![false; count];
        genes.into_iter().for_each(|gene| flags[gene] = true);
        flags
    });
    let mut universe = Universe { regulators, targets };
    if options.pairs == Pairs::Covered {
        universe = universe.covered_by(&known);
    }

    let scores = evaluate::evaluate(predicted, &known, &universe, options.top)?;
    let mut notices = register.notices;
    let outside = known.iter().filter(|link| link.regulator != link.target && !universe.holds(link)).count();
    if outside > 0 {
        notices.push(Notice::note(format!(
            "{outside} known edges are left out, as their genes are not among the candidate regulators and targets"
        )));
    }
    let guessed = options.regulators.is_none() || options.targets.is_none();
    if matches!(prediction, Prediction::Table(_)) && guessed && scores.scored_pairs < scores.pairs {
        notices.push(Notice::note(
            "the table scores only some pairs, so the others are worked out from the genes that the tables name; \
             to state them, give ⟦regulators⟧ and ⟦targets⟧, or a result folder in place of the table",
        ));
    }
    Ok((scores, notices))
}

fn links(prediction: Prediction<'_>) -> (&[Gene], Vec<Link>) {
    match prediction {
        Prediction::Model(model) => {
            let links = (model.findings.edges.iter()).map(|e| Link {
                regulator: e.regulator,
                target: e.target,
                score: e.score,
                sign: Some(e.sign()),
            });
            (model.data.course.genes(), links.collect())
        }
        Prediction::Table(list) => {
            let links = (list.edges.iter()).map(|e| Link {
                regulator: e.regulator,
                target: e.target,
                score: e.weight,
                sign: e.sign,
            });
            (&list.genes, links.collect())
        }
    }
}

/// Writes the scores for people to read.
pub fn summary(scores: &Scores, out: &mut dyn Write) -> io::Result<()> {
    let Scores {
        aupr, chance, top, signed_edges, pairs, scored_pairs, true_edges, regulators, targets, ..
    } = scores;
    let figure = |value: f64| if value.is_nan() { "none  ".to_owned() } else { format!("{value:.4}") };
    writeln!(out, "AUPR              {aupr:.4}  {:.2} times chance, which is {chance:.4}", aupr / chance)?;
    writeln!(out, "AUROC             {}  chance is 0.5", figure(scores.auroc))?;
    writeln!(out, "Precision at top  {:.4}  among the best {top} pairs", scores.precision_at_top)?;
    write!(
        out,
        "Sign accuracy     {}  over {signed_edges} true edges with both signs",
        figure(scores.sign_accuracy)
    )?;
    if !scores.sign_accuracy_at_top.is_nan() {
        write!(out, "; {:.4} at the top", scores.sign_accuracy_at_top)?;
    }
    writeln!(
        out,
        "\n\n{pairs} pairs of {regulators} regulators and {targets} targets: {true_edges} are true edges, and \
         {scored_pairs} have a score."
    )
}
