//! Requests, as `R/sources.R` and `R/engine.R` lay them out. They hold valid UTF-8, and `NA` only among
//! a table's numbers.

use std::collections::BTreeMap;
use std::sync::Arc;

use chronoreg_api::{Request, Source};
use chronoreg_core::data::Gene;
use chronoreg_io::read::{Entries, Entry, Sparse};
use savvy::{IntegerSexp, ListSexp, RealSexp, Sexp, StringSexp, TypedSexp, savvy_err};
use serde_json::Value;

use crate::session::Result;

pub fn field<T: TryFrom<Sexp, Error = savvy::Error>>(list: &ListSexp, name: &str) -> savvy::Result<T> {
    list.get(name).ok_or_else(|| savvy_err!("the list lacks {name}"))?.try_into()
}

fn strings(vector: &StringSexp) -> Vec<String> {
    vector.iter().map(str::to_owned).collect()
}

pub fn request(given: &ListSexp) -> Result<Request> {
    let mut request = Request::default().parts(strings(&field(given, "parts")?));
    for (name, value) in field::<ListSexp>(given, "options")?.iter() {
        request = request.option(name, option(value));
    }
    for (name, table) in field::<ListSexp>(given, "tables")?.iter() {
        request = request.table(name, [source(table)?]);
    }
    Ok(request)
}

/// R has no scalars, so a vector of one stands for its element.
fn option(value: Sexp) -> Value {
    let mut items: Vec<Value> = match value.into_typed() {
        TypedSexp::Logical(flags) => flags.iter().map(Value::from).collect(),
        TypedSexp::Integer(numbers) => numbers.iter().copied().map(Value::from).collect(),
        TypedSexp::Real(numbers) => numbers.iter().copied().map(Value::from).collect(),
        TypedSexp::String(words) => words.iter().map(Value::from).collect(),
        _ => return Value::Null,
    };
    if items.len() == 1 { items.remove(0) } else { items.into() }
}

fn source(given: Sexp) -> savvy::Result<Source> {
    if given.is_string() {
        let mut paths = strings(&given.try_into()?);
        return Ok(Source::File(paths.remove(0).into()));
    }
    let table = ListSexp::try_from(given)?;
    let name = strings(&field(&table, "name")?).concat();
    if table.get("starts").is_some() {
        return sparse(name, &table);
    }
    let columns = field::<ListSexp>(&table, "texts")?
        .values_iter()
        .map(|column| Ok(strings(&column.try_into()?)))
        .collect::<savvy::Result<Vec<_>>>()?;
    let places: IntegerSexp = field(&table, "places")?;
    let texts: BTreeMap<usize, _> = places.iter().map(|&place| place as usize - 1).zip(columns).collect();
    // `NA` is a NaN with a payload, which is made plain.
    let values = field::<RealSexp>(&table, "values")?
        .iter()
        .map(|&value| if value.is_nan() { f64::NAN } else { value })
        .collect();
    Ok(Source::Matrix { name, header: strings(&field(&table, "header")?), texts, values })
}

/// A copy of a `dgCMatrix`, since only R's thread may read R's memory, and the work may outlast the call.
#[derive(Debug)]
struct Compressed {
    /// Where each cell's entries start, and where the last cell's end.
    starts: Vec<i32>,
    rows: Vec<i32>,
    values: Vec<f64>,
}

impl Entries for Compressed {
    fn for_each(&self, visit: &mut dyn FnMut(&[Entry])) -> chronoreg_io::Result<()> {
        let mut entries = Vec::new();
        for (cell, ends) in (0..).zip(self.starts.windows(2)) {
            let entry = |at: i32| Entry {
                gene: self.rows[at as usize] as u32,
                cell,
                value: self.values[at as usize],
            };
            entries.clear();
            entries.extend((ends[0]..ends[1]).map(entry));
            visit(&entries);
        }
        Ok(())
    }
}

fn sparse(name: String, table: &ListSexp) -> savvy::Result<Source> {
    let mut symbols = strings(&field(table, "symbols")?).into_iter();
    let gene = |id| Gene { symbol: symbols.next().filter(|symbol| !symbol.is_empty() && *symbol != id), id };
    let genes = strings(&field(table, "genes")?).into_iter().map(gene).collect();
    let whole = |name| field::<IntegerSexp>(table, name).map(|vector| vector.to_vec());
    let values = field::<RealSexp>(table, "values")?.to_vec();
    let entries = Arc::new(Compressed { starts: whole("starts")?, rows: whole("rows")?, values });
    Ok(Source::Sparse(Sparse { name, genes, cells: strings(&field(table, "cells")?), entries }))
}
