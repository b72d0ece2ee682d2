//! Empirical Bayes variances: each borrows from those at its level, as limma's `squeezeVar` does.

use crate::prepare::along;
use crate::statistics::{mean, median, thin};

/// The prior degrees of freedom among which the marginal likelihood chooses.
const PRIOR_DFS: [f64; 10] = [1.5, 2.2, 3.2, 4.6, 7.0, 10.0, 16.0, 28.0, 60.0, 200.0];
/// The trend has a knot for every so many variances, up to [`MOST_KNOTS`].
const PER_KNOT: usize = 100;
const MOST_KNOTS: usize = 20;
/// More variances than this would not change the prior.
const MOST_USED: usize = 6000;

/// A posterior variance with its degrees of freedom.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Moderated {
    pub variance: f64,
    pub df: f64,
    /// The variance that is typical at its level.
    pub prior: f64,
}

/// Moderates each `(sum of squares, degrees of freedom)` towards a trend over `levels`, by a scaled
/// inverse χ² prior of greatest marginal likelihood. `None` if no sum is positive.
pub(crate) fn moderate(sums: &[(f64, f64)], levels: &[f64]) -> Option<Vec<Moderated>> {
    let mut usable: Vec<usize> = (0..sums.len()).filter(|&i| sums[i].0 > 1e-20 && sums[i].1 > 0.0).collect();
    usable = thin(&usable, MOST_USED).copied().collect();
    usable.sort_by(|&a, &b| levels[a].total_cmp(&levels[b]));
    let knots = (usable.len() / PER_KNOT).clamp(1, MOST_KNOTS);
    let (mut centres, mut bins) = (Vec::new(), Vec::new());
    for bin in usable.chunks(usable.len().div_ceil(knots).max(1)) {
        centres.push(mean(&bin.iter().map(|&i| levels[i]).collect::<Vec<_>>()));
        bins.push(bin.iter().map(|&i| sums[i]).collect::<Vec<_>>());
    }
    // Levels that are all equal must still rise.
    (1..centres.len()).for_each(|k| centres[k] = f64::max(centres[k], centres[k - 1] + 1e-9));
    let mut scales: Vec<f64> =
        bins.iter().map(|bin| median(&bin.iter().map(|(sum, df)| sum / df).collect::<Vec<_>>())).collect();
    // A handful of variances cannot show that all are equal.
    let candidates = PRIOR_DFS.iter().filter(|&&df| !usable.is_empty() && df <= 2.0 * usable.len() as f64);
    let fits = candidates.map(|&prior_df| {
        let fits = bins.iter().zip(&mut scales).map(|(bin, scale)| fit_scale(bin, prior_df, scale));
        (fits.sum::<f64>(), prior_df, scales.iter().map(|scale| scale.ln()).collect::<Vec<_>>())
    });
    let (_, prior_df, ln_scales) = fits.max_by(|a, b| a.0.total_cmp(&b.0))?;
    let posterior = sums.iter().zip(levels).map(|(&(sum, df), &level)| {
        let scale = along(&centres, &ln_scales, level).exp();
        Moderated { variance: (prior_df * scale + sum) / (prior_df + df), df: prior_df + df, prior: scale }
    });
    Some(posterior.collect())
}

/// Moves `scale` to its maximum likelihood estimate, and returns that log likelihood.
fn fit_scale(sums: &[(f64, f64)], prior_df: f64, scale: &mut f64) -> f64 {
    for _ in 0..6 {
        let (top, bottom) = sums.iter().fold((0.0, 0.0), |(top, bottom), (sum, df)| {
            let precision = (prior_df + df) / (prior_df * *scale + sum);
            (top + precision * sum, bottom + precision * df)
        });
        *scale = top / bottom;
    }
    let prior_sum = prior_df * *scale;
    let terms = sums.chunk_by(|a, b| a.1 == b.1).map(|same| {
        let (df, half) = (same[0].1, (prior_df + same[0].1) / 2.0);
        let constant = libm::lgamma(half) - libm::lgamma(prior_df / 2.0) - df / 2.0 * prior_sum.ln();
        same.iter().map(|(sum, _)| constant - half * (sum / prior_sum).ln_1p()).sum::<f64>()
    });
    terms.sum()
}

#[cfg(test)]
mod tests {
    use rand::RngExt;
    use rand_distr::ChiSquared;

    use super::*;
    use crate::random::stream;

    #[test]
    fn the_prior_and_its_trend_are_recovered() {
        let random = &mut stream(1, "test", 0);
        let levels: Vec<f64> = (0..4000).map(|i| f64::from(i) / 2000.0).collect();
        let mut draw = |df: f64| random.sample(ChiSquared::new(df).unwrap());
        let mut sums: Vec<_> =
            levels.iter().map(|level| (level.exp() * 7.0 / draw(7.0) * draw(4.0), 4.0)).collect();
        (sums[1000], sums[3000]) = ((0.0, 0.0), (0.0, 0.0));
        let moderated = moderate(&sums, &levels).unwrap();
        assert_eq!(moderated[0].df, 11.0);
        for i in [1000, 3000] {
            assert!((moderated[i].variance.ln() - levels[i]).abs() < 0.2);
        }
        assert!(moderate(&[(0.0, 3.0)], &[1.0]).is_none());
    }
}
