//! `chronoreg demo`.

use std::path::PathBuf;

use chronoreg_core::Notice;
use chronoreg_core::generate::{Plan, generate};
use chronoreg_core::settings::Settings;
use chronoreg_io::analysis::evaluate::{Options, Prediction, evaluate, summary};
use chronoreg_io::generated;
use chronoreg_io::read::{self, Inputs, Source};
use chronoreg_io::result::{Destination, tables};

use super::infer;
use crate::output;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The folder for the simulated data and its result
    #[arg(short, long, value_name = "DIR", default_value = "chronoreg-demo")]
    output: PathBuf,
    /// Replace an earlier result
    #[arg(long)]
    force: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let destination = Destination::claim(&args.output, args.force, &[])?;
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
    output::notices([&label]);
    let inputs = Inputs { samples: Some(samples), regulators: Some(regulators), ..Inputs::new(expression) };
    let mut run = infer::fit(inputs, &Settings::default())?;
    run.reading.notices.insert(0, label);
    let written = infer::write(destination, &run, true, &files)?;
    infer::summarise(&run.model, &args.output, &written)?;

    let (scores, _) =
        evaluate(Prediction::Model(&run.model), &read::known_edges(gold)?, &Options::default())?;
    let hub = run.model.data.course.genes()[tables::hubs(&run.model)[0].regulator].label();
    output::emit(None, |out| {
        writeln!(out, "\nAgainst the true network (gold.tsv)\n")?;
        summary(&scores, out)?;
        writeln!(out, "\nTry next: chronoreg simulate {:?} --knockout {hub}", args.output)
    })
}
