//! Summaries of a list of numbers. Each skips gaps (NaN).

/// From the median absolute deviation to the standard deviation of normal noise.
pub(crate) const MAD_TO_SD: f64 = 1.4826;

/// The scalar product of two lists without gaps.
pub(crate) fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn present(values: &[f64]) -> impl Iterator<Item = f64> {
    values.iter().copied().filter(|v| !v.is_nan())
}

/// The mean; NaN of nothing.
pub(crate) fn mean(values: &[f64]) -> f64 {
    let (sum, count) = present(values).fold((0.0, 0.0), |(s, n), v| (s + v, n + 1.0));
    sum / count
}

/// The standard deviation, with divisor n - 1.
pub(crate) fn sd(values: &[f64]) -> f64 {
    let centre = mean(values);
    let (sum, count) = present(values).fold((0.0, 0.0), |(s, n), v| (s + (v - centre).powi(2), n + 1.0));
    f64::sqrt(sum / (count - 1.0))
}

/// The quantile at `share` in 0..=1, interpolated linearly; NaN of nothing.
pub(crate) fn quantile(values: &[f64], share: f64) -> f64 {
    let mut kept: Vec<f64> = present(values).collect();
    if kept.is_empty() {
        return f64::NAN;
    }
    let position = share * (kept.len() - 1) as f64;
    let (_, &mut low, above) = kept.select_nth_unstable_by(position as usize, f64::total_cmp);
    let high = above.iter().copied().reduce(f64::min).unwrap_or(low);
    low + position.fract() * (high - low)
}

/// The median; NaN of nothing.
pub(crate) fn median(values: &[f64]) -> f64 {
    quantile(values, 0.5)
}

/// The least and the greatest value.
pub(crate) fn range(values: &[f64]) -> (f64, f64) {
    present(values).fold((f64::INFINITY, f64::NEG_INFINITY), |(lo, hi), v| (lo.min(v), hi.max(v)))
}

/// At most `most` of the `items`, evenly spaced.
pub(crate) fn thin<T>(items: &[T], most: usize) -> impl Iterator<Item = &T> {
    items.iter().step_by(items.len().div_ceil(most).max(1))
}

/// Turns logarithms of weights into shares that sum to 1, and returns the logarithm of their sum.
pub(crate) fn softmax(weights: &mut [f64]) -> f64 {
    let top = range(weights).1;
    weights.iter_mut().for_each(|weight| *weight = (*weight - top).exp());
    let sum: f64 = weights.iter().sum();
    weights.iter_mut().for_each(|weight| *weight /= sum);
    top + sum.ln()
}

/// The logarithm of the mean of the exponentials.
pub(crate) fn ln_mean_exp(logarithms: &[f64]) -> f64 {
    softmax(&mut logarithms.to_vec()) - (logarithms.len() as f64).ln()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gaps_are_skipped() {
        let values = [4.0, f64::NAN, 1.0, 7.0, 2.0];
        assert_eq!(mean(&values), 3.5);
        assert_eq!(sd(&values), 7f64.sqrt());
        assert_eq!(median(&values), 3.0);
        assert_eq!(quantile(&values, 1.0), 7.0);
        assert_eq!(range(&values), (1.0, 7.0));
    }
}
