//! Each cable of a plan against LLDP.

use std::collections::{HashMap, HashSet};

use roce_parsers::Field;

use super::plan::{Cable, End, Plan};
use super::{Departs, Departure, Expected, text};
use crate::capture::names;
use crate::evidence::known::Proven;
use crate::fabric::topology::{abbreviates, is_management};
use crate::fabric::{Device, Fabric, Port, SettingValue, adapters};
use crate::phrases::{file_name, plural, some_of};

/// One end of a planned cable, as far as the evidence has it.
#[derive(Clone, Copy)]
struct Found<'a> {
    planned: &'a End,
    device: Option<Device<'a>>,
    port: Option<Port<'a>>,
}

enum Outcome {
    AsPlanned,
    Departs(Departure),
    /// An end was read, but LLDP shows nothing on it.
    Unheard,
    /// Neither end was read.
    Unread,
    Management,
}

impl Fabric<'_> {
    /// Fails when the plan and the evidence have no cable in common.
    pub(super) fn hold_to_plan(&mut self, plan: &Plan) -> Result<(), String> {
        self.expected = checked(self, plan)?;
        Ok(())
    }
}

fn checked<'a>(fabric: &'a Fabric<'a>, plan: &'a Plan) -> Result<Expected, String> {
    let devices: HashMap<_, _> =
        fabric.devices().map(|it| (it.name().to_lowercase(), it)).collect();
    let find = |planned: &'a End| {
        let spellings =
            [fabric.capture.hosts.device_name(&planned.device), names::short(&planned.device)];
        let device = spellings.iter().find_map(|name| devices.get(&name.to_lowercase())).copied();
        Found { planned, device, port: device.and_then(|it| port_called(it, &planned.port)) }
    };
    let mut expected = fabric.expected.clone();
    let (mut departures, mut unheard, mut unread) = (Vec::new(), Vec::new(), Vec::new());
    let (mut checked, mut management, mut in_plan) = (0, 0, HashSet::new());
    for cable in &plan.cables {
        let mut ends = cable.ends.each_ref().map(find);
        // A NIC, and then a leaf, is where an engineer looks for a cable.
        ends.sort_by_key(|end| end.device.map_or(u8::MAX, height));
        let source = format!("{}:{}", file_name(&plan.path), cable.line);
        let outcome = check(ends, cable, source);
        let is_checked = matches!(outcome, Outcome::AsPlanned | Outcome::Departs(_));
        checked += usize::from(is_checked);
        let read = ends.iter().filter_map(|end| end.port).find(|it| it.device().data().collected);
        if !matches!(outcome, Outcome::Management) {
            expected.planned.extend(read.map(|port| (port.id, is_checked)));
        }
        if is_checked {
            let to_switch = ends.iter().all(|end| end.device.is_none_or(|it| !it.data().is_host));
            let places = ends.iter().filter_map(|end| Some((end.device?.id, end.port?.id)));
            in_plan.extend(places.map(|(device, port)| (device, (!to_switch).then_some(port))));
        }
        match outcome {
            Outcome::AsPlanned => {}
            Outcome::Departs(departure) => departures.push(departure),
            Outcome::Unheard => unheard.push(cable),
            Outcome::Unread => unread.push(cable),
            Outcome::Management => management += 1,
        }
    }
    let (path, all) = (&plan.path, plural(plan.cables.len(), "cable"));
    if checked == 0 && unheard.is_empty() {
        let first = &plan.cables[0];
        return Err(format!(
            "The cabling plan {path} was not used: the evidence has no end of its {all}, such as {} on line {}. Name devices and ports as LLDP does.",
            first.ends[0], first.line
        ));
    }
    // The plan outranks a guess from the pattern.
    expected.departures.retain(|it| match it.kind {
        Departs::Rail => !in_plan.contains(&(it.device, it.port)),
        Departs::Uplinks => !in_plan.contains(&(it.device, None)),
        _ => true,
    });
    let mut note = format!(
        "Of the {all} in {path}, {} as planned and {} not.",
        match checked - departures.len() {
            1 => "1 is".to_owned(),
            count => format!("{count} are"),
        },
        departures.len()
    );
    for (cables, why) in [(unheard, "LLDP shows no neighbour"), (unread, "neither end was read")] {
        if !cables.is_empty() {
            let names = some_of(cables.iter().map(|cable| cable.ends[0].to_string()), 3);
            note += &format!(" Not checked, since {why}: {names}.");
        }
    }
    if management > 0 {
        note += &format!(" Left out: {}.", plural(management, "management cable"));
    }
    expected.notes.push(note);
    expected.departures.extend(departures);
    Ok(expected)
}

