//! Remarks for the user, returned as data.

use serde::{Deserialize, Serialize};

/// How much a [`Notice`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// A choice that was made for the user.
    Note,
    /// Something that the user should check.
    Warning,
}

/// A remark about the input or the fit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Notice {
    /// How much it matters.
    pub severity: Severity,
    /// What to tell the user.
    pub text: String,
}

impl Notice {
    /// A choice that was made for the user.
    pub fn note(text: impl Into<String>) -> Self {
        Self { severity: Severity::Note, text: text.into() }
    }

    /// Something that the user should check.
    pub fn warning(text: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, text: text.into() }
    }
}

/// The first few of `names` for a message, as in "A, B, C and 4 more".
pub fn some_of<S: AsRef<str>>(names: &[S]) -> String {
    const SHOWN: usize = 6;
    let mut shown: Vec<String> = names.iter().take(SHOWN).map(|n| n.as_ref().to_owned()).collect();
    if names.len() > SHOWN {
        shown.push(format!("{} more", names.len() - SHOWN));
    }
    match shown.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => shown.concat(),
    }
}

/// A count for a message, as in "12,460".
pub fn with_commas(count: usize) -> String {
    match count / 1000 {
        0 => count.to_string(),
        thousands => format!("{},{:03}", with_commas(thousands), count % 1000),
    }
}

/// A number for a message: two significant digits, or all of its whole part.
pub fn rounded(value: f64) -> String {
    let scale = 10f64.powf((1.0 - value.abs().log10().floor()).clamp(0.0, 12.0));
    ((value * scale).round() / scale).to_string()
}
