//! Links from LLDP. A neighbour that was not collected becomes a device with no readings.

mod directory;

use std::collections::HashMap;

use roce_parsers::{Field, NicName};

use self::directory::Directory;
use crate::evidence::known::{Doubt, Lines, Proven};
use crate::evidence::{DeviceData, DeviceId, PortData, PortId};
use crate::fabric::{Fabric, Port};

pub fn join_bonds(fabric: &mut Fabric) {
    let named = |port: Port| {
        let bond = port.readings().text(Field::Bond)?.value;
        // The kernel's report of a bond does not give its name.
        Some((port.id, if bond.is_empty() { "bond" } else { bond }.to_owned()))
    };
    let members: Vec<_> = fabric.ports().filter_map(named).collect();
    for (member, name) in members {
        let (device, on_host) = (fabric.ports[member].device, fabric.ports[member].nic.is_some());
        let bond = port_named(fabric, device, &name);
        let bond = bond.unwrap_or_else(|| add_port(fabric, device, &name, on_host));
        if bond != member {
            fabric.ports[member].bond = Some(bond);
            fabric.ports[bond].is_bond = true;
        }
    }
    for port in &mut fabric.ports {
        port.is_bond |=
            port.readings.text(Field::PortType).is_some_and(|kind| kind.value == "bond");
    }
}

struct Neighbour {
    of: PortId,
    device: String,
    port: String,
    lines: Lines,
}

pub fn follow_lldp(fabric: &mut Fabric) {
    let mut macs: HashMap<String, Vec<PortId>> = HashMap::new();
    for port in fabric.ports().filter(|port| !port.data().is_bond) {
        for mac in port.readings().all(Field::Mac).iter().filter_map(|mac| mac.text()) {
            macs.entry(mac.value.to_owned()).or_default().push(port.id);
        }
    }

    let mut neighbours: Vec<_> = fabric.ports().flat_map(neighbours).collect();
    let mut devices = Directory::new(fabric, neighbours.iter().map(|it| it.device.as_str()));
    for neighbour in &mut neighbours {
        neighbour.device =
            devices.device_name(&neighbour.device, fabric.ports[neighbour.of].device);
    }
    for of_one_port in neighbours.chunk_by(|a, b| a.of == b.of) {
        let own = of_one_port[0].of;
        if fabric.ports[own].peer.is_some() {
            continue;
        }
        // A NIC's firmware and its host may both speak LLDP, so prefer the one that was collected.
        let found = of_one_port.iter().find_map(|neighbour| {
            let device = match devices.find(&neighbour.device) {
                // Between namesakes, only an address that one device has can decide.
                None if devices.has_namesakes(&neighbour.device) => {
                    Some(sole_owner(fabric, macs.get(&neighbour.port.to_ascii_lowercase())?)?)
                }
                device => device,
            };
            Some((find_port(fabric, &macs, device, neighbour)?, neighbour))
        });
        let (peer, neighbour) = match found {
            Some(found) => found,
            None => {
                let named = of_one_port.iter().find(|neighbour| !neighbour.device.is_empty());
                let Some(neighbour) = named else { continue };
                (add_neighbour(fabric, &mut devices, neighbour), neighbour)
            }
        };
        if peer != own {
            fabric.ports[own].peer = Some(Proven::new(peer, neighbour.lines));
            fabric.ports[peer].peer.get_or_insert(Proven::new(own, neighbour.lines));
        }
    }
}

fn neighbours(port: Port) -> Vec<Neighbour> {
    let readings = port.readings();
    let both = readings.all(Field::NeighbourName).iter().chain(readings.all(Field::NeighbourPort));
    let mut indexes: Vec<_> = both.map(|reading| reading.entry.index).collect();
    indexes.sort_unstable();
    indexes.dedup();
    if port.data().is_bond || super::membership::is_management(port) {
        return Vec::new();
    }
    let neighbour = |index| {
        let text = |field| readings.at(field, index)?.text();
        let whole = |text: &Proven<&str>| text.lines.doubt == Doubt::None;
        let device =
            text(Field::NeighbourName).filter(|name| whole(name) || name.value.contains('.'));
        // A name that was clipped inside its domain is whole without its last label.
        let name = device.map_or("", |name| match name.value.rsplit_once('.') {
            Some((labels, _)) if !whole(&name) => labels,
            _ => name.value,
        });
        let remote = text(Field::NeighbourPort).filter(whole);
        let mut lines = device.or(remote)?.lines;
        lines.doubt = Doubt::None;
        Some(Neighbour {
            of: port.id,
            device: name.to_owned(),
            port: remote.map_or("", |remote| remote.value).to_owned(),
            lines,
        })
    };
    indexes.into_iter().filter_map(neighbour).collect()
}

