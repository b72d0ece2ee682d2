//! Each gene's nearest studied genes, and the families of near-identical genes that are hidden together.

use faer::Mat;
use rayon::prelude::*;

use crate::regulon::profiles::gather;

const NEIGHBOURS: usize = 48;
/// A family leaves most of a member's neighbours outside it.
const LARGEST_FAMILY: usize = NEIGHBOURS / 3;
/// Fewer unstudied genes do not show how far such genes lie from the studied ones.
const FEWEST_UNSTUDIED: usize = 20;
const BLOCK: usize = 128;

/// A studied gene, and its similarity to the gene whose neighbour it is.
#[derive(Clone, Copy)]
pub(super) struct Neighbour {
    pub gene: u32,
    pub similarity: f32,
}

/// For each gene, its nearest among the `studied`, nearest first.
pub(super) fn nearest(shapes: &Mat<f32>, studied: &[usize]) -> Vec<Vec<Neighbour>> {
    let references = gather(shapes, studied);
    let by_nearness =
        |a: &Neighbour, b: &Neighbour| b.similarity.total_cmp(&a.similarity).then(a.gene.cmp(&b.gene));
    let of_block = |block: usize| {
        let first = block * BLOCK;
        let similarities = references.transpose() * shapes.subcols(first, BLOCK.min(shapes.ncols() - first));
        (0..similarities.ncols()).map(move |column| {
            let (mut kept, mut bar) = (Vec::with_capacity(2 * NEIGHBOURS), f32::MIN);
            for (&similarity, &gene) in similarities.col_as_slice(column).iter().zip(studied) {
                if similarity > bar && gene != first + column {
                    kept.push(Neighbour { gene: gene as u32, similarity });
                    if kept.len() == 2 * NEIGHBOURS {
                        bar = kept.select_nth_unstable_by(NEIGHBOURS - 1, by_nearness).1.similarity;
                        kept.truncate(NEIGHBOURS);
                    }
                }
            }
            kept.sort_unstable_by(by_nearness);
            kept[..NEIGHBOURS.min(kept.len())].to_vec()
        })
    };
    (0..shapes.ncols().div_ceil(BLOCK)).into_par_iter().flat_map_iter(of_block).collect()
}

/// The `studied` genes in families.
///
/// A hidden gene is easily found again through its operon or its twin probe, which an unstudied gene
/// may not have among the studied. So the most alike are joined until a hidden gene has a close
/// neighbour left no more often than an `unstudied` gene has one: nearest-neighbour distance
/// matching (Milà et al. 2022).
pub(super) fn families(
    neighbours: &[Vec<Neighbour>],
    studied: &[usize],
    unstudied: &[usize],
) -> Vec<Vec<usize>> {
    let nearest = |genes: &[usize]| {
        let mut all: Vec<f32> =
            genes.iter().filter_map(|&g| Some(neighbours[g].first()?.similarity)).collect();
        all.sort_unstable_by(|a, b| b.total_cmp(a));
        all
    };
    let reference = if unstudied.len() < FEWEST_UNSTUDIED { Vec::new() } else { nearest(unstudied) };
    let close = match reference.len() {
        0 => nearest(studied).get(studied.len() / 4).copied().unwrap_or(1.0),
        count => reference[count / 2],
    };
    let mut pairs: Vec<(usize, Neighbour)> = (studied.iter())
        .flat_map(|&gene| neighbours[gene].iter().map(move |&neighbour| (gene, neighbour)))
        .filter(|pair| pair.1.similarity >= close)
        .collect();
    pairs.sort_by(|a, b| b.1.similarity.total_cmp(&a.1.similarity));

    let mut family_of: Vec<usize> = (0..neighbours.len()).collect();
    let mut families = vec![Vec::new(); neighbours.len()];
    studied.iter().for_each(|&gene| families[gene].push(gene));
    // A small prior must still have most of each regulon left when a family is hidden.
    let largest = (studied.len() / 25).clamp(2, LARGEST_FAMILY);
    let (mut has_neighbour, mut count) = (vec![false; neighbours.len()], 0);
    for (gene, neighbour) in pairs {
        let (own, other) = (family_of[gene], family_of[neighbour.gene as usize]);
        if own == other || has_neighbour[gene] {
            continue;
        }
        let as_close = reference.partition_point(|&similarity| similarity >= neighbour.similarity);
        let too_many = count * reference.len() >= as_close * studied.len();
        if too_many && families[own].len() + families[other].len() <= largest {
            let joining = std::mem::take(&mut families[other]);
            joining.iter().for_each(|&member| family_of[member] = own);
            families[own].extend(joining);
        } else {
            (has_neighbour[gene], count) = (true, count + 1);
        }
    }
    families.retain(|family| !family.is_empty());
    families
}
