//! What stands in for a method where a run stops after responses and drivers.

use super::fitter::Fitter;
use crate::contrast::Contrast;
use crate::model::{Dynamics, Findings, Support, Verdict, kinetic};
use crate::prepare::Dataset;
use crate::settings::Settings;

pub(super) struct NoNetwork<'a>(pub &'a Dataset, pub &'a Settings);

impl Fitter for NoNetwork<'_> {
    type Block = ();
    type Tally = ();
    type Shared = ();

    fn rounds(&self) -> usize {
        1
    }

    fn blocks(&self) -> usize {
        1
    }

    fn run(&self, _: usize, _: usize, (): &(), _: Option<()>) -> ((), ()) {
        ((), ())
    }

    fn reduce(&self, _: usize, (): (), _: Vec<()>) {}

    fn finish(&self, (): (), _: Vec<()>, _: &[Contrast]) -> Findings {
        let Self(data, settings) = self;
        let summary = match settings.network {
            true => format!(
                "No network was fitted, as that needs at least {} times in a series.",
                settings.method.fewest_times()
            ),
            false => "No network was fitted.".into(),
        };
        Findings {
            edges: Vec::new(),
            credible_sets: Vec::new(),
            dynamics: Dynamics::Kinetic(kinetic::Network::empty(data.course.genes().len())),
            prior_check: None,
            calibration: None,
            verdict: Verdict { support: Support::Untested, summary, advice: Vec::new() },
            notices: Vec::new(),
        }
    }
}
