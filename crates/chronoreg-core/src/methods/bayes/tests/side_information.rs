use super::*;
use crate::model::Dynamics;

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
