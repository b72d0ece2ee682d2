//! Telling counts, linear values and logarithms apart.

use crate::data::TimeCourse;
use crate::settings::Scale;
use crate::statistics::{mean, median, range, sd};
use crate::{Error, Result};

/// No assay spans 2^40.
const LARGEST_LOG: f64 = 40.0;
/// Positive logarithms that all stay below this would span under 16-fold across a whole table.
const SMALLEST_LOG_SPAN: f64 = 4.0;

/// The scale, and the reason for it.
pub(super) fn settle(course: &TimeCourse, stated: Option<Scale>) -> Result<(Scale, String)> {
    let (low, high) = range(course.values());
    let (scale, reason) = match stated {
        Some(Scale::Counts) if low < 0.0 => {
            return Err(Error::Input(format!(
                "the table holds {low}, but counts cannot be negative; give ⟦scale=log⟧ or ⟦scale=linear⟧"
            )));
        }
        Some(Scale::Log) if high > 1000.0 => {
            return Err(Error::Input(format!(
                "the table holds {high}, which cannot be a logarithm; give ⟦scale=linear⟧ or ⟦scale=counts⟧"
            )));
        }
        Some(scale) => (scale, "as stated"),
        None if low >= 0.0 && course.values().iter().all(|v| v.is_nan() || v.fract() == 0.0) => {
            (Scale::Counts, "all values are whole numbers")
        }
        None if high > LARGEST_LOG => (Scale::Linear, "values are too large to be logarithms"),
        None if low < 0.0 => (Scale::Log, "values are small and some are negative"),
        None if high <= SMALLEST_LOG_SPAN => (Scale::Linear, "all values lie between 0 and 4"),
        None if spread_follows_level(course) => {
            (Scale::Linear, "genes with higher levels vary in proportion")
        }
        None => (Scale::Log, "values are small, and their spread does not follow their level"),
    };
    Ok((scale, reason.to_owned()))
}

/// Whether the upper quarter of genes, by level, varies about as much more than the quarter below
/// as its level is higher. Low genes are passed over, since log(1 + x) is linear there.
fn spread_follows_level(course: &TimeCourse) -> bool {
    let mut genes: Vec<(f64, f64)> = (0..course.genes().len())
        .map(|gene| (mean(course.row(gene)), sd(course.row(gene))))
        .filter(|(_, spread)| *spread > 0.0)
        .collect();
    genes.sort_by(|a, b| a.0.total_cmp(&b.0));
    let centre = |part: &[(f64, f64)]| {
        let (levels, spreads): (Vec<f64>, Vec<f64>) = part.iter().copied().unzip();
        (median(&levels), median(&spreads))
    };
    let (lower, upper) = genes[genes.len() / 2..].split_at(genes.len() / 4);
    let (lower, upper) = (centre(lower), centre(upper));
    let (level, spread) = (upper.0 / lower.0, upper.1 / lower.1);
    level > 1.5 && spread > level.powf(0.75)
}
