//! The columns of a list of edges: its ends, its weights and its signs.

use std::collections::HashSet;

use chronoreg_core::Notice;

use super::signs::{Signs, holds_signs};
use super::{Hints, Kind};
use crate::Result;
use crate::read::frame::Frame;
use crate::read::number::{flag, is_missing, is_number, parse_number};
use crate::read::vocabulary::{is_among, key};

pub(in crate::read) const REGULATORS: &str = "regulator regulators regulatorid regulatorname regulatorygene tf tfs tfname tfgene \
                          transcriptionfactor regulatedby source sourcegene from gene1 node1 parent";
pub(super) const TARGETS: &str =
    "target targets targetid targetname targetgene regulatedgene regulated tg to gene2 node2 child gene";
/// Of these, only `score` and its like may be negative without meaning repression.
const SCORES: &str = "score importance combinedconfidences probability prob posterior likelihood";
const WEIGHTS: &str = "weight edgeweight confidence value strength coefficient coef beta effect correlation";

#[derive(Default)]
pub(super) struct Columns {
    pub ends: [usize; 2],
    pub symbols: [Option<usize>; 2],
    pub weight: Option<usize>,
    pub signs: Signs,
    pub selected: Option<usize>,
    /// Whether a prediction's negative weight means repression, and not a low rank.
    pub has_signed_weights: bool,
}

/// The column with the earliest of the names in `list`, or else with one of them as in `tf_symbol`.
pub(super) fn end(names: &[String], list: &str) -> Option<usize> {
    // RegulonDB numbers its columns.
    let keys: Vec<String> =
        names.iter().map(|name| key(name.trim_start_matches(|c: char| c.is_ascii_digit()))).collect();
    let mut endings = ["", "id", "geneid", "symbol", "genesymbol", "name", "genename"].into_iter();
    endings.find_map(|ending| {
        list.split(' ').find_map(|name| {
            keys.iter()
                .position(|key| [key.strip_suffix(ending), key.strip_prefix(ending)].contains(&Some(name)))
        })
    })
}

fn is_about_direction(frame: &Frame, column: usize) -> bool {
    ["activ", "stimul", "repress", "inhib", "direct"]
        .iter()
        .any(|stem| key(&frame.names[column]).contains(stem))
}

/// The third of three columns, if it says in words whether each edge exists.
fn existence(frame: &Frame) -> Option<usize> {
    let [_, _, last] = frame.columns[..] else { return None };
    (!is_about_direction(frame, last)
        && frame.cells(last).all(|cell| flag(&cell).is_some() && !is_number(&cell)))
    .then_some(last)
}

impl Columns {
    /// By the header if it `is_named` in the usual words, or else by their places; then as the user and the
    /// values say.
    pub fn find(frame: &Frame, is_named: bool, kind: Kind, hints: Hints) -> Result<Self> {
        let mut columns = if is_named { named(frame, kind) } else { placed(frame, kind) };
        // One usual name is enough to show which way the edges run.
        let [first, second] = columns.ends.map(Some);
        if !is_named
            && (end(&frame.names, REGULATORS) == second
                || end(&frame.names, "target targets targetgene regulatedgene") == first)
        {
            columns.ends.swap(0, 1);
        }
        let options = hints.options;
        let ends = [
            ("⟦prior_regulator_column⟧", &options.prior_regulator_column),
            ("⟦prior_target_column⟧", &options.prior_target_column),
        ];
        for (end, (option, wanted)) in ends.into_iter().enumerate() {
            match hints.stated(frame, option, wanted)?.flatten() {
                Some(column) if columns.ends[1 - end] == column => columns.ends.swap(0, 1),
                Some(column) => columns.ends[end] = column,
                None => columns.prefer_known_ids(frame, end, hints),
            }
        }
        columns.weight = hints
            .stated(frame, "⟦prior_weight_column⟧", &options.prior_weight_column)?
            .unwrap_or(columns.weight);
        if let Some(stated) = hints.stated(frame, "⟦prior_sign_column⟧", &options.prior_sign_column)? {
            columns.signs = stated.map_or(Signs::Absent, Signs::Declared);
        } else if columns.signs.columns().is_empty() {
            let is_open = |column: &usize| {
                !columns.ends.contains(column) && ![columns.weight, columns.selected].contains(&Some(*column))
            };
            let open: Vec<usize> = frame.columns.iter().copied().filter(is_open).collect();
            let is_signed = |column| {
                frame.cells(column).any(|cell| parse_number(&cell).is_some_and(|weight| weight < 0.0))
            };
            if !(columns.weight.is_some_and(is_signed) && (columns.has_signed_weights || kind == Kind::Known))
            {
                columns.signs = Signs::by_values(frame, &open, hints.names.is_some())?;
            }
        }
        Ok(columns)
    }

