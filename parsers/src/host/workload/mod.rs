//! What runs on a host: benchmarks, captures of their packets, and the job itself.

pub mod affinity;
mod channels;
mod collective;
pub mod failures;
pub mod incast;
pub mod job;
pub mod job_log;
mod job_settings;
pub mod limits;
pub mod log_prefix;
pub mod mesh;
pub mod perftest;
mod perftest_options;
mod perftest_results;
pub mod ping;
pub mod rping;
pub mod tcpdump;
