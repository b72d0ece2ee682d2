//! The reshuffling test of `chronoreg validate`.

use super::{Bench, number, rows};

#[test]
fn every_method_is_reshuffled_alike_at_any_thread_count() {
    let bench = Bench::new();
    bench.run("generate -o data --genes 30");
    bench.write("rich.tsv", &bench.read("data/expression.tsv"));
    bench.write("rich_samples.tsv", &bench.read("data/samples.tsv"));
    // `bayes` needs more data to select an edge, and chooses each decay rate afresh in a refit.
    for (design, method, tolerance) in
        [("rich", "bayes", 0.1), ("rough", "sde --interactions", 1e-6), ("rough", "second-order", 1e-6)]
    {
        let model = bench.infer(design, &format!("--method {method}"));
        assert!(model.selected().count() > 0, "{method}");
        let table = |options: &str| bench.run(&format!("validate out --shuffles 10 --table {options}"));
        let edges = table("edges --threads 1");
        assert_eq!(rows(&edges).len(), model.selected().count(), "{method}");
        assert!(edges == table("edges --threads 3") && edges != table("edges --seed 2"), "{method}");
        for row in rows(&table("fits")) {
            let fitted = model.explain().r_squared(model.data.course.position(row["gene"]).unwrap());
            assert!((number(row["r_squared"]) - fitted).abs() < tolerance, "{method}: {row:?}");
        }
    }
    assert!(bench.run("validate out --shuffles 3").contains("3 shuffles of each kind"));
    bench.refuses("validate out --shuffles 0", "--shuffles");
}
