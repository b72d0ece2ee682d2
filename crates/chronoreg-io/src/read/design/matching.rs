//! Which sample of the expression table each row of a sample sheet means.

use std::collections::{HashMap, HashSet};

use crate::read::number::parse_number;
use crate::read::vocabulary::fold;

/// For each name, the places of the labels that it may mean.
pub(super) type Places = Vec<Vec<usize>>;

/// How many labels are meant by a name that means no other.
pub(super) fn hits(places: &Places) -> usize {
    places.iter().filter(|places| places.len() == 1).collect::<HashSet<_>>().len()
}

/// Finds labels by their exact name, or else by what R, Excel and pipelines leave of it.
pub(super) struct Lookup<'a> {
    exact: HashMap<&'a str, Vec<usize>>,
    loose: HashMap<String, Vec<usize>>,
}

impl<'a> Lookup<'a> {
    pub fn new(labels: &'a [String]) -> Self {
        let mut lookup = Self { exact: HashMap::new(), loose: HashMap::new() };
        for (at, label) in labels.iter().enumerate().filter(|(_, label)| !label.is_empty()) {
            lookup.exact.entry(label).or_default().push(at);
            lookup.loose.entry(canonical(label)).or_default().push(at);
        }
        lookup.loose.remove("");
        lookup
    }

    pub fn find(&self, names: &[String]) -> Places {
        let find = |name: &String| self.exact.get(&**name).or_else(|| self.loose.get(&canonical(name)));
        // Two places show that a name is ambiguous as well as a thousand do.
        names.iter().map(|name| find(name).into_iter().flatten().copied().take(2).collect()).collect()
    }
}

/// Matches names and labels of which one side adds words: a measure, a folder, or the ending of a file.
pub(super) fn by_words(names: &[String], labels: &[String]) -> Places {
    let mut within_labels = vec![Vec::new(); names.len()];
    for (label, inner) in longest_within(labels, names).into_iter().enumerate() {
        inner.into_iter().for_each(|name| within_labels[name].push(label));
    }
    let within_names = longest_within(names, labels);
    if hits(&within_names) > hits(&within_labels) { within_names } else { within_labels }
}

/// For each of `long`, those of `short` that spell its longest run of words, unless two runs are as long.
fn longest_within(long: &[String], short: &[String]) -> Places {
    const MOST_WORDS: usize = 24;
    const MOST_ROWS: usize = 64;
    let words = |text: &String| -> Vec<String> {
        let text = fold(text);
        let words = text.split(|c: char| !c.is_alphanumeric() && c != '+').filter(|word| !word.is_empty());
        words.take(MOST_WORDS).map(str::to_owned).collect()
    };
    let mut index: HashMap<Vec<String>, Vec<usize>> = HashMap::new();
    short.iter().enumerate().for_each(|(at, text)| index.entry(words(text)).or_default().push(at));
    let find = |text: &String| {
        let words = words(text);
        let runs = |length| words.windows(length).filter_map(|run| index.get(run)).collect::<HashSet<_>>();
        let longest = (1..=words.len()).rev().map(runs).find(|found| !found.is_empty());
        longest
            .filter(|found| found.len() == 1)
            .into_iter()
            .flatten()
            .flatten()
            .copied()
            .take(MOST_ROWS)
            .collect()
    };
    long.iter().map(find).collect()
}

/// A name without case, R's `X` and dots, or the folder and the endings of an alignment file.
fn canonical(name: &str) -> String {
    let mut name = fold(name);
    if let Some(stem) =
        [".bam", ".sam", ".cram", ".cel", ".cel.gz"].iter().find_map(|ending| name.strip_suffix(ending))
    {
        let mut stem = stem.rsplit(['/', '\\']).next().unwrap_or(stem);
        let steps = ["out", "sortedbycoord", "aligned", "sorted", "sort", "dedup", "markdup"];
        while let Some(shorter) = steps.iter().find_map(|step| stem.strip_suffix(step)) {
            stem = shorter.trim_end_matches(['.', '_', '-']);
        }
        name = stem.to_owned();
    }
    let name =
        name.strip_prefix('x').filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit())).unwrap_or(&name);
    parse_number(name).map_or_else(
        || name.replace(|c: char| !c.is_alphanumeric() && c != '+', "."),
        |number| number.to_string(),
    )
}
