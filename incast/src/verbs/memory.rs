use std::ptr::NonNull;
use std::sync::Arc;
use std::{io, mem};

use super::{Device, created, sys};

const PAGE: usize = 4096;
const LOCAL_AND_REMOTE_WRITE: i32 = (sys::ibv_access_flags::IBV_ACCESS_LOCAL_WRITE.0
    | sys::ibv_access_flags::IBV_ACCESS_REMOTE_WRITE.0) as i32;
/// Some CPUs reach line rate only with it. Older headers lack the name.
const RELAXED_ORDERING: i32 = 1 << 20;

/// Zeroed bytes that start on a page.
pub struct Memory {
    bytes: Vec<u8>,
    start: usize,
}

impl Memory {
    /// Touches every page, which places it on the calling thread's NUMA node.
    pub fn new(length: usize) -> io::Result<Self> {
        let mut bytes: Vec<u8> = Vec::new();
        bytes.try_reserve_exact(length + PAGE).map_err(io::Error::other)?;
        let start = bytes.as_ptr().addr().wrapping_neg() % PAGE;
        bytes.resize(start + length, 0);
        Ok(Self { bytes, start })
    }

    pub fn bytes(&mut self) -> &mut [u8] {
        &mut self.bytes[self.start..]
    }
}

/// Registered memory. The adapter may touch it at any time, so Rust cannot until it is released.
pub struct Region {
    // Declared first, to be deregistered before the memory is freed.
    registration: Registration,
    memory: Memory,
}

struct Registration {
    raw: NonNull<sys::ibv_mr>,
    _device: Arc<Device>,
}

// SAFETY: the `ibv_mr` is only read until it is dropped.
unsafe impl Send for Registration {}
unsafe impl Sync for Registration {}

impl Region {
    /// Memory that the local adapter reads.
    pub fn source(device: &Arc<Device>, memory: Memory) -> io::Result<Self> {
        Self::register(device, memory, 0)
    }

    /// Memory that a connected peer may write.
    pub fn target(device: &Arc<Device>, memory: Memory) -> io::Result<Self> {
        Self::register(device, memory, LOCAL_AND_REMOTE_WRITE)
    }

    fn register(device: &Arc<Device>, mut memory: Memory, access: i32) -> io::Result<Self> {
        let (start, length) = (memory.bytes().as_mut_ptr().cast(), memory.bytes().len());
        // SAFETY: the range is one heap allocation, which stays put until after deregistration.
        let register = |access| {
            created(unsafe { sys::ibv_reg_mr(device.domain.as_ptr(), start, length, access) })
        };
        let raw = register(access | RELAXED_ORDERING).or_else(|_| register(access))?;
        Ok(Self { registration: Registration { raw, _device: device.clone() }, memory })
    }

    pub(super) fn raw(&self) -> &sys::ibv_mr {
        // SAFETY: valid while registered, and never written to.
        unsafe { self.registration.raw.as_ref() }
    }

    pub fn address(&self) -> u64 {
        self.raw().addr as u64
    }

    pub fn remote_key(&self) -> u32 {
        self.raw().rkey
    }

    /// Ends the adapter's access and hands the bytes back.
    pub fn release(self) -> Memory {
        mem::drop(self.registration);
        self.memory
    }
}

impl Drop for Registration {
    fn drop(&mut self) {
        // SAFETY: registered, and dropped once. Work that is still queued fails in the adapter.
        unsafe { sys::ibv_dereg_mr(self.raw.as_ptr()) };
    }
}
