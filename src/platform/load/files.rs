//! Finds the files of the platform folders, embedded and under `--rules DIR/platforms/`.

use std::borrow::Cow;
use std::path::Path;

use include_dir::{Dir, include_dir};
use serde::de::DeserializeOwned;

use crate::built_in;
use crate::yaml::{FileError, SiteFile};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/playbooks/platforms");

/// A `platform.yaml` or a `*reads.yaml`. The rules load the settings.
pub struct File {
    pub folder: String,
    pub path: String,
    pub text: Cow<'static, str>,
    pub built_in: bool,
    pub holds_reads: bool,
}

impl File {
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, FileError> {
        built_in::parse(&self.path, &self.text, self.built_in)
    }

    pub fn line_of(&self, key: &str) -> u64 {
        let declares = |line: &str| line.trim_start().split(':').next() == Some(key);
        self.text.lines().position(declares).map_or(1, |index| index as u64 + 1)
    }

    pub fn error(&self, key: &str, cause: String) -> FileError {
        FileError { path: self.path.clone(), line: self.line_of(key), cause }
    }

    pub fn check_format(&self, format: u32) -> Result<(), FileError> {
        let cause = || format!("format {format} is not known: this version reads 1");
        if format == 1 { Ok(()) } else { Err(self.error("format", cause())) }
    }
}

/// The built-in files, and then the site's.
pub fn all(site: &[SiteFile]) -> Vec<File> {
    let file = |path: &Path, shown: String, text, built_in| File {
        folder: path.parent().and_then(Path::file_name).unwrap_or_default().display().to_string(),
        path: shown,
        text,
        built_in,
        holds_reads: stem(path).is_some_and(|stem| stem.ends_with("reads")),
    };
    let embedded = BUILT_IN.dirs().flat_map(Dir::files).filter(|it| is_platform_file(it.path()));
    let embedded = embedded.map(|it| {
        let shown = format!("playbooks/platforms/{}", it.path().display());
        file(it.path(), shown, it.contents_utf8().unwrap_or_default().into(), true)
    });
    let own = site
        .iter()
        .map(|it| file(it.path.as_ref(), it.path.clone(), it.text.clone().into(), false));
    embedded.chain(own).collect()
}

/// Whether a file in a platform's folder is loaded here, and not with the rules.
pub fn is_platform_file(path: &Path) -> bool {
    stem(path).is_some_and(|stem| stem == "platform" || stem.ends_with("reads"))
}

fn stem(path: &Path) -> Option<&str> {
    let (stem, extension) = path.file_name()?.to_str()?.rsplit_once('.')?;
    ["yaml", "yml"].iter().any(|it| extension.eq_ignore_ascii_case(it)).then_some(stem)
}

pub fn built_in_text(path: impl AsRef<Path>) -> Option<&'static str> {
    BUILT_IN.get_file(path)?.contents_utf8()
}

/// The path of each, from the project's root.
pub fn built_in_descriptions() -> impl Iterator<Item = String> {
    let path =
        |folder: &Dir| format!("playbooks/platforms/{}/platform.yaml", folder.path().display());
    BUILT_IN.dirs().map(path)
}

/// A switch platform's part of the collector script. A site's is never used: it would be run
/// without passing the allow-list.
pub fn collector_helpers(platform: &str) -> Option<&'static str> {
    built_in_text(format!("{platform}/collector.sh"))
}

/// The shell command that lists the names for a placeholder. Like the collector's helpers, it
/// cannot pass the allow-list, so only a built-in folder has any.
pub fn lister(platform: &str, placeholder: &str) -> Option<&'static str> {
    let mut lines = built_in_text(format!("{platform}/lists.txt"))?.lines();
    lines.find_map(|line| line.strip_prefix(placeholder)?.strip_prefix(": "))
}
