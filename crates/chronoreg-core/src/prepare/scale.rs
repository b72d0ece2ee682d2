//! Telling counts, linear values and logarithms apart.

use std::f64::consts::E;

use super::counts;
use crate::data::TimeCourse;
use crate::settings::{Scale, Settings};
use crate::statistics::{mean, median, range, sd};
use crate::{Error, Notice, Result};

/// No assay spans 2^40.
const LARGEST_LOG: f64 = 40.0;
/// Positive logarithms that all stay below this would span under 16-fold across a whole table.
const SMALLEST_LOG_SPAN: f64 = 4.0;
/// No library gives its median gene a million reads, but a mass spectrometer's intensities are as large.
const LARGEST_MEDIAN_COUNT: f64 = 1e6;

/// What the values of a table are.
#[derive(Clone, Debug)]
pub struct FoundScale {
    /// Their scale.
    pub scale: Scale,
    /// The base of logarithms, where it is stated or the values show it.
    pub log_base: Option<f64>,
    /// Why that scale was taken.
    pub reason: String,
}

/// The scale, and the reason for it. Logarithms are brought to base 2.
pub(super) fn settle(
    course: &mut TimeCourse,
    settings: &Settings,
    notices: &mut Vec<Notice>,
) -> Result<(Scale, String)> {
    let FoundScale { scale, log_base, reason } = find_scale(course, settings, notices)?;
    if let Some(base) = log_base {
        course.rows_mut().flatten().for_each(|value| *value *= base.log2());
    }
    Ok((scale, reason))
}

/// The scale that `settings` state, or else that the values show.
pub fn find_scale(course: &TimeCourse, settings: &Settings, notices: &mut Vec<Notice>) -> Result<FoundScale> {
    let (low, high) = range(course.values());
    let (scale, reason) = match settings.scale.or(settings.log_base.map(|_| Scale::Log)) {
        Some(Scale::Counts) if low < 0.0 => {
            return Err(Error::Input(format!(
                "the table holds {low}, but counts cannot be negative; give ⟦scale=log⟧ or ⟦scale=linear⟧"
            )));
        }
        Some(Scale::Log) if high > 1000.0 => {
            return Err(Error::Input(format!(
                "the table holds {high}, which cannot be a logarithm; give ⟦scale=linear⟧ or ⟦scale=counts⟧"
            )));
        }
        Some(scale) => (scale, "as stated"),
        None if low < 0.0 && is_standardised(course) => {
            notices.push(Notice::warning(
                "the values are z-scores, so a change is in standard deviations of its gene and is no fold change; \
                 give the table from before scaling if you have it",
            ));
            (Scale::Log, "each gene has mean 0 and standard deviation 1")
        }
        None => detect(course, low, high),
    };
    if scale != Scale::Log {
        return Ok(FoundScale { scale, log_base: None, reason: reason.to_owned() });
    }
    let log_base = settings.log_base.or_else(|| base_of_log1p(course).filter(|_| low >= 0.0));
    let base = match log_base {
        None => "2, unless ⟦log_base⟧ gives another".to_owned(),
        Some(2.0) => "2".to_owned(),
        Some(E) => "e, converted to base 2".to_owned(),
        Some(base) => format!("{base}, converted to base 2"),
    };
    Ok(FoundScale { scale, log_base, reason: format!("{reason}; base {base}") })
}

/// The scale of values from `low` to `high`.
fn detect(course: &TimeCourse, low: f64, high: f64) -> (Scale, &'static str) {
    let (values, is_large) = (course.values(), high > LARGEST_LOG);
    match () {
        () if low < 0.0 && !is_large => (Scale::Log, "values are small and some are negative"),
        () if low < 0.0 || high > LARGEST_MEDIAN_COUNT && median(values) > LARGEST_MEDIAN_COUNT => {
            (Scale::Linear, "values are too large to be logarithms, and cannot be counts")
        }
        () if values.iter().all(|v| v.is_nan() || v.fract() == 0.0) => {
            (Scale::Counts, "all values are whole numbers")
        }
        // Quantile normalisation gives logarithms one total as well, but leaves no zeros.
        () if (is_large || low == 0.0) && has_equal_totals(course, |value| value) => {
            (Scale::Linear, "all samples have the same total")
        }
        () if is_large && is_often_whole(values, low) => {
            (Scale::Counts, "many values are whole numbers, as in the estimates of salmon, kallisto and RSEM")
        }
        () if is_large && depths_differ(course) => {
            (Scale::Counts, "samples differ in depth, so the values are not yet normalised")
        }
        () if is_large => (Scale::Linear, "values are too large to be logarithms"),
        () if base_of_log1p(course).is_some() => {
            (Scale::Log, "all samples have the same total before log(1 + x)")
        }
        () if high <= SMALLEST_LOG_SPAN => (Scale::Linear, "all values lie between 0 and 4"),
        () if spread_follows_level(course) => (Scale::Linear, "genes with higher levels vary in proportion"),
        () => (Scale::Log, "values are small, and their spread does not follow their level"),
    }
}

