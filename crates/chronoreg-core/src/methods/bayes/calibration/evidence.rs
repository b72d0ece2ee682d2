//! What the calibration needs to know of the posterior.

/// One regulator of one target.
#[derive(Clone, Copy)]
pub(crate) struct Candidate {
    pub regulator: usize,
    /// Its posterior inclusion probability.
    pub probability: f64,
    /// The probability that it is included as more than a minor term,
    pub major: f64,
    /// and the same where genes that are not on the regulator list compete.
    pub challenged: f64,
}

/// One target.
pub(crate) struct Evidence {
    pub gene: usize,
    /// Its candidates that have more than a negligible probability, by regulator.
    pub candidates: Vec<Candidate>,
    /// The probability that each unlisted gene is a major term, where these compete.
    pub unlisted: Vec<f64>,
    /// The probability that it follows its regulators without any lag that the samples could show.
    pub instantaneous: f64,
}
