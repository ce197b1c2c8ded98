use std::ffi::CStr;
use std::ptr::NonNull;
use std::sync::Arc;
use std::{io, mem, slice};

#[cfg(not(feature = "mummy"))]
use super::sys::___ibv_query_port as query_port;
#[cfg(feature = "mummy")]
use super::sys::ibv_query_port as query_port;
use super::{created, succeeded, sys};

/// An open adapter and its one protection domain.
pub struct Device {
    pub(super) context: NonNull<sys::ibv_context>,
    pub(super) domain: NonNull<sys::ibv_pd>,
}

// SAFETY: libibverbs is thread-safe, and neither pointer changes after `open`.
unsafe impl Send for Device {}
unsafe impl Sync for Device {}

pub struct PortAttributes {
    pub active_mtu: u32,
    pub lid: u16,
}

impl Device {
    pub fn open(name: &str) -> io::Result<Arc<Self>> {
        let context = open_context(name)?;
        // SAFETY: the context is open, and nothing else holds it yet.
        let domain = created(unsafe { sys::ibv_alloc_pd(context.as_ptr()) }).inspect_err(|_| {
            unsafe { sys::ibv_close_device(context.as_ptr()) };
        })?;
        Ok(Arc::new(Self { context, domain }))
    }

    pub fn port(&self, number: u8) -> io::Result<PortAttributes> {
        // SAFETY: all zeroes is a valid `ibv_port_attr`, and the context is open.
        let mut attributes: sys::ibv_port_attr = unsafe { mem::zeroed() };
        succeeded(unsafe { query_port(self.context.as_ptr(), number, &mut attributes) })?;
        Ok(PortAttributes { active_mtu: 128 << attributes.active_mtu, lid: attributes.lid })
    }
}

fn open_context(name: &str) -> io::Result<NonNull<sys::ibv_context>> {
    let mut count = 0;
    // SAFETY: the list holds `count` devices, whose names are C strings, until it is freed.
    // An open context outlives the list.
    unsafe {
        let list = created(sys::ibv_get_device_list(&mut count))?;
        let devices = slice::from_raw_parts(list.as_ptr(), count as usize);
        let is_named = |device: &&*mut sys::ibv_device| {
            CStr::from_ptr(sys::ibv_get_device_name(**device)).to_bytes() == name.as_bytes()
        };
        let context = match devices.iter().find(is_named) {
            Some(&device) => created(sys::ibv_open_device(device)),
            None => Err(io::Error::other("libibverbs does not list it")),
        };
        sys::ibv_free_device_list(list.as_ptr());
        context
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        // SAFETY: every object made from the device held an `Arc` of it, so all are gone.
        unsafe {
            sys::ibv_dealloc_pd(self.domain.as_ptr());
            sys::ibv_close_device(self.context.as_ptr());
        }
    }
}
