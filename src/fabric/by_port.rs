//! Switches that have no RoCE mode, and whose QoS is set port by port.

use roce_parsers::{Field, Subject};

use super::peers::commonest;
use super::qos::{Profile, contains};
use super::{Device, Fabric, Port};
use crate::evidence::known::{Known, NOT_APPLICABLE, Proven, holds};
use crate::platform::Feature;

pub(super) fn settle_modes(fabric: &mut Fabric) {
    for id in 0..fabric.devices.len() {
        let platform = fabric.devices[id].identity.platform();
        let Some(platform) = platform.filter(|it| it.lacks(Feature::RoceMode)) else { continue };
        let named = |lossless: bool| {
            platform.modes.iter().find(|(_, mode)| mode.lossless == lossless).map(|it| &**it.0)
        };
        let is_lossless = is_lossless(fabric.device(id));
        fabric.devices[id].implied_mode = is_lossless.map(|it| it.map(|it| it.and_then(named)));
    }
}

/// True with PFC on any port, and false with ECN alone. `None` inside when no port has either.
fn is_lossless(switch: Device) -> Option<Proven<Option<bool>>> {
    let first = |test: fn(Port) -> Known<bool>, wanted: bool| {
        switch.live_ports().find_map(|port| test(port).ok().filter(|it| it.value == wanted))
    };
    let has_pfc = |port: Port| Ok(port.pfc_priorities()?.map(|set| set != 0));
    if let Some(pfc) = first(has_pfc, true) {
        return Some(pfc.map(Some));
    }
    let on_none = |test: fn(Port) -> Known<bool>| {
        let all =
            switch.lists_all_ports() && switch.live_ports().all(|it| holds(test(it), |on| !on));
        first(test, false).filter(|_| all)
    };
    let (no_pfc, has_ecn) = (on_none(has_pfc)?, |port: Port| port.ecn_on());
    match first(has_ecn, true) {
        Some(_) => Some(no_pfc.map(Some)),
        None => Some(no_pfc.zip(on_none(has_ecn)?, |_, _| None)),
    }
}

/// Of the priorities with PFC on any port, the busiest, or else the one that RoCE's DSCP leads to.
pub(super) fn roce_priority(switch: Device) -> Option<u16> {
    let sets = switch.live_ports().filter_map(|port| port.pfc_priorities().ok());
    let pfc = sets.fold(0, |all, set| all | set.value);
    let lossless = || (0..8).filter(move |&priority| contains(pfc, priority));
    let sent = |priority: u16| -> f64 {
        let queue = |port: Port<'_>| {
            let counter = port.readings().counter(Field::TxClassPackets, Some(priority))?;
            Some(counter.moved().unwrap_or(counter.total()).value)
        };
        switch.live_ports().filter_map(queue).sum()
    };
    let usual = switch.conventions();
    let mapped = switch.live_ports().filter_map(|port| port.priority_of(usual.dscp).ok());
    let mapped = commonest(mapped.map(|priority| priority.value as u16));
    // A little traffic in a second lossless class does not make that RoCE's.
    let weight = |priority: u16| {
        let is_expected = [mapped == Some(priority), priority == usual.priority];
        ((sent(priority) / 1e5) as u64, is_expected)
    };
    lossless().rev().max_by_key(|&priority| weight(priority))
}

impl<'a> Device<'a> {
    pub fn lacks(self, feature: Feature) -> bool {
        self.data().is_switch && self.platform().is_some_and(|it| it.lacks(feature))
    }

    pub fn has_qos_by_port(self) -> bool {
        self.lacks(Feature::RoceMode)
    }

    /// The profile that most of its ports are bound to, or else the only one that has this field.
    pub fn usual_profile(self, profile: Profile, telling: Field) -> Option<&'a str> {
        let bound = self.live_ports().filter_map(|port| Some(port.profile(profile)?.value));
        commonest(bound.filter(|name| !name.is_empty())).or_else(|| {
            let mut defined = self.items().filter_map(|item| match item.subject() {
                Subject::Profile(name) if item.readings().has(telling) => Some(&**name),
                _ => None,
            });
            defined.next().filter(|_| defined.next().is_none())
        })
    }
}

impl Port<'_> {
    /// It has neither PFC nor ECN, like a port that was never meant for RoCE.
    pub fn lacks_qos(self) -> Known<bool> {
        self.device().has_qos_by_port().then_some(()).ok_or(NOT_APPLICABLE)?;
        let has_ecn = holds(self.ecn_on(), |on| on);
        Ok(self.pfc_priorities()?.map(|set| set == 0 && !has_ecn))
    }
}
