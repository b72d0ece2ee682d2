//! What a file says about each sample.

use std::collections::HashMap;
use std::hash::Hash;

use chronoreg_core::{Notice, some_of};

use super::{controls, is_replicate, roles};
use crate::read::frame::Frame;
use crate::read::grid::Grid;
use crate::read::number::{is_missing, quoted};
use crate::read::vocabulary::{Role, key};
use crate::{Error, Result};

/// One thing that is said of every sample.
#[derive(Clone, Debug)]
pub(in crate::read) struct Attribute {
    /// As it is written, such as `Factor Value[time]`.
    pub title: String,
    /// What that names, such as `time`.
    pub name: String,
    pub role: Role,
    pub values: Vec<String>,
}

impl Attribute {
    pub fn new(title: &str, values: Vec<String>) -> Self {
        let (name, role) = match roles::of(title) {
            (name, Role::Blank | Role::Unknown) if values.iter().all(|value| is_replicate(value)) => {
                (name, Role::Replicate)
            }
            (name, Role::Control) if !controls::names_series(&values) => (name, Role::Unknown),
            found => found,
        };
        Self { title: title.to_owned(), name, role, values }
    }

    /// The names of the samples.
    pub fn names(values: Vec<String>) -> Self {
        Self { title: String::new(), name: String::new(), role: Role::Sample, values }
    }

    /// One that its format declares to be an experimental variable.
    pub fn variable(title: &str, values: Vec<String>) -> Self {
        let it = Self::new(title, values);
        Self {
            role: if matches!(it.role, Role::Unknown | Role::Blank) { Role::Factor } else { it.role },
            ..it
        }
    }

    pub fn of_column(frame: &Frame, column: usize, rows: &[usize]) -> Self {
        Self::new(
            &frame.names[column],
            rows.iter().map(|&row| frame.grid.cell(row, column).into_owned()).collect(),
        )
    }

    pub(super) fn varies(&self) -> bool {
        self.values.iter().any(|value| *value != self.values[0])
    }

    pub(super) fn is_called(&self, name: &str) -> bool {
        key(&self.name) == name
    }

    pub(super) fn label(&self, sample: usize) -> Option<String> {
        Some(self.values[sample].clone()).filter(|value| !is_missing(value))
    }

    /// For a message.
    pub(super) fn shown(&self) -> String {
        if self.title.is_empty() { "the sample names".into() } else { quoted(&self.title) }
    }

    pub(super) fn of_samples(&self, kept: &[usize]) -> Self {
        let values = kept.iter().map(|&at| self.values[at].clone()).collect();
        Self { title: self.title.clone(), name: self.name.clone(), role: self.role, values }
    }
}

/// All that a file says of its samples.
pub(in crate::read) struct Attributes<'a> {
    /// The expression table, which collects the notices.
    pub grid: &'a Grid,
    /// The file that says it: the expression table or a sample sheet.
    pub(super) file: String,
    /// For each sample, the line to name in a message.
    pub(super) lines: Vec<Option<usize>>,
    pub(super) columns: Vec<Attribute>,
}

impl<'a> Attributes<'a> {
    /// Of samples that are described in these `rows` of a table.
    pub fn new(grid: &'a Grid, rows: &[usize], columns: Vec<Attribute>) -> Self {
        Self {
            grid,
            file: grid.name(),
            lines: rows.iter().map(|&row| Some(grid.line(row))).collect(),
            columns,
        }
    }

    /// Of samples that no line describes, such as files.
    pub fn without_lines(grid: &'a Grid, columns: Vec<Attribute>) -> Self {
        let count = columns.first().map_or(0, |it| it.values.len());
        Self { grid, file: grid.name(), lines: vec![None; count], columns }
    }

    /// The number of samples.
    pub fn count(&self) -> usize {
        self.lines.len()
    }

    pub(super) fn with(&self, role: Role) -> impl Iterator<Item = &Attribute> {
        self.columns.iter().filter(move |it| it.role == role)
    }

    /// The attribute that an `option` names or numbers.
    pub(super) fn stated(&self, option: &str, wanted: &str) -> Result<&Attribute> {
        let named = |test: &dyn Fn(&Attribute) -> bool| self.columns.iter().find(|it| test(it));
        let found = (named(&|it| it.title == wanted))
            .or_else(|| named(&|it| key(&it.title) == key(wanted) || it.is_called(&key(wanted))))
            .or_else(|| self.columns.get(wanted.parse::<usize>().ok()?.checked_sub(1)?));
        found.ok_or_else(|| {
            let titles = some_of(&self.columns.iter().map(Attribute::shown).collect::<Vec<_>>());
            self.error(format!("{option} is {wanted}, but the samples are described by {titles}"))
        })
    }

    pub(super) fn error(&self, problem: impl Into<String>) -> Error {
        Error::Input { file: self.file.clone(), line: None, problem: problem.into() }
    }

    pub(super) fn error_at(&self, sample: usize, problem: impl Into<String>) -> Error {
        Error::Input { file: self.file.clone(), line: self.lines[sample], problem: problem.into() }
    }

    pub(super) fn notify(&self, notice: Notice) {
        self.grid.notify_about(&self.file, notice);
    }
}

/// Whether samples that agree in `these` also agree in `those`.
pub(super) fn determines<A: Eq + Hash, B: PartialEq>(these: &[A], those: &[B]) -> bool {
    let mut seen = HashMap::new();
    these.iter().zip(those).all(|(this, that)| *seen.entry(this).or_insert(that) == that)
}
