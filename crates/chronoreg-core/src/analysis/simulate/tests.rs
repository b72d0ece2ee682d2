//! Small networks whose behaviour is known in closed form.

use super::*;
use crate::Unattended;
use crate::data::{Design, Gene, Sample, TimeCourse};
use crate::generate::{Plan, generate};
use crate::methods::fit;
use crate::model::kinetic::{Activity, Kinetics, Network, Standard, Target, Term};
use crate::model::{Dynamics, Edge, Shape, Transform};
use crate::prepare::{along, prepare};
use crate::settings::{Method, Scale, Settings};

/// Four genes on a log scale, at times 0 to 12. Each begins at 0 and swings between -4 and 4.
fn fitted(method: Method) -> Model {
    let samples = (0..13).map(|k| Sample { name: k.to_string(), time: Some(k.into()), ..Sample::default() });
    let wave = |gene: u32| {
        (0..13u32).map(move |k| if k == 0 { 0.0 } else { f64::from((k * (gene + 4) + k * k / 5) % 9) - 4.0 })
    };
    let design = Design { samples: samples.collect(), ..Design::default() };
    let course =
        TimeCourse::new(["A", "B", "C", "D"].map(Gene::new).into(), design, (0..4).flat_map(wave).collect());
    let settings = Settings { method, scale: Some(Scale::Log), ..Settings::default() };
    fit(prepare(course.unwrap().into(), &settings).unwrap(), &settings, &Unattended).unwrap()
}

/// Linear edges (regulator, target, coefficient, delayed), with unit scales, decays and lag. The
/// draws have half, all, and one and a half times each coefficient.
fn wired(edges: &[(usize, usize, f64, bool)]) -> Model {
    let kinetics = |gene: usize, factor: f64| Kinetics {
        decay: 1.0,
        basal: 0.0,
        terms: (edges.iter().filter(|edge| edge.1 == gene))
            .map(|&(regulator, _, weight, delayed)| Term {
                regulator,
                activity: None,
                delayed,
                shape: Shape::Linear,
                coefficient: factor * weight,
            })
            .collect(),
        stimuli: vec![(0, f64::from(gene == 3))],
        noise_sd: 0.1,
    };
    let target = |gene| Target {
        point: kinetics(gene, 1.0),
        draws: [0.5, 1.0, 1.5].map(|f| kinetics(gene, f)).into(),
    };
    let mut model = fitted(Method::Sde);
    let edge = |&(regulator, target, effect, _): &_| Edge {
        regulator,
        target,
        effect,
        score: 1.0,
        ..model.findings.edges[0]
    };
    model.findings.edges = edges.iter().map(edge).collect();
    model.findings.dynamics = Dynamics::Kinetic(Network {
        standards: vec![Some(Standard { transform: Transform::Identity, mean: 0.0, sd: 1.0 }); 4],
        targets: (0..4).map(|gene| Some(target(gene))).collect(),
        lag: 1.0,
        start_variance: 1.0,
        stimulus_duration: 5.0,
        activities: Vec::new(),
    });
    model
}

fn holding(gene: usize, level: Level) -> Scenario {
    Scenario { interventions: vec![(gene, level)], ..Scenario::default() }
}

fn run(model: &Model, scenario: &Scenario) -> Simulation {
    simulate(model, scenario, 10, &Unattended).unwrap()
}

fn assert_follows(simulation: &Simulation, gene: usize, expected: impl Fn(f64) -> f64) {
    let path = simulation.trajectories.iter().find(|path| path.gene == gene).unwrap();
    for (&time, value) in
        simulation.times.iter().zip(&path.perturbed.as_ref().unwrap_or(&path.unperturbed).values)
    {
        assert!(
            (value - expected(time)).abs() < 2e-3,
            "gene {gene} at {time}: {value}, not {}",
            expected(time)
        );
    }
}

fn says(simulation: &Simulation, words: &str) -> bool {
    simulation.notices.iter().any(|notice| notice.text.contains(words))
}

