//! The one way in which output reaches files.

use std::io::{self, Write};
use std::path::Path;

use chronoreg_io::result::Protected;
use chronoreg_io::{FileSet, write_file};

use crate::{Fit, Part, Result};

/// Writes files completely or not at all, and never over an input or a file of a result.
#[derive(Debug)]
pub struct Writer(Protected);

impl Writer {
    /// A writer for what is made of `fit` and of the files `inputs`.
    pub fn new(fit: Option<&Fit>, inputs: &[&Path]) -> Self {
        Self(Protected::new(inputs, fit.map_or(&[], |fit| &fit.reading.inputs)))
    }

    /// Refuses, before any work is done, a file that must not be replaced.
    pub fn check(&self, path: &Path) -> Result<()> {
        Ok(self.0.check(path)?)
    }

    /// Writes one file.
    pub fn file(&self, path: &Path, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        self.check(path)?;
        Ok(write_file(path, content)?)
    }

    /// Writes parts into a folder under their names: all of them, or none.
    pub fn folder(&self, folder: &Path, parts: &[(String, Part)]) -> Result<()> {
        let (set, mut names) = (FileSet::new(folder)?, Vec::new());
        for (name, part) in parts {
            self.check(&folder.join(name))?;
            set.write(name, |out| part.write(out))?;
            names.push(name.clone());
        }
        Ok(set.commit(&names, &[])?)
    }
}
