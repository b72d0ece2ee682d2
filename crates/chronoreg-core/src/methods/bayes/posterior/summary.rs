//! From the chains of all targets to the result.

use rayon::prelude::*;

use super::average::ModelAverage;
use super::edges::{Scored, score, select};
use super::refit::PointFitter;
use super::{credible, regulons, verdict};
use crate::contrast::Contrast;
use crate::methods::bayes::calibration::decoys;
use crate::methods::bayes::calibration::score::Calibrator;
use crate::methods::bayes::design::basis::LAG;
use crate::methods::bayes::likelihood::grid::Lanes;
use crate::methods::bayes::likelihood::marginal::REGULATOR_SLOTS;
use crate::methods::bayes::mcmc::chain::Chain;
use crate::methods::bayes::prior::hyperparameters::Hyperparameters;
use crate::methods::bayes::{Bayes, TIMINGS};
use crate::model::kinetic::{Activity, Network, Target, Term};
use crate::model::{Calibration, Dynamics, Edge, Findings};
use crate::random::stream;

/// A target with its chains.
pub(crate) type TargetChains = (usize, [Chain; TIMINGS]);

/// The `fit` has the dataset's targets first.
pub(crate) fn summarise(
    bayes: &Bayes,
    hyperparameters: &Hyperparameters,
    mut fit: Vec<TargetChains>,
    contrasts: &[Contrast],
) -> Findings {
    let (data, weights) = (bayes.context.data, hyperparameters.timing_weights());
    let (averages, evidence): (Vec<_>, Vec<_>) = (fit.par_iter_mut())
        .map(|(gene, chains)| {
            let average = ModelAverage::take(chains, weights);
            let evidence = average.evidence(*gene, &data.regulators);
            (average, evidence)
        })
        .unzip();
    let (listed, unlisted) = bayes.candidates.counts();
    let calibration = Calibration {
        likelihood_power: f64::from(bayes.likelihood_power),
        delayed_weight: f64::from(weights[1]),
        ..decoys::count(&evidence, listed, unlisted, data.course.design().pseudotime)
    };
    let calibrator = Calibrator::new(&evidence, data.status.len(), calibration);

    fit.truncate(data.targets.len());
    let (mut scored, sets): (Vec<Vec<Scored>>, Vec<Vec<_>>) = (fit.par_iter().zip(averages).zip(&evidence))
        .map(|(((gene, chains), average), evidence)| {
            let scored = score(bayes, *gene, &average, &calibrator.target(evidence));
            let sets = credible::sets(chains, weights, &scored);
            (scored, sets)
        })
        .unzip();
    let regulons = regulons::join(bayes, contrasts, &mut scored);

    let leading = |scored: &Vec<Scored>| {
        scored.iter().take(REGULATOR_SLOTS).map(|scored| (scored.edge.score, scored.term)).collect()
    };
    let terms: Vec<Vec<(f64, Term)>> = scored.iter().map(leading).collect();
    let mut edges: Vec<Edge> = scored.into_iter().flatten().map(|scored| scored.edge).collect();
    select(&mut edges, bayes.settings.fdr);

    let cut = edges.iter().take_while(|edge| edge.selected).last().map_or(f64::INFINITY, |edge| edge.score);
    let mut selected: Vec<Vec<Term>> = terms
        .iter()
        .map(|terms| terms.iter().filter(|term| term.0 >= cut).map(|term| term.1).collect())
        .collect();
    let activities =
        regulons.as_ref().map_or(Vec::new(), |all| regulons::activities(bayes, all, &mut selected));
    // The chains knew nothing of the prior, so their rivals and draws do not hold where it has spoken.
    let mut settled = vec![false; bayes.context.standards.len()];
    edges
        .iter()
        .take_while(|edge| edge.selected)
        .for_each(|edge| settled[edge.target] |= edge.leans_on_prior);
    let credible_sets = sets.into_iter().flatten().filter(|set| !settled[set.target]).collect();
    let network =
        network(bayes, fit, selected, activities, &settled, &hyperparameters.listed[1].point_prior());
    let (verdict, notices) = (verdict::judge(bayes, &edges, &calibration), verdict::notices(bayes));
    let prior_check = regulons.map(|regulons| regulons.check);
    Findings {
        edges,
        credible_sets,
        dynamics: Dynamics::Kinetic(network),
        calibration: Some(calibration),
        prior_check,
        verdict,
        notices,
    }
}

/// Each target's draws, and its equation with the `selected` terms. The draws of a gene that is
/// `redrawn` come from that equation. `prior` is over the grid.
fn network(
    bayes: &Bayes,
    fit: Vec<TargetChains>,
    selected: Vec<Vec<Term>>,
    activities: Vec<Activity>,
    redrawn: &[bool],
    prior: &Lanes,
) -> Network {
    let context = &bayes.context;
    let fitted: Vec<(usize, Target)> = (fit.into_par_iter().zip(selected))
        .map_init(
            || PointFitter::new(context, &activities, LAG),
            |fitter, ((gene, chains), terms)| {
                let mut covariates: Vec<u32> =
                    chains.iter().flat_map(|chain| chain.covariates.iter().copied()).collect();
                covariates.sort_unstable();
                covariates.dedup();
                let point = fitter.fit_timing(gene, &terms, &covariates, prior);
                let [mut draws, mut later] = chains.map(|chain| chain.draws);
                draws.reserve_exact(later.len());
                draws.append(&mut later);
                if redrawn[gene] {
                    let random =
                        &mut stream(bayes.settings.seed, &context.data.course.genes()[gene].id, u64::MAX);
                    draws = fitter.draws(gene, &point.terms, &covariates, prior, draws.len(), random);
                }
                (gene, Target { point, draws })
            },
        )
        .collect();
    let mut targets = vec![None; context.standards.len()];
    fitted.into_iter().for_each(|(gene, target)| targets[gene] = Some(target));
    Network {
        standards: context.standards.clone(),
        targets,
        lag: LAG * context.layout.step,
        stimulus_duration: context.duration * context.layout.step,
        start_variance: f64::from(context.start),
        activities,
    }
}
