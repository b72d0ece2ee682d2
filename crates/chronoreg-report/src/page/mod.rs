//! `report.html`: one file that works offline.
//!
//! What was found, the reading and the methods are plain HTML, so they show where scripts are off, as in
//! a mail preview. The scripts draw the rest from parcels of compressed JSON. The blocks of genes, which are
//! opened only on demand, are written a few at a time until the page is full, which bounds its size and the
//! time and memory that it takes.

mod findings;
mod opening;

use std::io::{self, Write};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use chronoreg_io::result::{Draft, Run};
use flate2::Compression;
use flate2::write::GzEncoder;
use quick_xml::escape::escape;
use rayon::prelude::*;
use serde_json::{Map, json};

use self::opening::Opening;
pub(crate) use self::opening::file_name;
use crate::data::{Parcel, Parcels};
use crate::{methods, scripts};

/// The page's name in a result folder.
pub const NAME: &str = "report.html";
/// The page stays within this many bytes, which mail servers accept.
const LARGEST: usize = 14_500_000;
/// With more series than this, controls aside, the page sets them side by side without a test.
const MOST_COMPARED: usize = 3;
/// Parcels that are made side by side.
const AT_ONCE: usize = 32;

const HEAD: &str = concat!(
    include_str!("head.html"),
    "<style>",
    include_str!("style/page.css"),
    include_str!("style/controls.css"),
    include_str!("style/content.css"),
    include_str!("style/narrow.css"),
    "</style>"
);

/// Adds the page to the draft of `run`'s result folder.
pub fn add(draft: &mut Draft, run: &Run) -> chronoreg_io::Result<()> {
    draft.file(NAME, |out| write(run, out))
}

/// Writes the page.
pub fn write(run: &Run, out: &mut dyn Write) -> io::Result<()> {
    write_within(run, LARGEST, out)
}

fn write_within(run: &Run, largest: usize, out: &mut dyn Write) -> io::Result<()> {
    let sections = format!(include_str!("sections.html"), methods = escape(methods::paragraph(run)));
    let (start, end) = (format!("{HEAD}{}{sections}", Opening(run)), script());
    out.write_all(start.as_bytes())?;
    let (parcels, mut size) = (Parcels::new(&run.model), start.len() + end.len());
    'full: for batch in parcels.list(MOST_COMPARED).chunks(AT_ONCE) {
        let elements = batch.par_iter().map(|&parcel| element(&parcel.name(), &parcels.json(parcel)));
        for (parcel, element) in batch.iter().zip(elements.collect::<io::Result<Vec<_>>>()?) {
            size += element.len();
            if size > largest && matches!(parcel, Parcel::Genes(_)) {
                break 'full;
            }
            out.write_all(element.as_bytes())?;
        }
    }
    out.write_all(end.as_bytes())
}

/// An inert element that holds a parcel, gzipped. Being base64, users' text cannot end it.
fn element(name: &str, json: &str) -> io::Result<String> {
    let mut zipped = GzEncoder::new(Vec::new(), Compression::new(3));
    zipped.write_all(json.as_bytes())?;
    Ok(format!(
        "<script type=\"text/plain\" id=\"parcel-{name}\">{}</script>\n",
        STANDARD.encode(zipped.finish()?)
    ))
}

/// The end of the page. An import map gives each module an address that holds its source, so that they
/// import each other as they would from files.
fn script() -> String {
    let address = |source| json!(format!("data:text/javascript;base64,{}", STANDARD.encode(source)));
    let imports: Map<_, _> =
        scripts::modules().into_iter().map(|(name, source)| (name, address(source))).collect();
    format!(
        "<script type=\"importmap\">{}</script>\n<script type=\"module\">import \"#page/main.js\";</script></html>\n",
        json!({ "imports": imports })
    )
}

#[cfg(test)]
mod tests {
    use chronoreg_core::Unattended;
    use chronoreg_core::generate::{Plan, generate};
    use chronoreg_core::methods::fit;
    use chronoreg_core::prepare::prepare;
    use chronoreg_core::settings::{Method, Settings};

    use super::*;
    use crate::data::BLOCK;

    #[test]
    fn a_full_page_drops_its_last_block_and_stays_whole() {
        let settings = Settings { method: Method::Sde, ..Settings::default() };
        let experiment = generate(&Plan { genes: 3 * BLOCK, ..Plan::default() }).unwrap().experiment;
        let model = fit(prepare(experiment, &settings).unwrap(), &settings, &Unattended).unwrap();
        let run = Run { model, reading: Default::default() };
        let page = |largest| {
            let mut out = Vec::new();
            write_within(&run, largest, &mut out).unwrap();
            String::from_utf8(out).unwrap()
        };
        let blocks = |page: &str| page.matches("id=\"parcel-genes-").count();
        let whole = page(LARGEST);
        let cut = page(whole.len() - 1);
        assert_eq!((blocks(&whole), blocks(&page(whole.len())), blocks(&cut)), (3, 3, 2));
        assert!(cut.ends_with(&script()));
    }
}
