//! The targets of the leading drivers, among all genes.
//!
//! A prior comes from other cells, so it lacks many targets that a driver has in these, and hidden
//! edges cannot teach what those look like. A driver is taken to have more of them than it has
//! known edges at work, and they to follow its activity as closely as such edges usually do.

use super::at_work::usual_density;
use super::hidden::Prediction;
use super::known::Known;
use crate::contrast::Contrast;
use crate::data::Sign;

/// The most drivers whose targets are ranked among all genes.
const MOST_DRIVERS: usize = 40;
/// The first keep every gene, and the others a sixth, so that all add about as many edges as there were.
const WHOLLY_KEPT: usize = 5;
const FEWEST_KEPT: usize = 1000;

/// The columns of the best drivers, which the series name in turn. `regulators` are those of the
/// columns.
pub(super) fn leading(contrasts: &[Contrast], regulators: &[usize]) -> Vec<usize> {
    let at_rank = |rank| contrasts.iter().filter_map(move |contrast| contrast.drivers.get(rank));
    let mut columns = Vec::new();
    for driver in (0..2 * MOST_DRIVERS).flat_map(at_rank) {
        let column = regulators.iter().position(|&regulator| regulator == driver.regulator);
        columns.extend(column.filter(|column| !columns.contains(column)));
    }
    columns.truncate(MOST_DRIVERS);
    columns
}

/// Of so many `genes`, how many the driver of this `rank` keeps as targets, however low their scores.
pub(super) fn kept(rank: usize, genes: usize) -> usize {
    if rank < WHOLLY_KEPT { genes } else { (genes / 6).max(FEWEST_KEPT).min(genes) }
}

/// For each gene, the odds of being an unknown target of the driver in `column`, by its response
/// alone, were there one for each known edge at work. `number` is the driver's place in [`Prediction::along`].
pub(super) fn followers(
    known: &Known,
    predictions: &[Prediction],
    at_work: &[Vec<f64>],
    number: usize,
    column: usize,
) -> Vec<f32> {
    let mut ranked: Vec<(f32, usize)> =
        predictions.iter().zip(0..).filter_map(|(one, gene)| Some((*one.along.get(number)?, gene))).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (mut activated, mut repressed) = (0.0, 0.0);
    for (gene, at) in ranked.iter().filter_map(|&(_, gene)| Some((gene, known.position(gene, column)?))) {
        let is_repressed = known.labels[gene][at].sign == Some(Sign::Repression);
        *(if is_repressed { &mut repressed } else { &mut activated }) += at_work[gene][at];
    }
    let (mut odds, genes) = (vec![0.0; predictions.len()], ranked.len() as f64);
    for (rank, &(_, gene)) in ranked.iter().enumerate() {
        let share = (rank as f64 + 0.5) / genes;
        odds[gene] =
            ((activated * usual_density(share) + repressed * usual_density(1.0 - share)) / genes) as f32;
    }
    odds
}
