//! The settings that a baseline holds, read alike from the good capture and the judged one.

use roce_parsers::Field;

use crate::evidence::known::{Doubt, Proven};
use crate::evidence::{DeviceId, PortId, Readings};
use crate::fabric::peers::{convention, voter};
use crate::fabric::{Device, Direction, Fabric, Port, Setting, SettingValue, expected};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum What {
    /// Of a switch as a whole.
    Qos(Setting),
    HostPortMtu,
    FabricPortMtu,
    Release,
    Nic(Setting),
    NicMtu,
    PcieWidth,
    PcieSpeed,
    Driver,
    Ofed,
}

impl What {
    /// Its id, and its name in words.
    pub fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Qos(setting) | Self::Nic(setting) => (setting.name(), setting.label()),
            Self::HostPortMtu | Self::FabricPortMtu | Self::NicMtu => ("mtu", "MTU"),
            Self::Release => ("release", "OS release"),
            Self::PcieWidth => ("pcie-width", "PCIe width"),
            Self::PcieSpeed => ("pcie-speed", "PCIe speed in GT/s"),
            Self::Driver => ("driver", "driver version"),
            Self::Ofed => ("ofed", "OFED release"),
        }
    }

    pub fn same(self, a: &SettingValue, b: &SettingValue) -> bool {
        match self {
            Self::Qos(setting) | Self::Nic(setting) => setting.same(a, b),
            _ => a == b,
        }
    }

    /// A faster or wider link than the good one's is no drift.
    pub fn accepts(self, own: &SettingValue, good: &SettingValue) -> bool {
        let is_rate = matches!(self, Self::PcieWidth | Self::PcieSpeed | Self::Nic(Setting::Speed));
        match (own, good) {
            (SettingValue::Number(own), SettingValue::Number(good)) if is_rate => own >= good,
            _ => self.same(own, good),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Host,
    /// Hops from the hosts.
    Tier(u8),
    Unknown,
}

impl Role {
    fn of(device: Device) -> Self {
        let is_cabled = || device.live_ports().any(|port| port.linked().is_some());
        match device.data().tier {
            _ if !device.data().is_switch => Self::Host,
            Some(tier) => Self::Tier(tier),
            // A spine that is read alone has neighbours, and no host among them.
            None if device.lists_all_ports() && is_cabled() => Self::Tier(1),
            None => Self::Unknown,
        }
    }

    pub fn fits(self, other: Self) -> bool {
        self == other || self == Self::Unknown || other == Self::Unknown
    }
}

/// What must agree for a value to be comparable: the platform, and for some the chip and the board.
#[derive(Debug, Clone, PartialEq)]
pub struct Kind([Option<String>; 3]);

impl Kind {
    fn of(platform: Option<&str>, readings: &Readings, telling: &[Field]) -> Self {
        let text = |at: usize| Some(readings.text(*telling.get(at)?)?.value.to_owned());
        Self([platform.map(str::to_owned), text(0), text(1)])
    }

    pub fn fits(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).all(|(a, b)| a == b || a.is_none() || b.is_none())
    }
}

pub struct Held {
    pub device: DeviceId,
    pub port: Option<PortId>,
    pub what: What,
    pub role: Role,
    pub kind: Kind,
    pub value: Proven<SettingValue>,
}

/// A switch's mode comes before its other settings.
pub fn all(fabric: &Fabric) -> Vec<Held> {
    let (roce, mut all) = (convention(fabric), Vec::new());
    for device in fabric.devices().filter(|device| device.data().collected) {
        let role = Role::of(device);
        let mut add = |port: Option<Port>, what, telling: &[Field], value: Option<Proven<_>>| {
            let Some(value) = value.filter(|it| it.lines.doubt == Doubt::None) else { return };
            let platform = port.map_or(device.platform(), Port::platform).map(|it| &*it.id);
            let kind = Kind::of(platform, port.map_or(device.readings(), Port::readings), telling);
            all.push(Held {
                device: device.id,
                port: port.map(|it| it.id),
                what,
                role,
                kind,
                value,
            });
        };
        let text = |field| Some(device.readings().text(field)?.map(expected::text));
        let number =
            |port: Port, field| Some(port.readings().number(field)?.map(SettingValue::Number));
        if device.data().is_switch {
            for setting in Setting::OF_SWITCHES {
                let telling: &[_] = if setting.follows_buffer() { &[Field::Asic] } else { &[] };
                add(
                    None,
                    What::Qos(setting),
                    telling,
                    voter(device, setting, roce).map(|it| it.vote),
                );
            }
            add(None, What::Release, &[], text(Field::Release));
        } else {
            let all = device.ports().map(Port::readings).chain([device.readings()]);
            let driver = all.filter_map(|readings| readings.text(Field::LoadedDriver)).next();
            add(None, What::Driver, &[], driver.map(|it| it.map(expected::text)));
            add(None, What::Ofed, &[], text(Field::OfedRelease));
        }
        for port in device.live_ports() {
            let mtu = match port.direction() {
                _ if port.on_host() => What::NicMtu,
                Direction::Host => What::HostPortMtu,
                _ if port.linked().is_some() => What::FabricPortMtu,
                _ => What::HostPortMtu,
            };
            add(Some(port), mtu, &[], number(port, Field::Mtu));
            if port.on_switch() {
                continue;
            }
            for setting in Setting::OF_NICS {
                let telling: &[_] = match setting {
                    // It follows from the MTU, where that was read.
                    Setting::ActiveMtu if port.readings().has(Field::Mtu) => continue,
                    Setting::Firmware => &[Field::Model, Field::Psid],
                    Setting::Speed => &[Field::Model],
                    _ => &[],
                };
                add(Some(port), What::Nic(setting), telling, setting.on_nic(port));
            }
            add(Some(port), What::PcieWidth, &[Field::Model], number(port, Field::PcieWidth));
            add(Some(port), What::PcieSpeed, &[Field::Model], number(port, Field::PcieSpeed));
        }
    }
    all
}
