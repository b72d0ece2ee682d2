//! Result folders of released formats must open, whole, in every later version. Never rewrite them.

use std::fs;
use std::path::Path;

use chronoreg_io::result;
use serde_json::{Value, json};

use crate::bench::{Bench, number, rows};

const DATA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data");

/// A bench that has the result in `folder` as `old`.
fn copy_of(folder: &Path) -> Bench {
    let bench = Bench::new();
    fs::create_dir(bench.0.path().join("old")).unwrap();
    for file in fs::read_dir(folder).unwrap().flatten() {
        fs::copy(file.path(), bench.0.path().join("old").join(file.file_name())).unwrap();
    }
    bench
}

fn opens_whole(name: &str) {
    let folder = Path::new(DATA).join("format-1").join(name);
    let bench = copy_of(&folder);
    let run = result::load(&folder).unwrap();
    assert!(format!("{:?}", result::decode(&result::encode(&run)).unwrap()) == format!("{run:?}"));
    let record: Value = serde_json::from_str(&bench.read("old/run.json")).unwrap();
    assert_eq!(run.model.settings, serde_json::from_value(record["settings"].clone()).unwrap());
    assert_eq!(json!(run.notices().collect::<Vec<_>>()), record["notices"]);
    assert_eq!(json!(run.reading.facts), record["reading"]);
    assert_eq!(json!(run.reading.inputs), record["inputs"]);
    let model = run.model;
    let (genes, explainer) = (model.data.course.genes(), model.explain());
    let close = |cell: &str, value: f64| (number(cell) - value).abs() <= 1e-7 * value.abs().max(1.0);

    let tables = ["old/edges.tsv", "old/genes.tsv"].map(|name| bench.read(name));
    let (edge_rows, gene_rows) = (rows(&tables[0]), rows(&tables[1]));
    assert_eq!((edge_rows.len(), gene_rows.len()), (model.findings.edges.len(), genes.len()));
    for (row, edge) in edge_rows.iter().zip(&model.findings.edges) {
        assert_eq!([row["regulator"], row["target"]], [edge.regulator, edge.target].map(|g| &*genes[g].id));
        assert!(close(row["score"], edge.score) && close(row["effect"], edge.effect), "{row:?}");
        assert_eq!(row["selected"], edge.selected.to_string());
        assert_eq!(row.get("leans_on_prior") == Some(&"true"), edge.leans_on_prior);
    }
    for &target in &model.data.targets {
        let row = gene_rows.iter().find(|row| row["gene"] == genes[target].id).unwrap();
        // Under `bayes` it is not stored, but worked out from the curves.
        let stored = model.settings.error_rate().is_none();
        assert!(!stored || close(row["r_squared"], explainer.r_squared(target)), "{row:?}");
        assert!(explainer.curves(target).iter().all(|curve| curve.fitted.iter().any(|v| v.is_finite())));
    }

    let best = model.selected().next().unwrap();
    let (regulator, target) = (&genes[best.regulator].id, &genes[best.target].id);
    assert!(bench.run(&format!("trace old {target}")).contains(genes[best.regulator].label()));
    assert!(bench.run("export old --format sif").contains(target));
    let changes = bench.run(&format!("simulate old --knockout {regulator}"));
    assert!(rows(&changes).iter().any(|row| row["gene"] == target && number(row["effect"]) != 0.0));
    assert!(bench.run("validate old --shuffles 2 --no-forecast").lines().count() > 1);
    bench.run("report old");
    assert!(bench.read("old/report.html").contains(&model.findings.verdict.summary[..20]));
}

#[test]
fn a_released_folder_of_bayes_opens_whole() {
    opens_whole("bayes");
}

#[test]
fn a_released_folder_of_counts_with_a_prior_opens_whole() {
    opens_whole("bayes-prior");
}

#[test]
fn a_released_folder_of_sde_opens_whole() {
    opens_whole("sde");
}

#[test]
fn a_released_folder_of_second_order_opens_whole() {
    opens_whole("second-order");
}

#[test]
fn folders_of_format_2_open_whole_with_their_responses_and_drivers() {
    for method in ["bayes", "sde", "second-order"] {
        let bench = copy_of(&Path::new(DATA).join("format-2").join(method));
        let model = result::load(&bench.0.path().join("old")).unwrap().model;
        for name in ["responses", "fold_changes", "patterns", "drivers", "activities", "edges"] {
            let mut rebuilt = Vec::new();
            result::tables::named(&model, name).unwrap().unwrap().write(&mut rebuilt).unwrap();
            let (stored, rebuilt) =
                (bench.read(&format!("old/{name}.tsv")), String::from_utf8(rebuilt).unwrap());
            let (stored, rebuilt) = (rows(&stored), rows(&rebuilt));
            assert!(!stored.is_empty() && stored.len() == rebuilt.len(), "{method}: {name}");
            for (stored, rebuilt) in stored.iter().zip(&rebuilt) {
                assert!(
                    stored.iter().all(|(column, cell)| rebuilt[column] == *cell),
                    "{stored:?} {rebuilt:?}"
                );
            }
        }
        let best = model.selected().next().unwrap();
        let [regulator, target] =
            [best.regulator, best.target].map(|gene| &model.data.course.genes()[gene].id);
        assert!(bench.run("export old --format sif").contains(target));
        assert!(bench.run(&format!("simulate old --knockout {regulator}")).contains(target));
        assert!(bench.run("compare old S1 control").contains("genes differ"));
        bench.run("report old");
    }
}
