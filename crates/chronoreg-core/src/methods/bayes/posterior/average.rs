//! A target's posterior, averaged over both timings.

use crate::methods::bayes::TIMINGS;
use crate::methods::bayes::calibration::evidence::{Candidate, Evidence};
use crate::methods::bayes::mcmc::chain::{Chain, Inclusion, merge};

/// The model's own errors can pass for a regulator with this share of a target's squared effects.
const SLACK: f32 = 0.06;
/// A smaller probability says nothing about any other edge.
const NEGLIGIBLE: f32 = 0.01;

/// The inclusion probabilities of one fit, by regulator.
struct Fit {
    inclusions: Vec<Inclusion>,
    /// The sum of their [`strength`].
    total: f32,
}

pub(crate) struct ModelAverage {
    listed: Fit,
    /// Among unlisted genes too, if the target had an edge to challenge.
    challenged: Option<Fit>,
    screened_out: Vec<Inclusion>,
    instantaneous: f32,
}

/// An edge's expected squared effect.
fn strength(inclusion: &Inclusion) -> f32 {
    inclusion.moments[1].powi(2) / inclusion.moments[0].max(1e-30)
}

impl Fit {
    fn new(inclusions: Vec<Inclusion>) -> Self {
        Self { total: inclusions.iter().map(strength).sum(), inclusions }
    }

    fn find(&self, regulator: u32) -> Option<&Inclusion> {
        let found = self.inclusions.binary_search_by_key(&regulator, |inclusion| inclusion.regulator);
        found.ok().map(|at| &self.inclusions[at])
    }

    /// The probability of being a major term. No equation is exact, so a minor term beside strong
    /// ones often only corrects their shape.
    fn major(&self, inclusion: &Inclusion) -> f64 {
        let own = inclusion.moments[2] / inclusion.moments[0].max(1e-30);
        let share = (own / (own + self.total - strength(inclusion)).max(1e-30)).clamp(1e-3, 1.0);
        f64::from(inclusion.moments[0].min(1.0) * (1.0 + SLACK) * share / (share + SLACK))
    }
}

impl ModelAverage {
    /// Takes the inclusion probabilities out of the `chains`.
    pub(crate) fn take(chains: &mut [Chain; TIMINGS], weights: [f32; TIMINGS]) -> Self {
        let mut average = |list: fn(&mut Chain) -> &mut Vec<Inclusion>| {
            let mut all = Vec::new();
            for (chain, weight) in chains.iter_mut().zip(weights) {
                all.extend(std::mem::take(list(chain)).iter().map(|inclusion| inclusion.weighted(weight)));
            }
            merge(&mut all);
            all
        };
        let listed = Fit::new(average(|chain| &mut chain.inclusions));
        let challenged =
            Some(average(|chain| &mut chain.challenged)).filter(|all| !all.is_empty()).map(Fit::new);
        let mut screened_out = average(|chain| &mut chain.screened_out);
        screened_out.retain(|inclusion| listed.find(inclusion.regulator).is_none());
        Self { listed, challenged, screened_out, instantaneous: chains[0].fastest.min(1.0) }
    }

    /// Every regulator's posterior, with what the calibration needs of it.
    pub(crate) fn candidates(&self) -> impl Iterator<Item = (&Inclusion, Candidate)> {
        self.listed
            .inclusions
            .iter()
            .chain(&self.screened_out)
            .map(|inclusion| (inclusion, self.candidate(inclusion)))
    }

    fn candidate(&self, inclusion: &Inclusion) -> Candidate {
        let major = self.listed.major(inclusion);
        let challenged = |fit: &Fit| fit.find(inclusion.regulator).map_or(0.0, |own| fit.major(own));
        Candidate {
            regulator: inclusion.regulator as usize,
            probability: f64::from(inclusion.moments[0].min(1.0)),
            major,
            challenged: self.challenged.as_ref().map_or(major, challenged),
        }
    }

    /// `regulators` are the listed genes, rising.
    pub(crate) fn evidence(&self, gene: usize, regulators: &[usize]) -> Evidence {
        let notable = |inclusion: &&Inclusion| inclusion.moments[0] > NEGLIGIBLE;
        let unlisted = self.challenged.iter().flat_map(|fit| {
            let all = fit.inclusions.iter().filter(notable);
            all.filter(|inclusion| regulators.binary_search(&(inclusion.regulator as usize)).is_err())
                .map(|inclusion| fit.major(inclusion))
        });
        Evidence {
            gene,
            candidates: self
                .listed
                .inclusions
                .iter()
                .filter(notable)
                .map(|inclusion| self.candidate(inclusion))
                .collect(),
            unlisted: unlisted.collect(),
            instantaneous: f64::from(self.instantaneous),
        }
    }
}
