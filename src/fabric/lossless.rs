//! Works out from the evidence which priority and class RoCE is meant to use on each port.

use rayon::prelude::*;
use roce_parsers::Field;

use super::peers::commonest;
use super::qos::{Profile, contains};
use super::{Device, Fabric, Port, by_port};
use crate::evidence::Readings;
use crate::evidence::known::NOT_APPLICABLE;

pub(super) fn settle(fabric: &mut Fabric) {
    let by_port = |switch: Device| switch.has_qos_by_port().then(|| by_port::roce_priority(switch));
    let by_port: Vec<_> = fabric.devices().map(by_port).collect();
    let own = |id| match fabric.port(id) {
        port if let Some(Some(priority)) = by_port[port.data().device] => (Some(priority), None),
        port if port.on_switch() => (on_switch(port), None),
        nic => (None, on_nic(nic)),
    };
    let (on_switches, on_nics): (Vec<_>, Vec<_>) =
        (0..fabric.ports.len()).into_par_iter().map(own).unzip();
    let usual = commonest(on_switches.iter().flatten().copied());
    let usual = usual.or_else(|| commonest(on_nics.iter().flatten().copied()));

    let switch_ports = fabric.ports().filter(|port| port.on_switch());
    let usual_class = commonest(switch_ports.filter_map(|port| class_of(port, usual?)));

    let settle = |port: Port| {
        if port.on_switch() {
            let default_priority = port.conventions().priority;
            let has_qos_by_port = port.device().has_qos_by_port();
            let by_mode =
                || (has_qos_by_port || port.device().mode().is_ok()).then_some(default_priority);
            let priority = on_switches[port.id].or(usual).or_else(by_mode);
            let class = |priority| {
                // A RoCE mode puts every priority but its own in one class.
                let default = (has_qos_by_port || priority == default_priority).then_some(priority);
                let of_others = usual_class.filter(|_| Some(priority) == usual && !has_qos_by_port);
                class_of(port, priority).or(of_others).or(default)
            };
            return (priority, priority.and_then(class));
        }
        let by_switch = port.linked().and_then(|peer| on_switches[peer.id]);
        (by_switch.or(on_nics[port.id]).or(usual), None)
    };
    let settled: Vec<_> = fabric.ports().map(settle).collect();
    for (port, (priority, class)) in fabric.ports.iter_mut().zip(settled) {
        (port.priority, port.class) = (priority, class);
    }
}

fn index(readings: &Readings, field: Field) -> Option<u16> {
    readings.number(field).map(|number| number.value as u16)
}

/// Of the priorities with PFC, the one that is named as RoCE's, or else the likeliest.
fn choose(pfc: u64, named: &[Option<u16>], default: u16) -> Option<u16> {
    let named = || named.iter().flatten().copied();
    let likely = named().chain([default]).chain(0..8);
    likely.into_iter().find(|&priority| contains(pfc, priority)).or_else(|| named().next())
}

/// The priority that a switch's global settings give RoCE.
pub fn of_settings(switch: Device) -> Option<u16> {
    let readings = switch.readings();
    let pfc = readings.get(Field::PfcPriorities).and_then(|pfc| pfc.set());
    let named = [Field::RocePriority, Field::AdvertisedPriority].map(|f| index(readings, f));
    choose(pfc.map_or(0, |pfc| pfc.value), &named, switch.conventions().priority)
}

fn on_switch(port: Port) -> Option<u16> {
    let (own, global) = (port.readings(), port.device().readings());
    let (of_switch, default) = (of_settings(port.device()), port.conventions().priority);
    let named = [index(own, Field::RocePriority), index(own, Field::AdvertisedPriority), of_switch];
    // The switch's setting says what is meant; a port that departs from it is judged against it.
    of_switch
        .filter(|_| {
            global.has(Field::PfcPriorities)
                && port.pfc_priorities().is_ok_and(|set| set.value != 0)
        })
        .or_else(|| choose(port.pfc_priorities().map_or(0, |set| set.value), &named, default))
        .or_else(|| busiest(port, &[Field::TxPauseFrames, Field::RxPauseFrames]))
}

fn class_of(port: Port, priority: u16) -> Option<u16> {
    let profile = if port.device().has_qos_by_port() { Profile::Queues } else { Profile::Mapping };
    let mapped = port.setting(profile, NOT_APPLICABLE, |layer| {
        layer.readings.at(Field::ClassMap, Some(priority))?.number()
    });
    let mapped = mapped.ok().map(|class| class.value as u16);
    mapped.or_else(|| index(port.readings(), Field::RoceClass))
}

fn on_nic(nic: Port) -> Option<u16> {
    let by_tos = nic.forced_tos().ok().map(|tos| tos.value as u16 >> 5).filter(|&p| p != 0);
    let by_traffic = busiest(nic, &[Field::TxClassPackets, Field::RxClassPackets])
        .or_else(|| busiest(nic, &[Field::TxClassBytes, Field::RxClassBytes]));
    choose(
        nic.pfc_priorities().map_or(0, |set| set.value),
        &[by_traffic, by_tos],
        nic.conventions().priority,
    )
}

/// The index with most counted, leaving out best effort, CNPs and control traffic.
fn busiest(port: Port, fields: &[Field]) -> Option<u16> {
    let usual = port.conventions();
    let reserved = [0, usual.cnp_priority, usual.control_priority];
    let counters = fields.iter().flat_map(|&field| port.readings().counters(field));
    let weighed = counters.filter_map(|counter| {
        let index = counter.index.filter(|index| *index < 8 && !reserved.contains(index))?;
        Some((counter.moved().unwrap_or(counter.total()).value, index))
    });
    let heaviest = weighed.filter(|(weight, _)| *weight > 0.0).max_by(|a, b| a.0.total_cmp(&b.0));
    heaviest.map(|(_, index)| index)
}

impl Fabric<'_> {
    /// The priority, class and DSCP that a fix at this place should give RoCE.
    pub fn convention_at(&self, device: Device, port: Option<Port>) -> (u16, u16, u16) {
        let settled = |port: &Port| port.data().priority.is_some();
        let port = port.filter(settled).or_else(|| device.ports().find(settled));
        let priority = port.and_then(|port| port.data().priority).or_else(|| of_settings(device));
        let priority = priority.unwrap_or(device.conventions().priority);
        (priority, port.and_then(|port| port.data().class).unwrap_or(priority), self.totals.dscp)
    }
}
