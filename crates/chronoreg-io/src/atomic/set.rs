//! Several files that enter a folder together.
//!
//! The folder itself is never replaced, so it keeps its owner, group and permissions, and may be a
//! mount point or someone's working directory.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::{UNFINISHED, write_successor};
use crate::{Error, Result};

/// What the name of a folder starts with that holds earlier files while they are being replaced. It is
/// in plain sight, since after a kill it has their only copy.
pub(crate) const PREVIOUS: &str = "chronoreg-previous-";

/// Files that are written out of sight, and then take their places. Dropping the set removes them.
#[derive(Debug)]
pub struct FileSet {
    folder: PathBuf,
    staging: TempDir,
}

impl FileSet {
    /// Begins a set for `folder`, which need not exist yet.
    pub fn new(folder: &Path) -> Result<Self> {
        let refusal = |problem: &str| Error::about(folder, format!("{problem}; choose another folder"));
        if folder.ancestors().any(|part| part.is_symlink() && !part.exists()) {
            return Err(refusal("this is behind a link that leads nowhere"));
        }
        // The nearest folder that exists is on the same file system, and hands down the same group.
        let nearest = folder.ancestors().find(|part| part.exists()).unwrap_or(Path::new("."));
        let staging = (tempfile::Builder::new().prefix(UNFINISHED).tempdir_in(nearest))
            .map_err(|cause| refusal(&format!("cannot write there ({})", cause.kind())))?;
        Ok(Self { folder: folder.to_owned(), staging })
    }

    /// Writes a file, under a plain name.
    pub fn write(&self, name: &str, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let place = self.folder.join(name);
        File::create_new(self.staging.path().join(name))
            .and_then(|file| write_successor(&file, &place, content))
            .map_err(Error::writing(&place))
    }

    /// Puts the files `names` in place, in that order, and removes the files `obsolete`.
    ///
    /// All earlier files leave, in the opposite order, before the first new one arrives. So old and new
    /// are never side by side, and the last name is there only while the set is whole.
    pub fn commit(self, names: &[String], obsolete: &[String]) -> Result<()> {
        let folder = &self.folder;
        let others = obsolete.iter().filter(|name| !names.contains(name));
        let earlier: Vec<&String> = names
            .iter()
            .rev()
            .chain(others)
            .filter(|name| folder.join(name).symlink_metadata().is_ok())
            .collect();
        if let Some(place) = earlier.iter().map(|name| folder.join(name)).find(|place| place.is_dir()) {
            return Err(Error::about(
                &place,
                "this is a folder, where a file is to go; move it, or choose another place",
            ));
        }
        let exchange = || {
            fs::create_dir_all(folder)?;
            // Where the system has locks, two runs that end at once take turns.
            let _turn = File::open(folder).and_then(|folder| folder.lock().map(|()| folder));
            let previous = tempfile::Builder::new().prefix(PREVIOUS).tempdir_in(folder)?;
            let leaving = earlier.iter().map(|name| [folder.join(name), previous.path().join(name)]);
            let arriving = names.iter().map(|name| [self.staging.path().join(name), folder.join(name)]);
            let moves: Vec<_> = leaving.chain(arriving).collect();
            move_all(&moves, previous, |from, to| fs::rename(from, to))
        };
        exchange().map_err(Error::writing(folder))
    }
}

/// Makes all the moves or none, and then removes `previous`. If they cannot be undone, it stays.
fn move_all(
    moves: &[[PathBuf; 2]],
    previous: TempDir,
    mut rename: impl FnMut(&Path, &Path) -> io::Result<()>,
) -> io::Result<()> {
    for (done, [from, to]) in moves.iter().enumerate() {
        let Err(cause) = rename(from, to) else { continue };
        if moves[..done].iter().rev().try_for_each(|[from, to]| rename(to, from)).is_ok() {
            return Err(cause);
        }
        let kept = previous.keep();
        return Err(io::Error::new(
            cause.kind(),
            format!("{cause}; earlier files are kept in {}", kept.display()),
        ));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Replaces `a`, with a system that refuses the renames of these numbers.
    fn replace(failing: &[usize]) -> (TempDir, PathBuf, io::Result<()>) {
        let folder = TempDir::new().unwrap();
        let previous = TempDir::new_in(&folder).unwrap();
        let [place, new, aside] =
            [folder.path().join("a"), folder.path().join("new"), previous.path().join("a")];
        fs::write(&place, "old").and_then(|()| fs::write(&new, "new")).unwrap();
        let mut count = 0;
        let outcome = move_all(&[[place.clone(), aside.clone()], [new, place]], previous, |from, to| {
            count += 1;
            if failing.contains(&count) { Err(io::Error::other("refused")) } else { fs::rename(from, to) }
        });
        (folder, aside, outcome)
    }

    #[test]
    fn a_failed_move_is_undone() {
        for (failing, content) in [(&[][..], "new"), (&[1], "old"), (&[2], "old")] {
            let (folder, aside, outcome) = replace(failing);
            assert_eq!(fs::read_to_string(folder.path().join("a")).unwrap(), content);
            assert_eq!((outcome.is_ok(), aside.parent().unwrap().exists()), (failing.is_empty(), false));
        }
    }

    #[test]
    fn what_cannot_be_put_back_is_kept_and_named() {
        let (_folder, aside, outcome) = replace(&[2, 3]);
        assert_eq!(fs::read_to_string(&aside).unwrap(), "old");
        assert!(outcome.unwrap_err().to_string().contains(aside.parent().unwrap().to_str().unwrap()));
    }
}
