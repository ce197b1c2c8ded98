//! Each device's and each NIC's platform, where its own outputs did not tell, and what follows.

use roce_parsers::{Field, NicName};

use super::peers::commonest;
use super::{Device, Fabric, Port};
use crate::capture::names::short;
use crate::platform::{
    Conventions, DeviceKind, Identity, Mode, Names, Platform, PlatformKind, Platforms, Sign,
};

/// A description may run to a paragraph, and its start names the product.
const DESCRIPTION_SHOWN: usize = 60;

/// The commonest of the known platforms, or else the one that is assumed.
pub(super) fn usual<'a: 'i, 'i>(
    platforms: &'a Platforms,
    kind: DeviceKind,
    seen: impl Iterator<Item = &'i Identity<'a>>,
) -> &'a Platform {
    let id = commonest(seen.filter_map(Identity::platform).map(|platform| &platform.id));
    id.and_then(|id| platforms.get(id)).unwrap_or(platforms.assumed(kind))
}

/// Needs the links, for what a neighbour hears of a device.
pub(super) fn settle(fabric: &mut Fabric) {
    for id in 0..fabric.devices.len() {
        if fabric.devices[id].identity.is_unsure() {
            let heard = as_heard(fabric.platforms, fabric.device(id));
            take_kind(fabric, id, &heard);
            fabric.devices[id].identity = heard;
        }
    }
    for id in 0..fabric.devices.len() {
        if fabric.devices[id].identity.is_unsure() {
            fabric.devices[id].identity = as_its_neighbours(fabric, id);
        }
    }
    let nics = fabric.ports.iter().map(|port| &port.identity);
    let usual_nic = Identity::Known(usual(fabric.platforms, DeviceKind::Host, nics));
    for device in &fabric.devices {
        let nics = || device.ports.iter().map(|&id| &fabric.ports[id]);
        // A management NIC of another make says nothing of the RDMA ones.
        let has_rdma = |nic: &Option<NicName>| nic.as_ref().is_some_and(|it| it.rdma.is_some());
        let sibling = (nics().find(|nic| nic.identity.platform().is_some()))
            .or_else(|| nics().find(|nic| has_rdma(&nic.nic) && !nic.identity.is_unsure()));
        let taken = sibling.map_or(&usual_nic, |nic| &nic.identity).clone();
        for &id in &device.ports {
            let port = &mut fabric.ports[id];
            if port.nic.is_some() && port.identity.is_unsure() {
                port.identity = taken.clone();
            }
        }
    }
}

/// By the description and the port names that its LLDP neighbours hear.
fn as_heard<'a>(platforms: &'a Platforms, device: Device) -> Identity<'a> {
    use PlatformKind::{Host, Switch};
    let data = device.data();
    if data.is_host && device.ports().any(|port| port.rdma().is_some()) {
        return Identity::Unsure;
    }
    let description = device.ports().filter_map(Port::linked).find_map(heard_by);
    let ports = device.ports().filter(|port| port.on_switch()).map(Port::name);
    // Several platforms name their ports alike.
    let like_neighbour = || {
        let mut peers =
            device.ports().filter_map(|it| Some((it, it.linked()?.device().platform()?)));
        let (_, platform) = peers.find(|(port, platform)| {
            let fits = platform.names.ports.as_ref().is_some_and(|it| it.matches(port.name()));
            fits && port.on_switch() && description.is_none()
        })?;
        Some(Identity::Known(platforms.get(&platform.id)?))
    };
    let strange = || {
        let start: String =
            description.filter(|_| data.is_switch)?.chars().take(DESCRIPTION_SHOWN).collect();
        Some(Identity::Strange(format!("a switch that describes itself as \"{start}\"").into()))
    };
    (platforms.known_by(Switch, Sign::Description, description))
        .or_else(|| platforms.unsupported_by(Switch, Sign::Description, description))
        .or_else(like_neighbour)
        .or_else(|| platforms.known_by(Switch, Sign::Port, ports.clone()))
        .or_else(|| {
            platforms.known_by(Host, Sign::Description, description).filter(|_| !data.collected)
        })
        .or_else(strange)
        .or_else(|| platforms.unsupported_by(Switch, Sign::Port, ports))
        .unwrap_or_default()
}

/// The description of the device at the other end of this port's cable.
fn heard_by<'f>(port: Port<'f>) -> Option<&'f str> {
    let (readings, neighbour) = (port.readings(), port.linked()?.device().name());
    let own = readings.all(Field::NeighbourDescription).iter().rev().find(|description| {
        let name = readings.at(Field::NeighbourName, description.entry.index);
        let name = name.and_then(|name| name.text()).map(|name| short(name.value));
        !description.entry.partial
            && name.is_none_or(|it| it.eq_ignore_ascii_case(short(neighbour)))
    });
    Some(own?.text()?.value).filter(|text| text.contains(char::is_alphabetic))
}

