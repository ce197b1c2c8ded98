//! Readers for Linux commands. A switch runs some of them too.

pub mod adapter;
pub mod counter_names;
pub mod date;
pub mod ethtool_pause;
pub mod ethtool_stats;
pub mod infiniband;
pub mod names;
pub mod ovs;
mod put;
pub mod software;
pub mod workload;
