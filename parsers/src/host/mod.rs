//! Readers for Linux commands. A switch runs some of them too.

pub mod counter_names;
pub mod date;
pub mod ethtool_pause;
pub mod ethtool_stats;
pub mod names;
