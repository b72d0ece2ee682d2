//! What the two published methods share: their blocks, their notices and their verdict.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::fitter::Fitter;
use crate::Notice;
use crate::contrast::Contrast;
use crate::model::{Dynamics, Edge, Findings, Regulation, Support, Verdict};
use crate::prepare::Dataset;

/// Targets in a block: enough for a matrix product to pay, few enough to share out evenly.
const BLOCK: usize = 64;

/// A method that fits each target apart from the others, and so needs only one round.
pub(crate) trait Published: Sync {
    /// The result for one target.
    type Equation: Send + Sync + Serialize + DeserializeOwned;

    fn data(&self) -> &Dataset;

    /// An equation for each of `targets`.
    fn equations(&self, targets: &[usize]) -> Vec<Self::Equation>;

    /// The findings, from each gene's equation.
    fn findings(&self, equations: Vec<Option<Self::Equation>>) -> Findings;
}

impl<M: Published> Fitter for M {
    type Block = Vec<M::Equation>;
    type Tally = ();
    type Shared = ();

    fn rounds(&self) -> usize {
        1
    }

    fn blocks(&self) -> usize {
        self.data().targets.len().div_ceil(BLOCK)
    }

    fn run(&self, _: usize, block: usize, _: &(), _: Option<Self::Block>) -> (Self::Block, ()) {
        (self.equations(self.data().targets.chunks(BLOCK).nth(block).expect("the block exists")), ())
    }

    fn reduce(&self, _: usize, _: (), _: Vec<()>) {}

    fn finish(&self, _: (), blocks: Vec<Self::Block>, _: &[Contrast]) -> Findings {
        let mut equations: Vec<_> = self.data().status.iter().map(|_| None).collect();
        for (&target, equation) in self.data().targets.iter().zip(blocks.into_iter().flatten()) {
            equations[target] = Some(equation);
        }
        self.findings(equations)
    }
}

/// The position of `gene` among the candidate regulators, if it is one.
pub(super) fn candidate(data: &Dataset, gene: usize) -> Option<usize> {
    data.regulators.binary_search(&gene).ok()
}

/// What a method says about its own fit.
pub(super) struct Account {
    /// The rows of each regression.
    pub rows: usize,
    /// The most regulators that a target may have.
    pub cap: usize,
    /// Why the method's edges are no more than hypotheses.
    pub caveat: &'static str,
    /// The options that make for fewer regulators.
    pub remedy: &'static str,
    pub notices: Vec<Notice>,
}

/// The findings of a fit whose targets, in order, have these regulatory functions.
pub(super) fn conclude(data: &Dataset, dynamics: Dynamics, account: Account) -> Findings {
    let Account { rows, cap, caveat, remedy, mut notices } = account;
    let fits: Vec<&Regulation> = data.targets.iter().filter_map(|&t| dynamics.regulation(t)).collect();
    let mut edges: Vec<Edge> = data.targets.iter().zip(&fits).flat_map(|(&t, fit)| fit.edges(t)).collect();
    edges.sort_unstable_by(Edge::by_rank);

    let count = |holds: &dyn Fn(&Regulation) -> bool| fits.iter().filter(|fit| holds(fit)).count();
    let regulated = count(&|fit| !fit.inputs.is_empty());
    let capped = count(&|fit| fit.inputs.len() >= cap);
    let overfitted = count(&|fit| !fit.inputs.is_empty() && 2 * fit.parameters() > rows);
    let mut summary = format!(
        "{regulated} of {} targets have regulators, {:.1} each on average.",
        fits.len(),
        edges.len() as f64 / regulated.max(1) as f64
    );
    let mut advice = vec!["use the default method, bayes, for edges with an error rate".to_owned()];
    if 2 * capped > regulated {
        summary += &format!(" The model is saturated: {capped} of them are at the cap of {cap}.");
    }
    let support = if edges.is_empty() {
        summary = "No target has a regulator that meets the method's rule.".to_owned();
        Support::Nothing
    } else if 2 * overfitted > regulated {
        summary += &format!(
            " {overfitted} spend over half of their {rows} data points on coefficients. That leaves too \
             little residual freedom: unrelated genes would fit as well, so the edges are no evidence."
        );
        advice.push(format!("add time points, or allow fewer regulators ({remedy})"));
        Support::Nothing
    } else {
        summary += &format!(" The edges are a ranking of hypotheses with no error rate: {caveat}.");
        Support::Ranking
    };

    notices.extend(unused(data));
    notices.push(Notice::note("⟦tables()⟧ gives the equations, the fitted curves and the paper's tables"));
    let verdict = Verdict { support, summary, advice };
    let known = data.prior.pairs();
    edges.iter_mut().for_each(|edge| edge.known = known.contains(&(edge.regulator, edge.target)));
    Findings {
        edges,
        credible_sets: Vec::new(),
        dynamics,
        prior_check: None,
        calibration: None,
        verdict,
        notices,
    }
}

fn unused(data: &Dataset) -> Option<Notice> {
    let samples = &data.course.design().samples;
    let given = [
        (samples.iter().any(|s| s.time.is_none()), "steady-state samples"),
        (samples.iter().any(|s| !s.perturbations.is_empty()), "perturbation labels"),
        (samples.iter().any(|s| s.batch.is_some()), "batch labels"),
        (!data.prior.is_empty(), "prior"),
        (!data.decay_rates.is_empty(), "decay rates"),
    ];
    let names: Vec<&str> = given.iter().filter(|g| g.0).map(|g| g.1).collect();
    (!names.is_empty()).then(|| {
        Notice::warning(format!("this method ignores the {}; bayes does not", crate::some_of(&names)))
    })
}

#[cfg(test)]
mod tests;