#[test]
fn a_held_regulator_reaches_prompt_and_delayed_targets_as_the_equations_say() {
    let model = wired(&[(0, 1, 0.5, false), (0, 2, -1.0, true)]);
    let simulation = run(&model, &Scenario { from: Some(2.0), ..holding(0, Level::Fold(2.0)) });
    let since = |time: f64| (time - 2.0).max(0.0);
    assert_follows(&simulation, 0, |t| f64::from(t >= 2.0));
    assert_follows(&simulation, 1, |t| 0.5 * (1.0 - (-since(t)).exp()));
    assert_follows(&simulation, 2, |t| (1.0 + since(t)) * (-since(t)).exp() - 1.0);

    assert_eq!(simulation.changes.iter().map(|change| change.gene).collect::<Vec<_>>(), [0, 2, 1]);
    let repressed = &simulation.changes[1];
    let [lower, upper] = repressed.uncertainty.unwrap().interval.map(|end| end / repressed.effect);
    assert!((repressed.values[1] + 1.0).abs() < 1e-4 && lower > 1.5 && (0.0..1.0).contains(&upper));
    assert!(!says(&simulation, "range") && !says(&simulation, "diverges"));
}

#[test]
fn a_series_brings_its_stimulus_and_genes_without_equations_keep_their_course() {
    let mut model = wired(&[]);
    let Dynamics::Kinetic(network) = &mut model.findings.dynamics else { unreachable!() };
    network.targets[0] = None;
    let simulation = run(&model, &Scenario::default());
    assert_follows(&simulation, 3, |t| (-(t - 5.0).max(0.0)).exp() - (-t).exp());
    let times: Vec<f64> = (0..13).map(f64::from).collect();
    assert_follows(&simulation, 0, |t| along(&times, model.data.course.row(0), t));
}

#[test]
fn feedback_settles_where_it_should_or_is_reported_as_diverging() {
    let looped = |gain| {
        run(
            &wired(&[(0, 1, 1.0, false), (1, 2, 1.0, false), (2, 1, gain, true)]),
            &holding(0, Level::Value(1.0)),
        )
    };
    let damped = looped(-3.0);
    assert!(damped.changes[1..].iter().all(|change| (change.values[1] - 0.25).abs() < 1e-4));
    assert!(!says(&damped, "diverges"));
    let runaway = looped(2.0);
    assert!(says(&runaway, "diverges") && says(&runaway, "observed range"));
    assert!(runaway.changes.iter().all(|change| change.effect.abs() < 50.0));
}

#[test]
fn a_screen_ranks_regulators_and_agrees_with_single_knockouts() {
    let model = wired(&[(0, 1, 0.3, false), (1, 2, 0.5, true)]);
    for start in [Start::SteadyState, Start::Series(String::new())] {
        let scenario = Scenario { genes: vec![2], start: Some(start), ..Scenario::default() };
        let ranked = screen(&model, &scenario, &Unattended).unwrap().knockouts;
        assert_eq!(ranked.iter().map(|knockout| knockout.regulator).collect::<Vec<_>>(), [1, 0]);
        assert_eq!(ranked[0].down, 1);
        let single = run(&model, &Scenario { interventions: vec![(0, Level::Knockout)], ..scenario });
        assert_eq!(single.changes[0].values[1], range(model.data.course.row(0)).0 - 3.0);
        assert!((single.changes[1].values[1] - ranked[1].strongest.values[1]).abs() < 0.01);
    }
}

#[test]
fn a_screen_with_nothing_to_report_says_so() {
    let Screen { knockouts, notices } = screen(&wired(&[]), &Scenario::default(), &Unattended).unwrap();
    assert!(knockouts.is_empty() && notices.iter().any(|notice| notice.text.contains("nothing to report")));
}

