use super::*;
use crate::data::Sign;
use crate::generate::Stimulus;
use crate::methods::bayes::design::context::Context;
use crate::model::{Figure, Support};

/// Gene 3 is activated by gene 0, and gene 4 repressed by gene 1; gene 2 regulates nothing.
fn planted(replicates: usize) -> (Vec<Gene>, Design, Vec<f64>) {
    let (a, b, c) = (wave("a"), wave("b"), wave("c"));
    let (up, down) = (following(&a, 0.8), following(|s, t| -b(s, t), 0.4));
    measure(&[("a", &a), ("b", &b), ("c", &c), ("up", &up), ("xdown", &down)], 4, replicates, 0.1)
}

fn into_targets(model: &Model) -> Vec<(usize, usize, Sign)> {
    let mut edges: Vec<_> =
        model.selected().filter(|e| e.target >= 3).map(|e| (e.regulator, e.target, e.sign())).collect();
    edges.sort_by_key(|edge| edge.1);
    edges
}

const PLANTED: [(usize, usize, Sign); 2] = [(0, 3, Sign::Activation), (1, 4, Sign::Repression)];

#[test]
fn a_planted_network_comes_back_with_its_signs_and_its_curves() {
    let model = infer(experiment(planted(1), 3));
    assert_eq!(into_targets(&model), PLANTED);
    let explainer = model.explain();
    let half_life = |gene| match explainer.figures(gene)[0] {
        Figure::Number(half_life) => half_life,
        Figure::Text(_) => panic!("a half-life is a number"),
    };
    assert!(half_life(3) < half_life(4) && (0.6..2.5).contains(&half_life(4)), "{}", half_life(4));
    assert!(explainer.equation(4).starts_with("dxdown/dt = ") && !explainer.equation(4).contains("delayed"));
    for curve in explainer.curves(3) {
        assert_eq!(curve.times, TIMES);
        assert!(
            curve.observed.iter().zip(&curve.fitted).all(|(seen, fitted)| (seen.1 - fitted).abs() < 0.45)
        );
    }
}

#[test]
fn gaps_and_batch_offsets_do_not_hide_the_network() {
    let (genes, mut design, mut values) = planted(2);
    let samples = design.samples.len();
    for (k, sample) in design.samples.iter_mut().enumerate() {
        sample.batch = Some((k % 2).to_string());
    }
    for (k, value) in values.iter_mut().enumerate() {
        *value += if k % 11 == 3 { f64::NAN } else { (k % 2) as f64 * (3.0 - 2.0 * (k / samples) as f64) };
    }
    let model = infer(experiment((genes, design, values), 3));
    assert_eq!(into_targets(&model), PLANTED);
    assert!(model.explain().r_squared(4) > 0.9);
}

#[test]
fn cells_along_two_branches_of_pseudotime_give_the_edge() {
    let (a, b) = (wave("a"), wave("b"));
    let target = following(|s, t| -a(s, t), 0.8);
    let cells: Vec<(usize, f64)> = (0..600).map(|k| (k % 2, k as f64 * 0.02)).collect();
    let random = &mut stream(4, "cells", 0);
    let mut values = Vec::new();
    for level in [&a as Wave, &b, &target] {
        values.extend(cells.iter().map(|&(s, t)| level(s, t) + random.sample::<f64, _>(StandardNormal)));
    }
    let samples = cells.iter().map(|&(branch, time)| Sample {
        name: format!("{time}"),
        series: branch.to_string(),
        time: Some(time),
        ..Sample::default()
    });
    let design = Design { samples: samples.collect(), pseudotime: true, ..Design::default() };
    let model = infer(experiment((["a", "b", "t"].map(Gene::new).into(), design, values), 2));
    assert!(
        (0.45..0.7).contains(&edge(&model, 0, 2).score)
            && edge(&model, 0, 2).effect < 0.0
            && edge(&model, 1, 2).score < 0.3
    );
    assert!(
        model.explain().curves(2).iter().all(|curve| curve.observed.len() == 300 && curve.times.len() < 30)
    );
}

#[test]
fn regulators_that_cannot_be_told_apart_share_the_posterior() {
    let (a, c) = (wave("a"), wave("c"));
    let target = following(&a, 0.8);
    let (genes, design, mut values) = measure(&[("a", &a), ("b", &a), ("c", &c), ("t", &target)], 4, 2, 0.02);
    let random = &mut stream(7, "target", 0);
    let own = values[3 * design.samples.len()..].iter_mut();
    own.for_each(|value| *value += 0.5 * random.sample::<f64, _>(StandardNormal));
    let model = infer(Experiment { targets: Some(vec![3]), ..experiment((genes, design, values), 3) });
    let [a, b] = [0, 1].map(|regulator| edge(&model, regulator, 3).posterior.unwrap().probability);
    assert!(a.min(b) > 0.1 && a + b > 0.95, "{a} and {b}");
    assert_eq!(model.selected().count(), 0);
}

