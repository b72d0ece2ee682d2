//! SVG documents, from the trees that the scripts return or that [`pathway`](crate::pathway) builds.

use std::collections::BTreeMap;
use std::io;

use quick_xml::Writer;
use quick_xml::events::BytesText;
use serde::Deserialize;

/// An element with all that it holds.
#[derive(Debug, Deserialize)]
pub(crate) struct Mark {
    tag: String,
    attributes: BTreeMap<String, String>,
    children: Vec<Child>,
}

#[derive(Debug, Deserialize)]
#[serde(untagged)]
enum Child {
    Text(String),
    Mark(Mark),
}

impl Mark {
    pub(crate) fn new(tag: &str) -> Self {
        Self { tag: tag.to_owned(), attributes: BTreeMap::new(), children: Vec::new() }
    }

    pub(crate) fn with(mut self, name: &str, value: impl ToString) -> Self {
        self.attributes.insert(name.to_owned(), value.to_string());
        self
    }

    /// Sets attributes that are lengths.
    pub(crate) fn sized<const N: usize>(self, lengths: [(&str, f64); N]) -> Self {
        lengths.into_iter().fold(self, |mark, (name, length)| mark.with(name, format!("{length:.1}")))
    }

    pub(crate) fn saying(mut self, text: impl Into<String>) -> Self {
        self.children.push(Child::Text(text.into()));
        self
    }

    pub(crate) fn holding(mut self, marks: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(marks.into_iter().map(Child::Mark));
        self
    }

    /// This `svg` element as the text of a file.
    pub(crate) fn document(self) -> String {
        let mut writer = Writer::new(Vec::new());
        self.with("xmlns", "http://www.w3.org/2000/svg").write(&mut writer).expect("memory takes any write");
        String::from_utf8_lossy(&writer.into_inner()).into_owned() + "\n"
    }

    fn write(&self, writer: &mut Writer<Vec<u8>>) -> io::Result<()> {
        let element = (self.attributes.iter())
            .fold(writer.create_element(&self.tag), |element, (name, value)| {
                element.with_attribute((name.as_str(), printable(value).as_str()))
            });
        if self.children.is_empty() {
            return element.write_empty().map(drop);
        }
        let content = |writer: &mut Writer<Vec<u8>>| {
            self.children.iter().try_for_each(|child| match child {
                Child::Text(text) => {
                    writer.write_event(quick_xml::events::Event::Text(BytesText::new(&printable(text))))
                }
                Child::Mark(mark) => mark.write(writer),
            })
        };
        element.write_inner_content(content).map(drop)
    }
}

/// `text` with a space for each character that XML forbids, even escaped.
fn printable(text: &str) -> String {
    text.replace(|c: char| (c.is_control() && c != '\n') || matches!(c, '\u{fffe}' | '\u{ffff}'), " ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_stay_text() {
        let text = Mark::new("text").with("class", "\"><a").saying("</text>&\u{1}");
        assert_eq!(
            Mark::new("svg").holding([text]).document(),
            "<svg xmlns=\"http://www.w3.org/2000/svg\"><text class=\"&quot;&gt;&lt;a\">&lt;/text&gt;&amp; </text></svg>\n"
        );
    }
}
