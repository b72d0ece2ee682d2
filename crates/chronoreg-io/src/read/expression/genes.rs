//! Which columns name the genes, and whether the names are sound.

use std::collections::HashMap;

use chronoreg_core::data::Gene;
use chronoreg_core::{Notice, some_of};

use crate::Result;
use crate::read::Options;
use crate::read::frame::Frame;
use crate::read::number::is_missing;
use crate::read::vocabulary::{Role, is_among, key};

const MONTHS: &str = "jan feb mar mär mrz apr may mai jun jul aug sep sept oct okt nov dec dez";

/// The columns that name genes.
#[derive(Clone, Copy)]
pub(super) struct IdColumns {
    pub id: usize,
    pub symbol: Option<usize>,
}

impl IdColumns {
    /// With the ids in column `id`.
    pub fn with_id(frame: &Frame, id: usize, options: &Options) -> Result<Self> {
        let sample = |column| frame.sample(column).filter_map(|cell| symbol(&cell).map(str::to_owned));
        // `name` and `description` may hold symbols, but as often hold prose or a placeholder.
        let holds_symbols = |&column: &usize| {
            let names: Vec<String> = sample(column).collect();
            let prose = names.iter().filter(|name| name.contains(' ')).count();
            key(&frame.names[column]).contains("symbol")
                || 4 * prose < names.len() && names.iter().any(|name| *name != names[0])
        };
        let mut candidates: Vec<usize> = frame.with(Role::names_genes).collect();
        candidates.sort_by_key(|&column| !key(&frame.names[column]).contains("symbol"));
        candidates.retain(|&column| {
            frame.roles[column] == Role::Symbol || is_among(&key(&frame.names[column]), "gene genes")
        });
        candidates.extend(frame.named("description").filter(|_| key(&frame.names[id]) == "name"));
        let found = || {
            candidates
                .into_iter()
                .filter(|&column| column != id && !frame.is_numeric(column))
                .find(holds_symbols)
        };
        Ok(Self { id, symbol: frame.stated("⟦symbol_column⟧", &options.symbol_column)?.or_else(found) })
    }

    pub fn gene(self, frame: &Frame, row: usize) -> Result<Gene> {
        let id = frame.grid.cell(row, self.id).into_owned();
        if id.is_empty() {
            let problem = format!(
                "this row has no gene id in {}; fill it in, or give ⟦id_column⟧",
                frame.title(self.id)
            );
            return Err(frame.grid.error_at(row, problem));
        }
        Ok(Gene {
            id,
            symbol: self.symbol.and_then(|column| symbol(&frame.grid.cell(row, column)).map(str::to_owned)),
        })
    }

    pub fn describe(self, frame: &Frame) -> String {
        let symbols = self.symbol.map(|column| format!(", symbols in {}", frame.title(column)));
        format!("ids in {}{}", frame.title(self.id), symbols.unwrap_or_default())
    }
}

/// PCL files put a description after the symbol.
fn symbol(cell: &str) -> Option<&str> {
    cell.split("||").next().map(str::trim).filter(|symbol| !is_missing(symbol))
}

/// Refuses a repeated id, and warns of names that a spreadsheet has turned into dates. `place` gives
/// the line or column of a gene, and `noun` says which.
pub(super) fn check(frame: &Frame, genes: &[Gene], noun: &str, place: impl Fn(usize) -> usize) -> Result<()> {
    let mut seen = HashMap::with_capacity(genes.len());
    for (index, Gene { id, .. }) in genes.iter().enumerate() {
        if let Some(first) = seen.insert(id, index) {
            let cause =
                if is_date(id) { "; a spreadsheet may have turned two genes into one date" } else { "" };
            let other = match (noun, frame.columns.len()) {
                ("line", ..=4) => ", or in a long table name the columns \"gene\", \"time\" and \"value\"",
                ("line", _) => ", or name a column of unique ids with ⟦id_column⟧",
                _ => "",
            };
            let (first, second) = (place(first), place(index));
            return Err(frame.grid.error(format!(
                "duplicate gene id {id} on {noun}s {first} and {second}{cause}; keep one, give each its own id{other}"
            )));
        }
    }
    let names = genes.iter().enumerate().filter_map(|(index, gene)| {
        [&gene.id, gene.label()]
            .into_iter()
            .find(|name| is_date(name))
            .map(|name| format!("{name} ({noun} {})", place(index)))
    });
    let dates: Vec<String> = names.collect();
    if !dates.is_empty() {
        let what =
            if dates.len() == 1 { "looks like a spreadsheet date" } else { "look like spreadsheet dates" };
        frame.grid.notify(Notice::warning(format!(
            "{} {what}; restore the gene names (such as OCT1 or SEPT2)",
            some_of(&dates)
        )));
    }
    Ok(())
}

/// As in 2-Sep, Sep-02, 2. Sep, 9/2/2021 or 2021-09-02.
fn is_date(name: &str) -> bool {
    let parts: Vec<&str> = name.split(['-', '/', '.', ' ']).filter(|part| !part.is_empty()).take(5).collect();
    let is_count =
        |part: &str| matches!(part.len(), 1 | 2 | 4) && part.bytes().all(|byte| byte.is_ascii_digit());
    let is_month = |part: &str| is_among(&part.to_lowercase(), MONTHS);
    match parts[..] {
        [day, month] | [day, month, _] if is_count(day) && is_month(month) => true,
        [month, day] => is_count(day) && day.len() == 2 && is_month(month),
        [a, b, c] | [a, b, c, "00:00:00"] => {
            [a, b, c].into_iter().all(is_count) && (a.len() == 4 || c.len() == 4)
        }
        _ => false,
    }
}
