//! One text file to its blocks.

use std::path::Path;

use super::files::{self, manifest};
use super::text::{self, secrets, stamps};
use super::{Capture, Source, names, saved, session};
use crate::encoding::Unreadable;

pub(super) const EMPTY: &str = "the file is empty";

pub(super) fn read_text(path: &str, text: String) -> Result<Capture, Unreadable> {
    let text = text::clean(text)?;
    if text.trim().is_empty() {
        return Err(Unreadable { line: 1, cause: EMPTY.to_owned() });
    }
    if manifest::is_map(text.as_bytes()) {
        return Err(Unreadable {
            line: 1,
            cause: "this is a redaction map, not evidence".to_owned(),
        });
    }
    let (text, blocks) = if saved::is_saved(&text) {
        let text = secrets::scrub(text);
        let blocks = saved::blocks(&text)?;
        (text, blocks)
    } else {
        let (text, times) = stamps::strip(text, session::is_prompt);
        let text = secrets::scrub(text);
        let blocks = session::blocks(&text, stem(path), &times)?;
        (text, blocks)
    };
    if blocks.is_empty() {
        return Err(Unreadable {
            line: 1,
            cause: "the file holds no command or output".to_owned(),
        });
    }
    let sources = vec![Source { path: path.to_owned(), text }];
    Ok(Capture { sources, blocks, skipped: Vec::new() })
}

/// What to call a device that nothing in the file names.
fn stem(path: &str) -> &str {
    if path == files::STDIN {
        return "stdin";
    }
    let path = Path::new(path.trim_end_matches(".gz").trim_end_matches(".xz"));
    let stem = path.file_stem().and_then(|stem| stem.to_str()).unwrap_or("input");
    let folder = path.parent().and_then(|folder| folder.file_name()?.to_str());
    // `gpu01/ethtool.txt` and `gpu02/ethtool.txt` are not two readings of one device.
    let is_host = |name: &&str| names::is_evident(name) && !name.contains('.');
    folder.filter(|folder| is_host(folder) && !names::is_evident(stem)).unwrap_or(stem)
}
