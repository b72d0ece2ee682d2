//! From p-values to false discovery rates.

/// Benjamini and Hochberg's adjusted p-values.
pub(crate) fn q_values(p_values: &[f64]) -> Vec<f64> {
    let mut order: Vec<(f64, usize)> = p_values.iter().copied().zip(0..).collect();
    order.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let (mut least, mut q_values) = (1.0f64, vec![1.0; order.len()]);
    for (rank, &(p_value, test)) in order.iter().enumerate().rev() {
        least = least.min(p_value * order.len() as f64 / (rank + 1) as f64);
        q_values[test] = least;
    }
    q_values
}

/// Storey's q-values, which allow for the share of true null hypotheses. None is below its p-value.
pub(crate) fn adaptive_q_values(p_values: &[f64]) -> Vec<f64> {
    let upper = p_values.iter().filter(|&&p| p > 0.5).count();
    let null_share = (2.0 * (upper + 1) as f64 / p_values.len() as f64).min(1.0);
    q_values(p_values).iter().zip(p_values).map(|(q, p)| (q * null_share).max(*p)).collect()
}

/// Gives each of a table's tests its q-value among all of them. A row without a p-value gets none.
pub(crate) fn fill_q_values<'a>(
    rows: impl Iterator<Item = (Option<f64>, &'a mut Option<f64>)>,
    adjust: fn(&[f64]) -> Vec<f64>,
) {
    let (p_values, slots): (Vec<f64>, Vec<_>) = rows.filter_map(|(p, slot)| Some((p?, slot))).unzip();
    slots.into_iter().zip(adjust(&p_values)).for_each(|(slot, q_value)| *slot = Some(q_value));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn q_values_rise_with_p_and_keep_their_places() {
        let expected = [0.05, 0.004, 0.9, 0.05];
        let found = q_values(&[0.0375, 0.001, 0.9, 0.03]);
        assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-12), "{found:?}");
    }
}
