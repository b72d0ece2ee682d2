//! `run.json`: what was done, and which files of the folder are ours.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::Path;

use chronoreg_core::Spelling;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Run, model_file};
use crate::{Error, Result, write_file};

pub(super) const NAME: &str = "run.json";
const PROGRAM: &str = "chronoreg";

pub(super) fn write(run: &Run, files: &[String], out: &mut dyn Write) -> io::Result<()> {
    let Run { model, reading } = run;
    // A folder is the same whichever interface wrote it.
    let spelt = |messages| crate::spelt(messages, Spelling::CommandLine);
    let contrasts = || model.contrasts.iter().flatten();
    let responding: BTreeSet<_> =
        contrasts().flat_map(|c| c.response.responders()).map(|gene| gene.gene).collect();
    let drivers: BTreeSet<_> =
        contrasts().flat_map(|c| &c.drivers).filter(|d| d.selected).map(|d| d.regulator).collect();
    let series = contrasts()
        .map(|c| json!({"name": c.response.series, "control": c.response.control, "test": c.response.test}));
    let record = json!({
        "program": PROGRAM,
        "version": env!("CARGO_PKG_VERSION"),
        "model_format": model_file::FORMAT,
        "settings": model.settings,
        "inputs": reading.inputs,
        "reading": spelt(json!(reading.facts)),
        "scale": model.data.scale,
        "time_unit": model.data.course.design().unit,
        "counts": {
            "genes": model.data.course.genes().len(),
            "regulators": model.data.regulators.len(),
            "targets": model.data.targets.len(),
            "responding": responding.len(),
            "drivers": drivers.len(),
            "edges": model.findings.edges.len(),
            "selected": model.selected().count(),
        },
        "series": series.collect::<Vec<_>>(),
        "calibration": model.findings.calibration,
        "prior_check": model.findings.prior_check,
        "notices": spelt(json!(run.notices().collect::<Vec<_>>())),
        "verdict": spelt(json!(model.verdict())),
        "files": files,
    });
    writeln!(out, "{record:#}")
}

/// The files of the result in `folder`, if it holds one.
pub(super) fn files(folder: &Path) -> Option<Vec<String>> {
    #[derive(Deserialize)]
    struct Record {
        program: String,
        files: Vec<String>,
    }
    let record: Record = serde_json::from_slice(&std::fs::read(folder.join(NAME)).ok()?).ok()?;
    (record.program == PROGRAM).then_some(record.files)
}

/// Adds a file to the finished result in `folder`, or renews it. It is recorded as part of the result,
/// so that it goes when the result is replaced.
pub fn amend(
    folder: &Path,
    name: &str,
    content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    let (path, record_path) = (folder.join(name), folder.join(NAME));
    let refusal = |path, problem| Error::about(path, format!("{problem}; name another place with ⟦output⟧"));
    let mut listed = files(folder).ok_or_else(|| refusal(folder, "this is not a whole result folder"))?;
    if !listed.iter().any(|file| file == name) {
        if path.exists() {
            return Err(refusal(&path, "this file is not part of the result, so it is kept"));
        }
        listed.push(name.to_owned());
        write_file(&record_path, |out| {
            let mut record: Value = serde_json::from_slice(&std::fs::read(&record_path)?)?;
            record["files"] = json!(listed);
            writeln!(out, "{record:#}")
        })?;
    }
    write_file(&path, content)
}
