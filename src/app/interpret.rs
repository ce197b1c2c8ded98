//! Tells collection what the parsers make of each output.

use std::collections::BTreeMap;

use roce_parsers::{Entry, Field, Input, NicName, Parsed, Record, Status, Subject, Value};

use crate::collect::ssh::Ran;
use crate::collect::{Interface, Interpreter, Profile, ReadResult};
use crate::platform::{Platform, Release, read};

/// The most distinct overrides on one switch that get a look of their own.
const MOST_OVERRIDES: usize = 8;

pub struct Parsers;

pub fn parse(ran: &Ran) -> Vec<Parsed<'_>> {
    // A command that ended by itself printed all that it had, with or without a last line end.
    roce_parsers::parse_known(&Input { command: Some(&ran.command), text: &ran.output, cut: false })
}

impl Interpreter for Parsers {
    fn interpret(
        &self,
        platform: &Platform,
        id: &str,
        ran: &Ran,
        profile: &mut Profile,
    ) -> ReadResult {
        let mut outputs = parse(ran);
        outputs.retain(|output| matches!(output.status, Status::Read | Status::Partial));
        if outputs.is_empty() && !(ran.succeeded() && ran.output.trim().is_empty()) {
            return ReadResult::Useless;
        }
        let records: Vec<_> = outputs.iter().flat_map(|output| &output.records).collect();
        match id {
            read::SYSTEM | read::VERSION => {
                profile.view = profile.view.or(outputs.first().map(|output| output.view));
                note_identity(&records, profile);
            }
            read::INTERFACES => {
                note_interfaces(platform, &records, profile);
                note_bond_members(&records, profile);
            }
            read::QOS_CONFIG => note_overrides(&records, profile),
            read::RDMA_LINKS | read::NIC_DRIVER => note_nics(&records, profile),
            _ => {}
        }
        ReadResult::Understood(
            records.iter().filter_map(|r| port_name(r)).map(str::to_owned).collect(),
        )
    }
}

fn port_name<'a>(record: &'a Record) -> Option<&'a str> {
    match &record.subject {
        Subject::Port(name) if !name.is_empty() => Some(name),
        _ => None,
    }
}

fn texts<'a>(record: &'a Record, field: Field) -> impl Iterator<Item = &'a str> {
    record.entries.iter().filter_map(move |entry| match &entry.value {
        Value::Text(text) if entry.field == field && !entry.partial => Some(text.as_ref()),
        _ => None,
    })
}

fn note_identity(records: &[&Record], profile: &mut Profile) {
    let first = |field| records.iter().find_map(|record| texts(record, field).next());
    profile.hostname = first(Field::Hostname).map(str::to_owned).or(profile.hostname.take());
    profile.release = first(Field::Release).and_then(Release::find).or(profile.release);
}

fn note_interfaces(platform: &Platform, records: &[&Record], profile: &mut Profile) {
    let is_down = |entry: &Entry| entry.field == Field::LinkUp && entry.value == Value::Flag(false);
    // Some systems list their neighbours apart from their ports.
    let has_state = |record: &&Record| record.entries.iter().any(|it| it.field == Field::LinkUp);
    let lists_ports = records.iter().any(has_state);
    if lists_ports {
        (profile.ports, profile.bonds, profile.neighbours) = Default::default();
    }
    for record in records {
        let Some(name) = port_name(record) else {
            profile.bonds.extend(texts(record, Field::Bond).map(Interface::named));
            continue;
        };
        let front_panel = platform.is_front_panel(name, texts(record, Field::PortType).next());
        if front_panel && !record.entries.iter().any(is_down) {
            profile.ports.extend(lists_ports.then(|| Interface::named(name)));
            profile.neighbours.extend(texts(record, Field::NeighbourName).map(str::to_owned));
        }
    }
    profile.bonds.sort_by(|a, b| a.interface.cmp(&b.interface));
    profile.bonds.dedup();
}

