use std::os::fd::BorrowedFd;
use std::ptr::{self, NonNull};
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{io, mem};

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::{Device, created, succeeded, sys};

/// At line rate a batch completes well within this, so the loop never pays for a wake-up. When
/// completions come more slowly, the queued work outlasts a wake-up, and the core is better left
/// to the job.
const SPIN: Duration = Duration::from_micros(200);
const PER_POLL: usize = 32;

pub struct CompletionQueue {
    pub(super) raw: NonNull<sys::ibv_cq>,
    channel: NonNull<sys::ibv_comp_channel>,
    pub(super) device: Arc<Device>,
}

// SAFETY: libibverbs is thread-safe, and neither pointer changes after `new`.
unsafe impl Send for CompletionQueue {}
unsafe impl Sync for CompletionQueue {}

impl CompletionQueue {
    pub fn new(device: &Arc<Device>, capacity: u32) -> io::Result<Arc<Self>> {
        let context = device.context.as_ptr();
        // SAFETY: the context is open, and the channel is destroyed only if no queue uses it.
        unsafe {
            let channel = created(sys::ibv_create_comp_channel(context))?;
            let queue =
                sys::ibv_create_cq(context, capacity as i32, ptr::null_mut(), channel.as_ptr(), 0);
            let raw = created(queue).inspect_err(|_| {
                sys::ibv_destroy_comp_channel(channel.as_ptr());
            })?;
            Ok(Arc::new(Self { raw, channel, device: device.clone() }))
        }
    }
}

impl Drop for CompletionQueue {
    fn drop(&mut self) {
        // SAFETY: queue pairs and reapers held an `Arc`, and every event was acknowledged.
        unsafe {
            sys::ibv_destroy_cq(self.raw.as_ptr());
            sys::ibv_destroy_comp_channel(self.channel.as_ptr());
        }
    }
}

#[repr(transparent)]
pub struct Completion(sys::ibv_wc);

impl Completion {
    /// The id of the [`Batch`](super::Batch).
    pub fn id(&self) -> u64 {
        self.0.wr_id
    }

    /// An `ibv_wc_status`: 0 is success.
    pub fn status(&self) -> u32 {
        self.0.status
    }
}

/// The one reader of a completion queue.
pub struct Reaper {
    queue: Arc<CompletionQueue>,
    entries: [Completion; PER_POLL],
    armed: bool,
}

impl Reaper {
    pub fn new(queue: Arc<CompletionQueue>) -> Self {
        // SAFETY: an `ibv_wc` is all integers.
        Self { queue, entries: unsafe { mem::zeroed() }, armed: false }
    }

    /// Waits up to `patience` for completions: spinning at first, then asleep. May return none early.
    pub fn next(&mut self, patience: Duration) -> io::Result<&[Completion]> {
        let mut count = self.poll()?;
        if count == 0 {
            let spin_until = Instant::now() + patience.min(SPIN);
            while count == 0 && Instant::now() < spin_until {
                count = self.poll()?;
            }
        }
        if count == 0 && patience > SPIN {
            count = self.sleep(patience - SPIN)?;
        }
        Ok(&self.entries[..count])
    }

    fn poll(&mut self) -> io::Result<usize> {
        let entries = self.entries.as_mut_ptr().cast();
        // SAFETY: `entries` has room for `PER_POLL` values of `ibv_wc`.
        let count = unsafe { sys::ibv_poll_cq(self.queue.raw.as_ptr(), PER_POLL as i32, entries) };
        usize::try_from(count).map_err(|_| io::Error::other("the completion queue failed"))
    }

    fn sleep(&mut self, patience: Duration) -> io::Result<usize> {
        let (queue, channel) = (self.queue.raw.as_ptr(), self.queue.channel.as_ptr());
        if !mem::replace(&mut self.armed, true) {
            // SAFETY: the queue is alive.
            succeeded(unsafe { sys::ibv_req_notify_cq(queue, 0) })?;
            // A completion that came just before the request raises no event.
            if let count @ 1.. = self.poll()? {
                return Ok(count);
            }
        }
        // SAFETY: the channel owns the descriptor and outlives this call.
        let descriptor = unsafe { BorrowedFd::borrow_raw((*channel).fd) };
        let timeout = Timespec::try_from(patience).map_err(io::Error::other)?;
        if poll(&mut [PollFd::new(&descriptor, PollFlags::IN)], Some(&timeout)) == Ok(1) {
            let (mut source, mut context) = (ptr::null_mut(), ptr::null_mut());
            // SAFETY: the channel is readable, and serves only this queue.
            unsafe {
                succeeded(sys::ibv_get_cq_event(channel, &mut source, &mut context))?;
                sys::ibv_ack_cq_events(queue, 1);
            }
            self.armed = false;
        }
        self.poll()
    }
}
