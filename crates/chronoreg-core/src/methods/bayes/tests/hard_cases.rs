//! Tables that are made to fool the method, a test for each kind of fault.

use super::*;
use crate::generate::Artefact;
use crate::model::Support;

fn plan(seed: u64) -> Plan {
    Plan { genes: 100, regulators: Some(10), series: 8, replicates: 2, seed, ..Plan::default() }
}

/// The true and the false among the selected edges, leaving out those into twins.
fn tally(model: &Model, truth: &[KnownEdge]) -> (usize, usize) {
    let is_true =
        |edge: &&Edge| truth.iter().any(|t| (t.regulator, t.target) == (edge.regulator, edge.target));
    let (right, wrong): (Vec<&Edge>, _) =
        model.selected().filter(|edge| edge.target < 100).partition(is_true);
    (right.len(), wrong.len())
}

#[test]
fn each_artefact_is_named_and_costs_neither_the_error_rate_nor_most_edges() {
    let (experiment, truth) = generated_as(&plan(1));
    let clean = tally(&infer(experiment), &truth).0;
    assert!(clean > 30, "{clean}");
    for (artefact, words) in [
        (Artefact::Shifts, "shifted"),
        (Artefact::FailedSample, "failed"),
        (Artefact::HiddenBatch, "batches"),
        (Artefact::Zeros, "missing values"),
        (Artefact::Twins, "near-identical"),
    ] {
        let model = infer(generated_as(&Plan { artefacts: vec![artefact], ..plan(1) }).0);
        let (right, wrong) = tally(&model, &truth);
        assert!(
            5 * wrong <= right && 10 * right >= 6 * clean,
            "{artefact:?}: {right} and {wrong}, of {clean}"
        );
        assert!(model.data.notices.iter().any(|notice| notice.text.contains(words)), "{artefact:?}");
    }
}

#[test]
fn regulators_that_are_missing_from_the_list_do_not_hand_their_targets_to_others() {
    let (mut experiment, truth) = generated_as(&plan(2));
    experiment.regulators.as_mut().unwrap().drain(..3);
    let model = infer(experiment);
    let (right, wrong) = tally(&model, &truth);
    assert!(right > 15 && 5 * wrong <= right, "{right} and {wrong}");
    assert!(model.findings.calibration.unwrap().unlisted_weight > 0.2);
}

#[test]
fn a_small_panel_that_follows_hidden_causes_is_no_network_at_any_rate() {
    let names: Vec<String> = (0..24).map(|gene| format!("g{gene:02}")).collect();
    let member = |gene: usize| {
        let cause = wave(&format!("module {}", gene % 4));
        move |series: usize, time: f64| cause(series, time - 0.1 * (gene / 4) as f64)
    };
    let levels: Vec<_> = (0..names.len()).map(member).collect();
    let genes: Vec<(&str, Wave)> =
        names.iter().zip(&levels).map(|(name, level)| (name.as_str(), level as Wave)).collect();
    let data = dataset(experiment(measure(&genes, 5, 2, 0.2), names.len()));
    let [usual, lax] =
        [0.1, 0.9].map(|fdr| fit(data.clone(), &Settings { fdr, ..settings() }, &Unattended).unwrap());
    assert!(usual.selected().count() == 0 && lax.selected().count() > 5);
    assert!(usual.findings.edges.iter().any(|edge| edge.posterior.unwrap().probability > 0.8));
    for verdict in [usual.findings.verdict, lax.findings.verdict] {
        assert!(verdict.support == Support::Nothing && verdict.summary.contains("no lag"), "{verdict:?}");
    }
}

#[test]
fn seeds_agree_within_a_few_monte_carlo_errors() {
    let data = dataset(generated(Plan::default()).0);
    let [first, second] =
        [1, 2].map(|seed| fit(data.clone(), &Settings { seed, ..settings() }, &Unattended).unwrap());
    let (mut squares, mut variances) = (0.0, 0.0);
    for own in &first.findings.edges {
        let [a, b] = [*own, edge(&second, own.regulator, own.target)].map(|edge| edge.posterior.unwrap());
        squares += (a.probability - b.probability).powi(2);
        variances += a.error.powi(2) + b.error.powi(2);
    }
    assert!((0.3..3.0).contains(&(squares / variances)), "{squares} against {variances}");
}
