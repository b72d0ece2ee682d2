//! The `!Sample_` lines of a GEO series matrix.

use std::collections::{BTreeMap, HashSet};

use chronoreg_core::{Notice, some_of};

use crate::read::design::Attribute;
use crate::read::frame::Frame;
use crate::read::number::quoted;
use crate::read::vocabulary::key;

const SOURCE: &str = "source name";
/// No more characteristics than this are kept.
const MOST: usize = 100;

/// What is said of one channel of one array, by the key of each characteristic.
type Channel = BTreeMap<String, String>;

/// The attributes of the samples in `columns`. Characteristics are `key: value`, and the keys need neither line
/// up nor be spelled alike between samples.
pub(in crate::read::expression) fn series_matrix(frame: &Frame, columns: &[usize]) -> Vec<Attribute> {
    let grid = frame.grid;
    if !(0..frame.head).any(|row| grid.cell(row, 0).starts_with("!Sample_")) {
        return Vec::new();
    }
    let (mut titles, mut spellings) = (None, BTreeMap::<String, String>::new());
    let mut arrays = vec![[Channel::new(), Channel::new()]; columns.len()];
    for row in 0..frame.head {
        let cells = columns.iter().map(|&column| grid.cell(row, column).into_owned());
        let line = grid.cell(row, 0);
        let (is_source, channel) = match line.strip_prefix("!Sample_") {
            Some("title") => {
                titles = Some(cells.collect::<Vec<_>>());
                continue;
            }
            Some(field @ ("source_name_ch1" | "source_name_ch2")) => (true, field.ends_with('2')),
            Some(field @ ("characteristics_ch1" | "characteristics_ch2")) => (false, field.ends_with('2')),
            _ => continue,
        };
        for (array, cell) in arrays.iter_mut().zip(cells).filter(|(_, cell)| !cell.is_empty()) {
            let (name, value) = if is_source {
                (SOURCE, &*cell)
            } else {
                cell.split_once(':').unwrap_or(("characteristics", &cell))
            };
            if spellings.len() < MOST || spellings.contains_key(&key(name)) {
                spellings.entry(key(name)).or_insert_with(|| name.trim().to_owned());
                array[usize::from(channel)].insert(key(name), value.trim().to_owned());
            }
        }
    }
    let sides = sides_of_samples(&arrays);
    let on = |side: usize| -> Vec<String> {
        columns
            .iter()
            .zip(&sides)
            .filter(|(_, its)| **its == side)
            .map(|(&c, _)| quoted(&frame.names[c]))
            .collect()
    };
    let fewer = std::cmp::min_by_key(on(1), on(0), Vec::len);
    if !fewer.is_empty() {
        grid.notify(Notice::warning(format!(
            "the dyes are swapped in {}; their ratios are taken as they are, and may need negating",
            some_of(&fewer)
        )));
    }
    let attribute = |(key, name): (&String, &String)| {
        let values =
            arrays.iter().zip(&sides).map(|(array, &side)| array[side].get(key).cloned().unwrap_or_default());
        Attribute::new(name, values.collect())
    };
    let mut attributes: Vec<Attribute> = spellings.iter().map(attribute).collect();
    attributes.retain(|it| it.values.iter().any(|value| !value.is_empty()));
    attributes.sort_by_key(|it| it.title == SOURCE);
    titles.map(|titles| Attribute::new("title", titles)).into_iter().chain(attributes).collect()
}

/// For each array, the channel that holds the sample: not the reference that all arrays share, or else the one
/// that varies more.
fn sides_of_samples(arrays: &[[Channel; 2]]) -> Vec<usize> {
    let variety = |side: usize| arrays.iter().map(|array| &array[side]).collect::<HashSet<_>>().len();
    let usual = usize::from(variety(1) > variety(0));
    let is_shared = |channel: &&Channel| arrays.iter().all(|array| array.contains(channel));
    let reference = arrays.first().and_then(|first| [&first[1], &first[0]].into_iter().find(is_shared));
    let side = |array: &[Channel; 2]| match reference {
        Some(reference) if array[0] != array[1] => usize::from(array[0] == *reference),
        _ => usual,
    };
    arrays.iter().map(side).collect()
}