/// The base in which the values are log(1 + x) of samples that were scaled to one total, as by scanpy and
/// Seurat. Samples that are quantile-normalised have one total in every base, and so show none.
fn base_of_log1p(course: &TimeCourse) -> Option<f64> {
    let fits = |base: &f64| has_equal_totals(course, |value| (value * base.ln()).exp_m1());
    [E, 2.0, 10.0].into_iter().find(fits).filter(|_| !has_equal_totals(course, |value| value))
}

/// Whether most genes are z-scores. Programs clip them, which lowers the spread of rare genes.
fn is_standardised(course: &TimeCourse) -> bool {
    let genes = (0..course.genes().len()).map(|gene| course.row(gene));
    let moments = genes.map(|row| (mean(row), sd(row))).filter(|(_, spread)| *spread > 0.0);
    // The divisor of the variance may have been n.
    let slack = 0.02 + 1.0 / course.design().samples.len() as f64;
    let fits: Vec<bool> = moments.map(|(mean, sd)| mean.abs() < 0.02 && (sd - 1.0).abs() < slack).collect();
    2 * fits.iter().filter(|&&fits| fits).count() > fits.len()
}

/// Whether all samples have one total of `amount`, as after scaling to a million or to the median depth.
fn has_equal_totals(course: &TimeCourse, amount: impl Fn(f64) -> f64) -> bool {
    const ROUNDING: f64 = 1e-4;
    let width = course.design().samples.len();
    let total =
        |sample: usize| course.values()[sample..].iter().step_by(width).map(|&v| amount(v)).sum::<f64>();
    let first = total(0);
    course.genes().len() >= counts::FEWEST_GENES
        && (1..width).all(|s| (total(s) / first - 1.0).abs() < ROUNDING)
}

/// Whether there are far more whole numbers than rounding would leave. A program that shares out
/// ambiguous reads still gives whole counts to the genes that have none. `floor` may be a pseudocount.
fn is_often_whole(values: &[f64], floor: f64) -> bool {
    // Above the largest fraction, numbers may be whole for lack of digits.
    let ceiling = values.iter().filter(|value| value.fract() > 0.0).fold(0.0, |most, &value| value.max(most));
    let (mut all, mut whole, mut tenths) = (0, 0, 0);
    for &value in values.iter().filter(|&&value| value > floor && value < ceiling) {
        all += 1;
        whole += usize::from(value.fract() == 0.0);
        tenths += usize::from(value.fract() != 0.0 && (10.0 * value - (10.0 * value).round()).abs() < 1e-6);
    }
    // Rounding makes each of the nine tenths as common as a whole number.
    whole >= counts::FEWEST_GENES && 20 * whole > all && 9 * whole > 4 * tenths
}

/// Whether samples differ by a factor that all genes share, in their totals and in their median ratios.
/// Between replicates that is never biology; between times a large one seldom is.
fn depths_differ(course: &TimeCourse) -> bool {
    const BETWEEN_REPLICATES: f64 = 1.5;
    const BETWEEN_ANY: f64 = 3.0;
    let points: Vec<_> = course.design().series().into_iter().flat_map(|series| series.points).collect();
    let differ = |depths: &[f64]| {
        let fold = |depths: &[f64]| range(depths).1 / range(depths).0;
        let among = |samples: &[usize]| fold(&samples.iter().map(|&s| depths[s]).collect::<Vec<_>>());
        fold(depths) > BETWEEN_ANY || points.iter().any(|point| among(&point.samples) > BETWEEN_REPLICATES)
    };
    differ(&counts::totals(course)) && counts::median_ratios(course).is_some_and(|ratios| differ(&ratios))
}