fn sole_owner(fabric: &Fabric, ports: &[PortId]) -> Option<DeviceId> {
    let device = fabric.ports[*ports.first()?].device;
    ports.iter().all(|&port| fabric.ports[port].device == device).then_some(device)
}

fn find_port(
    fabric: &Fabric,
    macs: &HashMap<String, Vec<PortId>>,
    device: Option<DeviceId>,
    neighbour: &Neighbour,
) -> Option<PortId> {
    let free = |id: &PortId| fabric.ports[*id].peer.is_none_or(|peer| peer.value == neighbour.of);
    let here = |id: &PortId| device.is_none_or(|device| fabric.ports[*id].device == device);
    if let Some(owners) = macs.get(&neighbour.port.to_ascii_lowercase()) {
        // Members of a bond share its address, so only the state of the link tells them apart.
        let mut owners: Vec<_> = owners.iter().copied().filter(here).filter(free).collect();
        owners.sort_by_key(|&id| {
            let port = fabric.port(id);
            (port.is_down(), port.rdma().is_none() && !port.readings().has_counters())
        });
        if let Some(&owner) = owners.first() {
            return Some(owner);
        }
    }
    let device = fabric.device(device?);
    // A switch advertises a port's alias, which may be another port's name.
    let has_alias = |port: &Port| {
        port.readings().text(Field::Alias).is_some_and(|it| it.value == neighbour.port)
    };
    let is_short_for = |port: &Port| port.on_switch() && abbreviates(&neighbour.port, port.name());
    let by_alias = device.has_qos_by_port().then(|| device.ports().find(has_alias)).flatten();
    let found =
        by_alias.map(|port| port.id).or_else(|| port_named(fabric, device.id, &neighbour.port));
    if let Some(port) = found.or_else(|| Some(device.ports().find(is_short_for)?.id)) {
        return Some(port);
    }
    // A host with one adapter in evidence is cabled by it, unless its address says otherwise.
    let mut adapters = device
        .ports()
        .filter(|port| port.on_host() && (port.rdma().is_some() || port.readings().has_counters()));
    let only = adapters.next().filter(|_| adapters.next().is_none())?;
    let contradicted = if is_mac(&neighbour.port) {
        only.readings().has(Field::Mac)
    } else {
        only.netdev().is_some() && !neighbour.port.is_empty()
    };
    Some(only.id).filter(|id| !contradicted && free(id))
}

fn add_neighbour(fabric: &mut Fabric, devices: &mut Directory, neighbour: &Neighbour) -> PortId {
    let device = devices.find_or_add(&neighbour.device, || {
        fabric.devices.push(DeviceData { name: neighbour.device.clone(), ..DeviceData::default() });
        fabric.devices.len() - 1
    });
    let from_host = fabric.ports[neighbour.of].nic.is_some();
    let data = &mut fabric.devices[device];
    if !data.is_switch && !data.is_host {
        data.is_host = !from_host && is_host_port_name(&neighbour.port);
        data.is_switch = !data.is_host;
    }
    let on_host = !data.is_switch;
    let name = if is_mac(&neighbour.port) { "" } else { &neighbour.port };
    add_port(fabric, device, name, on_host)
}

fn port_named(fabric: &Fabric, device: DeviceId, name: &str) -> Option<PortId> {
    let mut ports = fabric.devices[device].ports.iter().copied();
    ports.find(|&id| !name.is_empty() && fabric.ports[id].name == name)
}

fn add_port(fabric: &mut Fabric, device: DeviceId, name: &str, on_host: bool) -> PortId {
    let netdev = (!name.is_empty()).then(|| name.to_owned().into());
    let nic = on_host.then(|| NicName { netdev, ..NicName::default() });
    fabric.ports.push(PortData { device, name: name.to_owned(), nic, ..PortData::default() });
    fabric.devices[device].ports.push(fabric.ports.len() - 1);
    fabric.ports.len() - 1
}

/// As `Eth1/7` does `Ethernet1/7`. Without a slash, the two may be different ports.
pub fn abbreviates(short: &str, full: &str) -> bool {
    let (stem, number) = short.split_at(short.find(|c: char| c.is_ascii_digit()).unwrap_or(0));
    let rest = full.strip_suffix(number).and_then(|it| it.strip_prefix(stem));
    number.contains('/')
        && !stem.is_empty()
        && rest.is_some_and(|it| it.chars().all(char::is_alphabetic))
}

fn is_mac(text: &str) -> bool {
    text.len() == 17 && text.split(':').all(|pair| u8::from_str_radix(pair, 16).is_ok())
}

/// Linux hosts advertise a MAC address or an interface name; switches have names of their own.
fn is_host_port_name(name: &str) -> bool {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    let prefixes = ["en", "rdma", "roce", "rail", "gpu", "vmnic", "bond"];
    is_mac(name)
        || ["eth", "p", "em", "net", "ib"].contains(&stem)
        || prefixes.iter().any(|prefix| name.starts_with(prefix))
}
