//! Any files in a folder give a dataset or a message. The input is their contents, between zero bytes: a 10x folder if
//! it starts with `%`, and else a file for each sample.

#![no_main]

use chronoreg_core::settings::Settings;
use chronoreg_io::read::{self, Inputs};

const TEN_X: [&str; 4] = ["matrix.mtx", "features.tsv", "barcodes.tsv", "sheet.csv"];
const SAMPLES: [&str; 4] = ["wt_0h.txt", "wt_1h.txt", "wt_4h.txt", "sheet.csv"];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let folder = tempfile::tempdir().unwrap();
    let names = if bytes.starts_with(b"%") { TEN_X } else { SAMPLES };
    for (name, content) in names.iter().zip(bytes.split(|&byte| byte == 0)) {
        std::fs::write(folder.path().join(name), content).unwrap();
    }
    let samples = Some(folder.path().join("sheet.csv")).filter(|sheet| sheet.exists()).map(Into::into);
    if let Err(error) = read::dataset(Inputs { samples, ..Inputs::new(folder.path()) }, &Settings::default())
    {
        assert!(error.is_bad_input(), "{error}");
    }
});
