//! A file a workflow. Each begins with its options, tables and parts.

mod cache;
mod compare;
mod describe;
mod evaluate;
mod export;
mod figure;
mod generate;
mod inspect;
mod scan;
mod simulate;
mod tables;
mod trace;
mod validate;

use crate::{Error, Fit, Observer, Output, Request, Result};

/// Runs a workflow on the current threads. Most need a `fit`; none writes a file.
pub fn call<'a>(
    workflow: &str,
    fit: Option<&'a Fit>,
    request: Request,
    observer: &dyn Observer,
) -> Result<Output<'a>> {
    if let (Some(fit), "evaluate" | "curves" | "trace" | "simulate" | "screen" | "validate" | "export") =
        (fit, workflow)
    {
        fit.model.require_network()?;
    }
    let on_fit = match workflow {
        "inspect" => return inspect::run(request, observer),
        "generate" => return generate::run(request),
        "scan" => return scan::run(request, observer),
        "cache" => return cache::run(request, observer),
        "evaluate" => return evaluate::run(fit, request, observer),
        "compare" => compare::run,
        "describe" => describe::run,
        "tables" => tables::run,
        "curves" => tables::curves,
        "trace" => trace::run,
        "simulate" => simulate::run,
        "screen" => simulate::screen,
        "validate" => validate::run,
        "export" => export::run,
        "report" => export::report,
        "figure" => figure::run,
        "methods" => figure::methods,
        _ => return Err(Error::input(format!("there is no workflow {workflow:?}"))),
    };
    let fit = fit.ok_or_else(|| Error::input(format!("⟦{workflow}()⟧ needs a fit")))?;
    on_fit(fit, request, observer)
}
