//! Facts about hosts themselves: adapters, drivers, jobs and benchmarks.

mod adapter;
mod benchmark;
mod binding;
mod census;
mod machine;
mod ovs;
mod pcie;
mod placement;
mod selection;
mod subnet;
mod whole;
mod workload;

use roce_parsers::Field;

pub(super) use census::Census;
pub(super) use selection::Filter;

use super::facts::{Fact, Kind};
use super::known::{Known, NOT_APPLICABLE, Proven};
use super::{Device, Port, Readings};

/// Subjects beyond those of the switched fabric.
pub(super) static KINDS: &[&Kind] = &[&workload::KIND, &binding::KIND, &ovs::KIND, &subnet::KIND];

/// More facts for `device`, `port` and `fabric`.
pub(super) static DEVICE_FACTS: &[&[Fact]] =
    &[machine::FACTS, ovs::DEVICE_FACTS, subnet::DEVICE_FACTS];
pub(super) static PORT_FACTS: &[&[Fact]] = &[adapter::FACTS, pcie::FACTS];
pub(super) static FABRIC_FACTS: &[Fact] = whole::FACTS;

/// The host's RDMA ports, and whatever else was examined as one.
fn adapters<'a>(host: Device<'a>) -> impl Iterator<Item = Port<'a>> + Clone {
    let telling =
        [Field::Gid, Field::NumaNode, Field::LocalCpus, Field::RdmaState, Field::ActiveMtu];
    let has_names = host.ports().any(|port| port.rdma().is_some());
    host.ports().filter(move |port| match has_names {
        true => port.rdma().is_some(),
        false => {
            let alone = host.data().ports.len() == 1;
            port.on_host() && (alone || telling.iter().any(|&field| port.readings().has(field)))
        }
    })
}

/// For what is only ever seen, such as an error message: its absence shows nothing.
fn seen(readings: &Readings, field: Field) -> Known<bool> {
    readings.flag(field).ok_or(NOT_APPLICABLE)
}

fn said<'a>(readings: &'a Readings, field: Field) -> Known<&'a str> {
    readings.text(field).ok_or(NOT_APPLICABLE)
}

/// Names with commas between them, and the lines of all.
fn listed<'n>(names: impl IntoIterator<Item = Proven<&'n str>>) -> Proven<String> {
    let mut all: Proven<Vec<&str>> = Proven::bare(Vec::new());
    for name in names {
        if !all.value.contains(&name.value) {
            all.value.push(name.value);
            all.lines = all.lines.and(name.lines);
        }
    }
    all.map(|names| names.join(","))
}
