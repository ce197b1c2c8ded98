//! Ctrl-C as a request that waiting code can see.

use std::sync::{Arc, Condvar, Mutex, OnceLock, PoisonError};
use std::time::Instant;

/// The shell's status for a process that SIGINT ended.
const INTERRUPTED: i32 = 130;

#[derive(Debug, Clone, Default)]
pub struct Stop(Arc<(Mutex<bool>, Condvar)>);

impl Stop {
    /// The first Ctrl-C requests the stop, and the second ends the process.
    pub fn on_ctrl_c() -> Self {
        static STOP: OnceLock<Stop> = OnceLock::new();
        let install = || {
            let stop = Self::default();
            let handle = stop.clone();
            // Without a handler Ctrl-C ends the process, and the capture is still on disk.
            let _ = ctrlc::set_handler(move || {
                if handle.is_requested() {
                    std::process::exit(INTERRUPTED);
                }
                handle.request();
            });
            stop
        };
        STOP.get_or_init(install).clone()
    }

    pub fn request(&self) {
        *self.0.0.lock().unwrap_or_else(PoisonError::into_inner) = true;
        self.0.1.notify_all();
    }

    pub fn is_requested(&self) -> bool {
        *self.0.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Returns early when the stop is requested.
    pub fn sleep_until(&self, end: Instant) {
        let requested = self.0.0.lock().unwrap_or_else(PoisonError::into_inner);
        let left = end.saturating_duration_since(Instant::now());
        drop(self.0.1.wait_timeout_while(requested, left, |requested| !*requested));
    }
}
