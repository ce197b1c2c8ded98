//! Real verbs and a real sshd, in three guests and a switch. `scripts/test-lab` runs these.
//!
//! They assert on counters and outcomes, never on speed.
#![cfg(target_os = "linux")]

mod driver;
mod generator;
mod lab;
