//! Which columns of a list of edges give their signs, going by what they hold.

use chronoreg_core::Notice;
use chronoreg_core::data::Sign;

use crate::Result;
use crate::read::frame::Frame;
use crate::read::number::{flag, is_missing, is_number, parse_number, quoted};
use crate::read::vocabulary::{fold, is_among, key, words};

/// The usual names of such a column. They settle which of several is meant, and that numbers are signs.
const NAMES: &str = "sign mor tfmode regulation betasignsum type mode direction effect interaction";
/// How the words for each direction begin, and the whole words and symbols for it.
const ACTIVATING: [&str; 2] =
    ["activat stimulat induc upregulat positiv promotes enhances increas", "+ +? ++ -> --> → up pos act a"];
const REPRESSING: [&str; 2] = [
    "repress inhibit suppress downregulat negativ silenc decreas inactivat",
    "- − – -? -| --| ⊣ down dn neg rep inh r",
];
const UNSIGNED: &str = "+- -+ +/- ± unknown dual both regulates pd pp";

/// Where the signs are.
#[derive(Clone, Copy, Default)]
pub(super) enum Signs {
    #[default]
    Absent,
    /// In a column in which anything else is a mistake.
    Declared(usize),
    /// In a column that may also hold other kinds of edge.
    Found(usize),
    /// In columns that say whether an edge activates, and whether it represses.
    Flags([Option<usize>; 2]),
}

/// Whether any of `words` is one for each direction.
fn directions(words: &[String]) -> [bool; 2] {
    [ACTIVATING, REPRESSING].map(|[stems, _]| {
        let begins = |word: &str| {
            stems.split(' ').any(|stem| word.strip_prefix("is").unwrap_or(word).starts_with(stem))
        };
        words
            .iter()
            .any(|word| begins(word) || is_among(word, if stems == ACTIVATING[0] { "up" } else { "down" }))
    })
}

fn one_of([up, down]: [bool; 2]) -> Option<Sign> {
    (up != down).then_some(if up { Sign::Activation } else { Sign::Repression })
}

/// The sign in a cell, if it is one of the words or numbers for signs.
pub(super) fn sign_in(cell: &str) -> Option<Option<Sign>> {
    if let Some(value) = parse_number(cell) {
        return Some((value != 0.0).then(|| Sign::of(value)));
    }
    let word = fold(cell);
    let said = match [ACTIVATING, REPRESSING].map(|[_, whole]| is_among(&word, whole)) {
        [false, false] if is_missing(cell) || is_among(&word, UNSIGNED) => return Some(None),
        [false, false] => directions(&words(cell)),
        said => said,
    };
    said.contains(&true).then(|| one_of(said))
}

/// Whether most of a column is signs or blank.
pub(super) fn holds_signs(frame: &Frame, column: usize) -> bool {
    // A and R are signs, but A, B and C are grades.
    let is_grade =
        |cell: &str| cell.len() == 1 && cell.starts_with(char::is_alphabetic) && sign_in(cell).is_none();
    2 * frame.sample(column).filter(|cell| sign_in(cell).is_some()).count() > frame.sample(column).count()
        && !frame.sample(column).any(|cell| is_grade(&cell))
}

impl Signs {
    /// In a column of the `open` ones that has a usual name.
    pub fn by_name(frame: &Frame, open: &[usize]) -> Self {
        let has_signs = |&column: &usize| {
            holds_signs(frame, column) && frame.cells(column).any(|cell| sign_in(&cell).flatten().is_some())
        };
        let named = NAMES
            .split(' ')
            .filter_map(|name| frame.named(name))
            .filter(|column| open.contains(column))
            .find(has_signs);
        frame.named("sign").map(Self::Declared).or(named.map(Self::Found)).unwrap_or_default()
    }

    /// In those of the `open` columns that hold signs, whatever their names. Where that is unclear and `insists`,
    /// reading stops.
    pub fn by_values(frame: &Frame, open: &[usize], insists: bool) -> Result<Self> {
        let says = |direction: usize| {
            let is_flag =
                |column| frame.sample(column).all(|cell| flag(&cell).is_some() || is_missing(&cell));
            open.iter()
                .copied()
                .find(|&column| directions(&words(&frame.names[column]))[direction] && is_flag(column))
        };
        let flags = [says(0), says(1)];
        let numbers = |column| frame.cells(column).filter_map(|cell| parse_number(&cell));
        let is_other = |column: &usize| {
            is_among(&key(&frame.names[*column]), "strand tfstrand targetstrand distance position")
        };
        // A dash alone may only fill a gap, and A alone may be a grade.
        let is_telling =
            |cell: &str| !is_number(cell) && !matches!(cell, "-" | "A") && sign_in(cell).flatten().is_some();
        let is_signed = |&column: &usize| match frame.is_numeric(column) && numbers(column).next().is_some() {
            true => numbers(column).any(|value| value < 0.0),
            false => {
                let kinds = frame.distinct(column);
                (holds_signs(frame, column) || kinds <= 8)
                    && frame.cells(column).any(|cell| is_telling(&cell))
            }
        };
        let signed: Vec<usize> =
            open.iter().filter(|column| !is_other(column)).copied().filter(is_signed).collect();
        // A fold change after a knockout has the opposite sign, so only what looks like a mode or a correlation counts.
        let (clear, unclear): (Vec<usize>, Vec<usize>) =
            signed.iter().partition(|&&column| numbers(column).all(|value| value.abs() <= 1.0));
        let signs = |column| frame.cells(column).map(|cell| sign_in(&cell).flatten());
        let disagree = |&other: &usize| {
            signs(clear[0]).zip(signs(other)).any(|pair| matches!(pair, (Some(a), Some(b)) if a != b))
        };
        let (found, columns) = match (flags, &clear[..], &unclear[..]) {
            ([Some(_), Some(_)], ..) | ([Some(_), _] | [_, Some(_)], [], _) => {
                (Self::Flags(flags), flags.into_iter().flatten().collect())
            }
            (_, [first, others @ ..], _) if !others.iter().any(disagree) => {
                (Self::Found(*first), vec![*first])
            }
            (_, [], []) => return Ok(Self::Absent),
            _ if !insists => return Ok(Self::Absent),
            _ => {
                return Err(frame.error(format!(
                    "{} may hold the signs of the edges; name the one that does with ⟦prior_sign_column⟧, or give \
                     ⟦prior_sign_column=none⟧",
                    frame.titles(signed)
                )));
            }
        };
        frame.grid.notify(Notice::note(format!("the signs are taken from {}", frame.titles(columns))));
        Ok(found)
    }

    pub fn columns(self) -> Vec<usize> {
        match self {
            Self::Absent => Vec::new(),
            Self::Declared(column) | Self::Found(column) => vec![column],
            Self::Flags(columns) => columns.into_iter().flatten().collect(),
        }
    }

    /// The sign of the edge in `row`.
    pub fn at(self, frame: &Frame, row: usize) -> Result<Option<Sign>> {
        let cell = |column| frame.grid.cell(row, column);
        match self {
            Self::Absent => Ok(None),
            Self::Found(column) => Ok(sign_in(&cell(column)).flatten()),
            Self::Declared(column) => sign_in(&cell(column)).ok_or_else(|| {
                frame
                    .grid
                    .error_at(row, format!("{} is not a sign; write +, - or nothing", quoted(&cell(column))))
            }),
            Self::Flags(columns) => Ok(one_of(
                columns.map(|column| column.is_some_and(|column| flag(&cell(column)) == Some(true))),
            )),
        }
    }
}
