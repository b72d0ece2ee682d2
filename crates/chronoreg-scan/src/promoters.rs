//! The sequences to scan, and the genes that each belongs to.

use std::ops::Range;

use chronoreg_core::data::Gene;

use crate::factors::Named;

/// The code of an ambiguous base, and of the gap between two stretches. A, C, G and T are 0 to 3.
pub(crate) const UNKNOWN: u8 = 4;
/// The most bases of all promoters together.
pub(crate) const MOST_BASES: usize = 2_000_000_000;

/// The code of a letter, unless it stands for no nucleotide. Soft-masked repeats are scanned.
pub(crate) fn code(letter: u8) -> Option<u8> {
    match letter.to_ascii_uppercase() {
        b'A' => Some(0),
        b'C' => Some(1),
        b'G' => Some(2),
        b'T' | b'U' => Some(3),
        b'N' | b'X' | b'R' | b'Y' | b'S' | b'W' | b'K' | b'M' | b'B' | b'D' | b'H' | b'V' | b'-' => {
            Some(UNKNOWN)
        }
        _ => None,
    }
}

/// The promoter of a gene or of an operon.
#[derive(Clone, Debug, Default)]
pub(crate) struct Promoter {
    /// Indices into [`Promoters::genes`].
    pub genes: Vec<usize>,
    /// Its stretches of [`Promoters::bases`]. An [`UNKNOWN`] follows each, so that no site spans two.
    pub stretches: Vec<Range<usize>>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Promoters {
    pub genes: Vec<Gene>,
    pub list: Vec<Promoter>,
    /// Codes of bases. Both strands are scanned, so a stretch may lie either way round.
    pub bases: Vec<u8>,
}

impl Promoters {
    pub fn names(&self) -> impl Iterator<Item = Named<'_>> {
        self.genes.iter().map(|gene| (gene, &[][..]))
    }

    pub fn known_bases(&self) -> usize {
        self.bases.iter().filter(|&&base| base != UNKNOWN).count()
    }

    /// The frequencies of A, C, G and T over both strands.
    pub fn background(&self) -> [f64; 4] {
        let strong = self.bases.iter().filter(|&&base| base == 1 || base == 2).count();
        let gc = (strong + 1) as f64 / (self.known_bases() + 2) as f64;
        [1.0 - gc, gc, gc, 1.0 - gc].map(|share| share / 2.0)
    }
}
