//! One command's output to typed records that keep their line. No I/O.
//!
//! Internal to `roce-triage`: this is not a stable API.
//!
//! To read another command, write a file that declares a `Reader` (`host/ethtool_pause.rs` is a
//! short one) and add it to the table in `registry.rs`.

mod actions;
mod command;
mod dispatch;
mod errors;
mod field;
mod grammar;
mod headings;
mod host;
mod inventory;
mod json;
mod netq;
mod number;
mod nvue;
mod output;
mod pipe;
mod reader;
mod record;
mod registry;
mod show;
mod spaces;
mod split;
mod table;
#[cfg(test)]
mod testing;
mod text;
mod tree;
mod watch;

pub use command::options;
pub use field::{Field, FieldKind};
pub use host::workload::failures::{completion_meaning, errno_in, errno_words};
pub use host::workload::log_prefix::{host_in_log_line, host_in_prefix};
pub use record::{Entry, Input, NicName, Parsed, Record, Status, Subject, Value};

use output::Detail;

/// Reads one block of output: one [`Parsed`] per output recognised in it, and at least one.
///
/// There are several for `a; b` on one command line, or for a paste with no prompts.
pub fn parse<'a>(input: &Input<'a>) -> Vec<Parsed<'a>> {
    dispatch::read(input, Detail::Everything)
}

/// As [`parse`], but faster and smaller, since it builds no [`Field::Other`] entry.
pub fn parse_known<'a>(input: &Input<'a>) -> Vec<Parsed<'a>> {
    dispatch::read(input, Detail::Known)
}
