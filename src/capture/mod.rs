//! Logs, folders, archives and live runs as one type. Knows nothing of counters.

mod load;
mod model;
pub mod writer;

pub use load::{LoadError, LoadOptions, from_text, load};
pub use model::{Block, Capture, Outcome, Output, Skipped, Source};
pub use writer::{Entry, FORMAT, Writer};
