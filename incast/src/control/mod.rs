//! The TCP connection on which a sender and its receiver agree on a run.
//!
//! ```text
//! receiver   Challenge         Welcome         Grant         Go        Check
//! sender                Proof           Offer         Ready      Done
//! ```
//! Either side may send `Failed` in place of its next message.

mod channel;
mod meet;

use std::net::Ipv6Addr;
use std::time::Duration;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

pub use channel::Channel;
pub use meet::{Door, join, random_hex};

use crate::gid::Transport;
use crate::layout::Layout;
use crate::units::{LONGEST_TIME, MTUS};

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Endpoint {
    pub transport: Transport,
    pub gid: Ipv6Addr,
    pub lid: u16,
    pub active_mtu: u32,
}

/// What both ends of a queue pair are set to, so that acknowledgements travel in the same class.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Path {
    pub mtu: u32,
    pub tclass: u8,
    pub service_level: u8,
    pub ack_timeout: u8,
    pub first_psn: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Welcome {
    pub host: String,
    pub senders: u16,
    pub endpoint: Endpoint,
}

#[derive(Serialize, Deserialize)]
pub struct Offer {
    pub host: String,
    pub endpoint: Endpoint,
    pub path: Path,
    pub layout: Layout,
    pub duration: Duration,
    /// Those that carry the load, then the probe's.
    pub queue_pairs: Vec<u32>,
}

impl Offer {
    pub fn validate(&self) -> Result<()> {
        self.layout.validate()?;
        ensure!(
            self.queue_pairs.len() == self.layout.queue_pairs as usize + 1
                && MTUS.contains(&self.path.mtu)
                && self.duration <= LONGEST_TIME,
            "{} asked for a run that makes no sense: use the same release on every host",
            self.host
        );
        Ok(())
    }
}

#[derive(Serialize, Deserialize)]
pub struct Grant {
    pub queue_pairs: Vec<u32>,
    pub address: u64,
    pub key: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Ready;

#[derive(Serialize, Deserialize)]
pub struct Go;

#[derive(Serialize, Deserialize)]
pub struct Done {
    /// Acknowledged, for each queue pair.
    pub messages: Vec<u64>,
    pub seconds: f64,
    pub failure: Option<String>,
}
