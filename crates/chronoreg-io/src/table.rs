//! Tables of typed columns, and their TSV form.

use std::borrow::Cow;
use std::io::{self, Write};

use chronoreg_core::data::Gene;
use csv_core::Writer as Dialect;
use rayon::prelude::*;

const LEAST_OF_TEN_DIGITS: f64 = 1e9;
/// Those that a float holds exactly.
const POWERS_OF_TEN: [f64; 23] = [
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18,
    1e19, 1e20, 1e21, 1e22,
];
/// Rows are put into words in parallel, but only this many at once, so that the text takes little memory.
const ROWS_A_TASK: usize = 256;
const TASKS_A_THREAD: usize = 4;

/// The cells of one column.
#[derive(Clone, Debug, PartialEq)]
pub enum Column {
    /// Words; empty where there are none.
    Text(Vec<String>),
    /// Words that repeat, such as the genes of millions of edges.
    Coded {
        /// The words; they need not be distinct.
        words: Vec<String>,
        /// For each row, an index into `words`.
        codes: Vec<u32>,
    },
    /// Numbers; NaN is written as an empty cell.
    Number(Vec<f64>),
    /// Whole numbers.
    Integer(Vec<i64>),
    /// `true` or `false`.
    Flag(Vec<bool>),
}

impl Column {
    fn rows(&self) -> usize {
        match self {
            Self::Text(cells) => cells.len(),
            Self::Coded { codes, .. } => codes.len(),
            Self::Number(cells) => cells.len(),
            Self::Integer(cells) => cells.len(),
            Self::Flag(cells) => cells.len(),
        }
    }
}

/// Named columns of one length.
///
/// ```
/// let table = chronoreg_io::Table::default().text("gene", ["A", "=B"]).number("level", [0.5, f64::NAN]);
/// let mut tsv = Vec::new();
/// table.write(&mut tsv).unwrap();
/// assert_eq!(tsv, b"gene\tlevel\nA\t0.5\n'=B\t\n");
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    columns: Vec<(String, Column)>,
}

impl Table {
    /// Adds a column, which must be as long as the others.
    pub fn with(mut self, name: &str, column: Column) -> Self {
        assert!(self.columns.is_empty() || column.rows() == self.rows(), "column {name} has another length");
        self.columns.push((name.to_owned(), column));
        self
    }

    /// Adds a column of words.
    pub fn text(self, name: &str, cells: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.with(name, Column::Text(cells.into_iter().map(Into::into).collect()))
    }

    /// Adds a column of numbers.
    pub fn number(self, name: &str, cells: impl IntoIterator<Item = f64>) -> Self {
        self.with(name, Column::Number(cells.into_iter().collect()))
    }

    /// Adds a column of whole numbers.
    pub fn integer(self, name: &str, cells: impl IntoIterator<Item = i64>) -> Self {
        self.with(name, Column::Integer(cells.into_iter().collect()))
    }

    /// Adds a column of `true` and `false`.
    pub fn flag(self, name: &str, cells: impl IntoIterator<Item = bool>) -> Self {
        self.with(name, Column::Flag(cells.into_iter().collect()))
    }

    /// Adds a column with the ids of `rows`, which are indices into `genes`.
    pub fn ids(self, name: &str, genes: &[Gene], rows: impl IntoIterator<Item = usize>) -> Self {
        self.names(name, genes, rows, |gene| &gene.id)
    }

    /// Adds a column with the labels of `rows`, unless no gene has a symbol.
    pub fn symbols(self, name: &str, genes: &[Gene], rows: impl IntoIterator<Item = usize>) -> Self {
        if genes.iter().all(|gene| gene.symbol.is_none()) {
            return self;
        }
        self.names(name, genes, rows, Gene::label)
    }

    /// Copies the name of each gene, or of each row if there are fewer.
    fn names(
        self,
        name: &str,
        genes: &[Gene],
        rows: impl IntoIterator<Item = usize>,
        word: fn(&Gene) -> &str,
    ) -> Self {
        let mut codes: Vec<u32> = rows.into_iter().map(|row| row as u32).collect();
        let words = if codes.len() < genes.len() {
            let own =
                |(code, row): (&mut u32, u32)| word(&genes[std::mem::replace(code, row) as usize]).to_owned();
            codes.iter_mut().zip(0..).map(own).collect()
        } else {
            genes.iter().map(|gene| word(gene).to_owned()).collect()
        };
        self.with(name, Column::Coded { words, codes })
    }

    /// Adds a column of `rows`, which are indices into `words`.
    pub fn coded(self, name: &str, words: Vec<String>, rows: impl IntoIterator<Item = usize>) -> Self {
        self.with(name, Column::Coded { words, codes: rows.into_iter().map(|row| row as u32).collect() })
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.columns.first().map_or(0, |(_, column)| column.rows())
    }

    /// The columns, with their names.
    pub fn columns(&self) -> &[(String, Column)] {
        &self.columns
    }

