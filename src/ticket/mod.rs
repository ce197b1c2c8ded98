//! What the command line and the page both do with a ticket's evidence, with no I/O.

mod compare;
pub mod diagnose;
pub mod pack;
pub mod samples;

pub use compare::compare;
