//! Real verbs and a real sshd, in four guests and a switch. `scripts/test-lab` runs these.
//!
//! They assert on counters and outcomes, never on speed.
#![cfg(target_os = "linux")]

mod driver;
mod failures;
mod generator;
mod lab;
mod mesh;
#[path = "../live/lab/mod.rs"]
#[allow(dead_code, unused_imports)]
mod stand_ins;
