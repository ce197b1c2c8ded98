//! Finds a site's rules under `--rules DIR`.

use std::path::{Path, PathBuf};

use super::{NO_RULES, is_rule_file};
use crate::platform::Platforms;
use crate::rules::Rules;
use crate::yaml::{self, FileError, SiteFile};

impl Rules {
    /// `limits` are the user's values for named thresholds.
    pub fn load(dirs: &[PathBuf], limits: &[(String, f64)]) -> anyhow::Result<Self> {
        let mut own = Vec::new();
        for dir in dirs {
            own.extend(user_files(dir)?);
        }
        Self::with(own, &Platforms::files_in(dirs)?, limits)
    }
}

fn user_files(dir: &Path) -> Result<Vec<SiteFile>, FileError> {
    let fail = |cause: String| FileError { path: dir.display().to_string(), line: 1, cause };
    let visible = |e: &walkdir::DirEntry| {
        e.depth() == 0 || !e.file_name().as_encoded_bytes().starts_with(b".")
    };
    let walk = walkdir::WalkDir::new(dir).follow_links(true).max_depth(8).sort_by_file_name();
    let mut files = Vec::new();
    for entry in walk.into_iter().filter_entry(visible) {
        let entry = entry
            .map_err(|e| fail(e.io_error().map_or_else(|| e.to_string(), ToString::to_string)))?;
        if entry.file_type().is_file() && (entry.depth() == 0 || is_rule_file(entry.path())) {
            files.push(yaml::site_file(entry.path())?);
        }
    }
    if files.is_empty() && !dir.join("platforms").is_dir() {
        return Err(fail(NO_RULES.to_owned()));
    }
    Ok(files)
}
