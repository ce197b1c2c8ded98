//! The value of every compared setting, whether or not it stands apart.

use super::{Outlier, Setting, SettingValue, switches};
use crate::evidence::known::{NOT_APPLICABLE, Proven};
use crate::evidence::{DeviceId, PortId};
use crate::fabric::{Device, Fabric, Port};
use crate::platform::Conventions;

pub struct InForce {
    pub device: DeviceId,
    /// Absent for a switch's global value.
    pub port: Option<PortId>,
    pub setting: Setting,
    pub value: Proven<SettingValue>,
}

impl<'a> Fabric<'a> {
    /// By device. A switch port is listed only where its own settings were read.
    pub fn settings_in_force(&'a self) -> Vec<InForce> {
        let roce = switches::convention(self);
        let mut all = Vec::new();
        for device in self.devices() {
            let mut add = |port, setting, value| {
                all.push(InForce { device: device.id, port, setting, value });
            };
            for nic in
                device.live_ports().filter(|port| port.on_host() && port.platform().is_some())
            {
                for setting in Setting::OF_NICS {
                    setting.on_nic(nic).into_iter().for_each(|v| add(Some(nic.id), setting, v));
                }
            }
            if !device.data().is_switch || device.platform().is_none() {
                continue;
            }
            if let Some(off) = device.roce_enabled().ok().filter(|on| !on.value) {
                add(None, Setting::Mode, off.map(SettingValue::Flag));
                continue;
            }
            for setting in Setting::OF_SWITCHES {
                let Some(voter) = switches::voter(device, setting, roce) else { continue };
                add(None, setting, voter.vote);
                voter.ports.into_iter().for_each(|(port, v)| add(Some(port.id), setting, v));
            }
        }
        all
    }
}

impl<'a> Device<'a> {
    /// How this switch as a whole stands apart in a setting.
    pub fn outlier(self, setting: Setting) -> Option<&'a Outlier> {
        let votes = &self.fabric.votes;
        Some(&votes.outliers[*votes.by_place.get(&(self.id, None, setting))?])
    }

    /// A switch's global value.
    pub fn in_force(self, setting: Setting) -> Option<Proven<SettingValue>> {
        let (priority, _, dscp) = self.fabric.convention_at(self, None);
        let roce = Conventions { priority, dscp, ..self.conventions() };
        Some(switches::voter(self, setting, roce)?.vote)
    }
}

impl Port<'_> {
    /// A switch port's value, wherever it is set.
    pub fn in_force(self, setting: Setting) -> Option<Proven<SettingValue>> {
        let (priority, _, dscp) = self.fabric.convention_at(self.device(), Some(self));
        let roce = Conventions { priority, dscp, ..self.conventions() };
        self.setting(setting.profile(), NOT_APPLICABLE, |layer| setting.on_switch(layer, roce)).ok()
    }
}

impl Setting {
    /// A value as people read it.
    pub fn spell(self, value: &SettingValue) -> String {
        match (self, value) {
            (Self::EcnMin | Self::EcnMax, SettingValue::Number(bytes)) => {
                crate::units::size(*bytes)
            }
            (Self::Speed, SettingValue::Number(rate)) => crate::units::gbps(*rate),
            (_, value) => value.to_string(),
        }
    }
}

impl std::fmt::Display for SettingValue {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Flag(flag) => f.write_str(if *flag { "on" } else { "off" }),
            Self::Text(text) => f.write_str(text),
        }
    }
}
