//! All that the engine can ask of the page. `page/worker.js` is the other side.
#![allow(unsafe_code)]

use std::io::{self, Read};

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// Writes at most `length` bytes, and returns how many, or -1.
    #[link_name = "read"]
    fn page_read(file: usize, offset: f64, to: *mut u8, length: usize) -> isize;
    #[link_name = "give"]
    fn page_give(name: *const u8, name_length: usize, bytes: *const u8, length: usize);
    #[link_name = "random"]
    fn page_random(to: *mut u8, length: usize);
}

/// One of the files that came with the request. File 0 is the request.
pub struct File {
    index: usize,
    offset: u64,
}

impl File {
    pub fn open(index: usize) -> Self {
        Self { index, offset: 0 }
    }
}

impl Read for File {
    fn read(&mut self, to: &mut [u8]) -> io::Result<usize> {
        // SAFETY: the page writes only within `to`.
        let count = unsafe { page_read(self.index, self.offset as f64, to.as_mut_ptr(), to.len()) };
        let count = usize::try_from(count).map_err(|_| {
            io::Error::other("it was changed or moved after it was added: add it again")
        })?;
        self.offset += count as u64;
        Ok(count)
    }
}

/// Hands over one named part of the answer.
pub fn give(name: &str, bytes: impl AsRef<[u8]>) {
    let bytes = bytes.as_ref();
    // SAFETY: the page copies both, and keeps neither pointer.
    unsafe { page_give(name.as_ptr(), name.len(), bytes.as_ptr(), bytes.len()) }
}

/// Where `getrandom` gets the key of a new redaction map.
#[unsafe(no_mangle)]
unsafe extern "Rust" fn __getrandom_v03_custom(
    to: *mut u8,
    length: usize,
) -> Result<(), getrandom::Error> {
    // SAFETY: `getrandom` passes a buffer of that length, and the page fills it or throws.
    unsafe { page_random(to, length) };
    Ok(())
}
