//! Parses each device's blocks and files the records under devices, ports and items.

mod names;
mod nics;
mod things;
mod timeline;
mod window;

use std::collections::BTreeMap;

use rayon::prelude::*;
use roce_parsers::{Input, Parsed, Status};

pub use names::natural_key;
pub(super) use names::short_name;

use super::{DeviceData, Fabric, ItemData, Parse, PortData};
use crate::capture::{Block, Capture, Outcome};
use things::Gathered;
use timeline::Sample;

/// The parsers' view of a block.
pub fn parse_block<'a>(
    capture: &'a Capture,
    block: &'a Block,
    parse: fn(&Input<'a>) -> Vec<Parsed<'a>>,
) -> Vec<Parsed<'a>> {
    parse(&Input { command: block.command.as_deref(), text: capture.output(block), cut: block.cut })
}

pub(super) fn gather(fabric: &mut Fabric<'_>) {
    let capture = fabric.capture;
    let read: Vec<_> = names::blocks_by_device(capture)
        .into_par_iter()
        // A switch has a hundred times a host's output, and switches sort next to each other.
        .with_max_len(1)
        .map(|(name, blocks)| read_device(capture, name, &blocks))
        .collect();

    let mut devices: BTreeMap<_, (Gathered, Vec<Parse>)> = BTreeMap::new();
    let mut second_hand = Vec::new();
    for (own, parses, others) in read {
        devices.insert(natural_key(&own.device.name), (own, parses));
        second_hand.extend(others);
    }
    for other in second_hand {
        match devices.get_mut(&natural_key(&other.device.name)) {
            Some((own, _)) => own.underlay(other),
            None => drop(devices.insert(natural_key(&other.device.name), (other, Vec::new()))),
        }
    }
    fabric.parses.reserve_exact(devices.values().map(|(_, parses)| parses.len()).sum());
    fabric.ports.reserve_exact(devices.values().map(|(own, _)| own.ports.len()).sum());
    for (gathered, parses) in devices.into_values() {
        let device = fabric.devices.len();
        fabric.parses.extend(parses.into_iter().map(|parse| Parse { device, ..parse }));
        add(fabric, gathered);
    }
    fabric.parses.sort_unstable_by_key(|parse| (parse.block, parse.line));
}

/// The device itself, how its blocks parsed, and what its outputs say of other devices.
fn read_device<'a>(
    capture: &'a Capture,
    name: String,
    blocks: &[usize],
) -> (Gathered<'a>, Vec<Parse>, Vec<Gathered<'a>>) {
    let mut samples = Vec::new();
    let mut parses = Vec::with_capacity(blocks.len());
    let mut failure = None;
    for &index in blocks {
        let block = &capture.blocks[index];
        if let Outcome::Failed(why) = &block.outcome {
            failure.get_or_insert_with(|| why.clone());
        }
        for parsed in parse_block(capture, block, roce_parsers::parse_known) {
            let Parsed { view, status, line, message, records } = parsed;
            let message = message.map(|message| message.into_owned());
            parses.push(Parse { block: index, device: 0, view, status, line, message });
            if !records.is_empty() {
                samples.push(Sample::new(index, block, view, records));
            }
        }
    }
    let (mut own, others) = things::file(name, timeline::order(samples));
    let understood = |parse: &Parse| matches!(parse.status, Status::Read | Status::Partial);
    own.device.collected = parses.iter().any(understood);
    own.device.failure = failure.filter(|_| !own.device.collected);
    (own, parses, others)
}

fn add<'a>(fabric: &mut Fabric<'a>, gathered: Gathered<'a>) {
    let Gathered { device: data, mut ports, items } = gathered;
    let device = fabric.devices.len();
    let (first_port, first_item) = (fabric.ports.len(), fabric.items.len());
    ports.sort_by_cached_key(|port| natural_key(&port.name));
    fabric.ports.extend(ports.into_iter().map(|port| PortData { device, ..port }));
    fabric.items.extend(items.into_iter().map(|item| ItemData { device, ..item }));
    fabric.devices.push(DeviceData {
        ports: (first_port..fabric.ports.len()).collect(),
        items: (first_item..fabric.items.len()).collect(),
        ..data
    });
}
