//! How the levels of an attribute lie across the times of the series.

use std::collections::{BTreeMap, HashMap};

/// What an attribute would do to the series if it were to split them.
#[derive(Debug, Default)]
pub(super) struct Crossing<'a> {
    /// The levels within the series that has most.
    pub levels: Vec<&'a str>,
    /// Samples that would be replicates differ in it.
    pub separates: bool,
    /// Its levels run side by side, though perhaps never at the same time.
    pub interleaves: bool,
    /// Most samples would be in a series of several times.
    pub makes_courses: bool,
    /// Its levels are at most of the times of their series.
    pub is_complete: bool,
    /// Each level has the same number of samples at most of its times, as a plan gives and chance does not.
    pub is_regular: bool,
    /// Each level has several samples at most of its times.
    pub is_replicated: bool,
}

/// Samples are counted at each time, which is kept as its rank.
type Course = BTreeMap<usize, usize>;

impl<'a> Crossing<'a> {
    /// `ranks` has the rank of each sample's time.
    pub fn of(series: &[String], levels: &'a [String], ranks: &[Option<usize>]) -> Self {
        let mut all: BTreeMap<&str, BTreeMap<&str, Course>> = BTreeMap::new();
        for ((series, level), rank) in series.iter().zip(levels).zip(ranks) {
            if let Some(rank) = rank {
                *all.entry(series).or_default().entry(level).or_default().entry(*rank).or_default() += 1;
            }
        }
        let mut crossing = Self { is_regular: true, is_replicated: true, ..Self::default() };
        let (mut filled, mut possible, mut samples, mut in_courses) = (0, 0, 0, 0);
        for courses in all.values().filter(|courses| courses.len() > 1) {
            if courses.len() > crossing.levels.len() {
                crossing.levels = courses.keys().copied().collect();
            }
            let mut levels_at = Course::new();
            courses
                .values()
                .flat_map(Course::keys)
                .for_each(|&rank| *levels_at.entry(rank).or_default() += 1);
            crossing.separates |= levels_at.values().any(|&count| count > 1);
            crossing.interleaves |= interleave(courses.values());
            // A start that only one level has is shared by all.
            let start = levels_at.first_key_value().filter(|(_, count)| **count == 1).map(|(rank, _)| *rank);
            for course in courses.values().filter(|course| course.keys().any(|&rank| Some(rank) != start)) {
                let sizes: Vec<usize> =
                    course.iter().filter(|(r, _)| Some(**r) != start).map(|(_, n)| *n).collect();
                filled += sizes.len();
                possible += levels_at.len() - usize::from(start.is_some());
                samples += sizes.iter().sum::<usize>();
                in_courses += if course.len() > 1 { sizes.iter().sum() } else { 0 };
                crossing.is_regular &= course.len() > 1 && 3 * commonest(&sizes) >= 2 * sizes.len();
                crossing.is_replicated &= 2 * sizes.iter().filter(|&&size| size > 1).count() > sizes.len();
            }
        }
        crossing.makes_courses = samples > 0 && 3 * in_courses >= 2 * samples;
        crossing.is_complete = 4 * filled >= 3 * possible;
        crossing
    }

    /// Whether it splits replicates into time courses.
    pub fn divides(&self) -> bool {
        self.separates && self.makes_courses
    }

    /// Whether it does so as the factor of a design would.
    pub fn is_crossed(&self) -> bool {
        self.divides() && (self.is_complete || self.is_regular && self.is_replicated)
    }
}

/// Whether two courses each have a time within the other's span. A drug that is given and washed out has not.
fn interleave<'a>(courses: impl Iterator<Item = &'a Course>) -> bool {
    let span = |course: &'a Course| Some((*course.first_key_value()?.0, *course.last_key_value()?.0, course));
    let mut spans: Vec<_> = courses.filter_map(span).collect();
    spans.sort_unstable_by_key(|&(start, ..)| start);
    spans.windows(2).any(|pair| pair[0].2.range(pair[1].0..=pair[1].1).next().is_some())
}

/// How often the commonest of `sizes` occurs.
fn commonest(sizes: &[usize]) -> usize {
    let mut counts = HashMap::new();
    sizes.iter().for_each(|size| *counts.entry(size).or_insert(0) += 1);
    counts.into_values().max().unwrap_or(0)
}

/// The rank of each time. No two cells share a pseudotime, so they are ranked in a few stretches.
pub(super) fn ranks(times: &[Option<f64>], pseudotime: bool) -> Vec<Option<usize>> {
    const STRETCHES: usize = 6;
    let mut sorted: Vec<f64> = times.iter().flatten().copied().collect();
    sorted.sort_by(f64::total_cmp);
    let rank = |time: f64| match sorted.partition_point(|&other| other < time) {
        rank if pseudotime => rank * STRETCHES / sorted.len(),
        rank => rank,
    };
    times.iter().map(|time| time.map(rank)).collect()
}
