//! Every option of a fit, with its default. The command line and Python both fill this.

pub mod sde;
pub mod second_order;

use serde::{Deserialize, Serialize};

use crate::{Error, Result};

/// The way in which a network is inferred.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Method {
    /// Bayesian selection among first-order kinetic models.
    #[default]
    Bayes,
    /// The stochastic differential equation of Chen et al. (2005).
    Sde,
    /// The second-order difference equation of Li, Chu and Chen.
    SecondOrder,
}

impl Method {
    /// The name that users type.
    pub fn name(self) -> &'static str {
        match self {
            Self::Bayes => "bayes",
            Self::Sde => "sde",
            Self::SecondOrder => "second-order",
        }
    }

    /// What the scores of its edges are.
    pub fn score(self) -> Score {
        match self {
            Self::Bayes => Score::Probability,
            Self::Sde | Self::SecondOrder => Score::TStatistic,
        }
    }

    /// The fewest distinct times that the longest series must have.
    pub fn fewest_times(self) -> usize {
        match self {
            Self::Bayes => 3,
            Self::Sde => 4,
            Self::SecondOrder => 9,
        }
    }
}

/// The kind of an edge's score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// The probability that the edge exists, from which follows an error rate.
    Probability,
    /// The absolute t statistic of a coefficient, which ranks but is no test.
    TStatistic,
}

impl Score {
    /// The word that users see.
    pub fn name(self) -> &'static str {
        match self {
            Self::Probability => "probability",
            Self::TStatistic => "|t|",
        }
    }
}

/// What the numbers of an expression table are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Scale {
    /// Raw read counts, not yet corrected for library size.
    Counts,
    /// Proportional to the amount of RNA, such as TPM.
    Linear,
    /// Logarithms to base 2.
    Log,
}

impl Scale {
    /// What the values of a prepared table are, as an axis names them.
    pub fn level_name(self) -> &'static str {
        match self {
            Self::Counts => "normalised counts",
            Self::Linear => "expression",
            Self::Log => "log2 expression",
        }
    }
}

/// The options of a fit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// The method.
    pub method: Method,
    /// The scale of the input; `None` decides it from the values.
    pub scale: Option<Scale>,
    /// The base of the input's logarithms; `None` means 2, unless the values show another.
    pub log_base: Option<f64>,
    /// The series that all others are compared with, or "none" for each one's own start. `None` follows the
    /// sample sheet, or else takes a series that is plainly the control.
    pub control: Option<String>,
    /// Whether to go on from responses and drivers to a network.
    pub network: bool,
    /// The expected share of false calls among responding genes, drivers, and the edges that `bayes` selects.
    pub fdr: f64,
    /// Keep every pair that the method scores, not only each target's leading candidates.
    pub all_edges: bool,
    /// The candidates that `bayes` samples among for each target; more are screened first.
    pub shortlist: usize,
    /// The source of all randomness.
    pub seed: u64,
    /// The options of `sde`.
    pub sde: sde::Options,
    /// The options of `second-order`.
    pub second_order: second_order::Options,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            method: Method::default(),
            scale: None,
            log_base: None,
            control: None,
            network: true,
            fdr: 0.1,
            all_edges: false,
            shortlist: 32,
            seed: 1,
            sde: Default::default(),
            second_order: Default::default(),
        }
    }
}

impl Settings {
    /// The false discovery rate of the selected edges, if the method has one.
    pub fn error_rate(&self) -> Option<f64> {
        (self.method.score() == Score::Probability).then_some(self.fdr)
    }

    /// Refuses values that are out of range.
    pub fn check(&self) -> Result<()> {
        if !(self.fdr > 0.0 && self.fdr < 1.0) {
            return Err(Error::Input(format!(
                "⟦fdr⟧ is {}, but it is a share between 0 and 1; for 5%, give 0.05",
                self.fdr
            )));
        }
        if let Some(base) = self.log_base.filter(|&base| !(base > 1.0 && base.is_finite())) {
            return Err(Error::Input(format!(
                "⟦log_base⟧ is {base}; give 2, e, 10 or another number above 1"
            )));
        }
        if self.log_base.is_some() && self.scale.is_some_and(|scale| scale != Scale::Log) {
            return Err(Error::Input("⟦log_base⟧ goes only with ⟦scale=log⟧".into()));
        }
        if self.shortlist < 8 {
            return Err(Error::Input(format!("⟦shortlist⟧ is {}; give at least 8", self.shortlist)));
        }
        let own_options = [
            (Method::Bayes, self.shortlist != Self::default().shortlist, "other values of ⟦shortlist⟧"),
            (
                Method::Sde,
                self.sde != Default::default(),
                "⟦search⟧, ⟦criterion⟧, ⟦max_regulators⟧ and ⟦interactions⟧",
            ),
            (
                Method::SecondOrder,
                self.second_order != Default::default(),
                "⟦harmonics⟧, ⟦min_correlation⟧ and ⟦gamma⟧",
            ),
        ];
        if let Some((method, _, options)) = own_options.iter().find(|own| own.1 && own.0 != self.method) {
            return Err(Error::Input(format!("{options} work only with ⟦method={}⟧", method.name())));
        }
        self.sde.check()?;
        self.second_order.check()
    }
}

/// Refuses an option's value unless it is `allowed`.
pub(crate) fn require(
    allowed: bool,
    option: &str,
    value: impl std::fmt::Display,
    wanted: &str,
) -> Result<()> {
    if allowed { Ok(()) } else { Err(Error::Input(format!("⟦{option}⟧ is {value}; give {wanted}"))) }
}
