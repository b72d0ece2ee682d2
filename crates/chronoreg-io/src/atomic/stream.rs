//! Paths that name a device, a pipe or an open descriptor.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// Whether `path` is something to write to, not a file to replace.
pub(crate) fn is_stream(path: &Path) -> bool {
    path.metadata().is_ok_and(|about| !about.is_dir() && (!about.is_file() || descriptor(path).is_some()))
}

/// Opens a stream without erasing what it holds, as after `>> log`.
pub(super) fn open(path: &Path) -> io::Result<Box<dyn Write>> {
    // Opening these again would give them a second position in the file, which the shell knows nothing of.
    Ok(match descriptor(path) {
        Some(number) if number == "1" => Box::new(io::stdout()),
        Some(number) if number == "2" => Box::new(io::stderr()),
        _ => Box::new(File::options().append(true).open(path)?),
    })
}

/// The descriptor that `path` leads to, as `/dev/stdout` does to 1.
fn descriptor(path: &Path) -> Option<OsString> {
    let descriptors = fs::canonicalize("/dev/fd").ok()?;
    std::iter::successors(Some(path.to_owned()), |link| Some(link.parent()?.join(link.read_link().ok()?)))
        .take(MOST_LINKS)
        .find(|step| {
            step.parent().is_some_and(|folder| folder.canonicalize().is_ok_and(|f| f == descriptors))
        })
        .and_then(|step| step.file_name().map(Into::into))
}