    /// Writes a header and the rows, separated by tabs.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_separated(b'\t', out)
    }

    /// The same with another `separator`.
    pub(crate) fn write_separated(&self, separator: u8, out: &mut dyn Write) -> io::Result<()> {
        let dialect = dialect(separator);
        let names: Vec<_> = self.columns.iter().map(|(name, _)| header(name, &dialect)).collect();
        writeln!(out, "{}", names.join(&char::from(separator).to_string()))?;
        self.rows_in(&dialect, out)
    }

    /// Writes the rows alone, for formats without a header.
    pub fn write_rows(&self, out: &mut dyn Write) -> io::Result<()> {
        self.rows_in(&dialect(b'\t'), out)
    }

    fn rows_in(&self, dialect: &Dialect, out: &mut dyn Write) -> io::Result<()> {
        let separator = char::from(dialect.get_delimiter());
        let words: Vec<Vec<Cow<str>>> = (self.columns.iter())
            .map(|(_, column)| match column {
                Column::Text(words) | Column::Coded { words, .. } => {
                    words.iter().map(|w| cell(w, dialect)).collect()
                }
                _ => Vec::new(),
            })
            .collect();
        let lines = |start: usize| {
            let mut text = String::new();
            for row in start..self.rows().min(start + ROWS_A_TASK) {
                for ((_, column), words) in self.columns.iter().zip(&words) {
                    match column {
                        Column::Text(_) => text.push_str(&words[row]),
                        Column::Coded { codes, .. } => text.push_str(&words[codes[row] as usize]),
                        Column::Number(cells) => push_number(&mut text, cells[row]),
                        Column::Integer(cells) => text.push_str(itoa::Buffer::new().format(cells[row])),
                        Column::Flag(cells) => text.push_str(if cells[row] { "true" } else { "false" }),
                    }
                    text.push(separator);
                }
                text.pop();
                text.push('\n');
            }
            text
        };
        let starts: Vec<usize> = (0..self.rows()).step_by(ROWS_A_TASK).collect();
        // A caller outside any pool has asked for no threads.
        if rayon::current_thread_index().is_none() {
            return starts.into_iter().try_for_each(|start| out.write_all(lines(start).as_bytes()));
        }
        starts.chunks(TASKS_A_THREAD * rayon::current_num_threads()).try_for_each(|starts| {
            let texts: Vec<String> = starts.par_iter().copied().map(lines).collect();
            texts.iter().try_for_each(|text| out.write_all(text.as_bytes()))
        })
    }
}

/// To ten significant digits. A value that this would take an inexact power of ten for keeps them all.
fn rounded(value: f64) -> f64 {
    let size = value.abs();
    let Some(scale) = POWERS_OF_TEN.iter().find(|&scale| size * scale >= LEAST_OF_TEN_DIGITS) else {
        return value;
    };
    // The cast rounds without a call to the maths library.
    if size < 10.0 * LEAST_OF_TEN_DIGITS {
        ((size * scale + 0.5) as i64 as f64 / scale).copysign(value)
    } else {
        value
    }
}

fn push_number(line: &mut String, value: f64) {
    if !value.is_nan() {
        // Adding zero turns -0 into 0.
        let mut buffer = zmij::Buffer::new();
        let digits = buffer.format(rounded(value) + 0.0);
        line.push_str(digits.strip_suffix(".0").unwrap_or(digits));
    }
}

fn dialect(separator: u8) -> Dialect {
    csv_core::WriterBuilder::new().delimiter(separator).build()
}

/// A negative time is a number, not a formula.
fn header<'a>(name: &'a str, dialect: &Dialect) -> Cow<'a, str> {
    if name.parse::<f64>().is_ok_and(f64::is_finite) { name.into() } else { cell(name, dialect) }
}

fn cell<'a>(text: &'a str, dialect: &Dialect) -> Cow<'a, str> {
    let text: Cow<str> = if is_formula(text) { format!("'{text}").into() } else { text.into() };
    if !dialect.should_quote(text.as_bytes()) {
        return text;
    }
    let (mut writer, mut quoted) = (dialect.clone(), vec![0; 2 * text.len() + 2]);
    let (.., body) = writer.field(text.as_bytes(), &mut quoted);
    let (_, end) = writer.finish(&mut quoted[body..]);
    String::from_utf8_lossy(&quoted[..body + end]).into_owned().into()
}

/// Looks past apostrophes, so that a name which begins with one survives escaping too.
fn is_formula(text: &str) -> bool {
    text.trim_start_matches('\'').trim_start_matches(' ').starts_with(['=', '+', '-', '@', '\t', '\r'])
}

/// Undoes the escaping of formulas.
pub(crate) fn unescaped(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| is_formula(rest)).unwrap_or(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(table: Table) -> String {
        let mut tsv = Vec::new();
        table.write_rows(&mut tsv).unwrap();
        String::from_utf8(tsv).unwrap()
    }

    #[test]
    fn numbers_have_ten_significant_digits() {
        let numbers =
            [-2.0 / 3.0, 0.99999999999, -0.0, 1200.0, 1e-7 / 3.0, 12345678901.5, 1e-300, f64::INFINITY];
        let expected = "-0.6666666667\n1\n0\n1200\n3.333333333e-8\n12345678901.5\n1e-300\ninf\n";
        assert_eq!(written(Table::default().number("", numbers)), expected);
    }

    #[test]
    fn a_long_table_keeps_its_order() {
        let rows = 0..100 * ROWS_A_TASK as i64 + 1;
        let write = || written(Table::default().integer("", rows.clone()));
        let text = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap().install(write);
        assert_eq!(text, write());
        assert!(text.lines().map(|line| line.parse::<i64>().unwrap()).eq(rows));
    }
}
