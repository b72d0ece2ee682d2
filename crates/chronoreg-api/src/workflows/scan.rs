//! `scan`: a prior from the files `motifs`, and `genome` with `annotation` or else `promoters`, and perhaps
//! `regions`. The options are those of [`Options`]. It gives `summary.txt` and `prior.tsv`.

use chronoreg_scan::{Options, scan};

use crate::observer::Task;
use crate::{Error, Observer, Output, Request, Result, Source};

pub(super) fn run<'a>(mut request: Request, observer: &dyn Observer) -> Result<Output<'a>> {
    let options: Options = request.take()?;
    let mut file = |name| match request.take_table(name)? {
        Some(Source::File(path)) => Ok(Some(path)),
        Some(_) => Err(Error::input(format!("⟦{name}⟧ takes the path of a file"))),
        None => Ok(None),
    };
    let options = Options {
        motifs: file("motifs")?,
        genome: file("genome")?,
        annotation: file("annotation")?,
        promoters: file("promoters")?,
        regions: file("regions")?,
        ..options
    };
    let mut output = request.finish()?;
    let found = scan(&options, &Task::start("Scanning", observer))?;
    observer.notices(&found.notices);
    output.text("summary.txt", |out| writeln!(out, "{}.", found.summary));
    output.table("prior.tsv", || found.edges);
    Ok(output)
}
