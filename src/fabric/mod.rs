//! What the evidence implies: links, tiers, rates, peer groups and the pause graph.
//!
//! Every walk, vote and sum is made here. What the results mean is for signatures to say.

pub mod adapters;
mod buffers;
mod by_port;
mod classes;
mod clocks;
mod counts;
pub mod days;
mod device;
mod device_list;
pub mod expected;
pub mod gids;
mod host_index;
pub mod incast;
mod interval;
pub mod lossless;
mod pause;
pub mod peers;
mod platforms;
mod port;
pub mod qos;
pub mod routing;
mod stand_ins;
pub mod subnet;
mod thresholds;
mod topology;
mod totals;
pub mod traffic;

pub use counts::Count;
pub use device::{Device, Item};
pub use device_list::DeviceList;
pub use pause::{Hop, Visited};
pub use peers::{InForce, Outlier, Setting, SettingValue};
pub use port::Port;
pub use thresholds::Thresholds;
pub use topology::{Direction, Route};
pub use traffic::Flow;

use crate::capture::Capture;
use crate::evidence::known::Proven;
use crate::evidence::named::Named;
use crate::evidence::{
    self, DeviceData, DeviceId, Evidence, ItemData, ItemId, Parse, PortData, PortId,
};
use crate::platform::{DeviceKind, Platform, Platforms};

#[derive(Clone)]
pub struct Fabric<'a> {
    pub capture: &'a Capture,
    /// The counters and messages that rules name.
    pub named: &'a Named,
    pub platforms: &'a Platforms,
    /// The platform that most of the switches have.
    pub usual_switch: &'a Platform,
    pub thresholds: Thresholds,
    /// In the order of the capture's blocks.
    pub parses: Vec<Parse>,
    /// Sorted by name, so that the order of the files changes nothing.
    devices: Vec<DeviceData<'a>>,
    ports: Vec<PortData<'a>>,
    items: Vec<ItemData<'a>>,
    /// Stands in for the time between readings that carry none.
    estimated_window: Option<Proven<f64>>,
    pub(crate) totals: totals::Totals,
    pub(crate) hosts: host_index::HostIndex,
    pause: pause::Graph,
    pub(crate) votes: peers::Votes,
    pub(crate) expected: expected::Expected,
}

impl<'a> Fabric<'a> {
    pub fn build(
        capture: &'a Capture,
        named: &'a Named,
        platforms: &'a Platforms,
        thresholds: Thresholds,
    ) -> Self {
        let Evidence { parses, devices, ports, items } =
            evidence::gather_on(capture, named, platforms);
        let switches = devices.iter().map(|device| &device.identity);
        let mut fabric = Self {
            capture,
            named,
            platforms,
            usual_switch: platforms::usual(platforms, DeviceKind::Switch, switches),
            thresholds,
            parses,
            devices,
            ports,
            items,
            estimated_window: None,
            totals: Default::default(),
            hosts: Default::default(),
            pause: Default::default(),
            votes: Default::default(),
            expected: Default::default(),
        };
        topology::connect(&mut fabric);
        lossless::settle(&mut fabric);
        by_port::settle_modes(&mut fabric);
        clocks::align(&mut fabric);
        fabric.estimated_window = traffic::estimate_window(&fabric);
        fabric.totals = totals::Totals::of(&fabric);
        fabric.hosts = host_index::HostIndex::of(&fabric);
        fabric.expected = expected::Expected::by_pattern(&fabric);
        (fabric.pause, fabric.votes) =
            rayon::join(|| pause::Graph::of(&fabric), || peers::Votes::of(&fabric));
        fabric
    }

    pub fn device(&'a self, id: DeviceId) -> Device<'a> {
        Device { fabric: self, id }
    }

    pub fn port(&'a self, id: PortId) -> Port<'a> {
        Port { fabric: self, id }
    }

    pub fn item(&'a self, id: ItemId) -> Item<'a> {
        Item { fabric: self, id }
    }

    pub fn devices(&'a self) -> impl Iterator<Item = Device<'a>> + Clone {
        (0..self.devices.len()).map(|id| self.device(id))
    }

    pub fn ports(&'a self) -> impl Iterator<Item = Port<'a>> + Clone {
        (0..self.ports.len()).map(|id| self.port(id))
    }

    pub fn port_count(&self) -> usize {
        self.ports.len()
    }

    pub fn items(&'a self) -> impl Iterator<Item = Item<'a>> + Clone {
        (0..self.items.len()).map(|id| self.item(id))
    }

    /// The device with this name, short or fully qualified, in any case.
    pub fn device_named(&'a self, name: &str) -> Option<Device<'a>> {
        let name = self.capture.hosts.device_name(name);
        self.devices().find(|device| device.name().eq_ignore_ascii_case(name))
    }

    /// The settings that differ from those of their peers.
    pub fn outliers(&self) -> &[Outlier] {
        &self.votes.outliers
    }

    /// The length of the window in seconds, when the readings carry no times and the traffic
    /// implies one.
    pub fn estimated_window(&self) -> Option<f64> {
        self.estimated_window.map(|window| window.value)
    }
}
