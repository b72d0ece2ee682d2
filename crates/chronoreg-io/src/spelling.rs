//! Messages inside JSON.

use chronoreg_core::Spelling;
use serde_json::Value;

/// `value`, with the options that its texts name spelt out.
pub fn spelt(value: Value, spelling: Spelling) -> Value {
    match value {
        Value::String(text) => spelling.apply(&text).into(),
        Value::Array(items) => items.into_iter().map(|item| spelt(item, spelling)).collect(),
        Value::Object(fields) => {
            fields.into_iter().map(|(name, value)| (name, spelt(value, spelling))).collect()
        }
        other => other,
    }
}
