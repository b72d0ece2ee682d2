//! Putting a result in place without losing anything.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use chronoreg_core::some_of;
use tempfile::TempDir;

use super::{Run, model_file, record, tables};
use crate::atomic::{UNFINISHED, fill};
use crate::{Error, Result};

/// A place where a result may be written.
#[derive(Debug)]
pub struct Destination {
    given: PathBuf,
    /// Absolute, and past any link.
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
        let unwritable = |cause: io::Error| {
            Error::about(path, format!("cannot write there ({}); choose another folder", cause.kind()))
        };
        if path.ancestors().any(|part| part.is_symlink() && !part.exists()) {
            return Err(Error::about(
                path,
                "this is behind a link that leads nowhere; choose another folder",
            ));
        }
        let resolved = fs::canonicalize(path).or_else(|_| std::path::absolute(path)).map_err(unwritable)?;
        let destination = Self { given: path.to_owned(), path: resolved, force };
        let ours = destination.contents()?.ours;
        let replaced = |input: &Path| {
            fs::canonicalize(input)
                .is_ok_and(|input| ours.iter().any(|name| input == destination.path.join(name)))
        };
        if let Some(input) = inputs.iter().find(|input| replaced(input)) {
            return Err(Error::about(
                input,
                "this input is part of the result to be replaced; choose another folder",
            ));
        }
        let nearest = destination.path.ancestors().find(|folder| folder.exists());
        staging(nearest.unwrap_or(path)).map_err(unwritable)?;
        Ok(destination)
    }

    /// Writes the tables and the model of `run` out of sight.
    pub fn draft(self, run: &Run) -> Result<Draft<'_>> {
        let contents = self.contents()?;
        let parent = self.path.parent().unwrap_or(&self.path);
        // A folder is exchanged whole, in one step, unless that would take it from under its user.
        let occupied = !contents.theirs.is_empty()
            || std::env::current_dir().is_ok_and(|here| here == self.path)
            || is_mount_point(&self.path, parent);
        let beside = || fs::create_dir_all(parent).and_then(|()| staging(parent));
        let staging = match occupied {
            true => staging(&self.path),
            false => beside().or_else(|_| staging(&self.path)),
        };
        let staging = staging.map_err(Error::writing(&self.given))?;
        let mut draft = Draft { destination: self, staging, files: Vec::new(), run };
        let names = tables::ALL.map(|(name, _)| format!("{name}.tsv"));
        let (tables, model) = rayon::join(
            || {
                let mut each = names.iter().zip(tables::ALL);
                each.try_for_each(|(name, (_, build))| draft.write(name, |out| build(&run.model).write(out)))
            },
            || draft.write(model_file::NAME, |out| model_file::write(run, out)),
        );
        tables.and(model)?;
        draft.files.extend(names.into_iter().chain([model_file::NAME.to_owned()]));
        Ok(draft)
    }

    fn contents(&self) -> Result<Contents> {
        let refuse = |problem: String| Err(Error::about(&self.given, problem));
        let entries = match fs::read_dir(&self.path) {
            Ok(entries) => entries.flatten().map(|entry| entry.file_name().to_string_lossy().into_owned()),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(Contents::default()),
            Err(cause) => return refuse(format!("cannot be used as a folder ({cause}); choose another")),
        };
        let listed = record::files(&self.path).unwrap_or_default();
        let (ours, mut theirs): (Vec<_>, Vec<_>) = (entries.filter(|name| !name.starts_with(UNFINISHED)))
            .partition(|name| listed.contains(name) && !self.path.join(name).is_dir());
        theirs.sort();
        if ours.is_empty() && !theirs.is_empty() {
            return refuse(format!(
                "the folder holds {} but no chronoreg result, and not even ⟦force⟧ replaces other files; \
                 name a new or empty folder",
                some_of(&theirs)
            ));
        }
        if !ours.is_empty() && !self.force {
            return refuse("the folder already holds a result; give ⟦force=true⟧ to replace it".into());
        }
        Ok(Contents { ours, theirs })
    }
}

fn staging(within: &Path) -> io::Result<TempDir> {
    tempfile::Builder::new().prefix(UNFINISHED).tempdir_in(within)
}

#[cfg(unix)]
fn is_mount_point(path: &Path, parent: &Path) -> bool {
    let device = |path: &Path| path.metadata().map(|about| std::os::unix::fs::MetadataExt::dev(&about)).ok();
    path.exists() && device(path) != device(parent)
}

#[cfg(not(unix))]
fn is_mount_point(_path: &Path, _parent: &Path) -> bool {
    false
}

/// A result that is not yet in place. Dropping it removes what was written.
#[derive(Debug)]
pub struct Draft<'a> {
    destination: Destination,
    staging: TempDir,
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
        let write = || {
            let file = File::create_new(self.staging.path().join(name))?;
            fill(&file, content)?;
            file.sync_all()
        };
        write().map_err(Error::writing(&self.destination.given.join(name)))
    }

    /// Puts the result in place, and returns the names of its files.
    pub fn commit(mut self) -> Result<Vec<String>> {
        let (run, files) = (self.run, [&self.files[..], &[record::NAME.to_owned()]].concat());
        self.file(record::NAME, |out| record::write(run, &files, out))?;
        let contents = self.destination.contents()?;
        if let Some(name) = contents.theirs.iter().find(|name| files.contains(name)) {
            let problem = "this file is not part of the earlier result; move it, or choose another folder";
            return Err(Error::about(&self.destination.given.join(name), problem));
        }
        let whole = contents.theirs.is_empty() && !self.staging.path().starts_with(&self.destination.path);
        let placed = if whole { self.exchange_folder() } else { self.exchange_files(&contents.ours) };
        placed.map_err(Error::writing(&self.destination.given))?;
        Ok(files)
    }

    fn exchange_folder(&self) -> io::Result<()> {
        let (draft, path) = (self.staging.path(), &self.destination.path);
        let Ok(previous) = path.metadata() else { return fs::rename(draft, path) };
        fs::set_permissions(draft, previous.permissions())?;
        let bin = staging(draft.parent().unwrap_or(draft))?;
        rename_all(&[(path.clone(), bin.path().join("previous")), (draft.to_owned(), path.clone())])
    }

    /// `run.json` leaves first and arrives last, so the folder has one only while it is complete.
    fn exchange_files(&self, previous: &[String]) -> io::Result<()> {
        let path = &self.destination.path;
        let bin = staging(path)?;
        let mut moves: Vec<_> =
            previous.iter().map(|name| (path.join(name), bin.path().join(name))).collect();
        moves.sort_by_key(|(from, _)| !from.ends_with(record::NAME));
        moves.extend(self.files.iter().map(|name| (self.staging.path().join(name), path.join(name))));
        rename_all(&moves)
    }
}

/// Makes all the moves or, as far as the system allows, none.
fn rename_all(moves: &[(PathBuf, PathBuf)]) -> io::Result<()> {
    for (done, (from, to)) in moves.iter().enumerate() {
        if let Err(cause) = fs::rename(from, to) {
            moves[..done].iter().rev().try_for_each(|(from, to)| fs::rename(to, from))?;
            return Err(cause);
        }
    }
    Ok(())
}
