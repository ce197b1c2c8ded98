//! YAML files on disk.

use std::fs::File;
use std::path::Path;

use serde::de::DeserializeOwned;

use super::{FileError, SiteFile, parse};
use crate::phrases::inert;

pub fn read<T: DeserializeOwned>(path: &Path) -> Result<T, FileError> {
    parse(&path.display().to_string(), &read_text(path)?)
}

/// The text that [`read`] parses, for callers that keep it.
pub fn read_text(path: &Path) -> Result<String, FileError> {
    Ok(site_file(path)?.text)
}

/// Warns of a flaw on standard error.
pub fn site_file(path: &Path) -> Result<SiteFile, FileError> {
    let file = SiteFile::read(path.display().to_string(), File::open(path))?;
    if let Some(flaw) = &file.flaw {
        eprintln!("roce-triage: warning: {}", inert(&flaw.to_string()));
    }
    Ok(file)
}