#[test]
fn on_generated_data_the_selection_keeps_its_promise() {
    let (mut selected, mut right) = (0, 0);
    for seed in 1..=3 {
        let (experiment, truth) = generated(Plan { series: 10, seed, ..Plan::default() });
        let model = infer(experiment);
        assert_eq!(model.findings.verdict.support, Support::Network);
        selected += model.selected().count();
        let is_true = |e: &&Edge| {
            truth.iter().any(|t| (t.regulator, t.target, t.sign) == (e.regulator, e.target, Some(e.sign())))
        };
        right += model.selected().filter(is_true).count();
    }
    assert!(selected > 40 && right as f64 > 0.85 * selected as f64, "{right} of {selected}");
}

#[test]
fn data_without_edges_give_no_selection() {
    for (stimulus, shared_stimulus) in
        [(Stimulus::Smooth, false), (Stimulus::Periodic, false), (Stimulus::Pulse, true)]
    {
        let model = infer(generated(Plan { no_edges: true, stimulus, shared_stimulus, ..Plan::default() }).0);
        assert_eq!(model.selected().count(), 0, "{stimulus:?}");
        assert_ne!(model.findings.verdict.support, Support::Network);
        assert!(!model.findings.verdict.advice.is_empty());
    }
}

#[test]
fn unrelated_genes_with_periods_of_their_own_give_no_selection() {
    let names: Vec<String> = (0..80).map(|gene| format!("g{gene:02}")).collect();
    let oscillator = |name: &String| {
        let random = &mut stream(6, name, 0);
        let (speed, phases) =
            (random.random_range(0.4..1.5), [(); 5].map(|()| random.random_range(0.0..6.3)));
        move |series: usize, time: f64| 2.0 * f64::sin(speed * time + phases[series])
    };
    let levels: Vec<_> = names.iter().map(oscillator).collect();
    let genes: Vec<(&str, Wave)> =
        names.iter().zip(&levels).map(|(name, level)| (name.as_str(), level as Wave)).collect();
    assert_eq!(infer(experiment(measure(&genes, 5, 1, 0.1), 80)).selected().count(), 0);
}

#[test]
fn a_rhythm_is_found_only_where_there_is_one() {
    for (stimulus, expected) in
        [(Stimulus::Periodic, Some(6.0)), (Stimulus::Pulse, None), (Stimulus::Smooth, None)]
    {
        let data = dataset(generated(Plan { stimulus, ..Plan::default() }).0);
        assert_eq!(Context::choose(&data).period.map(f64::round), expected, "{stimulus:?}");
    }
}

#[test]
fn one_target_asked_for_alone_still_gets_its_edge() {
    let (experiment, _) = generated(Plan { series: 10, ..Plan::default() });
    let best = infer(experiment.clone()).findings.edges[0];
    let alone = infer(Experiment { targets: Some(vec![best.target]), ..experiment });
    assert!(edge(&alone, best.regulator, best.target).selected);
}

#[test]
fn screening_keeps_every_pair_and_finds_as_much_as_a_full_scan() {
    let (experiment, truth) = generated(Plan { series: 10, ..Plan::default() });
    let data = dataset(Experiment { regulators: None, ..experiment });
    let [screened, full] = [8, 40]
        .map(|shortlist| fit(data.clone(), &Settings { shortlist, ..settings() }, &Unattended).unwrap());
    assert_eq!([screened.findings.edges.len(), full.findings.edges.len()], [40 * 39; 2]);
    assert!(found(&full, &truth) > truth.len() / 3 && found(&screened, &truth) + 3 >= found(&full, &truth));
}

#[test]
fn neither_threads_nor_listing_all_edges_change_the_selection() {
    let data =
        dataset(Experiment { regulators: None, ..generated(Plan { series: 10, ..Plan::default() }).0 });
    let [one, three] = [(1, true), (3, false)].map(|(threads, all_edges)| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| fit(data.clone(), &Settings { all_edges, ..settings() }, &Unattended).unwrap())
    });
    assert!(one.selected().count() > 0 && one.selected().eq(three.selected()));
}
