//! The modules of the `script` folder.

use include_dir::{Dir, include_dir};

static SCRIPT: Dir = include_dir!("$CARGO_MANIFEST_DIR/script");

/// The source of every module, under the name by which others import it, such as `#chart/axes.js`.
pub(crate) fn modules() -> Vec<(String, &'static [u8])> {
    let (mut folders, mut modules) = (vec![&SCRIPT], Vec::new());
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        let files = folder.files().filter(|file| file.path().extension().is_some_and(|end| end == "js"));
        modules.extend(files.map(|file| (format!("#{}", file.path().display()), file.contents())));
    }
    modules
}
