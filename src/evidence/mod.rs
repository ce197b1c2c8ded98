//! What the outputs say, filed under devices, ports and items, each value with its line.

mod aliases;
mod alike;
mod by_field;
mod clipped;
mod counter;
mod group;
mod identify;
pub mod intervals;
pub mod known;
mod model;
pub mod named;
mod names;
mod nics;
mod readings;
mod repeats;
pub mod series;
mod timeline;
mod window;

use std::collections::BTreeMap;

use rayon::prelude::*;
use roce_parsers::{Input, Parsed, Status};

pub use identify::is_counter_dump;
pub use model::{Change, DeviceData, DeviceId, ItemData, ItemId, Parse, PortData, PortId};
pub use names::natural_key;
pub use readings::{Counter, Reading, Readings};

use crate::capture::{Block, Capture, Outcome, phase};
use crate::platform::Platforms;
use alike::Alike;
use group::Gathered;
use named::{Log, Named};
use repeats::Repeats;
use timeline::Sample;

#[derive(Default)]
pub struct Evidence<'a> {
    /// In the order of the capture's blocks.
    pub parses: Vec<Parse>,
    /// Sorted by name, so that the order of the files changes nothing.
    pub devices: Vec<DeviceData<'a>>,
    pub ports: Vec<PortData<'a>>,
    pub items: Vec<ItemData<'a>>,
}

const _: () = assert!(Block::TYPED == roce_parsers::Entry::TYPED);

/// The parsers' view of a block.
pub fn parse_block<'a>(
    capture: &'a Capture,
    block: &'a Block,
    parse: impl FnOnce(&Input<'a>) -> Vec<Parsed<'a>>,
) -> Vec<Parsed<'a>> {
    let (command, text) = (block.command.as_deref(), capture.output(block));
    let mut outputs = parse(&Input { command, text, cut: block.cut });
    for parsed in &mut outputs {
        parsed.name_line_in_file(|line| block.line_number(line));
        clipped::doubt(parsed, block, &capture.sources[block.source].clipped);
    }
    outputs
}

pub fn gather_on<'a>(
    capture: &'a Capture,
    named: &Named,
    platforms: &'a Platforms,
) -> Evidence<'a> {
    let (mut evidence, alike) = (Evidence::default(), Alike::default());
    let (mut devices, second_hand): (Vec<_>, Vec<_>) = names::blocks_by_device(capture)
        .into_par_iter()
        // A switch has a hundred times a host's output, and switches sort next to each other.
        .with_max_len(1)
        .map(|(name, blocks)| read_device(capture, named, platforms, &alike, name, &blocks))
        .unzip();

    let keys = devices.iter().map(|(own, _)| natural_key(&own.device.name));
    let mut places: BTreeMap<_, usize> = keys.zip(0..).collect();
    for other in second_hand.into_iter().flatten() {
        let place = *places.entry(natural_key(&other.device.name)).or_insert(devices.len());
        match devices.get_mut(place) {
            Some((own, _)) => own.underlay(other),
            None => devices.push((other, Vec::new())),
        }
    }
    devices
        .par_iter_mut()
        .for_each(|(own, _)| own.ports.sort_by_cached_key(|it| natural_key(&it.name)));
    evidence.devices.reserve_exact(devices.len());
    evidence.parses.reserve_exact(devices.iter().map(|(_, parses)| parses.len()).sum());
    evidence.ports.reserve_exact(devices.iter().map(|(own, _)| own.ports.len()).sum());
    for place in places.into_values() {
        let (gathered, parses) = std::mem::take(&mut devices[place]);
        let device = evidence.devices.len();
        evidence.parses.extend(parses.into_iter().map(|parse| Parse { device, ..parse }));
        add(&mut evidence, gathered);
    }
    evidence.parses.sort_by_key(|parse| (parse.block, parse.line));
    evidence
}

/// The device itself, how its blocks parsed, and what its outputs say of other devices.
fn read_device<'a>(
    capture: &'a Capture,
    named: &Named,
    platforms: &'a Platforms,
    alike: &Alike<'a>,
    name: String,
    blocks: &[usize],
) -> ((Gathered<'a>, Vec<Parse>), Vec<Gathered<'a>>) {
    let mut samples = Vec::with_capacity(blocks.len());
    let mut parses = Vec::with_capacity(blocks.len());
    let (mut failure, mut parser, mut repeats) = (None, named.parser(), Repeats::default());
    let (mut empty_outputs, mut strange_dumps) = (Vec::new(), Vec::new());
    for &index in blocks {
        let block = &capture.blocks[index];
        if let Outcome::Failed(why) = &block.outcome {
            failure.get_or_insert_with(|| why.clone());
        }
        let parse = |input: &Input<'a>| match block.phase.as_deref() {
            Some(phase::INCAST) => parser.parse_under_incast(input),
            _ => repeats.of(input, &samples).map(|repeat| vec![repeat]).unwrap_or_else(|| {
                let outputs = alike.parse(input, || parser.parse(input));
                repeats.note(input, &outputs, samples.len());
                outputs
            }),
        };
        for parsed in parse_block(capture, block, parse) {
            let Parsed { view, status, line, message, records } = parsed;
            let message = message.map(Box::from);
            parses.push(Parse { block: index, device: 0, view, status, line, message });
            if is_counter_dump(view) && !records.iter().any(identify::has_field) {
                let whole = parse_block(capture, block, roce_parsers::parse).into_iter();
                strange_dumps.extend(whole.filter(|it| it.line == line).flat_map(|it| it.records));
            }
            if records.is_empty() {
                empty_outputs.push(index);
            } else {
                samples.push(Sample::new(index, block, view, records));
            }
        }
    }
    let switch = identify::switch(platforms, capture, &parses, &samples);
    if switch.platform().is_some_and(|it| it.names.ports.is_some()) {
        aliases::resolve(&mut samples);
    }
    identify::claim_ports(&switch, &mut samples);
    let moments = timeline::order(&mut samples);
    let (mut own, others) = group::file(name, &capture.hosts, &samples, &moments);
    identify::device(platforms, switch, &samples, &strange_dumps, &mut own);
    own.device.empty_outputs = empty_outputs;
    let understood = |parse: &Parse| matches!(parse.status, Status::Read | Status::Partial);
    own.device.collected = parses.iter().any(understood);
    own.device.logs.extend(
        parses.iter().filter(|parse| understood(parse)).filter_map(|parse| Log::of(parse.view)),
    );
    own.device.failure = failure.filter(|_| !own.device.collected);
    ((own, parses), others)
}

fn add<'a>(evidence: &mut Evidence<'a>, gathered: Gathered<'a>) {
    let Gathered { device: data, ports, items } = gathered;
    let device = evidence.devices.len();
    let (first_port, first_item) = (evidence.ports.len(), evidence.items.len());
    evidence.ports.extend(ports.into_iter().map(|port| PortData { device, ..port }));
    evidence.items.extend(items.into_iter().map(|item| ItemData { device, ..item }));
    evidence.devices.push(DeviceData {
        ports: (first_port..evidence.ports.len()).collect(),
        items: (first_item..evidence.items.len()).collect(),
        ..data
    });
}
