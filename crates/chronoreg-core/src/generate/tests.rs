use super::*;
use crate::prepare::prepare;
use crate::settings::{Scale, Settings};
use crate::statistics::{median, sd};

#[test]
fn a_knockout_moves_its_sole_targets_against_the_sign_of_their_edge() {
    let quiet = Plan { noise: 0.0, biological_noise: 0.0, ..Plan::default() };
    let Generated { experiment, edges, .. } = generate(&Plan { knockouts: 20, ..quiet }).unwrap();
    let course = experiment.course;
    let column = |name: &str| course.design().samples.iter().position(|s| s.name == name).unwrap();
    let sole = edges.iter().filter(|e| edges.iter().filter(|other| other.target == e.target).count() == 1);
    let falls: Vec<f64> = sole
        .map(|edge| {
            let knockout = column(&format!("knockout_{}", course.genes()[edge.regulator].id));
            assert!(course.row(edge.regulator)[knockout] < 1e-3);
            let row = course.row(edge.target);
            edge.sign.unwrap().value() * (row[column("wild_type")] - row[knockout])
        })
        .collect();
    assert!(falls.len() > 20 && falls.iter().all(|&fall| fall > 0.0), "{falls:?}");
    assert!(median(&falls) > 1.0, "{falls:?}");
}

#[test]
fn the_network_has_hubs_and_does_not_depend_on_the_design() {
    let plan = Plan { genes: 500, series: 1, ..Plan::default() };
    let Generated { experiment, edges, .. } = generate(&plan).unwrap();
    let regulators = experiment.regulators.unwrap();
    assert!(edges.iter().all(|e| e.regulator != e.target && regulators.contains(&e.regulator)));
    let degrees: Vec<f64> =
        edges.chunk_by(|a, b| a.regulator == b.regulator).map(|e| e.len() as f64).collect();
    assert!(degrees.iter().any(|&degree| degree > 8.0 * median(&degrees)));
    assert_eq!(generate(&Plan { times: vec![0.0, 5.0, 60.0], replicates: 2, ..plan }).unwrap().edges, edges);
}

#[test]
fn null_data_varies_with_time_under_every_stimulus() {
    for stimulus in [Stimulus::None, Stimulus::Step, Stimulus::Pulse, Stimulus::Periodic, Stimulus::Smooth] {
        let plan = Plan { stimulus, no_edges: true, noise: 0.0, biological_noise: 0.0, ..Plan::default() };
        let Generated { experiment, edges, .. } = generate(&plan).unwrap();
        assert!(edges.is_empty());
        let moving = (0..100).filter(|&gene| sd(&experiment.course.row(gene)[..13]) > 0.1).count();
        assert!(moving > 50, "{stimulus:?}: {moving}");
    }
}

#[test]
fn series_are_alike_only_under_a_shared_stimulus() {
    for shared_stimulus in [true, false] {
        let plan = Plan { shared_stimulus, series: 2, noise: 0.0, biological_noise: 0.0, ..Plan::default() };
        let course = generate(&plan).unwrap().experiment.course;
        assert_eq!(course.values().chunks(26).all(|row| row[..13] == row[13..]), shared_stimulus);
    }
}

#[test]
fn each_kind_of_value_is_recognised() {
    for values in [Scale::Counts, Scale::Linear, Scale::Log] {
        let plan = Plan { values, missing: 0.02, batches: 2, ..Plan::default() };
        let experiment = generate(&plan).unwrap().experiment;
        let gaps = experiment.course.values().iter().filter(|v| v.is_nan()).count();
        assert!((100..220).contains(&gaps), "{gaps}");
        assert_eq!(prepare(experiment, &Settings::default()).unwrap().scale, values);
    }
}

#[test]
fn impossible_plans_name_their_option() {
    let usual = Plan::default;
    for (plan, option) in [
        (Plan { regulators: Some(101), ..usual() }, "⟦regulators⟧"),
        (Plan { times: vec![0.0, 2.0, 1.0], ..usual() }, "⟦times⟧"),
        (Plan { noise: f64::NAN, ..usual() }, "⟦noise⟧"),
        (Plan { half_life: Some(0.0), ..usual() }, "⟦half_life⟧"),
        (Plan { genes: 1_000_000, series: 1000, ..usual() }, "ask for fewer"),
    ] {
        assert!(generate(&plan).unwrap_err().to_string().contains(option), "{option}");
    }
}
