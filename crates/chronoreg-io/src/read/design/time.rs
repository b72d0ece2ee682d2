//! Units of time, and times brought to one unit.

use chronoreg_core::data::TimeUnit;

use super::time_tokens::{Form, TimeToken};
use crate::read::Options;
use crate::read::vocabulary::{is_among, words};

const UNITS: [(TimeUnit, &str); 7] = [
    (TimeUnit::Seconds, "s sec secs second seconds"),
    (TimeUnit::Minutes, "m mn min mins minute minutes mpi"),
    (TimeUnit::Hours, "h hr hrs hour hours hpi hpf hpa hpt hps hai hat zt"),
    (TimeUnit::Days, "d day days dpi dpf dpa dpt dpc dai das dap dag daf div"),
    (TimeUnit::Weeks, "w wk wks week weeks wpi"),
    (TimeUnit::Months, "mo mth month months"),
    (TimeUnit::Years, "yr yrs year years"),
];

/// The unit that a word names, such as `min` or `hours`.
pub fn unit_in(word: &str) -> Option<TimeUnit> {
    let word = word.to_ascii_lowercase();
    UNITS.iter().find(|(.., names)| is_among(&word, names)).map(|(unit, ..)| *unit)
}

/// The unit in the name of a column, as in `time (h)`, `TimeMin` or `hours`.
pub(in crate::read) fn unit_of_column(name: &str) -> Option<TimeUnit> {
    words(name)
        .iter()
        .rev()
        .find_map(|word| unit_in(word.strip_prefix("time").filter(|w| *w != "s").unwrap_or(word)))
}

/// A time in another unit, rounded so that 1.1 h and 66 min are the same time.
pub fn convert(value: f64, from: TimeUnit, to: TimeUnit) -> f64 {
    if from == to {
        return value;
    }
    let exact = value * from.seconds() / to.seconds();
    format!("{exact:.11e}").parse().unwrap_or(exact)
}

/// What the user has said about the times.
#[derive(Clone, Copy)]
pub(super) struct TimeOptions {
    pub unit: Option<TimeUnit>,
    pub birth_day: Option<f64>,
}

impl TimeOptions {
    /// For asking only whether names hold times.
    pub const LENIENT: Self = Self { unit: Some(TimeUnit::Hours), birth_day: None };

    pub fn of(options: &Options) -> Self {
        Self { unit: options.time_unit, birth_day: options.birth_day }
    }
}

/// Times in one unit.
#[derive(Debug)]
pub(super) struct Times {
    pub values: Vec<Option<f64>>,
    pub unit: Option<TimeUnit>,
}

/// Whether a lone `m` is minutes or months, going by the other times and then by the `stated` unit.
pub(super) fn unit_of_m(times: &[Option<TimeToken>], stated: Option<TimeUnit>) -> Option<TimeUnit> {
    let others = times.iter().flatten().filter(|time| time.form != Form::LetterM && time.value != 0.0);
    let units: Vec<TimeUnit> = others.filter_map(|time| time.unit).collect();
    match (units.iter().min(), stated) {
        (Some(&unit), _) if unit < TimeUnit::Days => Some(TimeUnit::Minutes),
        _ if units.iter().any(|&unit| unit > TimeUnit::Days) => Some(TimeUnit::Months),
        (_, Some(unit)) if unit > TimeUnit::Days => Some(TimeUnit::Months),
        (Some(_), None | Some(TimeUnit::Days)) => None,
        _ => Some(TimeUnit::Minutes),
    }
}

/// Brings times to the stated unit, or else to the smallest that they use. Timestamps count from the
/// earliest. Fails with the position of a time that has no unit although others have one.
pub(super) fn unify(times: &[Option<TimeToken>], options: TimeOptions) -> Result<Times, usize> {
    let (given, stated) = (|| times.iter().flatten(), options.unit);
    let m = unit_of_m(times, stated).unwrap_or(TimeUnit::Minutes);
    let birth = options.birth_day.filter(|_| given().any(|time| time.form == Form::Embryonic));
    let unit_of = |time: &TimeToken| match time.form {
        Form::LetterM => Some(m),
        Form::Embryonic | Form::Postnatal if birth.is_some() => Some(TimeUnit::Days),
        _ => time.unit,
    };
    let unit = stated.or(given().filter(|time| time.value != 0.0).filter_map(unit_of).min());
    let dash_is_minus = given().any(|time| !time.dashed);
    let earliest = given()
        .filter(|time| time.form == Form::Timestamp)
        .map(|time| time.value)
        .fold(f64::INFINITY, f64::min);
    let value = |(position, time): (usize, &Option<TimeToken>)| {
        let Some(time) = time else { return Ok(None) };
        let (value, from) = match time.form {
            Form::Timestamp => (time.value - earliest, Some(TimeUnit::Seconds)),
            Form::Postnatal => (time.value + birth.unwrap_or(0.0), unit_of(time)),
            _ if time.dashed && dash_is_minus => (-time.value + 0.0, unit_of(time)),
            _ => (time.value, unit_of(time)),
        };
        match (from, unit) {
            (Some(from), Some(to)) => Ok(Some(convert(value, from, to))),
            (None, Some(_)) if stated.is_none() && value != 0.0 => Err(position),
            _ => Ok(Some(value)),
        }
    };
    Ok(Times { values: times.iter().enumerate().map(value).collect::<Result<_, _>>()?, unit })
}
