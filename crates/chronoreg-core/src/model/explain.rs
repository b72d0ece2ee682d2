//! What every method can say about one of its targets.

use super::second_order::FreeRun;

/// A cell of the table of genes.
#[derive(Clone, Debug, PartialEq)]
pub enum Figure {
    /// A number; NaN where it has no value.
    Number(f64),
    /// Words.
    Text(String),
}

/// A target's data and fit in one series, on the scale that [`Explain::level_name`] names.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Curve {
    /// The name of the series.
    pub series: String,
    /// Time and level of each measurement.
    pub observed: Vec<(f64, f64)>,
    /// The times of all the lists below, in which NaN stands for "not defined at this time".
    pub times: Vec<f64>,
    /// The mean of the measurements.
    pub means: Vec<f64>,
    /// The fitted level.
    pub fitted: Vec<f64>,
    /// The standard deviation of a measurement around the fitted level.
    pub sd: Vec<f64>,
    /// The regulatory function: the basal term plus all parts.
    pub regulation: Vec<f64>,
    /// Each regulator with its part in the regulatory function.
    pub parts: Vec<(usize, Vec<f64>)>,
    /// The regulatory function as extracted from the target alone, where the method does that.
    pub extracted: Option<Vec<f64>>,
}

/// What every method can say about its targets. A `target` must be one of the dataset's targets.
pub trait Explain: Sync {
    /// The names of the method's own figures, such as `half_life`.
    fn figure_names(&self) -> &'static [&'static str];

    /// One figure for each of [`figure_names`](Self::figure_names).
    fn figures(&self, target: usize) -> Vec<Figure>;

    /// The share of the variance of the curves' means that their fitted levels explain.
    fn r_squared(&self, target: usize) -> f64;

    /// What the method ranks its fits by; higher is better.
    fn merit(&self, target: usize) -> f64 {
        self.r_squared(target)
    }

    /// The target's equation, written out with gene labels and numbers.
    fn equation(&self, target: usize) -> String;

    /// The name of the scale of the curves, such as "log2 expression".
    fn level_name(&self) -> &'static str;

    /// The target's data and fit, for each series.
    fn curves(&self, target: usize) -> Vec<Curve>;

    /// The whole network left to itself, at the times of the curves, where the method's paper shows that.
    fn free_run(&self) -> Option<FreeRun> {
        None
    }
}
