//! Logs, folders, archives and live runs as one type. Knows nothing of counters.

mod model;

pub use model::{Block, Capture, Outcome, Output, Skipped, Source};