#[test]
fn an_edge_counts_by_its_score_however_sure_the_sampler_was() {
    let mut model = wired(&[(0, 1, 1.0, false), (0, 2, 1.0, false), (0, 3, 1.0, false)]);
    let Dynamics::Kinetic(network) = &mut model.findings.dynamics else { unreachable!() };
    for (target, selected) in network.targets.iter_mut().flatten().zip([true, true, false, false]) {
        target.draws = vec![target.point.clone(); 24];
        target.point.terms.retain(|_| selected);
    }
    model.findings.edges.iter_mut().zip([1.0, 0.25, 1.0 / 24.0]).for_each(|(edge, score)| edge.score = score);

    let changes = run(&model, &holding(0, Level::Knockout)).changes;
    assert_eq!(changes.iter().map(|change| change.gene).collect::<Vec<_>>(), [0, 1, 2]);
    let [sure, doubtful] = [1, 2].map(|row| changes[row].uncertainty.unwrap());
    // Even the right equations are extrapolated.
    assert!(sure.agreement == 1.0 && sure.interval[1] < 0.0 && sure.interval[0] < 2.0 * sure.interval[1]);
    assert_eq!((doubtful.agreement, doubtful.interval[1]), (0.25, 0.0));
    assert!(doubtful.interval[0] < doubtful.expected && doubtful.expected < 0.0);
    assert_eq!((changes[2].effect, changes[2].values[0]), (0.0, changes[2].values[1]));
}

#[test]
fn knocking_out_an_unmeasured_driver_blunts_the_response_of_its_targets() {
    let mut model = wired(&[(0, 1, 1.0, false)]);
    (model.data.targets, model.data.regulators) = (vec![1, 2, 3], vec![2]);
    let Dynamics::Kinetic(network) = &mut model.findings.dynamics else { unreachable!() };
    (network.targets[0], network.standards[0]) = (None, None);
    network.activities.push(Activity { regulator: 0, levels: (0..13).map(|k| f64::from(k) / 6.0).collect() });
    let target = network.targets[1].as_mut().unwrap();
    target.draws.iter_mut().chain([&mut target.point]).for_each(|draw| draw.terms[0].activity = Some(0));

    let ramp = |time: f64| (time - 1.0 + (-time).exp()) / 6.0;
    assert_follows(&run(&model, &Scenario::default()), 1, ramp);
    assert_follows(&run(&model, &holding(0, Level::Knockout)), 1, |_| 0.0);
    assert_follows(&run(&model, &holding(0, Level::Fold(0.5))), 1, |time| ramp(time) / 2.0);
    let scenario = Scenario { genes: vec![1], ..Scenario::default() };
    let knockouts = screen(&model, &scenario, &Unattended).unwrap().knockouts;
    assert!(knockouts.len() == 1 && (knockouts[0].blunts.unwrap() - 1.0).abs() < 1e-9);
}

#[test]
fn a_hidden_series_gets_the_activity_that_the_other_targets_show() {
    let mut model = wired(&[(0, 1, 1.0, false), (0, 2, 1.0, false), (0, 3, -1.0, false)]);
    (model.data.targets, model.data.regulators) = (vec![1, 2, 3], vec![1]);
    let Dynamics::Kinetic(network) = &mut model.findings.dynamics else { unreachable!() };
    network.targets[0] = None;
    for target in network.targets.iter_mut().flatten() {
        (target.point.decay, target.point.terms[0].activity) = (200.0, Some(0));
        target.point.stimuli.clear();
    }
    let [seen, hidden] =
        [0.5, -0.9].map(|speed| (0..13).map(|k| (speed * f64::from(k)).sin()).collect::<Vec<_>>());
    network.activities.push(Activity { regulator: 0, levels: seen.clone() });
    let measured = |activity: &[f64], weights: [f64; 4]| {
        let mut data = model.data.clone();
        data.quality = Default::default();
        for (row, weight) in data.course.rows_mut().zip(weights) {
            row.iter_mut().zip(activity).for_each(|(value, level)| *value = weight * level);
        }
        data
    };
    // The second target is flat in the hidden series, and must not lend that to its own forecast.
    let (fitted, data) = (measured(&seen, [0.0, 1.0, 1.0, -1.0]), measured(&hidden, [0.0, 1.0, 0.0, -1.0]));
    model.data = fitted;
    let forecasts = Forecaster::new(&model, &data).guided(0, 1..13);
    assert!(forecasts[1].iter().zip(&hidden[1..]).all(|(forecast, level)| (forecast - level).abs() < 0.05));
}

