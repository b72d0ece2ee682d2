//! The options of the two published methods.

use chronoreg_core::settings::sde;
use chronoreg_core::settings::second_order::MinCorrelation;
use serde::Serialize;

/// The options of `sde`.
#[derive(Debug, clap::Args, Serialize)]
#[command(next_help_heading = "With --method sde")]
pub struct SdeArgs {
    /// The order in which regulators are tried [default: ranked]
    #[arg(long, value_parser = ["ranked", "forward", "stepwise"])]
    search: Option<String>,
    /// When to stop adding them [default: aic]
    #[arg(long, value_parser = ["aic", "aicc", "bic", "cp"])]
    criterion: Option<String>,
    /// The most regulators that a target may have
    #[arg(long, value_name = "N", default_value_t = sde::Options::default().max_regulators)]
    max_regulators: usize,
    /// Also try products of two selected regulators
    #[arg(long)]
    interactions: bool,
}

/// The options of `second-order`.
#[derive(Debug, clap::Args, Serialize)]
#[command(next_help_heading = "With --method second-order")]
pub struct SecondOrderArgs {
    /// Harmonics of the regulatory function [default: 16, or fewer on series of under 46 points]
    #[arg(long, value_name = "N")]
    harmonics: Option<usize>,
    /// The size of correlation that makes a regulator; `auto` is what 5% of gene pairs exceed [default: 0.8]
    #[arg(long, value_name = "R", value_parser = correlation, allow_negative_numbers = true)]
    min_correlation: Option<MinCorrelation>,
    /// The slope of every sigmoid [default: 1 / sd of each regulator]
    #[arg(long, allow_negative_numbers = true)]
    gamma: Option<f64>,
}

fn correlation(text: &str) -> Result<MinCorrelation, &'static str> {
    match text.parse::<f64>() {
        Ok(number) if number.is_finite() => Ok(MinCorrelation::Fixed(number)),
        _ if text == "auto" => Ok(MinCorrelation::Auto),
        _ => Err("give auto, or a number such as 0.8"),
    }
}