/// A neighbour was taken for a switch or a host by its port's name, which its description outranks.
fn take_kind(fabric: &mut Fabric, id: usize, heard: &Identity) {
    let is_switch = heard.platform().is_none_or(|platform| platform.kind == PlatformKind::Switch);
    let device = &mut fabric.devices[id];
    if heard.is_unsure() || device.is_switch == is_switch {
        return;
    }
    (device.is_switch, device.is_host) = (is_switch, !is_switch);
    for &port in &device.ports {
        let port = &mut fabric.ports[port];
        let netdev = Some(port.name.clone().into()).filter(|_| !port.name.is_empty());
        port.nic = (!is_switch).then(|| NicName { netdev, ..NicName::default() });
    }
}

fn as_its_neighbours<'a>(fabric: &Fabric<'a>, id: usize) -> Identity<'a> {
    let device = &fabric.devices[id];
    if !device.is_switch {
        return Identity::Known(fabric.platforms.host());
    }
    let peers = device.ports.iter().filter_map(|&port| fabric.ports[port].peer);
    let peers = peers.map(|peer| &fabric.devices[fabric.ports[peer.value].device]);
    let switches = peers.filter(|peer| peer.is_switch && !device.collected).map(|it| &it.identity);
    let known = switches.clone().find(|identity| identity.platform().is_some());
    let taken =
        known.or_else(|| switches.clone().find(|it| matches!(it, Identity::Unsupported(_))));
    taken.cloned().unwrap_or(Identity::Known(fabric.usual_switch))
}

impl<'a> Fabric<'a> {
    /// Where RoCE travels on most of these switches, for when nothing better is in evidence.
    pub fn conventions(&self) -> Conventions {
        self.usual_switch.roce.unwrap_or(self.platforms.conventions())
    }
}

impl<'a> Device<'a> {
    /// Its OS, unless that is not known.
    pub fn platform(self) -> Option<&'a Platform> {
        self.data().identity.platform()
    }

    /// Whose commands it takes: on a host, those of its adapters' driver too.
    pub fn command_platform(self) -> Option<&'a Platform> {
        if self.data().is_switch {
            return self.platform();
        }
        let mut adapters =
            self.ports().filter(|port| port.data().in_fabric || port.rdma().is_some()).peekable();
        match adapters.peek() {
            Some(_) => adapters.find_map(Port::platform).or(self.platform()),
            None => Some(self.fabric.platforms.assumed(DeviceKind::Host)),
        }
    }

    pub fn conventions(self) -> Conventions {
        self.platform().and_then(|platform| platform.roce).unwrap_or(self.fabric.conventions())
    }

    /// What its platform says of the mode that it was read to be in.
    pub fn known_mode(self) -> Option<&'a Mode> {
        self.platform()?.modes.get(self.mode().ok()?.value)
    }

    /// As [`Self::known_mode`], with the platform's default mode for one that was not read.
    pub fn likely_mode(self) -> Option<&'a Mode> {
        let platform = self.platform()?;
        let read = self.mode().ok().map(|mode| mode.value);
        platform.modes.get(read.or(platform.default_mode.as_deref())?)
    }

    /// What it seems to be, when it is a switch of no known platform.
    pub fn blind_spot(self) -> Option<&'a str> {
        self.data().identity.foreign()
    }
}

impl<'a> Port<'a> {
    /// What fills the placeholders of its platform's commands.
    pub fn names(self) -> Names<'a> {
        // The members of a bond share its RDMA device.
        let shared =
            || self.bond().and_then(|b| b.rdma().or_else(|| b.members().find_map(Port::rdma)));
        let port = self.on_switch().then(|| self.name());
        Names { port, netdev: self.netdev(), rdma: self.rdma().or_else(shared), pci: self.pci() }
    }

    /// Its switch's OS or its NIC's driver, unless that is not known.
    pub fn platform(self) -> Option<&'a Platform> {
        if self.on_switch() { self.device().platform() } else { self.data().identity.platform() }
    }

    pub fn conventions(self) -> Conventions {
        self.platform().and_then(|platform| platform.roce).unwrap_or(self.fabric.conventions())
    }

    /// What it seems to be, when it may carry RoCE and is of no known platform.
    pub fn blind_spot(self) -> Option<&'a str> {
        if self.on_switch() {
            return self.device().blind_spot().filter(|_| self.is_live());
        }
        let seems = self.data().identity.foreign()?;
        let is_adapter = |port: Port| port.data().in_fabric || port.rdma().is_some();
        // With no adapter in evidence, the NIC that was examined is the one in question.
        let is_only_lead = || {
            !self.device().data().is_switch
                && !self.is_down()
                && !self.device().ports().any(is_adapter)
        };
        (self.is_live() || is_only_lead()).then_some(seems)
    }
}
