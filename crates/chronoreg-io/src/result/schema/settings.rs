//! The settings, under the names that `run.json` documents. A new option needs nothing here.

use chronoreg_core::settings::Settings;
use serde_json::{Value, json};

use super::Restored;

pub fn store(settings: &Settings) -> Value {
    json!(settings)
}

pub fn restore(mut stored: Value) -> Restored<Settings> {
    keep_known(&mut stored, &store(&Settings::default()));
    serde_json::from_value(stored).map_err(|error| format!("a setting ({error})"))
}

/// Drops the options that this version lacks, which [`Settings`] would refuse as a user's typos.
fn keep_known(stored: &mut Value, known: &Value) {
    if let (Value::Object(stored), Value::Object(known)) = (stored, known) {
        stored.retain(|name, value| known.get(name).inspect(|known| keep_known(value, known)).is_some());
    }
}
