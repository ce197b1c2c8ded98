//! Opens zip, tar, gzip and xz in memory. Nothing is ever written to disk.

use std::io::{self, Cursor, Read};
use std::sync::atomic::{AtomicU64, Ordering};

use super::{Content, Item, dump, is_clutter, manifest, read_stream};
use crate::capture::limits::{self, FILE_BYTES, MEMBERS, UNPACKED_BYTES};

const XZ_MEMORY_KIB: u32 = 256 << 10;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::capture) enum Kind {
    Zip,
    Tar,
    Gzip,
    Xz,
}

/// By content, since attachments get renamed.
pub(in crate::capture) fn kind(bytes: &[u8]) -> Option<Kind> {
    match bytes {
        [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Some(Kind::Zip),
        [0x1f, 0x8b, ..] => Some(Kind::Gzip),
        [0xfd, b'7', b'z', b'X', b'Z', 0, ..] => Some(Kind::Xz),
        _ if matches!(bytes.get(257..263), Some(b"ustar\0" | b"ustar "))
            && bytes[..257].contains(&0) =>
        {
            Some(Kind::Tar)
        }
        _ => None,
    }
}

/// The bytes unpacked so far from one archive and those inside it.
#[derive(Default)]
pub(in crate::capture) struct Budget(AtomicU64);

impl Budget {
    fn spend(&self, bytes: u64) -> io::Result<()> {
        let bytes = bytes.min(UNPACKED_BYTES + 1);
        if self.0.fetch_add(bytes, Ordering::Relaxed) + bytes > UNPACKED_BYTES {
            return Err(refusal(limits::over("the archive, unpacked,", UNPACKED_BYTES)));
        }
        Ok(())
    }
}

fn refusal(cause: impl Into<String>) -> io::Error {
    io::Error::new(io::ErrorKind::QuotaExceeded, cause.into())
}

fn too_many_members() -> io::Error {
    refusal(format!("the archive is over the limit of {MEMBERS} members"))
}

/// The members. If the archive is damaged, those before the damage and an item that says so.
pub(in crate::capture) fn open(path: &str, kind: Kind, bytes: &[u8], budget: &Budget) -> Vec<Item> {
    let mut archive = Opened { path, budget, items: Vec::new() };
    let outcome = match kind {
        Kind::Zip => archive.zip(bytes),
        Kind::Tar => archive.tar(bytes),
        Kind::Gzip => archive.stream(flate2::bufread::MultiGzDecoder::new(bytes)),
        Kind::Xz => archive.stream(lzma_rust2::XzReader::new_mem_limit(bytes, true, XZ_MEMORY_KIB)),
    };
    let mut items = archive.items;
    match outcome {
        Err(error) if error.kind() == io::ErrorKind::QuotaExceeded => {
            items = vec![Item::refused(path, error.to_string())];
        }
        Err(error) => {
            // Damage to a compressed stream shows late, so what came before it may be wrong too.
            let sound = kind == Kind::Tar || error.kind() == io::ErrorKind::UnexpectedEof;
            if !sound && manifest::roots(&items).is_empty() {
                items.clear();
            }
            items.push(Item::refused(path, format!("the archive is damaged: {error}")));
        }
        Ok(()) if items.is_empty() => items.push(Item::refused(path, "the archive holds no logs")),
        Ok(()) => {}
    }
    items
}

struct Opened<'a> {
    path: &'a str,
    budget: &'a Budget,
    items: Vec<Item>,
}

impl Opened<'_> {
    /// A compressed tar, or a single compressed file.
    fn stream(&mut self, mut stream: impl Read) -> io::Result<()> {
        let mut head = Vec::new();
        stream.by_ref().take(512).read_to_end(&mut head)?;
        let whole = head.as_slice().chain(stream);
        if kind(&head) == Some(Kind::Tar) {
            return self.tar(whole);
        }
        let bytes = read_stream(whole, 0).map_err(|error| match error.kind() {
            io::ErrorKind::Other => refusal(error.to_string()),
            _ => error,
        })?;
        self.budget.spend(bytes.len() as u64)?;
        self.items.push(Item { path: self.path.to_owned(), content: Content::InMemory(bytes) });
        Ok(())
    }

    fn tar(&mut self, stream: impl Read) -> io::Result<()> {
        let mut tar = tar::Archive::new(stream.take(UNPACKED_BYTES + FILE_BYTES));
        for (count, entry) in tar.entries()?.enumerate() {
            let entry = entry?;
            if count == MEMBERS {
                return Err(too_many_members());
            }
            let size = entry.size();
            self.budget.spend(size)?;
            if entry.header().entry_type().is_file() {
                let name = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
                self.member(&name, size, entry)?;
            }
        }
        // The checksum of a compressed stream comes after the last member.
        io::copy(&mut tar.into_inner().take(1 << 20), &mut io::sink()).map(drop)
    }

    fn zip(&mut self, bytes: &[u8]) -> io::Result<()> {
        let mut zip = zip::ZipArchive::new(Cursor::new(bytes))?;
        if zip.len() > MEMBERS {
            return Err(too_many_members());
        }
        if zip.index_for_name("[Content_Types].xml").is_some() {
            return Err(refusal("this is an Office document; save the output as plain text"));
        }
        for index in 0..zip.len() {
            self.budget.spend(zip.by_index_raw(index)?.size())?;
        }
        for index in 0..zip.len() {
            let name =
                zip.name_for_index(index).transpose()?.unwrap_or_default().replace('\\', "/");
            // Members are compressed apart, so one that is damaged or locked costs only itself.
            let read = zip.by_index(index).map_err(io::Error::from).and_then(|file| {
                if file.is_file() { self.member(&name, file.size(), file) } else { Ok(()) }
            });
            if let Err(error) = read {
                let cause = format!("the member cannot be read: {error}");
                self.items.push(Item::refused(&format!("{}/{name}", self.path), cause));
            }
        }
        Ok(())
    }

    fn member(&mut self, name: &str, size: u64, content: impl Read) -> io::Result<()> {
        let name = name.trim_start_matches("./").trim_start_matches('/');
        let name: String = name.chars().take(1024).filter(|c| !c.is_control()).collect();
        let path = format!("{}/{name}", self.path);
        if name.split('/').any(is_clutter) || dump::is_unrelated(&path) {
            return Ok(());
        }
        if size > FILE_BYTES {
            self.items.push(Item::refused(&path, limits::over("the file", FILE_BYTES)));
            return Ok(());
        }
        let mut bytes = Vec::with_capacity(size.min(16 << 20) as usize);
        // One byte more than promised shows a false size, and makes zip check its checksum.
        content.take(size + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 != size {
            return Err(io::Error::other(format!("{name} is not the size that its header gives")));
        }
        self.items.push(Item { path, content: Content::InMemory(bytes) });
        Ok(())
    }
}
