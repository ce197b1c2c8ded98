//! Tells the platform of a device and of its NICs from the device's own outputs and commands.

use std::collections::BTreeSet;

use roce_parsers::{Field, NicName, Record, Status, Subject};

use super::group::Gathered;
use super::timeline::Sample;
use super::{Parse, PortData, nics};
use crate::capture::Capture;
use crate::platform::{Identity, PlatformKind, Platforms, Sign};

/// Whether a view lists a NIC's counters under its driver's names for them.
pub fn is_counter_dump(view: &str) -> bool {
    matches!(view, "ethtool-stats" | "rdma-counters")
}

pub fn has_field(record: &Record) -> bool {
    record
        .entries
        .iter()
        .any(|entry| !matches!(entry.field, Field::Other | Field::Named | Field::Message))
}

fn own_records<'s, 'a>(samples: &'s [Sample<'a>]) -> impl Iterator<Item = &'s Record<'a>> + Clone {
    samples.iter().flat_map(|sample| &sample.records).filter(|record| record.device.is_none())
}

/// The switch OS that printed these outputs. Unsure for a host.
pub fn switch<'a>(
    platforms: &'a Platforms,
    capture: &Capture,
    parses: &[Parse],
    samples: &[Sample],
) -> Identity<'a> {
    use PlatformKind::Switch;
    let understood = parses.iter().filter(|it| matches!(it.status, Status::Read | Status::Partial));
    let views: BTreeSet<_> = understood.map(|it| it.view).collect();
    if let Some(known) = platforms.known_by(Switch, Sign::Output, views.iter().copied()) {
        return known;
    }
    if is_rdma_host(samples) {
        return Identity::Unsure;
    }
    // A command that the device refused may have been meant for another.
    let accepted = parses.iter().filter(|parse| parse.status != Status::DeviceError);
    let commands = accepted.filter_map(|parse| capture.blocks[parse.block].command.as_deref());
    let ports = own_records(samples).filter_map(|record| match &record.subject {
        Subject::Port(name) | Subject::Nic(NicName { netdev: Some(name), .. }) => Some(&**name),
        _ => None,
    });
    (platforms.known_by(Switch, Sign::Command, commands.clone()))
        .or_else(|| platforms.known_by(Switch, Sign::Port, ports.clone()))
        .or_else(|| platforms.unsupported_by(Switch, Sign::Port, ports))
        .or_else(|| platforms.unsupported_by(Switch, Sign::Command, commands))
        .unwrap_or_default()
}

/// A switch is Linux too, so only RDMA devices, jobs and a NIC's counters show a host.
fn is_rdma_host(samples: &[Sample]) -> bool {
    samples.iter().any(|sample| {
        own_records(std::slice::from_ref(sample)).any(|record| match &record.subject {
            Subject::Nic(name) => {
                name.rdma.is_some() || is_counter_dump(sample.view) && has_field(record)
            }
            Subject::Job | Subject::Benchmark => true,
            _ => false,
        })
    })
}

/// Linux's tools list a switch's ports as they list a host's interfaces.
pub fn claim_ports(switch: &Identity, samples: &mut [Sample]) {
    let Some(signs) = switch.signs() else { return };
    for record in samples.iter_mut().flat_map(|sample| &mut sample.records) {
        if let Subject::Nic(NicName { netdev: Some(name), rdma: None, .. }) = &record.subject
            && record.device.is_none()
            && switch
                .platform()
                .map_or_else(|| signs.is_port(name), |it| it.is_front_panel(name, None))
        {
            record.subject = Subject::Port(name.clone());
        }
    }
}

/// `strange_dumps` are the counter dumps in which no name has a field, with every name kept.
pub fn device<'a>(
    platforms: &'a Platforms,
    switch: Identity<'a>,
    samples: &[Sample],
    strange_dumps: &[Record<'a>],
    own: &mut Gathered<'a>,
) {
    if !switch.is_unsure() {
        own.device.is_switch = true;
        own.device.is_host &= switch.platform().is_some() && is_rdma_host(samples);
        own.device.identity = switch;
    }
    for dump in strange_dumps.iter().filter(|_| !own.device.is_switch) {
        if let Subject::Nic(names) = &dump.subject
            && !own.ports.iter().any(|port| describes(dump, port))
        {
            let name = nics::display_name(names).to_owned();
            own.ports.push(PortData { name, nic: Some(names.clone()), ..PortData::default() });
            own.device.is_host = true;
        }
    }
    for port in own.ports.iter_mut().filter(|port| port.nic.is_some()) {
        port.identity = nic(platforms, port, samples, strange_dumps);
    }
}

fn nic<'a>(
    platforms: &'a Platforms,
    port: &PortData,
    samples: &[Sample],
    strange_dumps: &[Record],
) -> Identity<'a> {
    let about = |record: &&Record| record.device.is_none() && describes(record, port);
    let dumps = samples.iter().filter(|sample| is_counter_dump(sample.view));
    let dumps = dumps.flat_map(|sample| &sample.records).chain(strange_dumps).filter(about);
    let outputs = samples.iter().filter(|sample| sample.records.iter().any(|it| about(&it)));
    let found = platforms.identify_nic(
        port.nic.as_ref().and_then(|names| names.rdma.as_deref()),
        port.readings.text(Field::Driver).map(|driver| driver.value),
        dumps.clone().flat_map(|dump| &dump.entries).map(|entry| &*entry.label),
        outputs.map(|sample| sample.view),
    );
    let only_strange = || dumps.clone().next().is_some() && !dumps.clone().any(has_field);
    if found.is_unsure() && only_strange() {
        return Identity::Strange("a NIC whose driver has other names for its counters".into());
    }
    found
}

/// A record that names no NIC may be of any.
fn describes(record: &Record, port: &PortData) -> bool {
    let (Subject::Nic(names), Some(own)) = (&record.subject, &port.nic) else { return false };
    nics::display_name(names).is_empty() || nics::share_a_name(names, own)
}
