//! `generate`: data from a known random network. The options are the fields of [`Plan`], and `times` may
//! be a count. It gives `summary.txt` and the files of [`generated::files`].

use chronoreg_core::generate::{Plan, generate};
use chronoreg_io::generated;

use crate::{Output, Request, Result};

pub(super) fn run<'a>(mut request: Request) -> Result<Output<'a>> {
    let mut plan: Plan = request.take()?;
    let mut output = request.finish()?;
    if let [count] = plan.times[..]
        && count == f64::from(count as u16)
    {
        plan.times = (0..count as u16).map(f64::from).collect();
    }
    let made = generate(&plan)?;
    let (samples, edges) = (made.experiment.course.design().samples.len(), made.edges.len());
    output.text("summary.txt", |out| {
        writeln!(out, "Simulated {} genes in {samples} samples, with {edges} true edges.", plan.genes)
    });
    for (name, content) in generated::files(&made)? {
        output.document(name, move |out| out.write_all(&content));
    }
    Ok(output)
}
