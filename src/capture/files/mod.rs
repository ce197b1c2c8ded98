//! Finds the files behind the paths that the user gave.

pub(super) mod archive;
mod compressed;
pub(super) mod dump;
pub(super) mod html;
pub(super) mod kind;
pub(super) mod mail;
pub mod manifest;
pub(super) mod order;
pub(super) mod support;

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use self::kind::Kind;
use super::limits::{self, FILE_BYTES, MEMBERS};
use crate::encoding;
use crate::phrases::{file_name, inert};

pub(super) const STDIN: &str = "-";
/// How much of a stream shows that it is no text.
const SAMPLE_BYTES: usize = 8192;
const LONGEST_MEMBER_NAME: usize = 1024;

/// A file or an archive member.
pub(super) struct Item {
    /// Safe to print: see [`inert`].
    pub path: String,
    pub content: Content,
}

pub(super) enum Content {
    Stdin,
    OnDisk(PathBuf),
    InMemory(Vec<u8>),
    /// Why it cannot be read.
    Refused(String),
    /// Why it is no evidence.
    Unrelated(&'static str),
}

impl Item {
    pub fn refused(path: &str, cause: impl Into<String>) -> Self {
        Self { path: inert(path), content: Content::Refused(inert(&cause.into())) }
    }

    pub fn unrelated(path: &str, cause: &'static str) -> Self {
        Self { path: inert(path), content: Content::Unrelated(cause) }
    }

    pub fn in_memory(path: String, bytes: Vec<u8>) -> Self {
        Self { path, content: Content::InMemory(bytes) }
    }
}

/// The path of a member of an archive or a mail.
pub(super) fn member_path(container: &str, name: &str) -> String {
    let name = name.trim_start_matches("./").trim_start_matches('/');
    let name: String = name.chars().take(LONGEST_MEMBER_NAME).collect();
    format!("{container}/{}", inert(&name))
}

/// What the text of a mail or a page is called: `ticket.txt` within `ticket.eml`.
pub(super) fn text_name(container: &str) -> String {
    let name = if container == STDIN { "stdin" } else { file_name(container) };
    format!("{}.txt", name.rsplit_once('.').map_or(name, |(stem, _)| stem))
}

impl Content {
    pub fn read(self) -> Result<Vec<u8>, String> {
        let bytes = match self {
            Self::Stdin => read_stream(io::stdin().lock(), 0),
            Self::OnDisk(path) => File::open(path).and_then(|file| {
                let size = file.metadata()?.len();
                read_stream(file, size)
            }),
            Self::InMemory(bytes) => Ok(bytes),
            Self::Refused(cause) => return Err(cause),
            Self::Unrelated(cause) => return Err(cause.to_owned()),
        };
        bytes.map_err(|error| describe(&error))
    }
}

/// Reads up to the limit. A stream of unknown size that does not start as text or as an
/// archive is left after its first bytes, which are enough to refuse it.
fn read_stream(mut stream: impl Read, size: u64) -> io::Result<Vec<u8>> {
    let too_large =
        || io::Error::new(io::ErrorKind::QuotaExceeded, limits::over("the file", FILE_BYTES));
    if size > FILE_BYTES {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(size as usize + 1);
    if size == 0 {
        stream.by_ref().take(SAMPLE_BYTES as u64).read_to_end(&mut bytes)?;
        let ended = bytes.len() < SAMPLE_BYTES;
        let is_useless = || match kind::of(&bytes) {
            Kind::Unrelated(_) | Kind::Closed(_) => true,
            Kind::Text => encoding::decode_lossy(bytes.clone()).is_err(),
            Kind::Archive(_) | Kind::Mail | Kind::Html => false,
        };
        if ended || is_useless() {
            return Ok(bytes);
        }
    }
    stream.take(FILE_BYTES + 1 - bytes.len() as u64).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > FILE_BYTES { Err(too_large()) } else { Ok(bytes) }
}

fn describe(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "no such file or folder".to_owned(),
        io::ErrorKind::PermissionDenied => "permission denied".to_owned(),
        _ => error.to_string(),
    }
}

/// What file managers and version control leave in a folder.
fn is_clutter(name: &str) -> bool {
    name.starts_with('.') && name != "." && name != ".."
        || ["__MACOSX", "Thumbs.db", "desktop.ini"].contains(&name)
}

/// The file at `path`, or every file under it.
pub(super) fn list(path: &Path) -> Vec<Item> {
    let on_disk = |path: &Path| Item {
        path: inert(&path.display().to_string().replace(std::path::MAIN_SEPARATOR, "/")),
        content: Content::OnDisk(path.to_owned()),
    };
    if path == Path::new(STDIN) {
        return vec![Item { path: STDIN.to_owned(), content: Content::Stdin }];
    }
    if !path.is_dir() {
        return vec![on_disk(path)];
    }
    let name = path.display().to_string();
    let walk = WalkDir::new(path).min_depth(1).into_iter();
    let mut items = Vec::new();
    for entry in walk.filter_entry(|entry| !is_clutter(&entry.file_name().to_string_lossy())) {
        match entry {
            // A pipe or a device would block or never end. Links to folders could loop.
            Ok(entry) if entry.file_type().is_file() => items.push(on_disk(entry.path())),
            Ok(entry) if entry.path_is_symlink() && entry.path().is_file() => {
                items.push(on_disk(entry.path()));
            }
            Ok(_) => {}
            Err(error) => {
                let path = error.path().map_or(name.clone(), |path| path.display().to_string());
                let cause = error.io_error().map_or_else(|| error.to_string(), describe);
                items.push(Item::refused(&path, cause));
            }
        }
        if items.len() > MEMBERS {
            let cause = format!("the folder is over the limit of {MEMBERS} files");
            return vec![Item::refused(&name, cause)];
        }
    }
    if items.is_empty() {
        items.push(Item::unrelated(&name, "the folder holds no files"));
    }
    items
}
