//! A file's content, decompressed and decoded, within the limits.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use flate2::bufread::MultiGzDecoder;
use sha2::{Digest, Sha256};

use crate::read::limits;

const GZIP: &[u8] = b"\x1f\x8b";
const ZIP: &[u8] = b"PK\x03\x04";
/// A larger content is measured first and kept only on a second pass, so a refusal costs little memory.
const KEPT_UNMEASURED: usize = 64 << 20;

pub(super) enum Content {
    Text(String),
    Workbook(Vec<u8>),
}

/// The content of a file, and the checksum of its bytes.
pub(super) fn load(path: &Path) -> Result<(Content, String), String> {
    let file = File::open(path).map_err(unreadable)?;
    limits::check(file.metadata().map_err(unreadable)?.len() as usize, limits::BYTES, "bytes")?;
    let mut file = BufReader::with_capacity(1 << 16, file);
    let start = file.fill_buf().map_err(unreadable)?;
    let mut bytes = Vec::new();
    if start.starts_with(GZIP) || start.starts_with(ZIP) {
        file.take(limits::BYTES as u64 + 1).read_to_end(&mut bytes).map_err(unreadable)?;
        limits::check(bytes.len(), limits::BYTES, "bytes")?;
    } else {
        drain(file, &mut bytes, limits::BYTES)?;
    }
    let sha256 = format!("{:x}", Sha256::digest(&bytes));
    if bytes.starts_with(GZIP) {
        bytes = gunzip(&bytes)?;
    }
    Ok((
        if bytes.starts_with(ZIP) { Content::Workbook(bytes) } else { Content::Text(decode(&bytes)?) },
        sha256,
    ))
}

fn unreadable(cause: io::Error) -> String {
    format!("cannot be read ({cause}); check the path")
}

/// The content of a file that is too large to hold, decompressed as it is read.
pub(in crate::read) fn stream(path: &Path) -> Result<Box<dyn BufRead>, String> {
    let mut file = BufReader::with_capacity(1 << 16, File::open(path).map_err(unreadable)?);
    Ok(match file.fill_buf().map_err(unreadable)?.starts_with(GZIP) {
        true => Box::new(BufReader::with_capacity(1 << 16, MultiGzDecoder::new(file))),
        false => Box::new(file),
    })
}

/// The checksum of such a file.
pub(in crate::read) fn checksum(path: &Path) -> Result<String, String> {
    let mut hasher = Sha256::new();
    io::copy(&mut File::open(path).map_err(unreadable)?, &mut hasher).map_err(unreadable)?;
    Ok(format!("{:x}", hasher.finalize()))
}

fn gunzip(packed: &[u8]) -> Result<Vec<u8>, String> {
    let stream = || BufReader::with_capacity(1 << 16, MultiGzDecoder::new(packed));
    let mut bytes = Vec::new();
    let size = drain(stream(), &mut bytes, KEPT_UNMEASURED)?;
    if size > bytes.len() {
        bytes = Vec::with_capacity(size);
        drain(stream(), &mut bytes, size)?;
    }
    Ok(bytes)
}

/// Checks a stream against the limits, keeps its first `keep` bytes or so, and returns its size.
fn drain(mut stream: impl BufRead, kept: &mut Vec<u8>, keep: usize) -> Result<usize, String> {
    let is_break = |byte: &u8| matches!(byte, b'\n' | b'\r');
    let (mut size, mut lines, mut open_line, mut separators) = (0, 0, 0, [0; 3]);
    loop {
        let chunk =
            stream.fill_buf().map_err(|cause| format!("damaged or cut short ({cause}); copy it again"))?;
        let length = chunk.len();
        if length == 0 {
            return Ok(size);
        }
        size += length;
        let count = |wanted: u8| chunk.iter().filter(|&&byte| byte == wanted).count();
        lines += count(b'\n');
        for (total, separator) in separators.iter_mut().zip(*b"\t,;") {
            *total += count(separator);
            limits::check(*total, limits::CELLS, "cells")?;
        }
        open_line = chunk.iter().rev().position(is_break).unwrap_or(open_line + length);
        limits::check(size, limits::BYTES, "bytes after decompression")?;
        limits::check(lines, limits::LINES, "lines")?;
        limits::check(open_line, limits::LINE_BYTES, "bytes in one line")?;
        if size <= keep {
            kept.extend_from_slice(chunk);
        }
        stream.consume(length);
    }
}

fn decode(bytes: &[u8]) -> Result<String, String> {
    // The detector is slow, and learns nothing from numbers, so it sees only the cells with other letters.
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let rest = if bytes.is_ascii() { &[] } else { bytes };
    for cell in rest.split_inclusive(|byte| matches!(byte, b'\t' | b'\n' | b'\r' | b',' | b';')) {
        if !cell.is_ascii() {
            // After a space, the µ of "5 µg" passes for the first letter of a Slovak word.
            cell.split(|&byte| byte == b' ').for_each(|word| _ = detector.feed(word, false));
        }
    }
    detector.feed(b"\n", true);
    // A lone µ or ° tells it little, and would pass for Chinese, so it is told to expect European text.
    let (text, ..) = detector.guess(Some(b"eu"), Utf8Detection::Allow).decode(bytes);
    if text.contains('\0') {
        return Err(
            "this is not text but a binary file (such as xls, rds, h5ad or bz2); save the table as TSV, \
                    CSV or xlsx, or give h5ad to the Python package"
                .into(),
        );
    }
    if text.starts_with("%%MatrixMarket") {
        return Err("this is in the Matrix Market format, which is read only as expression, from a file that ends in \
                    .mtx or .mtx.gz beside its features.tsv and barcodes.tsv"
            .into());
    }
    Ok(text.into_owned())
}
