//! Ends the process on time, or once nobody reads its output, whatever its other threads do.
//!
//! The kernel then destroys the queue pairs, which stops the load.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};
use std::{io, process, thread};

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use crate::{EXIT_FAILED, output};

/// Time to drain the queues, look into a stall and check the bytes.
pub const GRACE: Duration = Duration::from_secs(60);

pub struct Watchdog(Arc<Mutex<Instant>>);

impl Watchdog {
    /// Allows `time`, and [`GRACE`] after it.
    pub fn start(time: Duration) -> Self {
        let deadline = Arc::new(Mutex::new(Instant::now() + time + GRACE));
        let watchdog = Self(deadline.clone());
        thread::spawn(move || {
            while Instant::now() < *deadline.lock().unwrap_or_else(PoisonError::into_inner) {
                if output_closes_within_a_second() {
                    process::exit(EXIT_FAILED.into());
                }
            }
            // From another thread, as a stalled SSH connection would block the write.
            thread::spawn(|| output::complain("stopped at its deadline: the run did not finish"));
            thread::sleep(Duration::from_millis(200));
            process::exit(EXIT_FAILED.into());
        });
        watchdog
    }

    /// Allows `time` from now, and [`GRACE`] after it.
    pub fn allow(&self, time: Duration) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Instant::now() + time + GRACE;
    }
}

fn output_closes_within_a_second() -> bool {
    let stdout = io::stdout();
    // With no event asked for, only an error or a hang-up is reported.
    let mut watched = [PollFd::new(&stdout, PollFlags::empty())];
    poll(&mut watched, Some(&Timespec { tv_sec: 1, tv_nsec: 0 })) == Ok(1)
}
