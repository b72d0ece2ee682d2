//! What a workflow gives back.

mod writer;

use std::io::{self, Write};

use chronoreg_core::Spelling;
use chronoreg_io::{Table, spelt};
use serde::Serialize;
use serde_json::Value;
pub use writer::Writer;

use crate::Result;

type Stream<'a> = Box<dyn Fn(&mut dyn Write) -> io::Result<()> + 'a>;

/// One part of an [`Output`].
pub enum Part<'a> {
    /// Typed columns.
    Table(Table),
    /// Lines for people to read, which may name options by their marks.
    Text(String),
    /// A few figures or facts, whose texts may do so too.
    Json(Value),
    /// A figure, a page or another tool's format, which is made as it is written.
    Document(Stream<'a>),
}

/// A [`Part`] that is spelt out and held in memory.
#[derive(Debug)]
pub enum Content {
    /// Typed columns.
    Table(Table),
    /// A text or a document.
    Text(String),
    /// A few figures or facts.
    Json(Value),
}

impl Part<'_> {
    /// Writes it as its file has it.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Table(table) => table.write(out),
            Self::Text(text) => out.write_all(Spelling::CommandLine.apply(text).as_bytes()),
            Self::Json(value) => writeln!(out, "{:#}", spelt(value.clone(), Spelling::CommandLine)),
            Self::Document(write) => write(out),
        }
    }

    fn into_content(self, spelling: Spelling) -> Result<Content> {
        Ok(match self {
            Self::Table(table) => Content::Table(table),
            Self::Text(text) => Content::Text(spelling.apply(&text)),
            Self::Json(value) => Content::Json(spelt(value, spelling)),
            Self::Document(write) => Content::Text(written(write)?),
        })
    }
}

/// The parts that were asked for, each named as its file would be.
pub struct Output<'a> {
    /// Empty for all.
    wanted: Vec<String>,
    /// The parts, in the workflow's own order.
    pub parts: Vec<(String, Part<'a>)>,
}

impl<'a> Output<'a> {
    /// All parts in memory, for a language to convert.
    pub fn into_contents(self, spelling: Spelling) -> Result<Vec<(String, Content)>> {
        self.parts.into_iter().map(|(name, part)| Ok((name, part.into_content(spelling)?))).collect()
    }

    pub(crate) fn of(wanted: Vec<String>) -> Self {
        Self { wanted, parts: Vec::new() }
    }

    pub(crate) fn wants(&self, name: &str) -> bool {
        self.wanted.is_empty() || self.wanted.iter().any(|wanted| wanted == name)
    }

    pub(crate) fn table(&mut self, name: &str, make: impl FnOnce() -> Table) {
        self.add(name, || Part::Table(make()));
    }

    pub(crate) fn text(&mut self, name: &str, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) {
        self.add(name, || Part::Text(written(write).expect("text can be written to memory")));
    }

    pub(crate) fn json(&mut self, name: &str, value: &impl Serialize) {
        self.add(name, || Part::Json(serde_json::to_value(value).expect("plain data is valid JSON")));
    }

    pub(crate) fn document(&mut self, name: &str, write: impl Fn(&mut dyn Write) -> io::Result<()> + 'a) {
        self.add(name, || Part::Document(Box::new(write)));
    }

    pub(crate) fn figure(&mut self, name: &str, draw: impl FnOnce() -> String) {
        if let Some(svg) = self.wants(name).then(draw) {
            self.document(name, move |out| out.write_all(svg.as_bytes()));
        }
    }

    fn add(&mut self, name: &str, make: impl FnOnce() -> Part<'a>) {
        if self.wants(name) {
            self.parts.push((name.to_owned(), make()));
        }
    }
}

/// What `write` writes.
pub(crate) fn written(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<String> {
    let mut bytes = Vec::new();
    write(&mut bytes)?;
    String::from_utf8(bytes).map_err(io::Error::other)
}
