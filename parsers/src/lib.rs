//! One command's output to typed records that keep their line. No I/O.
//!
//! Internal to `roce-triage`: this is not a stable API.

mod field;
mod record;

pub use field::{Field, FieldKind};
pub use record::{Entry, Input, NicName, Parsed, Record, Status, Subject, Value};

/// Reads one block of output: one [`Parsed`] per output recognised in it, and at least one.
///
/// There are several for `a; b` on one command line, or for a paste with no prompts.
pub fn parse<'a>(_input: &Input<'a>) -> Vec<Parsed<'a>> {
    vec![Parsed::unrecognised()]
}
