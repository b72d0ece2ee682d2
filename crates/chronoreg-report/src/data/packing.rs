//! Data made small, at the precision that a figure can show. `script/data/levels.js` undoes it.

use serde::Serialize;

/// The number of steps that stands for a missing value; those below it span a list's range.
const GAP: u8 = u8::MAX;
/// The character of no steps. It lies past those that JSON escapes most.
const FIRST: u32 = '(' as u32;

/// A number with four significant digits, which JSON writes briefly.
pub(super) fn brief(value: f64) -> f32 {
    let unit = 10f64.powf(value.abs().log10().floor() - 3.0);
    if unit.is_normal() { ((value / unit).round() * unit) as f32 } else { value as f32 }
}

/// A list of numbers: the least, the size of a step, and each one's steps as a character.
#[derive(Debug, Serialize)]
pub(super) struct Levels(f32, f32, String);

impl FromIterator<f64> for Levels {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Self {
        let values: Vec<f64> = values.into_iter().collect();
        let finite = || values.iter().copied().filter(|value| value.is_finite());
        let low = finite().reduce(f64::min).unwrap_or(0.0);
        let step = (finite().fold(low, f64::max) - low) / f64::from(GAP - 1);
        let byte = |&value: &f64| if value.is_finite() { ((value - low) / step).round() as u8 } else { GAP };
        let text = values.iter().filter_map(|value| char::from_u32(FIRST + u32::from(byte(value))));
        Self(low as f32, brief(step), text.collect())
    }
}

/// At most `most` of the positions below `count`, evenly spread, with both ends among them.
pub(super) fn spread(count: usize, most: usize) -> impl Iterator<Item = usize> {
    let kept = count.min(most);
    (0..kept).map(move |k| k * (count - 1) / (kept - 1).max(1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn levels_span_their_range_and_keep_gaps() {
        let steps = |text: &str| text.chars().map(|c| (c as u32 - FIRST) as u8).collect::<Vec<_>>();
        let Levels(low, step, text) = [3.0, f64::NAN, 511.0, 257.2].into_iter().collect();
        assert_eq!((low, step, steps(&text)), (3.0, 2.0, vec![0, GAP, 254, 127]));
        let Levels(low, step, text) = [7.5, 7.5].into_iter().collect();
        assert_eq!((low, step, steps(&text)), (7.5, 0.0, vec![0, 0]));
    }

    #[test]
    fn brief_numbers_keep_four_digits() {
        assert_eq!([0.0, -0.000123456, 98765.4].map(brief), [0.0, -0.0001235, 98770.0]);
    }

    #[test]
    fn thinning_keeps_both_ends() {
        assert_eq!(spread(101, 3).collect::<Vec<_>>(), [0, 50, 100]);
        assert_eq!(spread(2, 3).collect::<Vec<_>>(), [0, 1]);
        assert_eq!((spread(1, 3).count(), spread(0, 3).count()), (1, 0));
    }
}
