//! Files that appear complete or not at all: [`write_file`] for one, and a [`FileSet`] for several.

mod set;
mod stream;

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::Path;

pub use set::FileSet;
pub(crate) use set::PREVIOUS;
pub(crate) use stream::is_stream;

use crate::{Error, Result};

/// What the names of unfinished files and folders start with. They never hold the only copy of anything.
const UNFINISHED: &str = ".chronoreg-unfinished-";

/// Writes a file, and its missing folders. A failure or a kill leaves any previous file as it was.
/// A device, a pipe or a descriptor such as `/dev/stdout` is written to, not replaced.
pub fn write_file(path: &Path, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    if path.is_dir() {
        return Err(Error::about(path, "this is a folder; name a file"));
    }
    let write = || {
        if is_stream(path) {
            return fill(stream::open(path)?, content);
        }
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = path.parent().unwrap_or(&path);
        fs::create_dir_all(folder)?;
        let draft = tempfile::Builder::new().prefix(UNFINISHED).make_in(folder, |at| File::create_new(at))?;
        write_successor(draft.as_file(), &path, content)?;
        draft.persist(&path)?;
        Ok(())
    };
    write().map_err(Error::writing(path))
}

/// Writes `file` to the disk, with the group and the permissions of any file at `place`.
fn write_successor(
    file: &File,
    place: &Path,
    content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    // Shares have no such attributes, and only a member may give a file to a group.
    if let Some(previous) = place.metadata().ok().filter(fs::Metadata::is_file) {
        #[cfg(unix)]
        let _ = std::os::unix::fs::fchown(file, None, Some(std::os::unix::fs::MetadataExt::gid(&previous)));
        let _ = file.set_permissions(previous.permissions());
    }
    fill(file, content)?;
    file.sync_all().or_else(|cause| if is_data_loss(&cause) { Err(cause) } else { Ok(()) })
}

/// Whether a failed sync means that data did not arrive. Systems that cannot sync at all, such as SMB
/// from macOS, say so in many ways.
fn is_data_loss(cause: &io::Error) -> bool {
    use ErrorKind::{FileTooLarge, QuotaExceeded, StaleNetworkFileHandle, StorageFull};
    const EIO: i32 = 5;
    matches!(cause.kind(), StorageFull | QuotaExceeded | FileTooLarge | StaleNetworkFileHandle)
        || (cfg!(unix) && cause.raw_os_error() == Some(EIO))
}

fn fill(file: impl Write, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, file);
    content(&mut out)?;
    out.flush()
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn only_a_sync_that_loses_data_is_fatal() {
        let unsupported = File::options().write(true).open("/dev/null").unwrap();
        assert!(unsupported.sync_all().is_err());
        write_successor(&unsupported, Path::new(""), |out| out.write_all(b"text")).unwrap();
        assert!(
            is_data_loss(&ErrorKind::StorageFull.into()) && is_data_loss(&io::Error::from_raw_os_error(5))
        );
    }
}
