//! What is stored comes back whole, whatever fields another version adds or lacks.

use chronoreg_core::Unattended;
use chronoreg_core::generate::{Plan, generate};
use chronoreg_core::methods::fit;
use chronoreg_core::prepare::prepare;
use chronoreg_core::settings::{Method, Settings};
use serde_json::json;

use super::edges::Edges;
use super::*;
use crate::result;

fn fitted(method: Method) -> result::Run {
    let plan = Plan { genes: 14, series: 2, missing: 0.05, batches: 2, knockouts: 2, ..Plan::default() };
    let (mut experiment, settings) =
        (generate(&plan).unwrap().experiment, Settings { method, ..Settings::default() });
    experiment.targets = Some((1..13).collect());
    let model = fit(prepare(experiment, &settings).unwrap(), &settings, &Unattended).unwrap();
    result::Run { model, reading: Default::default() }
}

#[test]
fn every_field_of_every_method_comes_back() {
    for method in [Method::Bayes, Method::Sde, Method::SecondOrder] {
        let run = fitted(method);
        let restored = result::decode(&result::encode(&run)).unwrap();
        assert!(format!("{restored:?}") == format!("{run:?}"), "a field of {method:?} is not stored");
    }
}

#[test]
fn unknown_fields_are_passed_over_and_missing_ones_are_unset() {
    #[derive(Serialize)]
    struct Other {
        target: Column<usize>,
        novelty: Column<f64>,
    }
    let other = Other { target: [3, 700][..].into(), novelty: [0.1, 0.2][..].into() };
    let block = rmp_serde::from_slice(&rmp_serde::to_vec_named(&other).unwrap()).unwrap();
    let edges = Edges::restore(vec![block], &Default::default());
    assert_eq!((edges.len(), edges[1].target, edges[1].q_value, edges[1].selected), (2, 700, None, false));

    let settings = settings::restore(json!({"fdr": 0.2, "novelty": 1, "sde": {"novelty": 1}}));
    assert_eq!(settings, Ok(Settings { fdr: 0.2, ..Settings::default() }));
}
