//! From the chains of all targets to the result.

use rayon::prelude::*;

use super::edges::{ModelAverage, Scored, mix, score, select};
use super::refit::PointFitter;
use super::{credible, regulons, verdict};
use crate::contrast::Contrast;
use crate::methods::bayes::calibration::decoy::Numbers;
use crate::methods::bayes::calibration::shrinkage::{decoy_share, shrinkage_weight};
use crate::methods::bayes::design::basis::LAG;
use crate::methods::bayes::likelihood::grid::Lanes;
use crate::methods::bayes::likelihood::marginal::REGULATOR_SLOTS;
use crate::methods::bayes::mcmc::chain::Chain;
use crate::methods::bayes::prior::statistics::SufficientStatistics;
use crate::methods::bayes::{Bayes, TIMINGS};
use crate::model::kinetic::{Activity, Network, Target, Term};
use crate::model::{Dynamics, Edge, Findings};
use crate::random::stream;

/// A target with its chains.
pub(crate) type TargetChains = (usize, [Chain; TIMINGS]);

/// `statistics` is that of the last round of the `fit`.
pub(crate) fn summarise(
    bayes: &Bayes,
    statistics: &[SufficientStatistics; TIMINGS],
    mut fit: Vec<TargetChains>,
    experiments: Vec<Vec<TargetChains>>,
    contrasts: &[Contrast],
) -> Findings {
    fit.sort_by_key(|chains| chains.0);
    let averaged = |(_, chains): &mut TargetChains| {
        let inclusions = mix(chains);
        chains.iter_mut().for_each(|chain| (chain.inclusions, chain.screened_out) = Default::default());
        inclusions
    };
    let share = |mut decoy_runs: Vec<TargetChains>| {
        let experiment: Vec<_> =
            decoy_runs.par_iter_mut().map(|chains| (chains.0, averaged(chains))).collect();
        decoy_share(&experiment, &Numbers::new(&bayes.context))
    };
    let decoy_share = experiments.into_iter().filter_map(share).min_by(f64::total_cmp);
    let inclusions: Vec<ModelAverage> = fit.par_iter_mut().map(averaged).collect();
    let shrinkage_weight =
        shrinkage_weight(&inclusions, decoy_share, bayes.context.data.course.design().pseudotime);

    let (mut scored, sets): (Vec<Vec<Scored>>, Vec<Vec<_>>) = (fit.par_iter().zip(inclusions))
        .map(|((gene, chains), inclusions)| {
            let scored = score(bayes, *gene, &inclusions, shrinkage_weight);
            let sets = credible::sets(chains, &scored);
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
    let network = network(bayes, fit, selected, activities, &settled, &statistics[1].point_prior());
    let (verdict, notices) = (verdict::judge(bayes, &edges, decoy_share), verdict::notices(bayes));
    let prior_check = regulons.map(|regulons| regulons.check);
    Findings { edges, credible_sets, dynamics: Dynamics::Kinetic(network), prior_check, verdict, notices }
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
                    chains.iter().flat_map(|chain| chain.state.covariates()).collect();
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
