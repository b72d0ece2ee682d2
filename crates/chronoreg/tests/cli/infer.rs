//! `infer` and `inspect`: exit statuses and the result folder.

use std::fs;
use std::process::Stdio;

use crate::desk::{Desk, INFER};

#[test]
fn a_result_has_its_files_and_every_gene() {
    let desk = Desk::new();
    let text = desk.run(INFER, 0);
    assert!(text.contains("Verdict: ") && text.contains("12 times (0, 5,"), "{text}");
    assert_eq!(
        desk.list("out"),
        "credible_sets.tsv edges.tsv fold_changes.tsv genes.tsv model.msgpack patterns.tsv regulators.tsv \
         responses.tsv run.json"
    );
    let (edges, genes) = (desk.read("out/edges.tsv"), desk.read("out/genes.tsv"));
    assert!(edges.starts_with(
        "regulator\ttarget\tscore\tsign\teffect\teffect_sd\tq_value\tselected\tregulator_symbol"
    ));
    assert!(
        genes.contains("\n'=g2\tfitted\t")
            && genes.contains("\t'@Fos\n")
            && genes.contains("\ng4\tconstant\t0\t\t"),
        "{genes}"
    );
    let record: serde_json::Value = serde_json::from_str(&desk.read("out/run.json")).unwrap();
    assert_eq!((&record["time_unit"], &record["counts"]["targets"]), (&"minutes".into(), &3.into()));
    assert!(
        record["verdict"]["summary"].is_string()
            && record["inputs"][0]["sha256"].as_str().unwrap().len() == 64
    );
}

#[test]
fn inspect_prints_the_reading_and_writes_nothing() {
    let desk = Desk::new();
    let reading =
        String::from_utf8(desk.command("inspect table.tsv --time-unit s").output().unwrap().stdout).unwrap();
    for part in ["symbols in column \"symbol\"", "(0, 300, 600,", "in s", "1 (constant): Flat"] {
        assert!(reading.contains(part), "{reading}");
    }
    let json = desk.command("inspect table.tsv --json --scale log --log-base e").output().unwrap().stdout;
    let json: serde_json::Value = serde_json::from_slice(&json).unwrap();
    assert_eq!(
        (&json["scale"], &json["time_unit"], &json["series"][0]["times"][1]),
        (&"log".into(), &"min".into(), &5.0.into())
    );
    assert!(
        json["genes"].is_u64()
            && json["prior"]["signed"] == 0
            && json["warnings"][0].as_str().unwrap().contains("g4")
    );
    assert!(desk.run("inspect table.tsv -o table.tsv", 2).contains("overwrite the input"));
    assert_eq!(desk.list("."), "table.tsv");
}

#[test]
fn bad_input_and_usage_leave_nothing() {
    let desk = Desk::new();
    assert!(desk.run("infer absent.tsv -o new/out", 2).contains("absent.tsv"));
    assert!(desk.run("infer table.tsv -o out --fdr 5", 2).contains("--fdr"));
    assert!(desk.run("infer table.tsv -o out --fdr nan", 2).contains("--fdr is NaN"));
    assert!(desk.run("infer table.tsv -o out --threads 0", 2).contains("--threads"));
    assert_eq!(desk.list("."), "table.tsv");
}

#[test]
fn a_damaged_or_newer_model_gets_a_clear_message() {
    let desk = Desk::new();
    desk.run(INFER, 0);
    desk.run("trace out Myc", 0);
    let (path, bytes) = (desk.path("out/model.msgpack"), fs::read(desk.path("out/model.msgpack")).unwrap());
    let with = |at: usize, byte: u8| [&bytes[..at], &[byte], &bytes[at + 1..]].concat();
    let middle = bytes.len() / 2;
    for (content, expected) in [
        (bytes[..middle].to_vec(), "damaged"),
        (with(middle, !bytes[middle]), "damaged"),
        (with(11, 127), "newer format"),
        (Vec::new(), "not a model file"),
    ] {
        fs::write(&path, content).unwrap();
        assert!(desk.run("trace out Myc", 2).contains(expected), "{expected}");
    }
    assert!(desk.run("trace . Myc", 2).contains("no chronoreg result"));
}

#[test]
fn a_closed_pipe_is_no_error() {
    let desk = Desk::new();
    for line in [INFER, "inspect table.tsv", "completions bash"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let status =
            desk.command(line).stdout(writer.try_clone().unwrap()).stderr(Stdio::from(writer)).status();
        assert!(status.unwrap().success(), "{line}");
    }
    assert!(desk.path("out/run.json").exists());
}
