//! Upper tail areas.

use std::f64::consts::SQRT_2;

use statrs::function::beta::beta_reg;
use statrs::function::factorial::ln_binomial;

/// The chance that `Σ weight_i z_i² / (χ²(df) / df)` exceeds `statistic`, for standard normal `z`.
///
/// With one weight this is an F test. Otherwise it is the saddlepoint approximation of Lugannani and
/// Rice, whose relative error stays small far into the tail.
pub(crate) fn quadratic_form_tail(statistic: f64, weights: &[f64], df: f64) -> f64 {
    let largest = weights.iter().copied().fold(0.0, f64::max);
    if statistic.is_nan() || statistic <= 1e-9 * largest || largest == 0.0 {
        return 1.0;
    }
    if let [weight] = weights {
        return beta_reg(df / 2.0, 0.5, df / (df + statistic / weight)).max(f64::MIN_POSITIVE);
    }
    // The event is X > 0 for X = Σ weight_i z_i² - slope χ²(df). K is the cumulant function of X, at s / 2.
    let slope = statistic / df;
    let derivatives = |s: f64| {
        let last = slope / (1.0 + s * slope);
        let terms = weights.iter().map(|weight| weight / (1.0 - s * weight));
        terms.fold((-df * last, df * last * last), |(first, second), x| (first + x, second + x * x))
    };
    let (mut low, mut high) = (-1.0 / slope, 1.0 / largest);
    // The root for equal weights of the same mean and variance is a close start.
    let (sum, squares) = weights.iter().fold((0.0, 0.0), |(a, b), w| (a + w, b + w * w));
    let mut s = (statistic - sum) / (slope * sum + statistic * squares / sum);
    for _ in 0..100 {
        if !(low < s && s < high) {
            s = (low + high) / 2.0;
        }
        let (first, second) = derivatives(s);
        if first * first < 1e-14 * second {
            break;
        }
        *(if first > 0.0 { &mut high } else { &mut low }) = s;
        s -= first / second;
    }
    let twice_cumulant =
        -df * (s * slope).ln_1p() - weights.iter().map(|weight| (-s * weight).ln_1p()).sum::<f64>();
    let (root, wald) = ((-twice_cumulant).max(0.0).sqrt().copysign(s), s * (derivatives(s).1 / 2.0).sqrt());
    let z = if root.abs() > 1e-3 {
        root + (wald / root).ln() / root
    } else {
        // At the mean, the correction tends to a sixth of the skewness.
        let cubes = weights.iter().map(|weight| weight.powi(3)).sum::<f64>() - df * slope.powi(3);
        root + 8.0 * cubes / (2.0 * derivatives(0.0).1).powf(1.5) / 6.0
    };
    (libm::erfc(z / SQRT_2) / 2.0).max(f64::MIN_POSITIVE)
}

/// The chance of at least `shared` members of a set of size `marked` among `drawn` of `all`.
pub(crate) fn hypergeometric_tail(shared: usize, marked: usize, drawn: usize, all: usize) -> f64 {
    let choose = |n: usize, k: usize| ln_binomial(n as u64, k as u64);
    let exactly = |k: usize| (choose(marked, k) + choose(all - marked, drawn - k) - choose(all, drawn)).exp();
    let mut sum = 0.0;
    for term in (shared..=marked.min(drawn)).map(exactly) {
        sum += term;
        if term < f64::EPSILON * sum {
            break;
        }
    }
    sum.clamp(f64::MIN_POSITIVE, 1.0)
}

#[cfg(test)]
mod tests {
    use rand::RngExt;
    use rand_distr::{ChiSquared, StandardNormal};

    use super::*;
    use crate::random::stream;

    #[test]
    fn equal_weights_give_the_f_distribution() {
        for statistic in [0.2, 2.0, 4.0, 9.0, 40.0, 900.0] {
            let exact = beta_reg(6.0, 2.0, 12.0 / (12.0 + statistic));
            let found = quadratic_form_tail(statistic, &[1.0; 4], 12.0);
            assert!((found / exact - 1.0).abs() < 0.04, "{statistic}: {found} for {exact}");
        }
    }

    #[test]
    fn unequal_weights_give_uniform_p_values() {
        let (random, weights, df) = (&mut stream(1, "test", 0), [0.9, 0.3, 0.05], 7.0);
        let p_values: Vec<f64> = (0..40_000)
            .map(|_| {
                let form: f64 =
                    weights.iter().map(|w| w * random.sample::<f64, _>(StandardNormal).powi(2)).sum();
                quadratic_form_tail(form * df / random.sample(ChiSquared::new(df).unwrap()), &weights, df)
            })
            .collect();
        for level in [0.01, 0.1, 0.5, 0.9] {
            let share = p_values.iter().filter(|&&p| p < level).count() as f64 / 40_000.0;
            assert!((share - level).abs() < (0.15 * level).min(0.015), "{share} below {level}");
        }
    }

    #[test]
    fn the_tail_is_that_of_fishers_tea_tasting() {
        assert!((hypergeometric_tail(4, 4, 4, 8) - 1.0 / 70.0).abs() < 1e-12);
        assert!((hypergeometric_tail(3, 4, 4, 8) - 17.0 / 70.0).abs() < 1e-12);
        assert!((hypergeometric_tail(0, 4, 4, 8) - 1.0).abs() < 1e-12);
    }

    #[test]
    fn the_hypergeometric_tail_counts_hands() {
        assert!((hypergeometric_tail(2, 3, 4, 10) - 70.0 / 210.0).abs() < 1e-12);
    }
}
