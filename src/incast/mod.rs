//! Drives a many-to-one load, or pairs, over SSH, and saves what the hosts and switches show meanwhile.
//!
//! It changes no setting, and every process that it starts ends by a deadline of its own.

mod allow;
mod commands;
mod experiment;
mod pairs;
mod run;
mod running;
mod sniff;
mod tool;
mod traffic_args;

use std::net::IpAddr;

pub use experiment::{Experiment, Switches};
pub use pairs::{Ended, Pair, Pairs};
pub use tool::{GeneratorChoice, Tool};
pub use traffic_args::TrafficArgs;

use crate::collect::Interface;

/// One NIC's part in a load.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct End {
    /// The host's name in the capture.
    pub host: String,
    /// The host's names, for senders that cannot reach `address`.
    pub hostnames: Vec<String>,
    pub nic: Interface,
    pub gid_index: Option<u8>,
    /// Of that GID, where it is a routable one.
    pub address: Option<IpAddr>,
    pub tclass: u8,
    pub service_level: u8,
}

/// One NIC on each host.
#[derive(Debug, Clone, PartialEq)]
pub struct Rail {
    pub receiver: End,
    pub senders: Vec<End>,
}

impl Rail {
    pub fn ends(&self) -> impl Iterator<Item = &End> {
        [&self.receiver].into_iter().chain(&self.senders)
    }
}

impl End {
    pub fn device(&self) -> &str {
        self.nic.rdma.as_deref().unwrap_or_default()
    }
}

impl std::fmt::Display for End {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}", self.host, self.device())
    }
}
