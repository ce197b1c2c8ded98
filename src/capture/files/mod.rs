//! The files that the user gave, and the members of those that are archives.

pub(super) mod archive;
mod compressed;
#[cfg(not(target_family = "wasm"))]
pub(super) mod disk;
pub(super) mod dump;
pub(super) mod html;
pub(super) mod kind;
pub(super) mod mail;
pub mod manifest;
pub(super) mod order;
pub(super) mod support;

use std::collections::BTreeMap;
use std::io::{self, Read};

use self::kind::Kind;
use super::limits::{self, FILE_BYTES, MEMBERS};
use crate::encoding;
use crate::phrases::{file_name, inert};

pub(super) const STDIN: &str = "-";
const NO_FILES: &str = "the folder holds no files";
/// How much of a stream shows that it is no text.
const SAMPLE_BYTES: usize = 8192;
const LONGEST_MEMBER_NAME: usize = 1024;

/// Gives a stream, and its size or else 0.
pub type Opener = Box<dyn FnOnce() -> io::Result<(Box<dyn Read>, u64)> + Send + Sync>;

/// A file or an archive member.
pub(super) struct Item {
    /// Safe to print: see [`inert`].
    pub path: String,
    pub content: Content,
}

pub(super) enum Content {
    /// Read only if it is wanted, and then by the thread that wants it.
    Unread(Opener),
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
            Self::Unread(open) => open().and_then(|(stream, size)| read_stream(stream, size)),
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

fn too_many(folder: &str) -> Item {
    Item::refused(folder, format!("the folder is over the limit of {MEMBERS} files"))
}

/// Files that someone else found, sifted as a walk of their folders would sift them.
pub(super) fn sift(files: Vec<(String, Opener)>) -> Vec<Item> {
    let mut by_top: BTreeMap<String, Vec<Item>> = BTreeMap::new();
    for (path, open) in files {
        let mut parts = path.split('/');
        let items = by_top.entry(parts.next().unwrap_or_default().to_owned()).or_default();
        if !parts.any(is_clutter) {
            items.push(Item { path: inert(&path), content: Content::Unread(open) });
        }
    }
    let checked = |(top, items): (String, Vec<Item>)| match items.len() {
        0 => vec![Item::unrelated(&top, NO_FILES)],
        1..=MEMBERS => items,
        _ => vec![too_many(&top)],
    };
    by_top.into_iter().flat_map(checked).collect()
}
