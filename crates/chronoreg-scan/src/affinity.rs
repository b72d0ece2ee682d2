//! Total binding affinity (Foat et al. 2006): a motif's likelihood ratio, summed over every position
//! and both strands of a promoter.
//!
//! A ratio is a product over positions, so it is looked up three bases at a time, with no logarithm.
//! The lanes of a vector are different motifs and strands, which all read the same three bases.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use chronoreg_core::{Monitor, Result};
use pulp::{Arch, Simd};
use pulp_macro::with_simd;
use rayon::prelude::*;

use crate::motif::Motif;
use crate::promoters::{Promoters, UNKNOWN};

/// Sixteen motifs on two strands. Their tables then fit the first-level cache.
const LANES: usize = 32;
const WORD: usize = 3;
/// The 125 words of A, C, G, T and N, rounded up so that a mask replaces the bounds check.
const WORDS: usize = 128;
/// Positions summed in single precision before the sum passes to double.
const RUN: usize = 4096;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Lanes([f32; LANES]);

/// For each word, its ratio in each lane at three successive positions of the motifs.
type Table = [Lanes; WORDS];

/// A motif's best promoters, each with a weight above 0 and at most 1.
pub(crate) type Best = Vec<(usize, f64)>;

/// For each motif, up to `top` promoters.
pub(crate) fn best_promoters(
    motifs: &[&Motif],
    promoters: Promoters,
    top: usize,
    monitor: &dyn Monitor,
) -> Result<Vec<Best>> {
    let background = promoters.background();
    let mean_sites = 2.0 * promoters.known_bases() as f64 / promoters.list.len() as f64;
    let widest = motifs.iter().map(|motif| motif.counts.len()).max().unwrap_or(0);
    let words = into_words(promoters.bases, widest);
    // A group costs as much as its widest motif.
    let mut order: Vec<usize> = (0..motifs.len()).collect();
    order.sort_by_key(|&motif| std::cmp::Reverse(motifs[motif].counts.len()));
    let (done, total) = (AtomicUsize::new(0), order.len().div_ceil(LANES / 2));
    let scan = |group: &[usize]| {
        let (ratios, means): (Vec<_>, Vec<f64>) =
            group.iter().map(|&motif| motifs[motif].ratios(background)).unzip();
        let tables = tables(&ratios);
        let mut affinities = vec![Vec::with_capacity(promoters.list.len()); group.len()];
        for promoter in &promoters.list {
            monitor.check()?;
            let sums = affinity(&tables, &words, &promoter.stretches);
            affinities.iter_mut().zip(sums).for_each(|(list, sum)| list.push(sum));
        }
        monitor.progress(done.fetch_add(1, Ordering::Relaxed) + 1, total);
        let best = affinities.iter().zip(means).map(|(list, mean)| weigh(list, mean * mean_sites, top));
        Ok(group.iter().copied().zip(best).collect())
    };
    let groups: Vec<Vec<(usize, Best)>> =
        order.par_chunks(LANES / 2).with_max_len(1).map(scan).collect::<Result<_>>()?;
    let mut best = groups.concat();
    best.sort_by_key(|&(motif, _)| motif);
    Ok(best.into_iter().map(|(_, best)| best).collect())
}

/// Weighs by log affinity, from 1 for the best promoter to 0 for the first that is left out, or for
/// the affinity that `chance` would give if that is higher. Promoters that tie share their fate.
fn weigh(affinities: &[f64], chance: f64, top: usize) -> Best {
    let mut best: Best = affinities.iter().copied().enumerate().filter(|&(_, sum)| sum > chance).collect();
    let floor = match best.len() > top {
        true => best.select_nth_unstable_by(top, |one, other| other.1.total_cmp(&one.1)).1.1,
        false => chance,
    };
    let highest = best.iter().map(|&(_, sum)| sum).fold(floor, f64::max);
    let kept = best.into_iter().filter(|&(_, sum)| sum > floor);
    kept.map(|(promoter, sum)| (promoter, (sum / floor).ln() / (highest / floor).ln())).collect()
}

/// Replaces each base by the word that starts there, and leaves room for a motif to overhang the end.
fn into_words(mut bases: Vec<u8>, widest: usize) -> Vec<u8> {
    bases.resize(bases.len() + widest + 2 * WORD, UNKNOWN);
    for at in 0..=bases.len() - WORD {
        bases[at] = 25 * bases[at] + 5 * bases[at + 1] + bases[at + 2];
    }
    bases
}

