//! A factor's preference for each base at each position of its site.

/// The share of background in every column, so that one mismatch weakens a site at most a hundredfold.
const BACKGROUND_SHARE: f64 = 0.01;
/// No site's ratio may pass this, so that sums stay within single precision.
const LARGEST_RATIO: f64 = 1e30;

/// A position frequency matrix.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Motif {
    /// Its accession, such as `MA0265.3`.
    pub id: String,
    /// Its factor, such as `ABF1` or `FOS::JUN`.
    pub name: Option<String>,
    /// For each position, the counts of A, C, G and T.
    pub counts: Vec<[f64; 4]>,
}

impl Motif {
    pub fn label(&self) -> &str {
        self.name.as_deref().unwrap_or(&self.id)
    }

    /// For each position, each base's likelihood ratio against the background, with one pseudocount;
    /// and the mean product of those over random sequence, which is 1 unless they had to be scaled.
    pub fn ratios(&self, background: [f64; 4]) -> (Vec<[f64; 4]>, f64) {
        let ratio = |counts: &[f64; 4]| {
            let total = counts.iter().sum::<f64>() + 1.0;
            [0, 1, 2, 3].map(|base| {
                let frequency = (counts[base] + background[base]) / total;
                (1.0 - BACKGROUND_SHARE) * frequency / background[base] + BACKGROUND_SHARE
            })
        };
        let ratios: Vec<[f64; 4]> = self.counts.iter().map(ratio).collect();
        let best: f64 = ratios.iter().map(|column| column.iter().copied().fold(0.0, f64::max)).product();
        let scale = (LARGEST_RATIO / best).min(1.0);
        let each = scale.powf(1.0 / ratios.len() as f64);
        (ratios.into_iter().map(|column| column.map(|ratio| ratio * each)).collect(), scale)
    }
}