#[test]
fn the_published_methods_have_noise_that_a_perturbation_shares() {
    for method in [Method::Sde, Method::SecondOrder] {
        let simulation = run(
            &fitted(method),
            &Scenario { from: Some(6.0), genes: vec![1], ..holding(0, Level::Knockout) },
        );
        let (path, before) =
            (&simulation.trajectories[1], simulation.times.partition_point(|&t| t < 6.0) - 1);
        let [lower, upper] = path.unperturbed.intervals[before];
        assert!(lower < upper, "{method:?}");
        assert_eq!(path.perturbed.as_ref().unwrap().intervals[before], [lower, upper]);
    }
}

#[test]
fn second_order_runs_as_its_own_free_run_does() {
    let model = fitted(Method::SecondOrder);
    let Dynamics::SecondOrder(network) = &model.findings.dynamics else { unreachable!() };
    let (free, simulation) =
        (network.run_freely(&network.profiles(&model.data)).levels, run(&model, &Scenario::default()));
    for gene in 0..4 {
        assert_follows(&simulation, gene, |t| {
            GeneScale::new(&model.data, gene, None).value(free.row(gene)[t as usize])
        });
    }
}

#[test]
fn every_method_takes_a_knockout_on_every_scale() {
    for method in [Method::Bayes, Method::Sde, Method::SecondOrder] {
        for values in [Scale::Counts, Scale::Linear, Scale::Log] {
            let experiment =
                generate(&Plan { genes: 25, series: 2, values, missing: 0.05, ..Plan::default() })
                    .unwrap()
                    .experiment;
            let settings = Settings { method, ..Settings::default() };
            let model = fit(prepare(experiment, &settings).unwrap(), &settings, &Unattended).unwrap();
            let gene = model.findings.edges[0].regulator;
            let simulation = run(&model, &holding(gene, Level::Knockout));
            assert!(simulation.changes[0].values[1] <= range(model.data.course.row(gene)).0);
            let bands = simulation
                .trajectories
                .iter()
                .flat_map(|path| path.perturbed.iter().chain([&path.unperturbed]));
            let mut numbers = bands.flat_map(|band| band.values.iter().chain(band.intervals.as_flattened()));
            assert!(
                numbers.all(|v| v.is_finite() && (values == Scale::Log || *v >= 0.0)),
                "{method:?} {values:?}"
            );
        }
    }
}

#[test]
fn impossible_scenarios_are_refused() {
    let (kinetic, sde, knockout) = (wired(&[]), fitted(Method::Sde), || holding(0, Level::Knockout));
    for (model, scenario, words) in [
        (&sde, Scenario { start: Some(Start::SteadyState), ..knockout() }, "no steady state"),
        (&sde, Scenario { until: Some(20.0), ..knockout() }, "to 12 at most"),
        (&kinetic, Scenario { from: Some(f64::NAN), ..knockout() }, "⟦from⟧"),
        (&kinetic, Scenario { start: Some(Start::Series("x".into())), ..knockout() }, "no series"),
        (&kinetic, holding(0, Level::Fold(-1.0)), "cannot have that level"),
        (
            &kinetic,
            Scenario { interventions: vec![(0, Level::Knockout), (0, Level::Value(1.0))], ..knockout() },
            "two different",
        ),
    ] {
        assert!(
            simulate(model, &scenario, 1, &Unattended).unwrap_err().to_string().contains(words),
            "{words}"
        );
    }
}
