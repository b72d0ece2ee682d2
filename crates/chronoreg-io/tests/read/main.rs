//! Files as users have them, read through the public entry points.

mod cases;
mod factors;
mod files;
mod labels;
mod layouts;
mod limits;
mod pipelines;
mod round_trips;
mod sheets;
mod side_tables;
mod workbooks;

use std::io::Write;

use chronoreg_core::prepare::Dataset;
use chronoreg_core::settings::{Scale, Settings};
use chronoreg_io::read::{self, Inputs, Reading, Source};
use tempfile::NamedTempFile;

type Outcome = Result<(Dataset, Reading), String>;

/// A file that lasts as long as this value.
struct File(NamedTempFile);

impl File {
    fn new(content: impl AsRef<[u8]>) -> Self {
        let mut file = NamedTempFile::new().unwrap();
        file.write_all(content.as_ref()).unwrap();
        Self(file)
    }

    fn source(&self) -> Source {
        self.0.path().into()
    }
}

/// Reads with the values left as they are. Any error must be one that the user can mend.
fn load(inputs: Inputs) -> Outcome {
    read::dataset(inputs, &Settings { scale: Some(Scale::Linear), ..Settings::default() }).map_err(|error| {
        assert!(error.is_bad_input(), "{error}");
        error.to_string()
    })
}

fn table_with(content: impl AsRef<[u8]>, adjust: impl FnOnce(&mut Inputs)) -> Outcome {
    let file = File::new(content);
    let mut inputs = Inputs::new(file.source());
    adjust(&mut inputs);
    load(inputs)
}

fn table(content: impl AsRef<[u8]>) -> Outcome {
    table_with(content, |_| {})
}

/// The design in short, as in `KO: 0 10 | WT: 0 0 10 | steady 2 (min)`.
fn design(data: &Dataset) -> String {
    let design = data.course.design();
    let mut parts = Vec::new();
    for series in design.series() {
        let times = series.points.iter().flat_map(|point| vec![point.time.to_string(); point.samples.len()]);
        let name = if series.name.is_empty() { String::new() } else { format!("{}: ", series.name) };
        parts.push(name + &times.collect::<Vec<_>>().join(" "));
    }
    if !design.steady_states().is_empty() {
        parts.push(format!("steady {}", design.steady_states().len()));
    }
    parts.join(" | ") + &design.unit.map(|unit| format!(" ({})", unit.symbol())).unwrap_or_default()
}

/// Genes, values and design in short, as in `A=1 2 3, B/sym=4 5 7 @ 0 10 20`.
fn summary(data: &Dataset) -> String {
    let row = |(index, gene): (usize, &chronoreg_core::data::Gene)| {
        let values: Vec<String> = data.course.row(index).iter().map(f64::to_string).collect();
        let symbol = gene.symbol.as_ref().map(|symbol| format!("/{symbol}")).unwrap_or_default();
        format!("{}{symbol}={}", gene.id, values.join(" "))
    };
    let rows: Vec<String> = data.course.genes().iter().enumerate().map(row).collect();
    format!("{} @ {}", rows.join(", "), design(data))
}

fn notices(reading: &Reading) -> String {
    reading.notices.iter().map(|notice| format!("{}\n", notice.text)).collect()
}

/// Checks each input against its outcome: the exact text, or after `!` the parts of an error.
fn check<T: std::fmt::Debug>(cases: &[(T, &str)], outcome: impl Fn(&T) -> Result<String, String>) {
    let mut wrong = String::new();
    for (input, expected) in cases {
        let found = outcome(input);
        let fits = match (&found, expected.strip_prefix('!')) {
            (Ok(text), None) => text == expected,
            (Err(message), Some(parts)) => parts.split(" & ").all(|part| message.contains(part)),
            _ => false,
        };
        if !fits {
            wrong += &format!("\n{input:?}\n  expected {expected}\n  found {found:?}");
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}
