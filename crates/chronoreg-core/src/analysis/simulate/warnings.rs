//! When a run should not be taken at its word.

use super::Simulator;
use super::run::{Hold, Run};
use super::scale::EXTRAPOLATION;
use crate::model::Support;
use crate::{Notice, some_of};

/// A gene has left its observed range when it is this many standard deviations outside.
const OUTSIDE: f64 = 1.0;

impl Simulator<'_> {
    /// What is known before the run.
    pub(super) fn caveats(&self, run: &Run) -> Vec<Notice> {
        let (data, findings) = (&self.model.data, &self.model.findings);
        let mut notices = vec![Notice::note(match run.course.series {
            None => {
                "the run starts at steady state, and changes are those at the new steady state".to_owned()
            }
            Some(index) => {
                let name = &self.series[index];
                let series = if name.is_empty() { "the series".to_owned() } else { format!("series {name}") };
                format!("the run starts with {series}, and each change is the largest on the way")
            }
        })];
        if findings.verdict.support != Support::Network {
            notices.push(Notice::warning("the fit did not establish a network, so these are hypotheses"));
        }
        if !self.equations.activities().is_empty() {
            notices.push(Notice::note(
                "activities keep their estimated course unless their own regulator is perturbed, so no effect \
                 passes through them",
            ));
        }
        let measured = self.genes.iter().filter(|&&gene| self.scales[gene].measured).count();
        if measured > data.targets.len() {
            notices.push(Notice::note(format!(
                "regulators without an equation ({}) stay at their observed levels unless perturbed",
                measured - data.targets.len()
            )));
        }
        if run.course.rests {
            let unstable: Vec<usize> =
                self.genes.iter().copied().filter(|&gene| self.equations.is_unstable(gene)).collect();
            notices.extend(
                self.warn("unstable, so without a steady state and taken as first observed:", &unstable),
            );
        }
        notices
    }

    /// What a run of the point model shows. `excess` is how far each gene went
    /// outside its observed range.
    pub(super) fn diagnose(&self, excess: &[f64], holds: &[Hold], settled: bool) -> Vec<Notice> {
        let beyond = |limit: f64| -> Vec<usize> {
            (0..excess.len()).filter(|&g| excess[g] > limit && !Hold::any(holds, g)).collect()
        };
        let mut runaway = beyond(EXTRAPOLATION);
        if !runaway.is_empty() {
            let growing = self.equations.growing(excess.len(), holds);
            runaway.retain(|&gene| growing[gene]);
        }
        let unsettled = "the network does not settle (it may oscillate), so its levels are rough";
        [
            self.warn(
                "the run leaves the observed range, where sizes are extrapolations, for",
                &beyond(OUTSIDE),
            ),
            self.warn("the run diverges: only the limit on extrapolation stops", &runaway),
            (!settled).then(|| Notice::warning(unsettled)),
        ]
        .into_iter()
        .flatten()
        .collect()
    }

    /// A warning that ends with the names of `genes`, if there are any.
    pub(super) fn warn(&self, text: &str, genes: &[usize]) -> Option<Notice> {
        let names: Vec<&str> =
            genes.iter().map(|&gene| self.model.data.course.genes()[gene].label()).collect();
        (!genes.is_empty()).then(|| Notice::warning(format!("{text} {}", some_of(&names))))
    }
}
