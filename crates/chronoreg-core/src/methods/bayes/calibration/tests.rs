//! The calibration on its own, on posteriors that are written down.

use super::decoys::count;
use super::evidence::{Candidate, Evidence};
use super::score::Calibrator;

const LISTED: usize = 10;

fn sure(regulator: usize) -> Candidate {
    Candidate { regulator, probability: 0.97, major: 0.97, challenged: 0.97 }
}

/// Forty targets, each sure of one of the listed genes.
fn network() -> Vec<Evidence> {
    let target = |gene| Evidence {
        gene,
        candidates: vec![sure(gene % LISTED)],
        unlisted: Vec::new(),
        instantaneous: 0.0,
    };
    (LISTED..LISTED + 40).map(target).collect()
}

/// The score of each target's last candidate.
fn scores(targets: &[Evidence], unlisted: usize, pseudotime: bool) -> Vec<f64> {
    let calibrator = Calibrator::new(targets, 100, count(targets, LISTED, unlisted, pseudotime));
    targets.iter().map(|target| calibrator.target(target).score(target.candidates.last().unwrap())).collect()
}

#[test]
fn an_edge_that_nothing_casts_doubt_on_keeps_its_probability() {
    assert!(scores(&network(), 40, false).iter().all(|score| (score - 0.97).abs() < 0.005));
}

#[test]
fn edges_without_a_lag_lose_their_score_and_as_many_others_are_doubted() {
    let mut targets = network();
    targets[0].instantaneous = 1.0;
    let few = scores(&targets, 0, false);
    assert!(few[0] < 0.2 && few[1] > 0.93);
    targets[..20].iter_mut().for_each(|target| target.instantaneous = 1.0);
    assert!(scores(&targets, 0, false).iter().all(|&score| score < 0.25));
}

#[test]
fn an_unlisted_gene_takes_the_edge_that_it_explains_and_leaves_the_others() {
    let mut targets = network();
    for target in &mut targets[..15] {
        (target.candidates[0].challenged, target.unlisted) = (0.01, vec![0.97]);
    }
    let many_unlisted = scores(&targets, 300, false);
    assert!(many_unlisted[0] < 0.1 && many_unlisted[20] > 0.93);
    // Where each unlisted gene wins as often as a listed one, the list means nothing.
    assert!(scores(&targets, 5, false).iter().all(|&score| score < 0.2));
}

#[test]
fn siblings_mutual_edges_and_lone_edges_need_more_evidence() {
    let mut targets = network();
    targets[10].candidates.push(sure(LISTED));
    targets.push(Evidence {
        gene: 1,
        candidates: vec![sure(LISTED + 1)],
        unlisted: Vec::new(),
        instantaneous: 0.0,
    });
    let scored = scores(&targets, 0, false);
    assert!(scored[10] < 0.9 && scored[1] < 0.9 && scored[2] > 0.96);
    assert!(scores(&network()[..1], 0, false)[0] < 0.95);
}

#[test]
fn pseudotime_passes_no_usual_error_rate() {
    assert!(scores(&network(), 0, true).iter().all(|score| (0.5..0.7).contains(score)));
}