/// Whether the upper quarter of genes, by level, varies about as much more than the quarter below
/// as its level is higher. Low genes are passed over, since log(1 + x) is linear there.
fn spread_follows_level(course: &TimeCourse) -> bool {
    let mut genes: Vec<(f64, f64)> = (0..course.genes().len())
        .map(|gene| (mean(course.row(gene)), sd(course.row(gene))))
        .filter(|(_, spread)| *spread > 0.0)
        .collect();
    genes.sort_by(|a, b| a.0.total_cmp(&b.0));
    let centre = |part: &[(f64, f64)]| {
        let (levels, spreads): (Vec<f64>, Vec<f64>) = part.iter().copied().unzip();
        (median(&levels), median(&spreads))
    };
    let (lower, upper) = genes[genes.len() / 2..].split_at(genes.len() / 4);
    let (lower, upper) = (centre(lower), centre(upper));
    let (level, spread) = (upper.0 / lower.0, upper.1 / lower.1);
    level > 1.5 && spread > level.powf(0.75)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::data::{Design, Gene, Sample};

    const DEPTHS: [f64; 6] = [1.0, 1.1, 0.9, 1.2, 1.0, 0.8];

    /// Sixty genes at three times, twice, with levels that no simple number divides.
    fn table(value: impl Fn(f64, usize, usize) -> f64) -> TimeCourse {
        let sample =
            |s: usize| Sample { name: s.to_string(), time: Some((s / 2) as f64), ..Sample::default() };
        let level = |g: usize, s: usize| (g as f64 * 0.13 + 0.2 * ((g * 7 + s * s) as f64).sin()).exp();
        let values = (0..360).map(|at| value(level(at / 6, at % 6), at / 6, at % 6)).collect();
        let design = Design { samples: (0..6).map(sample).collect(), ..Design::default() };
        TimeCourse::new((0..60).map(|g| Gene::new(format!("g{g:02}"))).collect(), design, values).unwrap()
    }

    fn scale_of(mut course: TimeCourse) -> Scale {
        settle(&mut course, &Settings::default(), &mut Vec::new()).unwrap().0
    }

    fn per_total(total: f64) -> TimeCourse {
        let sparse = table(|level, gene, _| if gene == 0 { 0.0 } else { level.sqrt() });
        let totals = counts::totals(&sparse);
        table(|_, gene, s| sparse.row(gene)[s] / totals[s] * total)
    }

    #[test]
    fn estimated_counts_are_told_from_normalised_values() {
        let salmon = table(|level, gene, s| if gene % 4 == 0 { level.round() } else { level * DEPTHS[s] });
        assert_eq!(scale_of(salmon), Scale::Counts);
        assert_eq!(scale_of(table(|level, _, s| level * DEPTHS[s].powi(4))), Scale::Counts);
        assert_eq!(scale_of(table(|level, _, _| (level * 10.0).round() / 10.0)), Scale::Linear);
        assert_eq!(scale_of(table(|level, _, _| level.max(20.0))), Scale::Linear);
        assert_eq!(scale_of(table(|level, _, _| (level * 1e6).round())), Scale::Linear);
        assert_eq!(scale_of(per_total(200.0)), Scale::Linear);
    }

    #[test]
    fn logarithms_come_to_base_two() {
        let linear = per_total(1e4);
        let cases = [(E, None), (10.0, None), (2.0, None), (10.0, Some(10.0))];
        for (base, log_base) in cases {
            let mut course = table(|_, gene, s| linear.row(gene)[s].ln_1p() / f64::ln(base));
            let settings = Settings { log_base, ..Settings::default() };
            assert_eq!(settle(&mut course, &settings, &mut Vec::new()).unwrap().0, Scale::Log);
            assert!((course.row(30)[1] - (1.0 + linear.row(30)[1]).log2()).abs() < 1e-9);
        }
    }

    #[test]
    fn z_scores_get_a_warning() {
        let (raw, mut notices) = (table(|level, _, _| level), Vec::new());
        let mut scaled = table(|level, gene, _| (level - mean(raw.row(gene))) / sd(raw.row(gene)));
        settle(&mut scaled, &Settings::default(), &mut notices).unwrap();
        assert!(notices[0].text.contains("z-scores"));
    }

    #[test]
    fn size_factors_skip_gaps() {
        // Every gene has a gap, and one gene takes over the last sample.
        let mut course = table(|_, gene, s| match (gene, s) {
            (0, 5) => 1e6,
            _ if gene % 6 == s => f64::NAN,
            _ => (10 + gene) as f64 * DEPTHS[s],
        });
        let factors = counts::normalise(&mut course, &mut Vec::new()).unwrap();
        assert!(factors.iter().zip(DEPTHS).all(|(found, depth)| (found - depth).abs() < 1e-3), "{factors:?}");
    }
}
