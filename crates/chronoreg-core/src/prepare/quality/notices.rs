//! The faults of a table, in words.

use crate::prepare::Dataset;
use crate::statistics::range;
use crate::{Notice, some_of};

pub(super) fn describe(data: &Dataset) -> Vec<Notice> {
    let (quality, design, mut notices) = (&data.quality, data.course.design(), Vec::new());
    let names = |samples: &[usize]| {
        let mut names: Vec<&str> =
            samples.iter().map(|&sample| design.samples[sample].name.as_str()).collect();
        names.dedup();
        some_of(&names)
    };
    let id = |gene: usize| &data.course.genes()[gene].id;
    let all = || 0..design.samples.len();

    let shifts: Vec<f64> = quality.samples.iter().map(|sample| sample.shift).collect();
    let (low, high) = range(&shifts);
    if low < high {
        let largest = all().max_by(|&a, &b| shifts[a].abs().total_cmp(&shifts[b].abs()));
        notices.push(Notice::warning(format!(
            "whole samples are shifted against each other, as by unequal loading: from {low:+.1} to {high:+.1} \
             log2, most of all {}; the shifts are taken out",
            names(largest.as_slice())
        )));
    }
    let failed: Vec<usize> = all().filter(|&sample| quality.samples[sample].failed).collect();
    if !failed.is_empty() {
        notices.push(Notice::warning(format!(
            "left out as failed or mislabelled (far from their replicates and neighbours in time): {}",
            names(&failed)
        )));
    }
    if quality.samples.iter().any(|sample| sample.batch.is_some()) {
        let batches: Vec<String> = data.batches().iter().map(|batch| format!("({})", names(batch))).collect();
        notices.push(Notice::warning(format!(
            "the samples fall into {} groups that differ in most genes, as batches do: {}; each gene may have an \
             offset in each, as if the sample sheet declared them",
            batches.len(),
            some_of(&batches)
        )));
    }
    if let Some(&(gene, sample)) = quality.dropouts.first() {
        notices.push(Notice::warning(format!(
            "zeros in genes that are otherwise far above zero are taken as missing values: {} in all, such as {} in {}",
            quality.dropouts.len(),
            id(gene),
            names(&[sample])
        )));
    }
    if !quality.duplicates.is_empty() {
        let pairs: Vec<String> = quality
            .duplicates
            .iter()
            .map(|&(copy, original)| format!("{} (of {})", id(copy), id(original)))
            .collect();
        notices.push(Notice::warning(format!(
            "near-identical rows are taken as copies of one gene, whose first row stands for them as a regulator: {}",
            some_of(&pairs)
        )));
    }
    notices
}
