//! Sequence files, read as streams.

mod annotation;
mod fasta;
mod motifs;
mod regions;

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

pub(crate) use annotation::{Annotation, Locus, annotation};
use chronoreg_io::{Error, Result};
use encoding_rs_io::DecodeReaderBytesBuilder;
pub(crate) use fasta::{genome, promoters};
use flate2::bufread::MultiGzDecoder;
pub(crate) use motifs::motifs;
pub(crate) use regions::{Regions, regions};

const BUFFER: usize = 1 << 16;
const LONGEST_LINE: u64 = 16 << 20;

pub(crate) fn fault(path: &Path, problem: impl Into<String>) -> Error {
    Error::Input { file: path.display().to_string(), line: None, problem: problem.into() }
}

fn fault_at(path: &Path, line: usize, problem: String) -> Error {
    Error::Input { file: path.display().to_string(), line: Some(line), problem }
}

fn damaged(path: &Path) -> impl Fn(io::Error) -> Error {
    |cause| fault(path, format!("damaged or cut short ({cause}); copy it again"))
}

/// The start of a line or a cell, for a message.
fn quoted(text: &str) -> String {
    format!("{:?}", text.chars().take(40).collect::<String>())
}

/// What `chr1` shares with `1`, and `chrM` with `MT`: UCSC and Ensembl differ in nothing else.
pub(crate) fn chromosome_key(name: &str) -> String {
    let name = name.to_lowercase();
    match name.strip_prefix("chr").unwrap_or(&name) {
        "m" | "mito" => "mt".into(),
        bare => bare.into(),
    }
}

/// The text of a file that may be gzipped.
fn open(path: &Path) -> Result<impl BufRead + use<>> {
    let unreadable = |cause: io::Error| fault(path, format!("cannot be read ({cause}); check the path"));
    let mut file = BufReader::with_capacity(BUFFER, File::open(path).map_err(unreadable)?);
    let bytes: Box<dyn Read> = match file.fill_buf().map_err(unreadable)?.starts_with(b"\x1f\x8b") {
        true => Box::new(MultiGzDecoder::new(file)),
        false => Box::new(file),
    };
    let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
    Ok(BufReader::with_capacity(BUFFER, text))
}

/// Gives `each` the lines that are not blank, trimmed and with their numbers, while it returns true.
fn lines(path: &Path, mut each: impl FnMut(usize, &str) -> Result<bool>) -> Result<()> {
    let (mut text, mut bytes, mut number) = (open(path)?, Vec::new(), 0);
    loop {
        bytes.clear();
        match text.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes).map_err(damaged(path))? as u64 {
            0 => return Ok(()),
            LONGEST_LINE => {
                let problem = format!(
                    "this line passes the limit of {LONGEST_LINE} bytes; check that it is the right file"
                );
                return Err(fault_at(path, number + 1, problem));
            }
            _ => {}
        }
        for line in String::from_utf8_lossy(bytes.trim_ascii_end()).split('\r').map(str::trim) {
            number += 1;
            if !line.is_empty() && !each(number, line)? {
                return Ok(());
            }
        }
    }
}
