//! The one YAML loader, so that every user file fails the same way.

#[cfg(not(target_family = "wasm"))]
mod disk;

use std::io::{self, Read};

use serde::de::DeserializeOwned;

#[cfg(not(target_family = "wasm"))]
pub use self::disk::{read, read_text, site_file};
use crate::encoding;

const LARGEST_FILE_MIB: u64 = 16;

/// A file that a person must correct.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{path}:{line}: {cause}")]
pub struct FileError {
    pub path: String,
    pub line: u64,
    pub cause: String,
}

pub fn parse<T: DeserializeOwned>(path: &str, text: &str) -> Result<T, FileError> {
    serde_saphyr::from_str(text.trim_start_matches('\u{feff}')).map_err(|error| {
        let line = error.location().map_or(1, |location| location.line());
        let cause = error.without_snippet().to_string();
        // The parser blames the value above a tab, which it was still reading.
        let (line, cause) = match indenting_tab(text, line).filter(|_| cause.contains("a tab")) {
            Some(line) => (line, "a tab indents this line: YAML needs spaces".to_owned()),
            None => (line, cause),
        };
        FileError { path: path.to_owned(), line, cause }
    })
}

fn indenting_tab(text: &str, from: u64) -> Option<u64> {
    let mut lines = text.lines().zip(1..).filter(|&(_, number)| number >= from);
    lines.find(|(line, _)| line.trim_start_matches(' ').starts_with('\t')).map(|(_, number)| number)
}

/// One of a site's own files, as text.
pub struct SiteFile {
    pub path: String,
    pub text: String,
    /// Where it holds a byte of another code page. With one in a comment or a title, it is still of use.
    pub flaw: Option<FileError>,
}

impl SiteFile {
    /// Takes any line ending and encoding that an editor may have saved.
    pub fn read(path: String, opened: io::Result<impl Read>) -> Result<Self, FileError> {
        let fail = |line, cause| FileError { path: path.clone(), line, cause };
        let (mut bytes, limit) = (Vec::new(), LARGEST_FILE_MIB << 20);
        opened
            .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
            .map_err(|error| fail(1, error.to_string()))?;
        if bytes.len() as u64 > limit {
            return Err(fail(1, format!("the file is over the limit of {LARGEST_FILE_MIB} MiB")));
        }
        let located = |error: encoding::Unreadable| fail(error.line.into(), error.cause);
        let (text, flaw) = encoding::decode_lossy(bytes).map_err(located)?;
        if text.trim().is_empty() {
            return Err(fail(1, "the file is empty".to_owned()));
        }
        // Indentation copied from a web page or a mail is made of non-breaking spaces.
        let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ");
        Ok(Self { flaw: flaw.map(located), path, text })
    }
}
