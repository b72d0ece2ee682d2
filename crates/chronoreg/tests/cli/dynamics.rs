//! `generate`, `demo`, `simulate` and the forecasts of `validate`.

use crate::bench::{Bench, number, rows};

const INFER: &str =
    "infer data/expression.tsv --samples data/samples.tsv --regulators data/regulators.txt -o fit";

#[test]
fn generate_is_reproducible_and_overwrites_only_by_force() {
    let bench = Bench::new();
    bench.run("generate -o data --times -1,0,0.5,4 --replicates 2 --values counts --threads 1");
    let first = bench.read("data/expression.tsv");
    assert_eq!(rows(&bench.read("data/samples.tsv")).len(), 6 * 4 * 2);
    bench.refuses("generate -o data", "--force");
    bench.run("generate -o data --times -1,0,0.5,4 --replicates 2 --values counts --threads 3 --force");
    assert_eq!(bench.read("data/expression.tsv"), first);
    bench.refuses("generate -o other --times 0h,1h", "without units");
}

#[test]
fn the_demo_is_labelled_and_finds_its_drivers_and_much_of_its_network() {
    let bench = Bench::new();
    let story = bench.run("demo");
    assert!(story.contains("AUPR") && story.matches("; ranked 1, ").count() == 2, "{story}");
    assert!(bench.read("chronoreg-demo/run.json").contains("not real genes"));
    let scores: serde_json::Value =
        serde_json::from_str(&bench.run("evaluate chronoreg-demo chronoreg-demo/gold.tsv --json")).unwrap();
    assert!(scores["aupr"].as_f64().unwrap() > 4.0 * scores["chance"].as_f64().unwrap(), "{scores}");
}

#[test]
fn a_predicted_knockout_moves_genes_as_the_true_one_does() {
    let bench = Bench::new();
    let design = "--genes 60 --series 8 --stimulated 0.15";
    bench.run(&format!("generate -o data {design}"));
    bench.run(&format!("generate -o truth {design} --knockouts 12 --noise 0 --biological-noise 0"));
    bench.run(&format!("{INFER} --no-report"));
    let screen = bench.run("simulate fit --screen");
    let hub = rows(&screen)[0]["regulator"];

    bench.run(&format!("simulate fit --knockout {hub} -o ko"));
    let (table, truth) = (bench.read("ko/changes.tsv"), bench.read("truth/expression.tsv"));
    let (changes, truth) = (rows(&table), rows(&truth));
    assert_eq!((changes[0]["gene"], changes[0]["held"]), (hub, "true"));
    let right = changes[1..=10].iter().filter(|change| {
        let gene = truth.iter().find(|row| row["gene"] == change["gene"]).unwrap();
        (number(gene[&*format!("knockout_{hub}")]) - number(gene["wild_type"])) * number(change["effect"])
            > 0.0
    });
    assert!(right.count() >= 9, "{table}");

    assert_eq!(bench.run(&format!("simulate fit --knockout {hub} --threads 1")), table);
    for file in ["ko/trajectories.tsv", "ko/trajectories.svg"] {
        assert!(bench.read(file).contains(hub) && !bench.read(file).contains("NaN"));
    }
    bench.refuses("simulate fit --knockout nothing", "no gene nothing");
    bench.refuses(&format!("simulate fit --set {hub}=half"), "0.3x");
}

#[test]
fn validate_forecasts_where_enough_is_left_to_fit() {
    let bench = Bench::new();
    bench.run("generate -o data --genes 20 --series 1 --times 5");
    bench.run(&format!("{INFER} --no-report --method sde"));
    assert!(bench.run("validate fit").contains("No change"));
    // The refit may leave a faint gene out.
    assert!(rows(&bench.run("validate fit --table forecasts")).len() >= 19);
    bench.refuses("validate fit --hold-out series", "only one series");

    bench.run("generate -o data --genes 20 --series 1 --times 4 --force");
    bench.run(&format!("{INFER} --no-report --method sde --force"));
    assert!(!bench.run("validate fit").contains("No change"));
    bench.refuses("validate fit --hold-out last", "too little is left");
}
