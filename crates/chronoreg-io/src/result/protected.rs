//! The files that no output may replace.

use std::fs::File;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use super::record;
use crate::atomic::is_stream;
use crate::read::Input;
use crate::{Error, Result};

/// The inputs of a command and of the fit that it works on, and the files of any result.
#[derive(Clone, Debug, Default)]
pub struct Protected {
    paths: Vec<PathBuf>,
    checksums: Vec<String>,
}

impl Protected {
    /// Protects `paths`, and the inputs of a fit. Those are also known by their content, since their
    /// paths may be relative to another folder.
    pub fn new(paths: &[&Path], of_fit: &[Input]) -> Self {
        let paths = paths.iter().copied().chain(of_fit.iter().map(|input| Path::new(&input.name)));
        Self {
            paths: paths.filter_map(|path| path.canonicalize().ok()).collect(),
            checksums: of_fit.iter().filter_map(|input| input.sha256.clone()).collect(),
        }
    }

    /// Refuses a place for output if it holds one of them.
    pub fn check(&self, path: &Path) -> Result<()> {
        let Some(real) = path.canonicalize().ok().filter(|real| real.is_file() && !is_stream(path)) else {
            return Ok(());
        };
        let is_copy = || checksum(&real).is_some_and(|checksum| self.checksums.contains(&checksum));
        let problem = if is_of_result(&real) {
            "this file is part of a result, so it is kept; name another"
        } else if self.paths.contains(&real) || (!self.checksums.is_empty() && is_copy()) {
            "this would overwrite the input; name another file"
        } else {
            return Ok(());
        };
        Err(Error::about(path, problem))
    }
}

/// A page does not count, as it can be made again from the model.
fn is_of_result(path: &Path) -> bool {
    let listed = path.parent().and_then(record::files).unwrap_or_default();
    listed.iter().any(|name| path.ends_with(name) && !name.ends_with(".html"))
}

fn checksum(path: &Path) -> Option<String> {
    let mut hasher = Sha256::new();
    std::io::copy(&mut File::open(path).ok()?, &mut hasher).ok()?;
    Some(format!("{:x}", hasher.finalize()))
}