/// An unknown base rules a site out; past a motif's end, any base leaves its ratio alone.
fn tables(motifs: &[Vec<[f64; 4]>]) -> Vec<Table> {
    let widest = motifs.iter().map(Vec::len).max().unwrap_or(0);
    let mut tables = vec![[Lanes([0.0; LANES]); WORDS]; widest.div_ceil(WORD)];
    for (motif, forward) in motifs.iter().enumerate() {
        let reverse: Vec<[f64; 4]> = forward.iter().rev().map(|&[a, c, g, t]| [t, g, c, a]).collect();
        for (strand, columns) in [forward, &reverse].into_iter().enumerate() {
            let ratio = |at: usize, base: usize| {
                columns.get(at).map_or(1.0, |column: &[f64; 4]| column.get(base).copied().unwrap_or(0.0))
            };
            for (table, at) in tables.iter_mut().zip((0..).step_by(WORD)) {
                for (word, lanes) in table.iter_mut().enumerate() {
                    let product =
                        ratio(at, word / 25) * ratio(at + 1, word / 5 % 5) * ratio(at + 2, word % 5);
                    lanes.0[2 * motif + strand] = product as f32;
                }
            }
        }
    }
    tables
}

/// Each motif's summed ratio over the sites that start in `stretches`.
fn affinity(tables: &[Table], words: &[u8], stretches: &[Range<usize>]) -> [f64; LANES / 2] {
    let mut total = [0.0; LANES / 2];
    for stretch in stretches {
        for start in stretch.clone().step_by(RUN) {
            let end = stretch.end.min(start + RUN);
            let sums = sum_sites(tables, &words[start..end + WORD * (tables.len() - 1)]);
            for (lane, sum) in sums.0.into_iter().enumerate() {
                total[lane / 2] += f64::from(sum);
            }
        }
    }
    total
}

#[with_simd(sum_sites = Arch::new())]
#[inline(always)]
fn sum_sites_with<S: Simd>(simd: S, tables: &[Table], words: &[u8]) -> Lanes {
    // With the number of tables known, the compiler unrolls the product and keeps it in registers.
    macro_rules! unrolled {
        ($($count:literal)*) => {
            match tables.len() {
                $($count => sum_products(simd, &tables[..$count], words),)*
                _ => sum_products(simd, tables, words),
            }
        };
    }
    unrolled!(2 3 4 5 6 7)
}

#[inline(always)]
fn sum_products<S: Simd>(simd: S, tables: &[Table], words: &[u8]) -> Lanes {
    let mut sums = Lanes([0.0; LANES]);
    for site in words.windows(WORD * (tables.len() - 1) + 1) {
        let mut products = tables[0][usize::from(site[0]) % WORDS];
        for at in 1..tables.len() {
            let ratios = S::as_simd_f32s(&tables[at][usize::from(site[WORD * at]) % WORDS].0).0;
            for (product, &ratio) in S::as_mut_simd_f32s(&mut products.0).0.iter_mut().zip(ratios) {
                *product = simd.mul_f32s(*product, ratio);
            }
        }
        for (sum, &product) in
            S::as_mut_simd_f32s(&mut sums.0).0.iter_mut().zip(S::as_simd_f32s(&products.0).0)
        {
            *sum = simd.add_f32s(*sum, product);
        }
    }
    sums
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn site_by_site(ratios: &[[f64; 4]], bases: &[u8]) -> f64 {
        let sites = bases.windows(ratios.len()).filter(|site| !site.contains(&UNKNOWN));
        let both_strands = |site: &[u8]| {
            let forward = ratios.iter().zip(site).map(|(column, &base)| column[usize::from(base)]);
            let reverse =
                ratios.iter().zip(site.iter().rev()).map(|(column, &base)| column[usize::from(3 - base)]);
            forward.product::<f64>() + reverse.product::<f64>()
        };
        sites.map(both_strands).sum()
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn vectors_agree_with_a_scalar_loop(
            motifs in (2..30usize).prop_flat_map(|widest| vec(vec([0.1..3.0, 0.1..3.0, 0.1..3.0, 0.1..3.0], 1..widest), 1..=16)),
            bases in vec(prop_oneof![40 => 0..4u8, 1 => Just(UNKNOWN)], 0..200),
        ) {
            let whole = 0..bases.len();
            let sums = affinity(&tables(&motifs), &into_words(bases.clone(), 30), &[whole]);
            for (motif, sum) in motifs.iter().zip(sums) {
                let expected = site_by_site(motif, &bases);
                prop_assert!((sum - expected).abs() <= 1e-4 * expected, "{sum} against {expected}");
            }
        }
    }

    #[test]
    fn a_long_stretch_counts_each_site_once() {
        let (motif, whole) = (vec![[1.0; 4]; 7], 0..2 * RUN + 10);
        let sums = affinity(&tables(&[motif]), &into_words(vec![1; whole.end], 7), &[whole]);
        assert_eq!(sums[0], 2.0 * (2 * RUN + 4) as f64);
    }

    #[test]
    fn weights_fall_to_zero_at_the_first_promoter_left_out() {
        let mut best = weigh(&[10.0, 1000.0, 0.5, 100.0, 10.0], 1.0, 3);
        best.sort_by_key(|&(promoter, _)| promoter);
        assert_eq!(best, [(1, 1.0), (3, 0.5)]);
    }
}
