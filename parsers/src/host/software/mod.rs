//! What is installed on a host.

pub mod modinfo;
pub mod packages;
pub mod versions;
