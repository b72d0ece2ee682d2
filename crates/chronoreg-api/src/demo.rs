//! `demo`: a simulated experiment, fitted and scored against its truth.

use std::path::Path;

use chronoreg_core::data::TimeUnit;
use chronoreg_core::generate::{Plan, generate};
use chronoreg_core::settings::{Scale, Settings};
use chronoreg_core::{Notice, rounded};
use chronoreg_io::analysis::evaluate::{self, Options, Prediction};
use chronoreg_io::generated;
use chronoreg_io::read::{self, Inputs, Source};
use chronoreg_io::result::{self, tables};

use crate::output::written;
use crate::{Fit, Observer, Problem, Result};

/// Writes the simulated tables and their result into `folder`, and returns the story in a page of text.
pub fn demo(folder: &Path, force: bool, observer: &dyn Observer) -> Result<String> {
    Fit::check_folder(folder, force, &[])?;
    let plan = Plan {
        genes: 600,
        regulators: Some(24),
        times: vec![0.0, 1.0, 2.0, 4.0, 6.0, 9.0, 12.0, 18.0, 24.0],
        series: 2,
        replicates: 3,
        drivers: 3,
        values: Scale::Counts,
        ..Plan::default()
    };
    let made = generate(&plan)?;
    let files = generated::files(&made)?;
    let [expression, samples, regulators, gold, prior] =
        std::array::from_fn(|file| &files[file]).map(|(name, content)| Source::Rows {
            name: format!("{name} (simulated)"),
            rows: String::from_utf8_lossy(content)
                .lines()
                .map(|row| row.split('\t').map(str::to_owned).collect())
                .collect(),
        });
    let label = Notice::note("the data is simulated from a known random network; these are not real genes");
    observer.notices(std::slice::from_ref(&label));
    let mut inputs = Inputs {
        samples: Some(samples),
        regulators: Some(regulators),
        prior: vec![prior],
        ..Inputs::new(expression)
    };
    inputs.options.time_unit = Some(TimeUnit::Hours);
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
        writeln!(out, "\nAgainst the regulators that were switched (gold_drivers.tsv)\n")?;
        for (series, switch) in &made.switches {
            let name = model.data.course.genes()[switch.regulator].label();
            let contrast =
                model.contrasts.iter().flatten().filter(|contrast| contrast.response.series == *series);
            let mut drivers = contrast.flat_map(|contrast| contrast.drivers.iter().zip(1..));
            write!(
                out,
                "  {series}: {name} {:<4} at {:>4} h",
                switch.direction.way(),
                rounded(switch.onset)
            )?;
            if let Some((driver, rank)) =
                drivers.find(|found| model.data.prior.regulators()[found.0.regulator].name == name)
            {
                write!(
                    out,
                    "; ranked {rank}, {} at {} h",
                    driver.direction.way(),
                    rounded(driver.timing.onset)
                )?;
            }
            writeln!(out)?;
        }
        writeln!(out, "\nAgainst the true network (gold.tsv)\n")?;
        evaluate::summary(&scores, out)?;
        writeln!(
            out,
            "\nTry next: chronoreg compare {folder:?} S1 S2\n          chronoreg simulate {folder:?} ⟦knockout={hub}⟧"
        )
    })?)
}
