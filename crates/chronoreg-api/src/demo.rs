//! `demo`: a simulated experiment, fitted and scored against its truth.

use std::path::Path;

use chronoreg_core::Notice;
use chronoreg_core::generate::{Plan, generate};
use chronoreg_core::settings::Settings;
use chronoreg_io::analysis::evaluate::{self, Options, Prediction};
use chronoreg_io::generated;
use chronoreg_io::read::{self, Inputs, Source};
use chronoreg_io::result::{self, tables};

use crate::output::written;
use crate::{Fit, Observer, Problem, Result};

/// Writes the simulated tables and their result into `folder`, and returns the story in a page of text.
pub fn demo(folder: &Path, force: bool, observer: &dyn Observer) -> Result<String> {
    Fit::check_folder(folder, force, &[])?;
    let plan = Plan { genes: 60, series: 8, stimulated: Some(0.15), ..Plan::default() };
    let files = generated::files(&generate(&plan)?)?;
    let [expression, samples, regulators, gold] = files.each_ref().map(|(name, content)| Source::Rows {
        name: format!("{name} (simulated)"),
        rows: String::from_utf8_lossy(content)
            .lines()
            .map(|row| row.split('\t').map(str::to_owned).collect())
            .collect(),
    });
    let label = Notice::note("the data is simulated from a known random network; these are not real genes");
    observer.notices(std::slice::from_ref(&label));
    let inputs = Inputs { samples: Some(samples), regulators: Some(regulators), ..Inputs::new(expression) };
    let mut problem = Problem::new(inputs, Settings::default(), None, observer)?;
    problem.reading.notices.insert(0, label);
    let fit = problem.fit(observer)?;
    let names = fit.save_with(folder, force, true, &files)?;

    let model = &fit.model;
    let (scores, _) =
        evaluate::evaluate(Prediction::Model(model), &read::known_edges(gold)?, &Options::default())?;
    let hub = model.data.course.genes()[tables::hubs(model)[0].regulator].label();
    Ok(written(|out| {
        write!(out, "{}", fit.reading)?;
        result::summary(model, out)?;
        writeln!(out, "\nWritten to {}: {}", folder.display(), names.join(", "))?;
        writeln!(out, "\nAgainst the true network (gold.tsv)\n")?;
        evaluate::summary(&scores, out)?;
        writeln!(out, "\nTry next: chronoreg simulate {folder:?} ⟦knockout={hub}⟧")
    })?)
}
