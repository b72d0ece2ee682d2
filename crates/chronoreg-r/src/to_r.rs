//! A workflow's output as R values. Each is put into its list as soon as it is made, which protects it
//! from R's garbage collector. Vectors come from slices, as savvy 0.11 overruns an empty iterator.

use chronoreg_api::{Column, Content};
use savvy::{
    NotAvailableValue, OwnedIntegerSexp, OwnedListSexp, OwnedLogicalSexp, OwnedRealSexp, OwnedStringSexp,
    Result, Sexp,
};
use serde_json::Value;

pub fn parts(parts: &[(String, Content)]) -> Result<Sexp> {
    list(parts.iter().map(|(name, content)| (name.as_str(), content)), |content| match content {
        Content::Table(table) => {
            list(table.columns().iter().map(|(name, cells)| (name.as_str(), cells)), column)
        }
        Content::Text(text) => OwnedStringSexp::try_from_scalar(text)?.into(),
        Content::Json(value) => json(value),
    })
}

fn list<'a, T>(
    items: impl ExactSizeIterator<Item = (&'a str, T)>,
    convert: impl Fn(T) -> Result<Sexp>,
) -> Result<Sexp> {
    let mut items = items.peekable();
    let is_named = items.peek().is_some_and(|(name, _)| !name.is_empty());
    let mut list = OwnedListSexp::new(items.len(), is_named)?;
    for (at, (name, item)) in items.enumerate() {
        list.set_value(at, convert(item)?)?;
        list.set_name(at, name)?;
    }
    list.into()
}

/// Words that repeat come as `words` and `codes`, for R to expand without copying them.
fn column(cells: &Column) -> Result<Sexp> {
    match cells {
        Column::Text(words) => strings(words),
        Column::Coded { words, codes } => {
            list([("words", true), ("codes", false)].into_iter(), |is_words| match is_words {
                true => strings(words),
                false => OwnedIntegerSexp::try_from_slice(Vec::from_iter(
                    codes.iter().map(|&code| code as i32 + 1),
                ))?
                .into(),
            })
        }
        Column::Number(cells) => numbers(cells.iter().copied()),
        Column::Integer(cells) => OwnedIntegerSexp::try_from_slice(Vec::from_iter(
            cells.iter().map(|&cell| cell.try_into().unwrap_or(i32::na())),
        ))?
        .into(),
        Column::Flag(cells) => OwnedLogicalSexp::try_from_slice(cells)?.into(),
    }
}

/// An empty cell is `NA`.
fn strings(words: &[String]) -> Result<Sexp> {
    OwnedStringSexp::try_from_slice(Vec::from_iter(
        words.iter().map(|word| if word.is_empty() { <&str>::na() } else { word }),
    ))?
    .into()
}

fn numbers(cells: impl Iterator<Item = f64>) -> Result<Sexp> {
    OwnedRealSexp::try_from_slice(Vec::from_iter(
        cells.map(|cell| if cell.is_nan() { f64::na() } else { cell }),
    ))?
    .into()
}

fn json(value: &Value) -> Result<Sexp> {
    match value {
        Value::Null => ().try_into(),
        Value::Bool(flag) => (*flag).try_into(),
        Value::Number(number) => numbers(number.as_f64().into_iter()),
        Value::String(text) => text.as_str().try_into(),
        Value::Array(items) if items.iter().all(Value::is_string) => {
            OwnedStringSexp::try_from_slice(Vec::from_iter(items.iter().filter_map(Value::as_str)))?.into()
        }
        Value::Array(items) if items.iter().all(|item| item.is_number() || item.is_null()) => {
            numbers(items.iter().map(|item| item.as_f64().unwrap_or(f64::NAN)))
        }
        Value::Array(items) => list(items.iter().map(|item| ("", item)), json),
        Value::Object(fields) => list(fields.iter().map(|(name, item)| (name.as_str(), item)), json),
    }
}
