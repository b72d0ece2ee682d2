//! Putting a result in place without losing anything.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use chronoreg_core::some_of;
use rayon::prelude::*;

use super::{Run, model_file, record, tables};
use crate::atomic::PREVIOUS;
use crate::{Error, FileSet, Result};

/// What systems put into folders unasked, besides hidden files.
const SYSTEM_FILES: [&str; 3] = ["Thumbs.db", "desktop.ini", "lost+found"];

/// A place where a result may be written.
#[derive(Debug)]
pub struct Destination {
    path: PathBuf,
    force: bool,
}

/// The entries of a destination.
#[derive(Default)]
struct Contents {
    ours: Vec<String>,
    theirs: Vec<String>,
}

impl Destination {
    /// Checks that `path` can be written, and is absent, empty or (with `force`) a result of which
    /// no file is among `inputs`. Nothing is left behind.
    pub fn claim(path: &Path, force: bool, inputs: &[&Path]) -> Result<Self> {
        let destination = Self { path: path.to_owned(), force };
        let ours = destination.contents()?.ours;
        let replaced: Vec<_> = ours.iter().filter_map(|name| path.join(name).canonicalize().ok()).collect();
        if let Some(input) =
            inputs.iter().find(|input| input.canonicalize().is_ok_and(|i| replaced.contains(&i)))
        {
            return Err(Error::about(
                input,
                "this input is part of the result to be replaced; choose another folder",
            ));
        }
        FileSet::new(path)?;
        Ok(destination)
    }

    /// Writes the tables and the model of `run` out of sight.
    pub fn draft(self, run: &Run) -> Result<Draft<'_>> {
        let mut draft = Draft { set: FileSet::new(&self.path)?, destination: self, files: Vec::new(), run };
        let present: Vec<&str> =
            tables::names().filter(|name| tables::lack(&run.model, name).is_none()).collect();
        let names: Vec<String> = present.iter().map(|name| format!("{name}.tsv")).collect();
        let (tables, model) = rayon::join(
            || {
                names.par_iter().zip(&present).try_for_each(|(file, name)| {
                    let table = tables::named(&run.model, name).expect("the name is a table's")?;
                    draft.write(file, |out| table.write(out))
                })
            },
            || draft.write(model_file::NAME, |out| model_file::write(run, out)),
        );
        tables.and(model)?;
        draft.files.extend(names.into_iter().chain([model_file::NAME.to_owned()]));
        Ok(draft)
    }

    fn contents(&self) -> Result<Contents> {
        let refuse = |problem: String| Err(Error::about(&self.path, problem));
        let entries = match fs::read_dir(&self.path) {
            Ok(entries) => entries.flatten().map(|entry| entry.file_name().to_string_lossy().into_owned()),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(Contents::default()),
            Err(cause) => return refuse(format!("cannot be used as a folder ({cause}); choose another")),
        };
        let listed = record::files(&self.path).unwrap_or_default();
        let (ours, mut theirs): (Vec<_>, Vec<_>) = (entries
            .filter(|name| !name.starts_with('.') && !SYSTEM_FILES.contains(&name.as_str())))
        .partition(|name| listed.contains(name) && !self.path.join(name).is_dir());
        theirs.sort();
        match (ours.is_empty(), theirs.iter().find(|name| name.starts_with(PREVIOUS))) {
            (true, Some(previous)) => refuse(format!(
                "a run was stopped while it replaced the result here, and earlier files are in {previous}; \
                 move them back or delete them, or choose another folder"
            )),
            (true, None) if !theirs.is_empty() => refuse(format!(
                "the folder holds {} but no chronoreg result, and not even ⟦force⟧ replaces other files; \
                 name a new or empty folder",
                some_of(&theirs)
            )),
            (false, _) if !self.force => {
                refuse("the folder already holds a result; give ⟦force=true⟧ to replace it".into())
            }
            _ => Ok(Contents { ours, theirs }),
        }
    }
}

/// A result that is not yet in place. Dropping it removes what was written.
#[derive(Debug)]
pub struct Draft<'a> {
    destination: Destination,
    set: FileSet,
    files: Vec<String>,
    run: &'a Run,
}

impl Draft<'_> {
    /// Adds a file, under a plain name.
    pub fn file(&mut self, name: &str, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        self.write(name, content)?;
        self.files.push(name.to_owned());
        Ok(())
    }

    fn write(&self, name: &str, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        self.set.write(name, content)
    }

    /// Puts the result in place, and returns the names of its files. `run.json` leaves first and
    /// arrives last, so the folder has one only while it is complete.
    pub fn commit(mut self) -> Result<Vec<String>> {
        let (run, files) = (self.run, [&self.files[..], &[record::NAME.to_owned()]].concat());
        self.file(record::NAME, |out| record::write(run, &files, out))?;
        let contents = self.destination.contents()?;
        if let Some(name) = contents.theirs.iter().find(|name| files.contains(name)) {
            let problem = "this file is not part of the earlier result; move it, or choose another folder";
            return Err(Error::about(&self.destination.path.join(name), problem));
        }
        self.set.commit(&files, &contents.ours)?;
        Ok(files)
    }
}
