//! Owning wrappers over libibverbs: all the `unsafe` in the project.
//!
//! Each object keeps alive whatever it was made from, so verbs are destroyed in a valid order.
#![allow(unsafe_code)]

mod completion;
mod device;
mod memory;
mod queue_pair;

#[cfg(feature = "mummy")]
use rdma_mummy_sys as sys;
#[cfg(all(feature = "rdma-sys", not(feature = "mummy")))]
use rdma_sys as sys;
#[cfg(not(any(feature = "rdma-sys", feature = "mummy")))]
compile_error!("enable the `rdma-sys` or the `mummy` feature");

use std::io;
use std::ptr::NonNull;

pub use completion::{CompletionQueue, Reaper};
pub use device::Device;
pub use memory::{Memory, Region};
pub use queue_pair::{Batch, QueuePair, Route, Write};

/// For verbs that return null and set `errno`.
fn created<T>(pointer: *mut T) -> io::Result<NonNull<T>> {
    NonNull::new(pointer).ok_or_else(io::Error::last_os_error)
}

/// For verbs that return an error number. Some providers return -1 and set `errno` instead.
fn succeeded(status: i32) -> io::Result<()> {
    match status {
        0 => Ok(()),
        1.. => Err(io::Error::from_raw_os_error(status)),
        _ => Err(io::Error::last_os_error()),
    }
}
