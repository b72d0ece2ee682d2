use rand::seq::SliceRandom;

use super::*;
use crate::data::{Prior, Sign};
use crate::methods::bayes::design::context::Context;
use crate::methods::bayes::prior::network::PriorNetwork;
use crate::model::Dynamics;

const FACTORS: usize = 4;
const TARGETS: std::ops::Range<usize> = FACTORS..FACTORS + 48;

/// Factors whose mRNA says nothing of their activity; the edges of the first 32 targets are known.
fn hidden_activities(disturbed: Option<usize>) -> Experiment {
    let names: Vec<String> = (0..TARGETS.end).map(|gene| format!("g{gene:02}")).collect();
    let level = |gene: usize| {
        let own = gene < FACTORS || Some(gene) == disturbed;
        following(wave(&if own { names[gene].clone() } else { format!("activity {}", gene % FACTORS) }), 2.0)
    };
    let levels: Vec<_> = (0..TARGETS.end).map(level).collect();
    let genes: Vec<(&str, Wave)> =
        names.iter().zip(&levels).map(|(name, level)| (name.as_str(), level as Wave)).collect();
    let known =
        |target| KnownEdge { regulator: target % FACTORS, target, sign: Some(Sign::Activation), weight: 1.0 };
    knowing(experiment(measure(&genes, 3, 1, 0.3), FACTORS), TARGETS.take(32).map(known).collect())
}

fn knowing(experiment: Experiment, edges: Vec<KnownEdge>) -> Experiment {
    Experiment { prior: Prior::from_known(experiment.course.genes(), &edges), ..experiment }
}

#[test]
fn known_targets_reveal_the_other_targets_of_a_regulator_whose_mrna_is_silent() {
    let model = infer(hidden_activities(None));
    for target in TARGETS.skip(32) {
        let edge = edge(&model, target % FACTORS, target);
        assert!(
            edge.selected && edge.leans_on_prior && edge.effect > 0.0,
            "{edge:?} {:?}",
            model.findings.verdict
        );
    }
    let unaided = infer(Experiment { prior: Prior::default(), ..hidden_activities(None) });
    assert!(
        unaided.selected().count() < 10 && unaided.findings.edges.iter().all(|edge| !edge.leans_on_prior)
    );
}

#[test]
fn a_target_has_no_part_in_the_activities_that_explain_it() {
    let target = TARGETS.start + 5;
    let [plain, disturbed] = [None, Some(target)]
        .map(|disturbed| PriorNetwork::new(&Context::choose(&dataset(hidden_activities(disturbed))), 1));
    let folds = plain.activities.chunks(FACTORS).zip(disturbed.activities.chunks(FACTORS));
    let unchanged: Vec<usize> = folds.enumerate().filter(|(_, (a, b))| a == b).map(|fold| fold.0).collect();
    assert_eq!(unchanged, [plain.folds[target]]);
}

#[test]
fn a_prior_that_covers_every_gene_is_still_checked_against_decoys() {
    let experiment = hidden_activities(None);
    let known = |target| KnownEdge {
        regulator: (target + usize::from(target < FACTORS)) % FACTORS,
        target,
        sign: None,
        weight: 1.0,
    };
    let experiment = knowing(experiment, (0..TARGETS.end).map(known).collect());
    assert!(!infer(experiment).findings.verdict.summary.contains("could not be checked"));
}

#[test]
fn a_true_prior_never_shrinks_the_selection() {
    for seed in 1..=4 {
        let Generated { experiment, edges } =
            generate(&Plan { genes: 60, regulators: Some(10), seed, ..Plan::default() }).unwrap();
        let [aided, unaided] =
            [edges, Vec::new()].map(|prior| infer(knowing(experiment.clone(), prior)).selected().count());
        assert!(aided > unaided, "seed {seed}: {aided} against {unaided}");
    }
}

#[test]
fn a_shuffled_prior_is_seen_through() {
    let (experiment, truth) = generated(Plan { series: 10, ..Plan::default() });
    let mut targets: Vec<usize> = truth.iter().map(|edge| edge.target).collect();
    targets.shuffle(&mut stream(5, "shuffle", 0));
    let prior = truth.iter().zip(targets).map(|(edge, target)| KnownEdge { target, ..*edge }).collect();
    let (misled, unaided) = (infer(knowing(experiment.clone(), prior)), infer(experiment));
    assert!(10 * found(&misled, &truth) >= 9 * found(&unaided, &truth));
    assert!(misled.findings.notices.iter().any(|notice| notice.text.contains("hardly more alike")));
}

#[test]
fn knockouts_add_to_what_the_series_show() {
    let [with, without] = [10, 0].map(|knockouts| {
        let (experiment, truth) = generated(Plan { series: 2, knockouts, ..Plan::default() });
        found(&infer(experiment), &truth)
    });
    assert!(2 * with > 3 * without, "{with} against {without}");
}

#[test]
fn a_measured_decay_rate_binds_the_model() {
    let a = wave("a");
    let table = measure(&[("a", &a), ("t", &following(&a, 1.6))], 2, 1, 0.3);
    let model = infer(Experiment { decay_rates: vec![(1, 0.1)], ..experiment(table, 1) });
    let Dynamics::Kinetic(network) = &model.findings.dynamics else { panic!("the model is kinetic") };
    let target = network.targets[1].as_ref().unwrap();
    assert!(target.draws.iter().chain([&target.point]).all(|kinetics| (kinetics.decay - 0.1).abs() < 1e-9));
}
