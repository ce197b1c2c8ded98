//! Where finished commands go.

use std::io;
use std::sync::{Mutex, OnceLock, PoisonError};

use super::ssh::Ran;
use crate::capture::Writer;

pub trait Sink: Sync {
    fn save(&self, device: &str, ran: Ran);
}

/// Saves each command as it arrives.
pub struct Disk<'a> {
    writer: &'a Writer,
    phase: Option<&'a str>,
    failure: OnceLock<io::Error>,
}

impl<'a> Disk<'a> {
    pub fn new(writer: &'a Writer, phase: Option<&'a str>) -> Self {
        Self { writer, phase, failure: OnceLock::new() }
    }

    /// Fails if anything so far could not be written.
    pub fn check(&self) -> io::Result<()> {
        self.failure.get().map_or(Ok(()), |error| {
            let folder = self.writer.folder().display();
            Err(io::Error::new(error.kind(), format!("cannot write to {folder}: {error}")))
        })
    }
}

impl Sink for Disk<'_> {
    fn save(&self, device: &str, ran: Ran) {
        if let Err(error) = self.writer.record(&ran.entry(device, self.phase)) {
            let _ = self.failure.set(error);
        }
    }
}

/// Holds commands, by device, until it is known whether they are worth keeping.
#[derive(Debug, Default)]
pub struct Memory(Mutex<Vec<(String, Ran)>>);

impl Memory {
    pub fn into_inner(self) -> Vec<(String, Ran)> {
        self.0.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Sink for Memory {
    fn save(&self, device: &str, ran: Ran) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push((device.to_owned(), ran));
    }
}
