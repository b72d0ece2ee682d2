//! Results on standard output or in a file; everything else on standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use chronoreg_core::{Error, Notice, Severity, Spelling};

/// Writes a command's main result to the file of `-o`, atomically, or else to standard output.
pub fn emit(
    file: Option<&Path>,
    content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> anyhow::Result<()> {
    if let Some(path) = file.filter(|path| path.as_os_str() != "-") {
        chronoreg_io::result::spare(path)?;
        return Ok(chronoreg_io::write_file(path, content)?);
    }
    let mut out = BufWriter::new(io::stdout().lock());
    content(&mut out)?;
    Ok(out.flush()?)
}

/// Refuses a file for `-o` that is one of the command's inputs.
pub fn spare(inputs: &[&Path], file: Option<&Path>) -> chronoreg_core::Result<()> {
    let Some(file) = file.and_then(|path| path.canonicalize().ok()).filter(|path| path.is_file()) else {
        return Ok(());
    };
    match inputs.iter().find(|input| input.canonicalize().is_ok_and(|input| input == file)) {
        Some(input) => {
            Err(Error::Input(format!("-o would overwrite the input {}; name another file", input.display())))
        }
        None => Ok(()),
    }
}

/// A message of the libraries, with its options written as flags.
pub fn spelt(message: impl Display) -> String {
    Spelling::CommandLine.apply(&message.to_string())
}

/// Writes lines to standard error. Unlike `eprintln!` it does not mind a closed pipe, and it keeps
/// control characters in users' names from reaching the terminal.
pub fn tell(text: impl Display) {
    let text = spelt(text).replace(|c: char| c.is_control() && c != '\n', " ");
    let _ = writeln!(io::stderr(), "{text}");
}

/// Writes notices to standard error.
pub fn notices<'a>(notices: impl IntoIterator<Item = &'a Notice>) {
    for Notice { severity, text } in notices {
        tell(format_args!("{}: {text}", if *severity == Severity::Note { "note" } else { "warning" }));
    }
}