fn height(device: Device) -> u8 {
    if device.data().is_host {
        0
    } else {
        device.data().tier.map_or(2, |tier| tier.saturating_add(1))
    }
}

fn port_called<'a>(device: Device<'a>, name: &str) -> Option<Port<'a>> {
    let is = |own: Option<&str>| own.is_some_and(|own| own.eq_ignore_ascii_case(name));
    let goes_by = |port: &Port| {
        let text = |field| port.readings().text(field).map(|it| it.value);
        is(port.rdma())
            || is(port.pci())
            || is(text(Field::Mac))
            || is(text(Field::Alias))
            || abbreviates(name, port.name())
    };
    device.ports().find(|port| is(Some(port.name()))).or_else(|| device.ports().find(goes_by))
}

fn check(ends: [Found; 2], cable: &Cable, source: String) -> Outcome {
    let is_for_management = |end: &Found| {
        let platform = end.device.filter(|it| it.data().is_switch).and_then(Device::platform);
        let pattern = platform.and_then(|it| it.names.management.as_ref());
        end.port.is_some_and(is_management)
            || pattern.is_some_and(|it| it.matches(&end.planned.port))
    };
    if ends.iter().any(is_for_management) {
        return Outcome::Management;
    }
    let departs = |kind, (device, port), value, expected| {
        let (setting, source) = (("", ""), source.clone());
        Outcome::Departs(Departure {
            device,
            port,
            kind,
            setting,
            value,
            expected,
            source,
            may_be_meant: false,
        })
    };
    let at = |port: Port| (port.data().device, Some(port.id));
    let from_each_end = || [(ends[0], ends[1]), (ends[1], ends[0])].into_iter();
    let with_port = || from_each_end().filter_map(|(near, far)| Some((near.port?, far)));
    let heard = || with_port().filter_map(|(port, far)| Some((port, port.peer().ok()?, far)));

    let wrong =
        heard().find_map(|(port, peer, far)| Some((differs(peer.value, far)?, port, peer, far)));
    if let Some((kind, port, peer, far)) = wrong {
        return departs(
            kind,
            at(port),
            peer.map(|it| text(it.label())),
            text(far.planned.to_string()),
        );
    }
    for (port, far) in with_port() {
        if let Some(down) = adapters::is_down(port).ok().filter(|down| down.value) {
            return departs(
                Departs::Down,
                at(port),
                down.map(|_| text("down")),
                text(far.planned.to_string()),
            );
        }
    }
    if let Some((port, ..)) = heard().next() {
        return match port.speed().ok().zip(cable.speed).filter(|(own, plan)| own.value < *plan) {
            Some((own, plan)) => departs(
                Departs::Speed,
                at(port),
                own.map(SettingValue::Number),
                SettingValue::Number(plan),
            ),
            None => Outcome::AsPlanned,
        };
    }
    for (near, far) in from_each_end().filter(|(near, _)| near.port.is_none()) {
        if let Some(switch) = near.device.filter(|it| it.data().is_switch && it.lists_all_ports()) {
            let port = Proven::bare(text(format!("no port {}", near.planned.port)));
            return departs(
                Departs::Absent,
                (switch.id, None),
                port,
                text(far.planned.to_string()),
            );
        }
    }
    let was_read = |end: &Found| end.device.is_some_and(|it| it.data().collected);
    if ends.iter().any(was_read) { Outcome::Unheard } else { Outcome::Unread }
}

/// How the port that LLDP shows differs from the planned one, if it can be told.
fn differs(heard: Port, planned: Found) -> Option<Departs> {
    if planned.device.is_none_or(|device| device.id != heard.data().device) {
        return Some(Departs::Peer);
    }
    // A device that was not read may have told LLDP an alias or an address, which is no other port.
    let stem = |name: &str| {
        name.to_lowercase().chars().take_while(|c| !c.is_ascii_digit()).collect::<String>()
    };
    let is_another = planned.port.is_none_or(|port| port.id != heard.id)
        && (stem(heard.name()) == stem(&planned.planned.port)
            || planned.port.is_some()
                && (heard.readings().has(Field::Mtu) || heard.rdma().is_some()));
    is_another.then_some(if heard.on_host() { Departs::Peer } else { Departs::PeerPort })
}
