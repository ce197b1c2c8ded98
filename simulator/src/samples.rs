//! The transcripts under `samples/`, which `roce-triage demo` embeds.

use crate::{Fault, Log, Shape};

pub const NAMES: [&str; 4] = ["high-threshold", "small-pool", "slow-host", "healthy"];

pub fn logs(name: &str) -> Option<Vec<Log>> {
    let (fault, leaves, hour) = match name {
        "high-threshold" => (Fault::HighThreshold, 3, 14),
        "small-pool" => (Fault::SmallPool, 2, 14),
        "slow-host" => (Fault::SlowNic, 2, 14),
        // The first fabric once it is mended, so that `diff` has something to show.
        "healthy" => (Fault::HeldIncast, 3, 15),
        _ => return None,
    };
    let mut net = Shape { leaves, spines: 1, hosts: 2, ..Shape::default() }.cable();
    net.hour = hour;
    net.suffer(fault, net.nics()[2]);
    Some(net.logs())
}
