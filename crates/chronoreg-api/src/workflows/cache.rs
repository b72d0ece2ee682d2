//! `cache`: the published files of an `organism`, or of all. The `action` is to `list` them in `files.tsv`,
//! to `fetch` them (again, with `force`), or to give their folder's `path`. The last two give `path.txt`.

use chronoreg_organism::{Cache, Organism};
use serde::Deserialize;

use crate::observer::Task;
use crate::{Error, Observer, Output, Request, Result};

#[derive(Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Action {
    #[default]
    List,
    Fetch,
    Path,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Options {
    action: Action,
    organism: Option<Organism>,
    force: bool,
}

pub(super) fn run<'a>(mut request: Request, observer: &dyn Observer) -> Result<Output<'a>> {
    let Options { action, organism, force } = request.take()?;
    let mut output = request.finish()?;
    let (task, tell) = (Task::start("Fetching", observer), |notice| observer.notices(&[notice]));
    let cache = Cache::from_environment(&task, &tell)?;
    match (action, organism) {
        (Action::List, _) => {
            output.table("files.tsv", || {
                cache.list(organism.as_ref().map_or(&Organism::ALL, std::slice::from_ref))
            });
            return Ok(output);
        }
        (Action::Fetch, None) => return Err(Error::input("name the organism to fetch: human or mouse")),
        (Action::Fetch, Some(organism)) => cache.fetch(organism, force)?,
        (Action::Path, _) => {}
    }
    output.text("path.txt", |out| writeln!(out, "{}", cache.folder().display()));
    Ok(output)
}
