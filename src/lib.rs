//! The inside of the `roce-triage` binary. It is a library only so that tests, benchmarks and
//! fuzz targets can reach it: nothing here is a stable API.
#![doc(hidden)]

pub mod app;
pub mod bundle;
pub mod capture;
pub mod clock;
pub mod collect;
pub mod encoding;
pub mod incast;
pub mod platform;
pub mod rules;
pub mod yaml;
