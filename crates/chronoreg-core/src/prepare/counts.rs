//! Library sizes of raw counts.

use crate::data::TimeCourse;
use crate::statistics::{mean, median};
use crate::{Error, Notice, Result};

/// With fewer genes than this, the median gene is no yardstick for the depth of a library.
pub(super) const FEWEST_GENES: usize = 20;

/// Divides each sample by its size factor, and returns the factors.
pub(super) fn normalise(course: &mut TimeCourse, notices: &mut Vec<Notice>) -> Result<Vec<f64>> {
    let samples = &course.design().samples;
    if course.genes().len() < FEWEST_GENES {
        notices.push(Notice::warning(format!(
            "library sizes cannot be estimated from under {FEWEST_GENES} genes, so counts are taken as they are"
        )));
        return Ok(vec![1.0; samples.len()]);
    }
    let mut factors = median_ratios(course).unwrap_or_else(|| {
        notices.push(Notice::note("few genes have reads in every sample, so library sizes are their totals"));
        totals(course)
    });
    if let Some(empty) = factors.iter().position(|&f| f == 0.0) {
        return Err(Error::Input(format!(
            "sample {} has no reads at all; leave it out of the table or the sample sheet",
            samples[empty].name
        )));
    }
    let typical = mean(&factors);
    factors.iter_mut().for_each(|factor| *factor /= typical);
    for row in course.rows_mut() {
        row.iter_mut().zip(&factors).for_each(|(value, factor)| *value /= factor);
    }
    Ok(factors)
}

/// Each sample's median ratio to the geometric mean over samples (Anders and Huber 2010), which a few
/// strongly induced genes cannot shift. There are none where too few genes are without a zero.
///
/// Gaps are skipped. A gene that lacks a deep sample has too low a mean, so with gaps the means are
/// taken again at the depths found so far, as in a median polish.
pub(super) fn median_ratios(course: &TimeCourse) -> Option<Vec<f64>> {
    const ROUNDS_WITH_GAPS: usize = 4;
    let width = course.design().samples.len();
    let is_usable = |row: &&[f64]| !row.iter().any(|&v| v <= 0.0) && row.iter().any(|v| !v.is_nan());
    let rows: Vec<&[f64]> = course.values().chunks(width).filter(is_usable).collect();
    if rows.len() < FEWEST_GENES {
        return None;
    }
    let has_gaps = rows.iter().any(|row| row.iter().any(|v| v.is_nan()));
    let (mut factors, mut logs) = (vec![1.0; width], vec![0.0; width]);
    for _ in 0..if has_gaps { ROUNDS_WITH_GAPS } else { 1 } {
        let centre = |row: &&[f64]| {
            logs.iter_mut().zip(*row).zip(&factors).for_each(|((log, v), factor)| *log = (v / factor).ln());
            mean(&logs).exp()
        };
        let centres: Vec<f64> = rows.iter().map(centre).collect();
        for (s, factor) in factors.iter_mut().enumerate() {
            *factor =
                median(&rows.iter().zip(&centres).map(|(row, centre)| row[s] / centre).collect::<Vec<_>>());
        }
    }
    factors.iter().all(|factor| factor.is_finite()).then_some(factors)
}

/// Each sample's total. Where it has gaps, the genes that it lacks are taken to have their usual share.
pub(super) fn totals(course: &TimeCourse) -> Vec<f64> {
    let width = course.design().samples.len();
    let (mut totals, mut lacking, mut all) = (vec![0.0; width], vec![0.0; width], 0.0);
    for row in course.values().chunks(width) {
        let usual = mean(row).max(0.0);
        all += usual;
        for (s, &value) in row.iter().enumerate() {
            if value.is_nan() { lacking[s] += usual } else { totals[s] += value }
        }
    }
    let complete =
        |(total, lacking): (f64, f64)| if total > 0.0 { total / (1.0 - lacking / all) } else { 0.0 };
    totals.into_iter().zip(lacking).map(complete).collect()
}
