//! The one YAML loader, so that every user file fails the same way.

use serde::de::DeserializeOwned;

/// A file that a person must correct.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{path}:{line}: {cause}")]
pub struct FileError {
    pub path: String,
    pub line: u64,
    pub cause: String,
}

pub fn parse<T: DeserializeOwned>(path: &str, text: &str) -> Result<T, FileError> {
    serde_saphyr::from_str(text).map_err(|error| FileError {
        path: path.to_owned(),
        line: error.location().map_or(1, |location| location.line()),
        cause: error.without_snippet().to_string(),
    })
}