    /// Moves an `end` to a column that names the same genes by ids that the expression table knows better.
    fn prefer_known_ids(&mut self, frame: &Frame, end: usize, hints: Hints) {
        let Some(names) = hints.names else { return };
        let own = self.ends[end];
        let hits = |column| frame.sample(column).filter(|cell| !names.find(cell).genes.is_empty()).count();
        let is_twin = |&column: &usize| {
            let pairs = frame
                .cells(own)
                .zip(frame.cells(column))
                .filter(|(_, other)| !is_missing(other))
                .collect::<HashSet<_>>();
            let (ours, theirs): (HashSet<_>, HashSet<_>) =
                pairs.iter().map(|(one, other)| (one, other)).unzip();
            4 * pairs.len() <= 5 * ours.len().min(theirs.len())
        };
        let enough = 2 * hits(own);
        let others = frame
            .columns
            .iter()
            .copied()
            .filter(|column| !self.ends.contains(column) && hits(*column) > enough);
        let is_of_other_end =
            |column: usize| key(&frame.names[column]).starts_with(&key(&frame.names[self.ends[1 - end]]));
        if let Some(twin) = others.filter(is_twin).min_by_key(|&column| (is_of_other_end(column), column)) {
            let (what, theirs, ours) = (["regulators", "targets"][end], frame.title(twin), frame.title(own));
            frame.grid.notify(Notice::note(format!(
                "the {what} are taken from {theirs}, which fits the table better than {ours}"
            )));
            self.ends[end] = twin;
        }
    }
}

fn named(frame: &Frame, kind: Kind) -> Columns {
    let ends = [REGULATORS, TARGETS].map(|list| end(&frame.names, list).unwrap_or(0));
    let is_filled =
        |column: usize| frame.is_numeric(column) && frame.cells(column).any(|cell| !is_missing(&cell));
    let lists = if kind == Kind::Known { ["weight", SCORES, WEIGHTS] } else { [SCORES, WEIGHTS, ""] };
    let names = lists.iter().flat_map(|list| list.split_whitespace());
    let weight = names.filter_map(|name| frame.named(name)).find(|&column| is_filled(column));
    let open: Vec<usize> = frame
        .columns
        .iter()
        .copied()
        .filter(|column| !ends.contains(column) && Some(*column) != weight)
        .collect();
    let signs = Signs::by_name(frame, &open);
    // A lone further column of numbers is the score or, as 0 and 1, says whether the edge exists.
    let is_spare = |&column: &usize| {
        !signs.columns().contains(&column) && !frame.names[column].is_empty() && is_filled(column)
    };
    let fits = |column| match kind {
        Kind::Known => {
            !is_about_direction(frame, column)
                && frame.cells(column).all(|cell| matches!(parse_number(&cell), Some(-1.0 | 0.0 | 1.0)))
        }
        Kind::Predicted => !is_among(&key(&frame.names[column]), "p pval pvalue padj q qvalue fdr rank"),
    };
    let spare = || match open.iter().copied().filter(is_spare).collect::<Vec<_>>()[..] {
        [column] if fits(column) => Some(column),
        _ => None,
    };
    let weight = weight.or_else(spare);
    Columns {
        ends,
        symbols: [frame.named("regulatorsymbol"), frame.named("targetsymbol")],
        weight,
        signs,
        selected: frame.named("selected").or_else(|| existence(frame)).filter(|_| kind == Kind::Known),
        has_signed_weights: signs.columns().is_empty() && (weight.is_none() || weight != frame.named(SCORES)),
    }
}

/// Regulator, target and then a weight or a sign; or SIF's regulator, relation and target.
fn placed(frame: &Frame, kind: Kind) -> Columns {
    let is_index = frame.columns.len() > 2
        && frame.is_whole(frame.columns[0])
        && !frame.is_numeric(frame.columns[1])
        && !holds_signs(frame, frame.columns[2]);
    let is_relation = |column| !frame.is_numeric(column) && holds_signs(frame, column);
    match frame.columns[usize::from(is_index)..] {
        [regulator, relation, target, ..] if is_relation(relation) => {
            Columns { ends: [regulator, target], signs: Signs::Found(relation), ..Columns::default() }
        }
        [regulator, target, ref rest @ ..] => {
            let is_weight = |&column: &usize| {
                frame.is_numeric(column) && frame.sample(column).any(|cell| is_number(&cell))
            };
            // After a sign, curated lists give the number of a paper.
            let weight = rest.iter().copied().take(if kind == Kind::Known { 1 } else { 2 }).find(is_weight);
            let sign = rest
                .iter()
                .copied()
                .take(2)
                .find(|&column| !is_weight(&column) && holds_signs(frame, column));
            let selected = existence(frame).filter(|_| kind == Kind::Known);
            Columns {
                ends: [regulator, target],
                weight,
                signs: sign.map_or(Signs::Absent, Signs::Found),
                selected,
                ..Columns::default()
            }
        }
        _ => Columns::default(),
    }
}
