//! A capture's folder, as a live run fills it.

use std::collections::{HashMap, HashSet};
use std::fs::{DirBuilder, File, OpenOptions, TryLockError};
use std::io::{self, Write as _};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::{Entry, header, unused_file_name, write_entry};
use crate::capture::Outcome;

/// Saves commands as they finish, one file per device. Threads may share it.
#[derive(Debug)]
pub struct Writer {
    folder: PathBuf,
    marker: String,
    files: Mutex<HashMap<String, PathBuf>>,
    _lock: Option<File>,
}

impl Writer {
    /// Makes the folder if need be. Files that are already there are never written to.
    pub fn create(folder: &Path) -> io::Result<Self> {
        let mut builder = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(folder)?;
        // Random, so that no device can print it.
        let marker = format!("@@{:08x}", getrandom::u32().map_err(io::Error::other)?);
        Ok(Self { folder: folder.to_owned(), marker, files: Mutex::default(), _lock: None })
    }

    /// As [`Self::create`], but `None` if the folder holds anything or another writer has claimed
    /// it. The claim is a lock on the folder, so it ends with the process.
    pub fn claim(folder: &Path) -> io::Result<Option<Self>> {
        let writer = Self::create(folder)?;
        let lock = File::open(folder)?;
        // On a file system that has no locks, only the folder's contents can tell.
        let is_claimed = matches!(lock.try_lock(), Err(TryLockError::WouldBlock));
        let is_free = !is_claimed && folder.read_dir()?.next().is_none();
        Ok(is_free.then_some(Self { _lock: Some(lock), ..writer }))
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Removes the files that it wrote, and the folder if that leaves it empty.
    pub fn discard(&self) {
        for (_, file) in self.files.lock().unwrap_or_else(PoisonError::into_inner).drain() {
            let _ = std::fs::remove_file(file);
        }
        let _ = std::fs::remove_dir(&self.folder);
    }

    /// Appends one command to its device's file, in a single write.
    pub fn record(&self, entry: &Entry<'_>) -> io::Result<()> {
        let cut = matches!(entry.outcome, Outcome::Failed(_)) && !entry.output.ends_with('\n');
        let mut text = String::with_capacity(entry.output.len() + 256);
        write_entry(&mut text, &self.marker, entry, cut);

        let mut files = self.files.lock().unwrap_or_else(PoisonError::into_inner);
        if !files.contains_key(entry.device) {
            files.insert(entry.device.to_owned(), self.start_file(entry.device)?);
        }
        OpenOptions::new().append(true).open(&files[entry.device])?.write_all(text.as_bytes())
    }

    /// Replaces each device's file whole, so that the capture can be replayed at any moment.
    pub fn replace<'e>(&self, mut entries: impl Iterator<Item = Entry<'e>>) -> io::Result<()> {
        let drafts = tempfile::Builder::new().prefix(".draft").tempdir_in(&self.folder)?;
        let draft = Self { marker: self.marker.clone(), ..Self::create(drafts.path())? };
        entries.try_for_each(|entry| draft.record(&entry))?;
        let mut files = self.files.lock().unwrap_or_else(PoisonError::into_inner);
        for (device, path) in draft.files.into_inner().unwrap_or_else(PoisonError::into_inner) {
            if !files.contains_key(&device) {
                files.insert(device.clone(), self.start_file(&device)?);
            }
            std::fs::rename(path, &files[&device])?;
        }
        Ok(())
    }

    fn start_file(&self, device: &str) -> io::Result<PathBuf> {
        let mut tried = HashSet::new();
        loop {
            let path = self.folder.join(unused_file_name(device, "log", &mut tried));
            match OpenOptions::new().write(true).create_new(true).open(&path) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                file => {
                    file?.write_all(header(&self.marker, device, true).as_bytes())?;
                    return Ok(path);
                }
            }
        }
    }
}
