//! The redaction map on disk.

use std::fs::{File, TryLockError};
use std::io::Read as _;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};

use crate::app::output;
use crate::bundle::redact::Map;
use crate::bundle::staged::{Staged, folder_of};
use crate::capture::limits::FILE_BYTES;
use crate::encoding;
use crate::ticket::pack;

/// A map that no other `bundle` extends until this is dropped. Two at once would give one
/// pseudonym to two names.
pub(super) struct MapFile {
    pub path: PathBuf,
    /// `None` for a new map.
    as_read: Option<String>,
    _lock: Option<File>,
}

impl MapFile {
    pub fn open(chosen: Option<&Path>, output: &Path) -> anyhow::Result<Self> {
        let path = chosen.map_or_else(|| beside(output), Path::to_owned);
        let lock = lock(folder_of(&path));
        Ok(Self { as_read: on_disk(&path)?, path, _lock: lock })
    }

    pub fn map(&self) -> anyhow::Result<Map> {
        match &self.as_read {
            Some(text) => parse(&self.path, text),
            None => Ok(Map::with_new_key()?),
        }
    }

    pub fn save(&self, map: &Map) -> anyhow::Result<()> {
        let name = self.path.display();
        let cannot_write = || format!("cannot write {name}");
        let staged = Staged::write(&self.path, |to| to.write_all(map.to_json().as_bytes()));
        let staged = staged.with_context(cannot_write)?;
        // Some network file systems have no lock for a folder.
        ensure!(on_disk(&self.path)? == self.as_read, "{name} changed meanwhile. Run this again");
        staged.publish(self.as_read.is_some()).with_context(cannot_write)
    }
}

/// Locks the folder, since the map is replaced whole and a lock file would be left behind.
fn lock(folder: &Path) -> Option<File> {
    let opened = File::open(folder).ok()?;
    if let Err(TryLockError::WouldBlock) = opened.try_lock() {
        output::complain(&format!("waiting for another bundle with a map in {}", folder.display()));
        opened.lock().ok()?;
    }
    Some(opened)
}

fn beside(output: &Path) -> PathBuf {
    let name = output.file_name().unwrap_or_default().to_string_lossy();
    let stem = name.trim_end_matches(".tar.gz").trim_end_matches(".tgz");
    output.with_file_name(format!("{stem}.map.json"))
}

fn on_disk(path: &Path) -> anyhow::Result<Option<String>> {
    path.exists().then(|| read_text(path)).transpose()
}

fn parse(path: &Path, text: &str) -> anyhow::Result<Map> {
    pack::read_map(&path.display().to_string(), text)
}

fn read_text(path: &Path) -> anyhow::Result<String> {
    let mut bytes = Vec::new();
    let read = if path == Path::new("-") {
        std::io::stdin().take(FILE_BYTES).read_to_end(&mut bytes)
    } else {
        std::fs::File::open(path).and_then(|file| file.take(FILE_BYTES).read_to_end(&mut bytes))
    };
    read.with_context(|| path.display().to_string())?;
    encoding::decode(bytes).map_err(|e| anyhow!("{}:{}: {}", path.display(), e.line, e.cause))
}

/// The replies with their real names.
pub(super) fn restore(map: &Path, replies: &[PathBuf]) -> anyhow::Result<String> {
    let map = parse(map, &read_text(map)?)?;
    replies.iter().map(|path| Ok(pack::restore(&map, &read_text(path)?))).collect()
}