/// Ports with the same overrides behave alike, so one stands for each group.
fn note_overrides(records: &[&Record], profile: &mut Profile) {
    const OVERRIDES: [Field; 4] =
        [Field::PfcProfile, Field::EcnProfile, Field::MappingProfile, Field::LinkPauseProfile];
    let about = |name: &str| -> Vec<&Record> {
        records.iter().copied().filter(|record| port_name(record) == Some(name)).collect()
    };
    let mut groups: BTreeMap<Vec<(Field, &str)>, &str> = BTreeMap::new();
    for port in profile.ports.iter().filter_map(|port| port.interface.as_deref()) {
        let mut own = about(port);
        let bond = own.iter().find_map(|record| texts(record, Field::Bond).next());
        own.extend(bond.map(about).unwrap_or_default());
        let bound =
            |field| Some((field, own.iter().find_map(|record| texts(record, field).next())?));
        groups.entry(OVERRIDES.into_iter().filter_map(bound).collect()).or_insert(port);
    }
    let representatives = groups.into_iter().filter(|(overrides, _)| !overrides.is_empty());
    profile.overridden =
        Some(representatives.take(MOST_OVERRIDES).map(|(_, port)| port.to_owned()).collect());
}

fn note_nics(records: &[&Record], profile: &mut Profile) {
    for record in records {
        let Subject::Nic(NicName { netdev, rdma, pci }) = &record.subject else { continue };
        let [interface, rdma, pci] =
            [netdev, rdma, pci].map(|name| name.as_deref().map(String::from));
        let driver = texts(record, Field::Driver).next().map(str::to_owned);
        let same = |nic: &&mut Interface| match &rdma {
            Some(_) => nic.rdma == rdma,
            None => interface.is_some() && nic.interface == interface,
        };
        match profile.nics.iter_mut().chain(&mut profile.bond_members).find(same) {
            Some(nic) => {
                (nic.pci, nic.driver) = (pci.or(nic.pci.take()), driver.or(nic.driver.take()))
            }
            None if rdma.is_some() => profile.nics.push(Interface { interface, rdma, pci, driver }),
            None => {}
        }
    }
    drop_representors(&mut profile.nics);
}

/// In switchdev mode an Ethernet device has a further port for every possible virtual function.
fn drop_representors(nics: &mut Vec<Interface>) {
    let is_ethernet =
        |nic: &&Interface| nic.interface.as_ref().is_some_and(|it| !it.starts_with("ib"));
    let first_ports: Vec<_> =
        nics.iter().filter(is_ethernet).filter_map(|it| it.rdma.clone()).collect();
    nics.retain(|nic| {
        let device = nic.rdma.as_deref().and_then(|rdma| Some(rdma.split_once('/')?.0));
        nic.interface.is_some()
            || device.is_none_or(|device| !first_ports.iter().any(|it| it == device))
    });
}

/// The RDMA device of a RoCE LAG names the bond, or one of its members.
fn note_bond_members(records: &[&Record], profile: &mut Profile) {
    let members = records.iter().filter_map(|record| match &record.subject {
        Subject::Nic(name) => Some((name.netdev.as_deref()?, texts(record, Field::Bond).next()?)),
        _ => None,
    });
    let bond_of: BTreeMap<&str, &str> = members.collect();
    for (&member, &bond) in &bond_of {
        let mut known = profile.nics.iter().chain(&profile.bond_members);
        let in_bond = |nic: &&Interface| {
            nic.interface
                .as_deref()
                .is_some_and(|own| own == bond || bond_of.get(own) == Some(&bond))
        };
        if !known.any(|nic| nic.is_called(member))
            && let Some(lag) = profile.nics.iter().find(in_bond)
        {
            profile
                .bond_members
                .push(Interface { rdma: lag.rdma.clone(), ..Interface::named(member) });
        }
    }
}
