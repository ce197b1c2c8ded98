//! The devices, ports and other things that the evidence names.

use roce_parsers::{NicName, Status, Subject};

use super::intervals::Changed;
use super::known::{Line, Proven};
use super::named::Log;
use super::readings::{Reading, Readings};
use crate::clock::Timestamp;
use crate::platform::Identity;

pub type DeviceId = usize;
pub type PortId = usize;
pub type ItemId = usize;

#[derive(Debug, Clone, Default)]
pub struct DeviceData<'a> {
    pub name: String,
    pub is_switch: bool,
    pub is_host: bool,
    /// Its OS.
    pub identity: Identity<'a>,
    /// The blocks with an output that gave no value.
    pub empty_outputs: Vec<usize>,
    /// Some output of its own was read, as against its being named by a neighbour or by NetQ.
    pub collected: bool,
    /// The kinds of log that were read of it.
    pub logs: Vec<Log>,
    /// Why it gave no output, when it was tried.
    pub failure: Option<String>,
    pub readings: Readings<'a>,
    pub ports: Vec<PortId>,
    pub items: Vec<ItemId>,
    /// Hops from the hosts: 0 for a leaf.
    pub tier: Option<u8>,
    /// Switches that are cabled together share a number. Rails that never meet do not.
    pub island: Option<usize>,
    /// On a switch with no RoCE mode: the one that its ports come to, or `None` if RoCE is on none.
    pub implied_mode: Option<Proven<Option<&'a str>>>,
    /// The first and last times at which its counters were judged.
    pub span: Option<(Timestamp, Timestamp)>,
    /// Some counter went down between two readings.
    pub reset: Option<Line>,
    pub changes: Vec<Change<'a>>,
    /// When its configuration last changed.
    pub changed: Option<Changed>,
    /// The milliseconds that were added to its times, to put them on its neighbours' clock.
    pub shifted: i64,
}

impl DeviceData<'_> {
    /// Adds to its own times, and not to those of its ports and items.
    pub fn shift(&mut self, millis: i64) {
        self.shifted = millis;
        self.readings.shift(millis);
        let later = |time: Timestamp| Timestamp(time.0 + millis);
        self.span = self.span.map(|(start, end)| (later(start), later(end)));
        if let Some(Changed::By(time)) = &mut self.changed {
            *time = later(*time);
        }
    }
}

/// A setting that differs between two readings.
#[derive(Debug, Clone)]
pub struct Change<'a> {
    pub port: Option<String>,
    pub before: Reading<'a>,
    pub after: Reading<'a>,
}

/// A switch port, or a port of a host's adapter.
#[derive(Debug, Clone, Default)]
pub struct PortData<'a> {
    pub device: DeviceId,
    /// Empty when the evidence does not give one.
    pub name: String,
    /// `None` on a switch.
    pub nic: Option<NicName<'a>>,
    /// A NIC's driver. A switch port has its device's identity.
    pub identity: Identity<'a>,
    pub readings: Readings<'a>,
    pub peer: Option<Proven<PortId>>,
    /// The bond that it is a member of.
    pub bond: Option<PortId>,
    pub is_bond: bool,
    /// It may carry RoCE: not a management, virtual or north-south port.
    pub in_fabric: bool,
    /// It is in the fabric, is not a bond, and is not known to be down.
    pub live: bool,
    /// The priority and the traffic class that RoCE is meant to use here.
    pub priority: Option<u16>,
    pub class: Option<u16>,
}

/// Anything else that a parser describes: a pool, a profile, a job, a benchmark run, an event.
#[derive(Debug, Clone)]
pub struct ItemData<'a> {
    pub device: DeviceId,
    pub subject: Subject<'a>,
    pub readings: Readings<'a>,
}

/// How one output in one block was understood.
#[derive(Debug, Clone)]
pub struct Parse {
    pub block: usize,
    pub device: DeviceId,
    pub view: &'static str,
    pub status: Status,
    /// Its first line within the block.
    pub line: u32,
    pub message: Option<Box<str>>,
}
