//! The inside of the `roce-triage` binary. It is a library only so that tests, benchmarks and
//! fuzz targets can reach it: nothing here is a stable API.
//!
//! Built for WebAssembly it is the core alone, from bytes to a report: whatever reaches a terminal,
//! a disk or a device is left out.
#![doc(hidden)]

#[cfg(not(target_family = "wasm"))]
pub mod app;
mod built_in;
pub mod bundle;
pub mod capture;
pub mod clock;
#[cfg(not(target_family = "wasm"))]
pub mod collect;
pub mod diff;
pub mod encoding;
pub mod engine;
pub mod evidence;
pub mod explain;
pub mod fabric;
pub mod facts;
mod grade;
#[cfg(not(target_family = "wasm"))]
pub mod incast;
pub mod manual;
pub mod phrases;
pub mod platform;
pub mod report;
pub mod rules;
pub mod ticket;
pub mod units;
pub mod yaml;
