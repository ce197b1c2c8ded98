//! The hosts and NICs that runs name, whether or not anything was read of them.

use std::collections::HashMap;
use std::net::IpAddr;

use roce_parsers::Field;

use super::trial::Spot;
use crate::evidence::{DeviceId, PortId};
use crate::fabric::{Device, Fabric, Item, Port};

#[derive(Debug, Clone)]
pub struct Host {
    pub name: String,
    pub device: Option<DeviceId>,
}

#[derive(Debug, Clone)]
pub struct Nic {
    pub host: usize,
    /// Its RDMA device.
    pub name: String,
    pub port: Option<PortId>,
}

/// A [`Spot`] has indexes into these lists, and its leaf is a device.
#[derive(Debug, Clone, Default)]
pub struct Ends {
    pub hosts: Vec<Host>,
    pub nics: Vec<Nic>,
    host_numbers: HashMap<String, usize>,
    nic_numbers: HashMap<(usize, String), usize>,
}

/// By address: the host that has it, and the RDMA device if that is known.
pub type Addresses<'a> = HashMap<IpAddr, (Device<'a>, Option<&'a str>)>;

pub fn address(text: &str) -> Option<IpAddr> {
    text.parse::<IpAddr>().ok().map(|it| it.to_canonical()).filter(|it| !it.is_unspecified())
}

pub fn addresses<'a>(fabric: &'a Fabric<'a>, runs: &[Item<'a>]) -> Addresses<'a> {
    let of_ports = fabric.ports().filter(|port| port.on_host()).flat_map(|port| {
        let all =
            [Field::Address, Field::Gid].into_iter().flat_map(move |it| port.readings().all(it));
        all.filter_map(move |it| Some((address(it.text()?.value)?, (port.device(), port.rdma()))))
    });
    let of_runs = runs.iter().filter_map(|run| {
        let text = |field| run.readings().text(field).map(|it| it.value);
        Some((address(text(Field::LocalAddress)?)?, (run.device(), Some(text(Field::TestDevice)?))))
    });
    of_ports.chain(of_runs).collect()
}

pub fn port_named<'a>(host: Device<'a>, rdma: &str) -> Option<Port<'a>> {
    host.ports().find(|port| port.rdma() == Some(rdma))
}

impl Ends {
    fn host(&mut self, name: &str, device: Option<DeviceId>) -> usize {
        *self.host_numbers.entry(name.to_ascii_lowercase()).or_insert_with(|| {
            self.hosts.push(Host { name: name.to_owned(), device });
            self.hosts.len() - 1
        })
    }

    pub fn named<'a>(&mut self, fabric: &'a Fabric<'a>, name: &str) -> Spot {
        let known = self.host_numbers.get(&name.to_ascii_lowercase()).copied();
        let host = known.unwrap_or_else(|| {
            match fabric.device_named(name).filter(|_| address(name).is_none()) {
                Some(device) => self.host(device.name(), Some(device.id)),
                None => self.host(name, None),
            }
        });
        Spot { host, nic: None, leaf: None }
    }

    pub fn on(&mut self, device: Device, rdma: Option<&str>) -> Spot {
        let host = self.host(device.name(), Some(device.id));
        let port = rdma.and_then(|rdma| port_named(device, rdma));
        let nic = rdma.map(|name| {
            *self.nic_numbers.entry((host, name.to_owned())).or_insert_with(|| {
                self.nics.push(Nic { host, name: name.to_owned(), port: port.map(|it| it.id) });
                self.nics.len() - 1
            })
        });
        Spot { host, nic, leaf: port.and_then(leaf_of) }
    }

    pub fn port(&self, spot: Spot) -> Option<PortId> {
        self.nics[spot.nic?].port
    }
}

/// The switch that a NIC is cabled to.
pub fn leaf_of(nic: Port) -> Option<DeviceId> {
    nic.linked().filter(|port| port.on_switch()).map(|port| port.device().id)
}
