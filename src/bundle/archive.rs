//! Writes files so that they appear whole or not at all, and a tar.gz that depends only on them.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use flate2::{Compression, GzBuilder};

/// 1980, the earliest date that every unpacker takes. The manifest has the real times.
const MODIFIED: u64 = 315_532_800;

pub fn pack(folder: &str, members: &[(&str, &[u8])], to: impl Write) -> io::Result<()> {
    let mut tar = tar::Builder::new(GzBuilder::new().write(to, Compression::default()));
    for (path, bytes) in members {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        header.set_mode(0o644);
        header.set_uid(0);
        header.set_gid(0);
        header.set_mtime(MODIFIED);
        tar.append_data(&mut header, format!("{folder}/{path}"), *bytes)?;
    }
    tar.into_inner()?.finish()?.flush()
}

/// The file is readable by its owner only. One that exists is an error unless `overwrite`.
pub fn write_atomically(
    path: &Path,
    overwrite: bool,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let file = tempfile::NamedTempFile::new_in(folder.unwrap_or(Path::new(".")))?;
    let mut buffered = BufWriter::new(file.as_file());
    write(&mut buffered)?;
    buffered.into_inner()?.sync_all()?;
    let kept = if overwrite { file.persist(path) } else { file.persist_noclobber(path) };
    kept.map(drop).map_err(|error| error.error)
}
