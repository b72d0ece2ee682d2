//! Zeros that stand for missing values.
//!
//! A zero is suspect in a gene whose other values are all far above zero. It is contradicted if a
//! replicate has a value, or the times on both sides do. Where most suspect zeros of a table are
//! contradicted, the table writes gaps as zeros; elsewhere only a replicate overrules one, since a
//! gene may be off until it is induced.

use super::neighbours::Neighbours;
use crate::prepare::Dataset;
use crate::settings::Scale;
use crate::statistics::{mean, median, range};

/// A gene that always has so many reads does not lose all of them by chance.
const READS: f64 = 20.0;
/// Linear values have no unit, so there the bar is this share of the typical gene's level.
const SHARE_OF_TYPICAL: f64 = 0.1;
/// Fewer contradicted zeros show no habit of a table.
const HABIT: usize = 5;

/// The gene and the sample of each, rising.
pub(super) fn find(data: &Dataset, genes: &[usize], neighbours: &Neighbours) -> Vec<(usize, usize)> {
    let course = &data.course;
    let far_above_zero = match data.scale {
        Scale::Counts => READS,
        Scale::Log => READS.log2(),
        Scale::Linear => {
            SHARE_OF_TYPICAL * median(&genes.iter().map(|&gene| mean(course.row(gene))).collect::<Vec<_>>())
        }
    };
    let (mut suspect, mut overruled, mut contradicted) = (Vec::new(), Vec::new(), 0);
    for &gene in genes.iter().filter(|&&gene| course.row(gene).contains(&0.0)) {
        let values: Vec<f64> =
            course.row(gene).iter().map(|&v| if v == 0.0 { f64::NAN } else { v }).collect();
        let (zeros, id) = (values.iter().filter(|value| value.is_nan()).count(), &course.genes()[gene].id);
        if range(&values).0 < far_above_zero || 2 * zeros > values.len() {
            continue;
        }
        for (index, point) in neighbours.points.iter().enumerate() {
            let has_value = |point| !neighbours.level(&values, point).is_nan();
            for &sample in point.samples.iter().filter(|&&sample| course.row(gene)[sample] == 0.0) {
                let shallow = range(&values).0 * data.size_factors[sample] < far_above_zero;
                if shallow
                    || course.design().samples[sample].perturbations.iter().any(|done| &done.gene == id)
                {
                    continue;
                }
                suspect.push((gene, sample));
                overruled.extend(has_value(Some(index)).then_some((gene, sample)));
                contradicted +=
                    usize::from(has_value(Some(index)) || has_value(point.before) && has_value(point.after));
            }
        }
    }
    let mut found =
        if contradicted >= HABIT && 2 * contradicted > suspect.len() { suspect } else { overruled };
    found.sort_unstable();
    found
}
