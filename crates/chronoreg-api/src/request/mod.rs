//! What a caller asks of a workflow.

mod lenient;

use std::collections::BTreeMap;
use std::path::Path;

use chronoreg_io::read::Source;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use self::lenient::{Fields, Lenient};
use crate::{Error, Output, Result};

/// Options and tables under their snake_case names, and the parts of the output that are wanted.
///
/// A workflow takes out what it knows, and then [`finish`](Self::finish)es the request, which refuses
/// the rest. A null option keeps its default.
#[derive(Debug, Default)]
pub struct Request {
    options: Map<String, Value>,
    tables: BTreeMap<String, Vec<Source>>,
    parts: Vec<String>,
    /// The names that the workflow has asked for.
    known: Vec<&'static str>,
}

impl Request {
    /// The options that are the fields of a struct, or the entries of a map.
    pub fn new(options: &impl Serialize) -> Result<Self> {
        Self::default().options(options)
    }

    /// The options of a JSON object.
    pub fn from_json(json: &str) -> Result<Self> {
        Self::new(&serde_json::from_str::<Value>(json).map_err(Error::input)?)
    }

    /// Sets more options, as [`new`](Self::new) takes them.
    pub fn options(self, options: &impl Serialize) -> Result<Self> {
        let options: Map<String, Value> =
            serde_json::to_value(options).and_then(serde_json::from_value).map_err(Error::input)?;
        Ok(options.into_iter().fold(self, |request, (name, value)| request.option(&name, value)))
    }

    /// Sets an option.
    pub fn option(mut self, name: &str, value: impl Into<Value>) -> Self {
        match value.into() {
            Value::Null => self.options.remove(name),
            value => self.options.insert(name.to_owned(), value),
        };
        self
    }

    /// Adds no, one or several tables under a name, such as `samples`.
    pub fn table(mut self, name: &str, sources: impl IntoIterator<Item = impl Into<Source>>) -> Self {
        for source in sources {
            self.tables.entry(name.to_owned()).or_default().push(source.into());
        }
        self
    }

    /// Asks only for these parts of the output, which may save work. By default all are made.
    pub fn parts(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.parts = names.into_iter().map(Into::into).collect();
        self
    }

    /// The files among the tables.
    pub fn paths(&self) -> Vec<&Path> {
        self.tables.values().flatten().filter_map(Source::path).collect()
    }

    /// Takes the options that are the fields of the struct `T`.
    pub(crate) fn take<T: DeserializeOwned>(&mut self) -> Result<T> {
        T::deserialize(Fields(self)).map_err(Error::input)
    }

    /// Takes one option.
    pub(crate) fn take_option<T: DeserializeOwned>(&mut self, name: &'static str) -> Result<Option<T>> {
        let value = self.remove(name).map(|value| T::deserialize(Lenient(value)));
        value.transpose().map_err(|cause| Error::input(lenient::about(name, &cause)))
    }

    /// Lets a word, such as `auto`, stand for an option's default.
    pub(crate) fn default_on(&mut self, name: &str, word: &str) {
        self.options.retain(|option, value| option != name || value != word);
    }

    /// Takes all tables of a name.
    pub(crate) fn take_tables(&mut self, name: &'static str) -> Vec<Source> {
        self.known.push(name);
        self.tables.remove(name).unwrap_or_default()
    }

    /// Takes a table that may be left out.
    pub(crate) fn take_table(&mut self, name: &'static str) -> Result<Option<Source>> {
        match self.take_tables(name) {
            several if several.len() > 1 => Err(Error::input(format!("⟦{name}⟧ takes only one table"))),
            mut one => Ok(one.pop()),
        }
    }

    /// Takes a table that must be there.
    pub(crate) fn require_table(&mut self, name: &'static str) -> Result<Source> {
        self.take_table(name)?.ok_or_else(|| Error::input(format!("give the table ⟦{name}⟧")))
    }

    /// Refuses whatever was not taken, and begins the output.
    pub(crate) fn finish<'a>(self) -> Result<Output<'a>> {
        match self.options.keys().chain(self.tables.keys()).next() {
            Some(name) => {
                let known: Vec<String> = self.known.iter().map(|name| format!("⟦{name}⟧")).collect();
                Err(Error::input(format!(
                    "there is no option {name:?}; the options are {}",
                    known.join(", ")
                )))
            }
            None => Ok(Output::of(self.parts)),
        }
    }

    fn remove(&mut self, name: &'static str) -> Option<Value> {
        self.known.push(name);
        self.options.remove(name)
    }
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;

    use super::*;

    #[derive(Debug, Default, Deserialize, PartialEq)]
    #[serde(default)]
    struct Options {
        genes: Vec<String>,
        depth: Option<usize>,
        series: Option<String>,
        until: f64,
    }

    fn read(json: &str) -> std::result::Result<Options, String> {
        let mut request = Request::from_json(json).unwrap();
        request
            .take()
            .and_then(|options| request.finish().map(|_| options))
            .map_err(|error| error.to_string())
    }

    #[test]
    fn options_may_come_as_any_language_has_them() {
        let meant =
            Options { genes: vec!["7157".into()], depth: Some(2), series: Some("1".into()), until: 8.0 };
        for json in [
            r#"{"genes": ["7157"], "depth": 2, "series": "1", "until": 8.0}"#,
            r#"{"genes": 7157.0, "depth": 2.0, "series": 1, "until": 8}"#,
            r#"{"genes": [7157], "depth": [2.0], "series": ["1"], "until": [8], "other": null}"#,
        ] {
            assert_eq!(read(json).as_ref(), Ok(&meant));
        }
    }

    #[test]
    fn a_refusal_names_the_option() {
        for (json, start) in [
            (r#"{"depth": 2.5}"#, "⟦depth⟧: invalid type"),
            (r#"{"depth": -1}"#, "⟦depth⟧: invalid value"),
            (r#"{"until": [1, 2]}"#, "⟦until⟧: invalid type"),
            (r#"{"gene": "A"}"#, "there is no option \"gene\"; the options are ⟦genes⟧, ⟦depth⟧"),
        ] {
            let message = read(json).unwrap_err();
            assert!(message.starts_with(start), "{message}");
        }
    }
}
