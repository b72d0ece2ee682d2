//! Which columns name the genes, and whether the names are sound.

use std::collections::{BTreeMap, HashMap, HashSet};

use chronoreg_core::data::Gene;
use chronoreg_core::{Notice, some_of};

use crate::Result;
use crate::read::Options;
use crate::read::frame::Frame;
use crate::read::grid::Grid;
use crate::read::number::is_missing;
use crate::read::vocabulary::{Role, is_among, key};

/// The rows in which HTSeq and STAR count the reads that belong to no gene.
const COUNTERS: &str = "__no_feature __ambiguous __too_low_aQual __not_aligned __alignment_not_unique \
                        N_unmapped N_multimapping N_noFeature N_ambiguous";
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

/// Leaves out the rows that are not genes: the counters of HTSeq and STAR, and those whose id in column `id` was
/// lost. A lone `NA` may be a gene.
pub(super) fn drop_other_rows(frame: &mut Frame, id: usize) -> Result<()> {
    let grid = frame.grid;
    let counters: Vec<_> =
        frame.body.extract_if(.., |row| is_among(&grid.cell(*row, id), COUNTERS)).collect();
    if !counters.is_empty() {
        let names: Vec<_> = counters.iter().map(|&row| grid.cell(row, id)).collect();
        grid.notify(Notice::note(format!("skipped, as they are not genes: {}", some_of(&names))));
    }
    let mut lost: Vec<usize> = frame
        .body
        .iter()
        .copied()
        .filter(|&row| !grid.cell(row, id).is_empty() && is_missing(&grid.cell(row, id)))
        .collect();
    let is_word = |row: &usize| grid.cell(*row, id).chars().all(char::is_alphabetic);
    if lost.iter().filter(|row| is_word(row)).count() == 1 {
        lost.retain(|row| !is_word(row));
    }
    frame.body.retain(|row| lost.binary_search(row).is_err());
    let lost: Vec<String> =
        lost.into_iter().map(|row| format!("{} (line {})", grid.cell(row, id), grid.line(row))).collect();
    if !lost.is_empty() {
        grid.notify(Notice::warning(format!("left out for lack of a gene id: {}", some_of(&lost))));
    }
    if frame.body.is_empty() {
        Err(grid.error("no row is a gene's; check that the file is complete"))
    } else {
        Ok(())
    }
}

/// Keeps the rows of a repeated id as probes of one gene: the highest has the id, the others `id#2` and so on,
/// and all answer to it. A row that is a mere copy is dropped. `values` holds one gene after another.
pub(super) fn tell_repeats_apart(genes: &mut Vec<Gene>, values: &mut Vec<f64>, grid: &Grid) {
    let width = values.len() / genes.len();
    let mut firsts = HashMap::with_capacity(genes.len());
    let mut repeats: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for (row, gene) in genes.iter().enumerate() {
        let first = *firsts.entry(&gene.id).or_insert(row);
        if first != row {
            repeats.entry(gene.id.clone()).or_insert_with(|| vec![first]).push(row);
        }
    }
    if repeats.is_empty() {
        return;
    }
    let mut taken: HashSet<String> = firsts.into_keys().cloned().collect();
    let mut kept = vec![true; genes.len()];
    for (id, rows) in &mut repeats {
        let of = |row: usize| &values[row * width..][..width];
        let bits = |row: usize| of(row).iter().map(|value| value.to_bits());
        let total = |row: usize| of(row).iter().filter(|value| !value.is_nan()).sum::<f64>();
        rows.sort_by(|&a, &b| total(b).total_cmp(&total(a)).then_with(|| bits(a).cmp(bits(b))));
        rows.windows(2).for_each(|pair| kept[pair[1]] = bits(pair[0]).ne(bits(pair[1])));
        rows.retain(|&row| kept[row]);
        let mut names = (2..).map(|copy| format!("{id}#{copy}")).filter(|name| taken.insert(name.clone()));
        for (place, &row) in rows.iter().enumerate().filter(|_| rows.len() > 1) {
            genes[row].symbol.get_or_insert_with(|| id.clone());
            genes[row].id = if place == 0 { id.clone() } else { names.next().unwrap_or_default() };
        }
    }
    let (mut of_gene, mut of_value) =
        (kept.iter(), kept.iter().flat_map(|kept| std::iter::repeat_n(kept, width)));
    genes.retain(|_| of_gene.next() == Some(&true));
    values.retain(|_| of_value.next() == Some(&true));
    grid.notify(Notice::warning(format!(
        "duplicate gene ids: {}; their rows are kept as probes of one gene, the highest under the id and the others \
         with #2 and so on, and identical rows count once",
        some_of(&repeats.keys().collect::<Vec<_>>())
    )));
}

/// Refuses ids of which most are repeats, unless they are `trusted`, since then something else tells the rows
/// apart. Warns of names that a spreadsheet has turned into dates. `place` gives the line or column of a gene,
/// and `noun` says which.
pub(super) fn check(
    frame: &Frame,
    genes: &[Gene],
    trusted: bool,
    noun: &str,
    place: impl Fn(usize) -> usize,
) -> Result<()> {
    let mut seen = HashMap::with_capacity(genes.len());
    let mut repeats =
        genes.iter().enumerate().filter_map(|(index, gene)| Some((seen.insert(&gene.id, index)?, index)));
    if let Some((first, second)) =
        repeats.next().filter(|_| !trusted && 2 * (1 + repeats.count()) >= genes.len())
    {
        let remedy = match noun {
            "line" => {
                "name the column of ids with ⟦id_column⟧, even if it is this one, or give ⟦orientation=long⟧"
            }
            _ => "give each its own id",
        };
        let (id, first, second) = (&genes[first].id, place(first), place(second));
        return Err(frame.grid.error(format!(
            "duplicate gene id {id} on {noun}s {first} and {second}, and most ids are repeated; {remedy}"
        )));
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
