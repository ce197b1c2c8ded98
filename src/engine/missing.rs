//! The shortest list of commands that would settle what is open.

use std::collections::{BTreeMap, HashMap, HashSet};

use crate::fabric::facts::Place;
use crate::fabric::known::Need;
use crate::fabric::{DeviceId, Fabric, PortId};
use crate::platform::{Kind, Names, Scope};
use crate::report::Missing;
use crate::rules::Rules;

/// More ports of one switch than this are asked for as all its ports.
const PORTS_NAMED: usize = 4;

#[derive(Default)]
pub struct Asks {
    /// The order in which each device was first asked for: the most pressing come first.
    order: HashMap<DeviceId, usize>,
    reads: BTreeMap<(usize, &'static str), Ask>,
}

struct Ask {
    device: DeviceId,
    ports: Vec<Option<PortId>>,
    why: String,
    first: usize,
}

impl Asks {
    pub fn add(&mut self, needs: impl Iterator<Item = Need>, why: &str) {
        for Need { device, read, port } in needs {
            let (devices, first) = (self.order.len(), self.reads.len());
            let order = *self.order.entry(device).or_insert(devices);
            let new = || Ask { device, ports: Vec::new(), why: why.to_owned(), first };
            let ask = self.reads.entry((order, read)).or_insert_with(new);
            if !ask.ports.contains(&port) {
                ask.ports.push(port);
            }
        }
    }

    pub fn spell(self, rules: &Rules, fabric: &Fabric) -> Vec<Missing> {
        let mut asks: Vec<_> = self.reads.into_iter().collect();
        asks.sort_by_key(|((order, _), ask)| (*order, ask.first));
        let mut seen = HashSet::new();
        let mut missing = Vec::new();
        for ((_, read), Ask { device, mut ports, why, .. }) in asks {
            let on_switch = fabric.device(device).data().is_switch;
            let name = |port: &Option<PortId>| Some(fabric.port((*port)?).name().to_owned());
            let all_named: Option<Vec<String>> = ports.iter().map(name).collect();
            if on_switch && (ports.len() > PORTS_NAMED || ports.contains(&None)) {
                ports = vec![None];
            }
            for port in ports {
                let place = Place { device, port };
                let (kind, command) = spell(rules, fabric, read, place);
                let per_port = rules
                    .reads
                    .get(kind, read)
                    .is_some_and(|read| !matches!(read.scope, Scope::Device | Scope::Fabric));
                if !command.is_empty() && seen.insert((device, command.clone())) {
                    let at = super::locate(fabric, place);
                    missing.push(Missing {
                        device: at.device,
                        interface: at.interface.filter(|_| per_port),
                        ports: name(&port)
                            .map(|own| vec![own])
                            .or_else(|| all_named.clone())
                            .unwrap_or_default(),
                        read: read.to_owned(),
                        on_switch: kind == Kind::Switch,
                        command,
                        twice: rules.reads.is_counter(kind, read),
                        why: why.clone(),
                    });
                }
            }
        }
        missing
    }
}

pub fn kind_of(fabric: &Fabric, place: Place) -> Kind {
    let of_device = fabric.device(place.device).data().is_switch;
    match place.port.map_or(of_device, |port| fabric.port(port).on_switch()) {
        true => Kind::Switch,
        false => Kind::Host,
    }
}

pub fn names_of<'a>(fabric: &'a Fabric<'a>, place: Place) -> Names<'a> {
    let Some(port) = place.port.map(|port| fabric.port(port)) else { return Names::default() };
    // The members of a bond share its RDMA device.
    let shared =
        || port.bond().and_then(|b| b.rdma().or_else(|| b.members().find_map(|m| m.rdma())));
    let name = port.on_switch().then(|| port.name());
    Names { port: name, netdev: port.netdev(), rdma: port.rdma().or_else(shared), pci: port.pci() }
}

/// The commands for a read at a place, on one line.
pub fn spell(rules: &Rules, fabric: &Fabric, read: &str, place: Place) -> (Kind, String) {
    let kind = kind_of(fabric, place);
    let release = fabric.device(place.device).readings().text(roce_parsers::Field::Release);
    let release = release.map(|release| release.value);
    (kind, rules.reads.spell(kind, read, release, &names_of(fabric, place)).join("; "))
}
