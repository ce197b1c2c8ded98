//! The built-in samples.

use include_dir::{Dir, File, include_dir};

static SAMPLES: Dir = include_dir!("$CARGO_MANIFEST_DIR/samples");

/// The one that is shown when none is named.
pub const FIRST: &str = "high-threshold";

pub fn names() -> Vec<&'static str> {
    let mut names: Vec<_> = SAMPLES.dirs().filter_map(|sample| sample.path().to_str()).collect();
    names.sort_by_key(|name| *name != FIRST);
    names
}

/// The path and text of each of a sample's files.
pub fn files(name: &str) -> Option<impl Iterator<Item = (String, &'static str)>> {
    let named = |file: &'static File| {
        (format!("samples/{}", file.path().display()), file.contents_utf8().unwrap_or_default())
    };
    Some(SAMPLES.get_dir(name)?.files().map(named))
}
