//! Logs, folders, archives and live runs as one type. Knows nothing of counters.
//!
//! `files` finds the bytes, `text` makes them the lines that a terminal showed, and `session`
//! (or `saved`, for this tool's own format) splits those lines into blocks.

mod files;
mod hosts;
pub mod limits;
mod load;
mod model;
pub mod names;
pub mod phase;
pub mod programs;
pub mod ranges;
mod saved;
mod session;
mod source;
mod text;
pub mod writer;

pub use files::{Opener, manifest};
pub use hosts::Hosts;
pub use load::{LoadError, LoadOptions, from_bytes, from_files, from_text, path_matches};
pub use model::{Block, Capture, Outcome, Output, Skipped, Source};
pub use text::secrets;
pub use writer::{Entry, FORMAT};
#[cfg(not(target_family = "wasm"))]
pub use {load::load, writer::Writer};
