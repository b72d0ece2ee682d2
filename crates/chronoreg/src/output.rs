//! A workflow's output, on standard output or where `-o` says.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use chronoreg_api::{Fit, Part, Request, Result, Writer, call};

use crate::terminal::{Terminal, tell};

/// Where output goes.
#[derive(Clone, Copy)]
pub enum Place<'a> {
    /// A file or, without one, standard output. Beside a table or a document, lines for people go to
    /// standard error.
    File(Option<&'a Path>),
    /// Lines for people go to standard output, and the other parts into a folder.
    Folder(&'a Path),
}

/// Runs a workflow, on the result in a `folder` if it needs one, and writes its output.
pub fn deliver(workflow: &str, folder: Option<&Path>, request: Request, place: Place) -> Result<()> {
    let (fit, terminal) = (folder.map(Fit::load).transpose()?, Terminal::default());
    let writer = Writer::new(fit.as_ref(), &request.paths());
    if let Place::File(Some(file)) = place {
        writer.check(file)?;
    }
    let parts = call(workflow, fit.as_ref(), request, &terminal)?.parts;
    terminal.clear_progress();
    let (lines, others): (Vec<_>, Vec<_>) =
        parts.into_iter().partition(|part| matches!(part.1, Part::Text(_)));
    let write = |parts: &[(String, Part)], out: &mut dyn Write| {
        parts.iter().enumerate().try_for_each(|(index, (_, part))| {
            out.write_all(if index > 0 { b"\n" } else { b"" }).and_then(|()| part.write(out))
        })
    };
    match place {
        Place::File(file) => {
            let main = if others.is_empty() { &lines } else { &others };
            if !others.is_empty() {
                let _ = write(&lines, &mut io::stderr());
            }
            match file.filter(|path| path.as_os_str() != "-") {
                Some(file) => writer.file(file, |out| write(main, out)),
                None => stdout(|out| write(main, out)),
            }
        }
        Place::Folder(folder) => {
            writer.folder(folder, &others)?;
            let names: Vec<_> = others.into_iter().map(|(name, _)| name).collect();
            if lines.is_empty() {
                tell(written_to(folder, &names));
                return Ok(());
            }
            stdout(|out| write(&lines, out).and_then(|()| writeln!(out, "{}", written_to(folder, &names))))
        }
    }
}

/// The closing line of a command that fills a folder.
pub fn written_to(folder: &Path, files: &[String]) -> String {
    format!("Written to {}: {}", folder.display(), files.join(", "))
}

/// Writes to standard output.
pub fn stdout(content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    content(&mut out)?;
    Ok(out.flush()?)
}
