//! Two series tested against each other, as `compare` does.

use chronoreg_core::Unattended;
use chronoreg_core::contrast::{Contrast, compare};
use chronoreg_core::model::Model;
use serde::Serialize;

use super::drivers::DriverRow;
use super::json;
use super::responses::Summary;

/// The regulators that are held where fewer are selected.
const FEWEST_DRIVERS: usize = 10;

#[derive(Serialize)]
struct Comparison<'a> {
    summary: Summary<'a>,
    drivers: Vec<DriverRow>,
}

/// The parcel of the `first` contrast's series against the `second`'s; null where they cannot be compared.
pub(super) fn parcel(model: &Model, first: &Contrast, second: &Contrast) -> String {
    let (first, second) = (&first.response.series, &second.response.series);
    let outcome = compare(&model.data, &model.settings, first, second, &Unattended).unwrap_or_default();
    json(outcome.series.first().map(|Contrast { response, drivers }| {
        Comparison {
            summary: Summary::new(response, |_| true),
            drivers: (drivers.iter().enumerate())
                .filter(|&(rank, driver)| driver.selected || rank < FEWEST_DRIVERS)
                .map(|ranked| DriverRow::new(&model.data, response, ranked))
                .collect(),
        }
    }))
}
