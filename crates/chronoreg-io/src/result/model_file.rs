//! The model file: one MessagePack array of the product's name, the format version, the
//! [`schema`]'s sections, and a CRC-32 of all bytes before it.

use std::io::{self, Write};
use std::path::Path;

use flate2::{Crc, CrcWriter};

use super::{Run, format_1, schema};
use crate::{Error, Result};

pub(super) const NAME: &str = "model.msgpack";
/// An array of four, and the string "chronoreg".
const MAGIC: &[u8] = b"\x94\xa9chronoreg";
/// Rises only when a released field of the [`schema`] changes its meaning, and then with a migration:
/// released folders must always open. Up to 127, the byte is its own MessagePack form.
pub(super) const FORMAT: u8 = 2;
const DAMAGED: &str = "the model file is damaged or cut short; copy it again, or run `chronoreg infer` again";

pub(super) fn write(run: &Run, out: &mut dyn Write) -> io::Result<()> {
    let mut summed = io::BufWriter::new(CrcWriter::new(&mut *out));
    summed.write_all(MAGIC)?;
    summed.write_all(&[FORMAT])?;
    rmp_serde::encode::write_named(&mut summed, &schema::Run::store(run)).map_err(|error| match error {
        rmp_serde::encode::Error::InvalidValueWrite(cause) => cause.into(),
        other => io::Error::other(other),
    })?;
    let ending = ending(summed.into_inner().map_err(|error| error.into_error())?.crc());
    out.write_all(&ending)
}

/// The checksum as a MessagePack uint 32.
fn ending(crc: &Crc) -> [u8; 5] {
    let [a, b, c, d] = crc.sum().to_be_bytes();
    [0xce, a, b, c, d]
}

/// Reads a result folder, or the model file in one.
pub fn load(folder: &Path) -> Result<Run> {
    let path = if folder.is_file() { folder.to_owned() } else { folder.join(NAME) };
    let bytes = std::fs::read(&path).map_err(|cause| {
        let remedy = "name a folder that `chronoreg infer` wrote";
        Error::about(folder, format!("no chronoreg result here ({NAME}: {cause}); {remedy}"))
    })?;
    let sections = parse(&bytes);
    drop(bytes);
    sections.and_then(restore).map_err(|problem| Error::about(&path, problem))
}

/// The content of a model file, which every later version can read.
pub fn encode(run: &Run) -> Vec<u8> {
    let mut bytes = Vec::new();
    write(run, &mut bytes).expect("plain data can be written to memory");
    bytes
}

/// Undoes [`encode`].
pub fn decode(bytes: &[u8]) -> Result<Run> {
    parse(bytes).and_then(restore).map_err(|problem| Error::about(Path::new(NAME), problem))
}

/// The refusal of a `table` that the version which wrote a result did not yet make.
pub fn predates(table: &str) -> Error {
    Error::Core(chronoreg_core::Error::Input(format!(
        "this result was written before chronoreg had the table {table}; fit the data again to get it"
    )))
}

fn restore(sections: schema::Run) -> std::result::Result<Run, String> {
    (sections.restore()).map_err(|unknown| {
        format!("the model holds {unknown}, which this version cannot use; update chronoreg")
    })
}

fn parse(bytes: &[u8]) -> std::result::Result<schema::Run, String> {
    let Some([format, rest @ ..]) = bytes.strip_prefix(MAGIC) else {
        return Err("this is not a model file of chronoreg, or it is damaged; name a folder that \
                    `chronoreg infer` wrote"
            .into());
    };
    if *format > FORMAT {
        return Err(format!(
            "the model has a newer format ({format}) than this version reads ({FORMAT}); update chronoreg"
        ));
    }
    let (content, stored) = rest.split_last_chunk().ok_or(DAMAGED)?;
    let mut crc = Crc::new();
    crc.update(&bytes[..bytes.len() - stored.len()]);
    if ending(&crc) != *stored {
        return Err(DAMAGED.into());
    }
    let sections = match format {
        1 => rmp_serde::from_slice(content).map(format_1::Run::migrate),
        _ => rmp_serde::from_slice(content),
    };
    sections.map_err(|_| DAMAGED.into())
}
