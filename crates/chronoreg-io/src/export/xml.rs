//! XML elements as values, which quick-xml writes.

use std::fmt::Display;
use std::io::{self, Write};

use quick_xml::events::{BytesDecl, BytesStart, BytesText, Event};

pub(super) type Writer<'a> = quick_xml::Writer<&'a mut dyn Write>;

/// Begins a document.
pub(super) fn writer(out: &mut dyn Write) -> io::Result<Writer<'_>> {
    let mut writer = Writer::new(out);
    writer.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    writer.get_mut().write_all(b"\n")?;
    Ok(writer)
}

#[derive(Clone)]
pub(super) struct Element {
    start: BytesStart<'static>,
    text: String,
    children: Vec<Self>,
}

pub(super) fn element(name: &'static str) -> Element {
    Element { start: BytesStart::new(name), text: String::new(), children: Vec::new() }
}

/// XML forbids some characters even when they are escaped.
fn allowed(text: impl Display) -> String {
    text.to_string().replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ")
}

impl Element {
    pub fn set(mut self, attribute: &str, value: impl Display) -> Self {
        self.start.push_attribute((attribute, allowed(value).as_str()));
        self
    }

    pub fn text(self, text: impl Display) -> Self {
        Self { text: allowed(text), ..self }
    }

    pub fn with(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children);
        self
    }

    /// Writes it on one line.
    pub fn write(&self, writer: &mut Writer) -> io::Result<()> {
        self.inline(writer)?;
        writer.get_mut().write_all(b"\n")
    }

    /// Writes its tags around the lines of `content`, which need never be in memory together.
    pub fn around(
        &self,
        writer: &mut Writer,
        content: impl FnOnce(&mut Writer) -> io::Result<()>,
    ) -> io::Result<()> {
        writer.write_event(Event::Start(self.start.borrow()))?;
        writer.get_mut().write_all(b"\n")?;
        content(writer)?;
        writer.write_event(Event::End(self.start.to_end()))?;
        writer.get_mut().write_all(b"\n")
    }

    fn inline(&self, writer: &mut Writer) -> io::Result<()> {
        if self.text.is_empty() && self.children.is_empty() {
            return writer.write_event(Event::Empty(self.start.borrow()));
        }
        writer.write_event(Event::Start(self.start.borrow()))?;
        writer.write_event(Event::Text(BytesText::new(&self.text)))?;
        self.children.iter().try_for_each(|child| child.inline(writer))?;
        writer.write_event(Event::End(self.start.to_end()))
    }
}
