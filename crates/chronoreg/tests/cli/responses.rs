//! The usual experiment: responses, drivers and comparisons.

use crate::bench::{Bench, number, rows};

const INFER: &str =
    "infer data/expression.tsv --samples data/samples.tsv --prior data/prior.tsv --no-report --force -o out";

fn generated(options: &str) -> Bench {
    let bench = Bench::new();
    bench.run(&format!(
        "generate -o data --genes 400 --regulators 15 --drivers 2 --replicates 3 --values counts {options}"
    ));
    bench
}

#[test]
fn a_run_can_stop_at_responses_and_drivers() {
    let bench = generated("--series 1 --times 0,1,2,4,8,16");
    let summary = bench.run(&format!("{INFER} --no-network"));
    let (drivers, truth) = (bench.read("out/drivers.tsv"), bench.read("data/gold_drivers.tsv"));
    let (drivers, verdict) = (rows(&drivers), summary.split("Verdict: ").nth(1).unwrap());
    assert!(
        verdict.contains("genes respond against control; ") && verdict.contains(drivers[0]["regulator"]),
        "{summary}"
    );
    for switch in rows(&truth) {
        let found = drivers.iter().find(|driver| driver["regulator"] == switch["regulator"]).unwrap();
        assert_eq!((found["selected"], found["direction"]), ("true", switch["direction"]));
    }
    assert_eq!(rows(&bench.read("out/shortlist.tsv"))[0]["regulator"], drivers[0]["regulator"]);
    for table in ["responses", "fold_changes", "patterns", "drivers", "activities"] {
        assert_eq!(bench.run(&format!("tables out {table}")), bench.read(&format!("out/{table}.tsv")));
    }
    bench.refuses("trace out G001", "no network");
    bench.refuses(&format!("{INFER} --control mock"), "the series are S1, control");
}

#[test]
fn two_times_need_no_option() {
    let bench = generated("--series 1 --times 0,8");
    assert!(bench.run(INFER).contains("needs at least 3 times"));
    assert!(
        rows(&bench.read("out/responses.tsv")).iter().filter(|gene| gene["responds"] == "true").count() > 20
    );
}

#[test]
fn a_comparison_with_the_control_is_the_response_and_its_reverse_is_the_mirror() {
    let bench = generated("--series 2 --times 0,1,2,4,8,16");
    bench.run(&format!("{INFER} --no-network"));
    let changes = |table: String, series: &str| -> Vec<f64> {
        rows(&table)
            .iter()
            .filter(|row| row["series"] == series)
            .map(|row| number(row["log2_fold_change"]))
            .collect()
    };
    let compared = |first: &str, second: &str| {
        assert!(
            bench.run(&format!("compare out {first} {second} -o {first}{second}")).contains("genes differ")
        );
        changes(bench.read(&format!("{first}{second}/fold_changes.tsv")), first)
    };
    assert_eq!(compared("S1", "control"), changes(bench.read("out/fold_changes.tsv"), "S1"));
    let (forth, back) = (compared("S1", "S2"), compared("S2", "S1"));
    assert!(
        forth.iter().any(|change| change.abs() > 1.0)
            && forth.iter().zip(back).all(|(a, b)| (a + b).abs() < 1e-3)
    );
    bench.refuses("compare out S1 S3", "the series are S1, S2, control");
    bench.refuses("compare out S1 S2 -o out", "part of");
}
