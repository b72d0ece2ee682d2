//! Which columns are single cells, and which of them make a pool.

use std::collections::{BTreeMap, HashMap};

use chronoreg_core::data::{Design, Sample};
use chronoreg_core::{Notice, some_of};

/// With this many columns to a sample they are cells, as nobody has that many replicates,
const CELLS_A_SAMPLE: usize = 100;
/// and with this many if most values are zero.
const SPARSE_CELLS_A_SAMPLE: usize = 20;
/// A sample with fewer cells, where others have far more, is mostly counting noise.
const FEWEST_CELLS: usize = 10;
/// Cells on pseudotime stay single up to this many values, since their variation holds evidence too.
const MOST_SINGLE_VALUES: usize = 25_000_000;
/// Four for each point of the fit's time grid, so that their scatter shows the noise.
const POOLS_A_BRANCH: usize = 96;

/// Cells that count as one sample.
pub(super) struct Pool {
    pub sample: Sample,
    /// Indices into the samples of the design.
    pub cells: Vec<usize>,
}

/// The pools of a design, unless its columns are to stay as they are. `stated` says whether they are
/// cells; otherwise that follows from their number, and from whether the table `is_sparse`.
pub(super) fn pools(
    design: &Design,
    genes: usize,
    stated: Option<bool>,
    is_sparse: impl FnOnce() -> bool,
    notices: &mut Vec<Notice>,
) -> Option<Vec<Pool>> {
    if design.pseudotime {
        let is_large = genes * design.samples.len() > MOST_SINGLE_VALUES;
        return stated.unwrap_or(is_large).then(|| along_branches(design));
    }
    let mut pools = by_sample(design);
    let mut sizes: Vec<usize> =
        pools.iter().flat_map(|pool| pool.cells.iter().map(|_| pool.cells.len())).collect();
    sizes.sort_unstable();
    // That of the median cell, which a few stray labels do not move.
    let typical = *sizes.get(sizes.len() / 2)?;
    let is_known = design.samples[0].cells.is_some();
    if !stated.unwrap_or_else(|| {
        is_known || typical >= CELLS_A_SAMPLE || typical >= SPARSE_CELLS_A_SAMPLE && is_sparse()
    }) {
        return None;
    }
    let small = pools.extract_if(.., |pool| pool.cells.len() < FEWEST_CELLS.min(typical / 4));
    let small: Vec<String> =
        small.map(|pool| format!("{} ({})", pool.sample.name, pool.cells.len())).collect();
    if !small.is_empty() {
        notices
            .push(Notice::warning(format!("samples with too few cells are left out: {}", some_of(&small))));
    }
    Some(pools)
}

/// The cells that agree in all that the design says of them.
fn by_sample(design: &Design) -> Vec<Pool> {
    let groups =
        grouped(design, |s| (&s.series, s.time.map(f64::to_bits), &s.replicate, &s.batch, &s.perturbations));
    // A control that several series share keeps one name.
    let mut names: HashMap<(&str, usize), String> = HashMap::new();
    let pool = |cells: Vec<usize>| {
        let first = &design.samples[cells[0]];
        let name = names.entry((&first.name, cells.len())).or_insert_with(|| {
            let time =
                first.time.map(|time| format!("{time}{}", design.unit.map_or("", |unit| unit.symbol())));
            name(first, [time, first.replicate.clone(), first.batch.clone()])
        });
        Pool {
            sample: Sample { name: name.clone(), cells: Some(cells.len() as u32), ..first.clone() },
            cells,
        }
    };
    groups.map(pool).collect()
}

/// Equally many neighbours along each branch. Batches are mixed, or each would get only a few long pools.
fn along_branches(design: &Design) -> Vec<Pool> {
    let time = |cell: usize| design.samples[cell].time.unwrap_or(f64::NAN);
    let mut pools = Vec::new();
    for mut branch in grouped(design, |sample| (&sample.series, &sample.perturbations)) {
        branch.sort_by(|&a, &b| time(a).total_cmp(&time(b)));
        let (first, count) = (&design.samples[branch[0]], POOLS_A_BRANCH.min(branch.len()));
        for k in 0..count {
            let cells = branch[k * branch.len() / count..(k + 1) * branch.len() / count].to_vec();
            let sample = Sample {
                name: name(first, [Some(format!("pool{:02}", k + 1))]),
                time: Some(cells.iter().map(|&cell| time(cell)).sum::<f64>() / cells.len() as f64),
                replicate: None,
                batch: None,
                cells: Some(cells.len() as u32),
                ..first.clone()
            };
            pools.push(Pool { sample, cells });
        }
    }
    pools
}

/// The samples with equal keys, each group by name, so that the order of the input does not matter.
fn grouped<'a, K: Ord>(
    design: &'a Design,
    key: impl Fn(&'a Sample) -> K,
) -> impl Iterator<Item = Vec<usize>> {
    let mut groups: BTreeMap<K, Vec<usize>> = BTreeMap::new();
    for (index, sample) in design.samples.iter().enumerate() {
        groups.entry(key(sample)).or_default().push(index);
    }
    groups.into_values().map(|mut group| {
        group.sort_by_key(|&index| &design.samples[index].name);
        group
    })
}

fn name(sample: &Sample, details: impl IntoIterator<Item = Option<String>>) -> String {
    let perturbed = sample.perturbations.iter().map(|perturbation| perturbation.gene.clone());
    let words = [sample.series.clone()].into_iter().chain(perturbed).chain(details.into_iter().flatten());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_")
}
