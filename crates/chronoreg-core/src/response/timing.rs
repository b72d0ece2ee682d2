//! When a curve that starts at zero rises, and when it peaks.

use serde::{Deserialize, Serialize};

/// A 90% interval reaches this many standard deviations to either side.
const REACH: f64 = 1.645;

/// The onset and the peak of a change.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Timing {
    /// When half of the peak change is first reached, by linear interpolation between samples.
    pub onset: f64,
    /// When the upper end of the curve's 90% interval reaches that level, or sooner if samples are sparse.
    pub onset_low: f64,
    /// When its lower end does, or later if samples are sparse; at most the peak.
    pub onset_high: f64,
    /// The sampled time of the greatest change.
    pub peak: f64,
}

impl Timing {
    /// The timing of `curve`, and its value at the peak. Where `sds` are NaN, the interval runs between
    /// the samples on either side of the onset.
    pub(crate) fn of(times: &[f64], curve: &[f64], sds: &[f64]) -> (Self, f64) {
        let peak = (0..curve.len()).rev().max_by(|&a, &b| curve[a].abs().total_cmp(&curve[b].abs()));
        let peak = peak.expect("a curve has a start");
        let (sign, half) = (curve[peak].signum(), curve[peak].abs() / 2.0);
        let crossing = |reach: f64| {
            let level = |k: usize| sign * curve[k] + if reach == 0.0 { 0.0 } else { reach * sds[k] };
            (1..=peak).find(|&k| level(k) >= half).map_or(times[peak], |k| {
                let share = ((half - level(k - 1)) / (level(k) - level(k - 1))).clamp(0.0, 1.0);
                times[k - 1] + share * (times[k] - times[k - 1])
            })
        };
        let onset = crossing(0.0);
        let after = times.partition_point(|&time| time < onset).clamp(1, times.len() - 1);
        let (from, to) = (times[after - 1], times[after]);
        let (onset_low, onset_high) = if sds[peak].is_nan() {
            (from, to)
        } else {
            // The more of the change falls between two samples, the less is known of where it falls there.
            let leeway = (to - from) * ((curve[after] - curve[after - 1]).abs() / (4.0 * half)).min(0.5);
            (crossing(REACH).min((onset - leeway).max(from)), crossing(-REACH).max((onset + leeway).min(to)))
        };
        (Self { onset, onset_low, onset_high, peak: times[peak] }, curve[peak])
    }

    /// Whether the intervals show that this onset comes before the other.
    pub fn precedes(&self, other: &Self) -> bool {
        self.onset_high < other.onset_low
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_onset_is_where_half_of_the_peak_is_reached_in_its_direction() {
        let (times, curve) = ([0.0, 1.0, 3.0, 7.0], [0.0, 1.0, -3.0, -4.0]);
        let (timing, height) = Timing::of(&times, &curve, &[0.0, 0.2, 0.2, 0.2]);
        assert_eq!((timing.onset, timing.peak, height), (2.5, 7.0, -4.0));
        assert_eq!((timing.onset_low, timing.onset_high), (1.5, 3.0));
        let (noisy, _) = Timing::of(&times, &[0.0, 1.0, 3.0, 4.0], &[0.0, 1.0, 1.0, 1.0]);
        assert!(noisy.onset_low < 1.0 && noisy.onset_high > 3.0, "{noisy:?}");
        let (rough, _) = Timing::of(&times, &curve, &[f64::NAN; 4]);
        assert_eq!((rough.onset_low, rough.onset, rough.onset_high), (1.0, 2.5, 3.0));
    }
}
