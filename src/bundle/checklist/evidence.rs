//! What the evidence holds of the escalation set, device by device.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap, HashSet};

use roce_parsers::{Field, Subject};

use super::needs::{Ask, Extent, NEEDS, Need};
use crate::capture::phase::AFTER_CLEARING;
use crate::evidence::parse_block;
use crate::fabric::{Device, Fabric, Port};
use crate::platform::{DeviceKind, Names};
use crate::report::Report;

/// More ports of one device than this would make the request too long to be answered.
const PORTS_ASKED: usize = 4;

/// One value of one device: whether counters had been cleared, its view, and its port if it has one.
type Seen<'a> = (bool, &'static str, Option<Cow<'a, str>>);

pub(super) struct Evidence<'a> {
    seen: HashMap<(usize, Field), HashSet<Seen<'a>>>,
    fabric: &'a Fabric<'a>,
    /// The ports that the findings name, by device.
    named: HashMap<&'a str, HashSet<&'a str>>,
    /// The device and port of each of their effects.
    suffering: HashSet<(&'a str, &'a str)>,
}

/// Parses one block at a time, since the records of all are larger than the input.
fn seen<'a>(fabric: &Fabric<'a>) -> HashMap<(usize, Field), HashSet<Seen<'a>>> {
    let wanted: BTreeSet<&Field> = NEEDS.iter().flat_map(|need| need.shown_by).collect();
    let mut seen: HashMap<_, HashSet<_>> = HashMap::new();
    let mut cleared = HashSet::new();
    for parse in fabric.parses.chunk_by(|a, b| a.block == b.block).map(|same| &same[0]) {
        let block = &fabric.capture.blocks[parse.block];
        for parsed in parse_block(fabric.capture, block, roce_parsers::parse_known) {
            let clears = block.command.as_ref().is_some_and(|command| command.contains("clear "));
            if clears && parsed.view == "action" {
                cleared.insert(parse.device);
            }
            let after =
                cleared.contains(&parse.device) || block.phase.as_deref() == Some(AFTER_CLEARING);
            for record in parsed.records.iter().filter(|record| record.device.is_none()) {
                let port = match &record.subject {
                    Subject::Port(name) => Some(name.clone()),
                    Subject::Nic(_) => Some("".into()),
                    _ => None,
                };
                for entry in
                    record.entries.iter().filter(|e| !e.partial && wanted.contains(&e.field))
                {
                    let of_field = seen.entry((parse.device, entry.field)).or_default();
                    of_field.insert((after, parsed.view, port.clone()));
                }
            }
        }
    }
    seen
}

impl<'a> Evidence<'a> {
    pub fn new(fabric: &'a Fabric<'a>, report: &'a Report) -> Self {
        let mut named: HashMap<_, HashSet<_>> = HashMap::new();
        for at in report.findings.iter().map(|found| &found.at) {
            named.entry(at.device.as_str()).or_default().extend(at.interface.as_deref());
        }
        let effects = report.findings.iter().flat_map(|found| &found.effects);
        let suffering = effects.filter_map(|e| Some((&*e.at.device, e.at.interface.as_deref()?)));
        Self { seen: seen(fabric), fabric, named, suffering: suffering.collect() }
    }

    /// Those that were collected or that a finding names. One `None` if there are none.
    pub fn devices(&self, kind: DeviceKind) -> Vec<Option<Device<'a>>> {
        let is_wanted = |device: &Device| {
            let data = device.data();
            let fits = if kind == DeviceKind::Switch {
                data.is_switch
            } else {
                data.is_host && !data.is_switch
            };
            fits && (data.collected || self.named.contains_key(device.name()))
        };
        let devices: Vec<_> = self.fabric.devices().filter(is_wanted).map(Some).collect();
        if devices.is_empty() { vec![None] } else { devices }
    }

    /// The ports of a device that the findings name.
    fn named_ports(&self, device: Device<'a>) -> Vec<Port<'a>> {
        let Some(here) = self.named.get(device.name()) else { return Vec::new() };
        let is_named = |port: &Port| !port.data().is_bond && here.contains(port.name());
        device.ports().filter(is_named).take(PORTS_ASKED).collect()
    }

    pub fn has(&self, need: &Need, device: Device<'a>, after_clearing: bool) -> bool {
        let any = |fits: &dyn Fn(Option<&str>) -> bool| {
            let sets = need.shown_by.iter().filter_map(|&field| self.seen.get(&(device.id, field)));
            sets.flatten().any(|&(after, view, ref port)| {
                (!need.twice || after == after_clearing)
                    && need.view.is_none_or(|wanted| wanted == view)
                    && fits(port.as_deref())
            })
        };
        let covers = |port: &Port| port.on_host() || any(&|name| name == Some(port.name()));
        match need.extent {
            Extent::Device => any(&|port| port.is_none()),
            Extent::Ports => {
                any(&|port| port.is_some()) && self.named_ports(device).iter().all(covers)
            }
            Extent::Anything | Extent::Once => any(&|_| true),
        }
    }

    pub fn commands(&self, need: &Need, device: Option<Device<'a>>, clear: bool) -> Vec<String> {
        let id = match need.ask {
            Ask::ByHand(commands) => return commands.iter().map(ToString::to_string).collect(),
            Ask::Read(id) => id,
        };
        let mut ports = device.map(|device| self.named_ports(device)).unwrap_or_default();
        if ports.is_empty() {
            let all = device.iter().flat_map(|device| device.ports());
            let suffers =
                |port: &Port<'a>| self.suffering.contains(&(port.device().name(), port.name()));
            ports = all
                .filter(|port| port.rdma().is_some() || port.on_switch() && suffers(port))
                .take(2 * PORTS_ASKED)
                .collect();
        }
        // A switch or a NIC of no known platform gets no commands.
        let mut places: Vec<_> = ports.iter().map(|port| (port.platform(), port.names())).collect();
        if places.is_empty() {
            let assumed = &**self.fabric.platforms.assumed(need.of);
            places.push((device.map_or(Some(assumed), Device::command_platform), Names::default()));
        }
        let places = places.iter().filter_map(|(platform, names)| Some(((*platform)?, names)));
        let clearing = places.clone().filter(|_| clear).flat_map(|(platform, names)| {
            platform.clear_counters.iter().map(move |command| command.show(names))
        });
        let release = device.and_then(Device::release);
        let reading = places.flat_map(|(platform, names)| platform.spell(id, release, names));
        clearing.chain(reading).collect()
    }
}
