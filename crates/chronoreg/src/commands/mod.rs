//! A file a command. Each has its `Args` and a `run` that takes them.

mod cache;
mod compare;
mod completions;
mod demo;
mod evaluate;
mod export;
mod figure;
mod generate;
mod infer;
mod inspect;
mod report;
mod scan;
mod simulate;
mod tables;
mod trace;
mod validate;

#[derive(Debug, clap::Subcommand)]
#[allow(clippy::large_enum_variant)]
pub enum Command {
    /// Say how the input is understood, and fit nothing
    Inspect(inspect::Args),

    /// Find responding genes, their drivers and a network, and write a result folder
    Infer(infer::Args),

    /// Make a prior from a genome, its annotation and motifs
    Scan(scan::Args),

    /// List, fetch or locate the published files behind --organism
    Cache(cache::Args),

    /// Find the genes and the regulators that differ between two series, and from when
    Compare(compare::Args),

    /// Follow genes to their regulators or their targets, layer by layer
    Trace(trace::Args),

    /// Give equations, fitted curves and the tables of the two papers
    Tables(tables::Args),

    /// Check a result by reshuffling time, and by forecasting held-out samples
    Validate(validate::Args),

    /// Score any tool's edges against known ones
    Evaluate(evaluate::Args),

    /// Simulate data from a known random network
    Generate(generate::Args),

    /// Run the fitted network forward, with knockouts or set levels
    Simulate(simulate::Args),

    /// Write the network for Cytoscape, SBML simulators, benchmarks or pySCENIC
    Export(export::Args),

    /// Make the HTML report of a result
    Report(report::Args),

    /// Draw one of the report's figures as SVG
    Figure(figure::Args),

    /// Infer a small simulated network, and score it against the truth
    Demo(demo::Args),

    /// Print a script that completes commands and options in your shell
    Completions(completions::Args),
}

impl Command {
    pub fn run(self) -> chronoreg_api::Result<()> {
        match self {
            Self::Inspect(args) => inspect::run(args),
            Self::Infer(args) => infer::run(args),
            Self::Scan(args) => scan::run(args),
            Self::Cache(args) => cache::run(args),
            Self::Compare(args) => compare::run(args),
            Self::Trace(args) => trace::run(args),
            Self::Tables(args) => tables::run(args),
            Self::Validate(args) => validate::run(args),
            Self::Evaluate(args) => evaluate::run(args),
            Self::Generate(args) => generate::run(args),
            Self::Simulate(args) => simulate::run(args),
            Self::Export(args) => export::run(args),
            Self::Report(args) => report::run(args),
            Self::Figure(args) => figure::run(args),
            Self::Demo(args) => demo::run(args),
            Self::Completions(args) => completions::run(args),
        }
    }
}
