//! The transcripts under `samples/`, which `roce-triage demo` embeds.

use crate::{Fault, Log, Shape};

pub const NAMES: [&str; 4] = ["high-threshold", "small-pool", "slow-host", "healthy"];

pub fn logs(name: &str) -> Option<Vec<Log>> {
    let (fault, leaves) = match name {
        "high-threshold" => (Fault::HighThreshold, 3),
        "small-pool" => (Fault::SmallPool, 2),
        "slow-host" => (Fault::SlowNic, 2),
        "healthy" => (Fault::HeldIncast, 2),
        _ => return None,
    };
    let mut net = Shape { leaves, spines: 1, hosts: 2, ..Shape::default() }.cable();
    net.suffer(fault, net.nics()[2]);
    Some(net.logs())
}
