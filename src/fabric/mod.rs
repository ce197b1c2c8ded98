//! Vendor-neutral facts: devices, ports, links, deltas and rates, peer groups, the pause graph.
//!
//! Every walk, vote and sum is made here. What the results mean is for signatures to say.

mod buffers;
mod by_field;
mod classes;
mod counts;
mod device;
pub mod facts;
mod gather;
mod host;
pub mod known;
pub mod load;
mod lossless;
mod model;
mod pause;
mod port;
mod qos;
mod readings;
mod survey;
mod topology;
mod traffic;
mod votes;

pub use counts::Count;
pub use device::{Device, Item};
pub use gather::{natural_key, parse_block};
pub use model::{
    Change, DeviceData, DeviceId, ItemData, ItemId, Parse, PortData, PortId, Thresholds,
};
pub use pause::Hop;
pub use port::Port;
pub use readings::{Counter, Reading, Readings};
pub use topology::{Direction, Route};
pub use traffic::Way;
pub use votes::{InForce, Outlier, Setting, SettingValue};

use crate::capture::Capture;

pub struct Fabric<'a> {
    pub capture: &'a Capture,
    pub thresholds: Thresholds,
    /// In the order of the capture's blocks.
    pub parses: Vec<Parse>,
    /// Sorted by name, so that the order of the files changes nothing.
    devices: Vec<DeviceData<'a>>,
    ports: Vec<PortData<'a>>,
    items: Vec<ItemData<'a>>,
    /// Stands in for the time between readings that carry none.
    estimated_window: Option<known::Proven<f64>>,
    survey: survey::Survey,
    census: host::Census,
    pause: pause::Graph,
    votes: votes::Votes,
}

impl<'a> Fabric<'a> {
    pub fn build(capture: &'a Capture, thresholds: Thresholds) -> Self {
        let mut fabric = Self {
            capture,
            thresholds,
            parses: Vec::new(),
            devices: Vec::new(),
            ports: Vec::new(),
            items: Vec::new(),
            estimated_window: None,
            survey: Default::default(),
            census: Default::default(),
            pause: Default::default(),
            votes: Default::default(),
        };
        gather::gather(&mut fabric);
        topology::connect(&mut fabric);
        lossless::settle(&mut fabric);
        fabric.estimated_window = traffic::estimate_window(&fabric);
        fabric.survey = survey::Survey::of(&fabric);
        fabric.census = host::Census::of(&fabric);
        (fabric.pause, fabric.votes) =
            rayon::join(|| pause::Graph::of(&fabric), || votes::Votes::of(&fabric));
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

    pub fn items(&'a self) -> impl Iterator<Item = Item<'a>> + Clone {
        (0..self.items.len()).map(|id| self.item(id))
    }

    /// The device with this name, short or fully qualified, in any case.
    pub fn device_named(&'a self, name: &str) -> Option<Device<'a>> {
        let name = crate::capture::names::short(name);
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
