//! The known edges as labels: a row for each gene, and a column for each regulator in question.

use crate::data::{Member, Sign};
use crate::prepare::Dataset;

/// A gene counts as studied if it has a known edge of this weight. Of any other gene the prior says
/// nothing, so it is no example of what a regulator's targets are not like.
const STUDIED: f64 = 0.5;

/// A known edge of a gene.
#[derive(Clone, Copy, Debug)]
pub(super) struct Label {
    pub column: usize,
    pub sign: Option<Sign>,
    pub weight: f32,
}

impl Label {
    /// The weight with the sign; an edge without one is taken to activate.
    pub fn signed_weight(&self) -> f32 {
        self.weight * self.sign.map_or(1.0, Sign::value) as f32
    }
}

pub(super) struct Known {
    pub columns: usize,
    /// For each gene, its labels by column.
    pub labels: Vec<Vec<Label>>,
    /// For each gene, the summed weight of all its known edges, in question or not.
    pub degrees: Vec<f32>,
    /// For each gene, whether it is studied.
    pub studied: Vec<bool>,
}

impl Known {
    /// `columns` are indices into `regulons`. Only usable genes get labels.
    pub fn new(data: &Dataset, regulons: &[Vec<Member>], columns: &[usize]) -> Self {
        let genes = data.status.len();
        let usable =
            |regulator: usize| regulons[regulator].iter().filter(|m| data.status[m.target].is_usable());
        let (mut degrees, mut studied) = (vec![0.0; genes], vec![false; genes]);
        for member in (0..regulons.len()).flat_map(usable) {
            degrees[member.target] += member.weight as f32;
            studied[member.target] |= member.weight >= STUDIED;
        }
        let mut labels = vec![Vec::new(); genes];
        for (column, &regulator) in columns.iter().enumerate() {
            for &Member { target, sign, weight } in usable(regulator) {
                labels[target].push(Label { column, sign, weight: weight as f32 });
            }
        }
        Self { columns: columns.len(), labels, degrees, studied }
    }

    /// The position of a column among a gene's labels.
    pub fn position(&self, gene: usize, column: usize) -> Option<usize> {
        self.labels[gene].binary_search_by_key(&column, |label| label.column).ok()
    }

    /// The weight of a pair, which is zero unless it is known.
    pub fn weight(&self, gene: usize, column: usize) -> f32 {
        self.position(gene, column).map_or(0.0, |at| self.labels[gene][at].weight)
    }

    /// The labels that a gene teaches, which are none unless it is studied.
    pub fn taught(&self, gene: usize) -> &[Label] {
        if self.studied[gene] { &self.labels[gene] } else { &[] }
    }
}
