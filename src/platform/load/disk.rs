//! Finds a site's platform files under `--rules DIR/platforms/`.

use std::path::{Path, PathBuf};

use super::is_platform_file;
use crate::platform::Platforms;
use crate::yaml::{self, FileError, SiteFile};

impl Platforms {
    pub fn load(dirs: &[PathBuf]) -> Result<Self, FileError> {
        Self::with(&Self::files_in(dirs)?)
    }

    pub fn files_in(dirs: &[PathBuf]) -> Result<Vec<SiteFile>, FileError> {
        let mut files = Vec::new();
        for dir in dirs {
            for folder in entries(&dir.join("platforms"))? {
                for path in entries(&folder)?.iter().filter(|path| is_platform_file(path)) {
                    files.push(yaml::site_file(path)?);
                }
            }
        }
        Ok(files)
    }
}

/// Sorted, without the hidden ones.
fn entries(folder: &Path) -> Result<Vec<PathBuf>, FileError> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let entries = std::fs::read_dir(folder).map_err(|error| FileError {
        path: folder.display().to_string(),
        line: 1,
        cause: error.to_string(),
    })?;
    let visible =
        entries.flatten().filter(|it| !it.file_name().as_encoded_bytes().starts_with(b"."));
    let mut paths: Vec<_> = visible.map(|entry| entry.path()).collect();
    paths.sort();
    Ok(paths)
}
