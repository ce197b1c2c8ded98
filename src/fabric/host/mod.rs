//! Facts about hosts themselves: adapters, drivers, jobs and benchmarks.

use super::facts::{Fact, Kind};

/// Subjects beyond those of the switched fabric.
pub(super) static KINDS: &[&Kind] = &[];

/// More facts for `device`, `port` and `fabric`.
pub(super) static DEVICE_FACTS: &[Fact] = &[];
pub(super) static PORT_FACTS: &[Fact] = &[];
pub(super) static FABRIC_FACTS: &[Fact] = &[];
