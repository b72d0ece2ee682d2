//! Any bytes as a sample sheet, gene list, prior, GMT file, decay table or prediction give a result or a message.

#![no_main]

use chronoreg_core::settings::Settings;
use chronoreg_io::read::{self, Inputs, Source};

fn expression() -> Source {
    let labels = |text: &str| text.split(' ').map(str::to_owned).collect();
    let values = (0..24).map(|value| f64::from(value * value % 7) + 0.5).collect();
    let (header, texts) =
        (labels("gene a_0h a_1h a_2h a_4h b_0h b_1h b_2h b_4h"), [(0, labels("A B C"))].into());
    Source::Matrix { name: "table".into(), header, texts, values }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let (side, plain) = (|| Some(Source::from(file.path())), || Inputs::new(expression()));
    let datasets = [
        Inputs { samples: side(), ..plain() },
        Inputs { regulators: side(), ..plain() },
        Inputs { prior: Vec::from_iter(side()), ..plain() },
        Inputs { gene_sets: Vec::from_iter(side()), ..plain() },
        Inputs { decay_rates: side(), ..plain() },
    ];
    let errors = datasets.map(|inputs| read::dataset(inputs, &Settings::default()).err());
    for error in errors.into_iter().chain([read::predictions(file.path()).err()]).flatten() {
        assert!(error.is_bad_input(), "{error}");
    }
});
