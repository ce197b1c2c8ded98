//! Names the switches, NICs and counter dumps that no platform can read.

use std::collections::BTreeMap;

use roce_parsers::Status;

use crate::evidence::{Parse, is_counter_dump};
use crate::fabric::Fabric;
use crate::phrases::{one_line, some_of};

const MOST_NAMED: usize = 4;

pub fn notes(fabric: &Fabric) -> Vec<String> {
    let switches = fabric.devices().filter_map(|it| Some((it.blind_spot()?, it.name().to_owned())));
    let nics = fabric.ports().filter(|port| port.on_host());
    let nics = nics.filter_map(|nic| Some((nic.blind_spot()?, nic.label())));
    let mut alike: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    switches.chain(nics).for_each(|(seems, name)| alike.entry(seems).or_default().push(name));
    let note = |(seems, names): (&str, Vec<String>)| {
        let each = if names.len() == 1 { "" } else { "each of " };
        format!(
            "Blind spot: {each}{} seems to be {}. That platform is not read, so nothing there was \
             compared or ruled out, and no command is given for it. Send its PFC, ECN, discard and CRC \
             counters, read twice, and its QoS settings, to be judged by hand.",
            some_of(names.into_iter(), MOST_NAMED),
            one_line(seems),
        )
    };
    alike.into_iter().map(note).chain(unused_dumps(fabric)).collect()
}

fn unused_dumps(fabric: &Fabric) -> Option<String> {
    let is_unused = |parse: &&Parse| {
        is_counter_dump(parse.view)
            && matches!(parse.status, Status::Read | Status::Partial)
            && fabric.device(parse.device).data().empty_outputs.contains(&parse.block)
    };
    let name = |parse: &Parse| {
        let device = fabric.device(parse.device).name();
        match &fabric.capture.blocks[parse.block].command {
            Some(command) => format!("`{command}` on {device}"),
            None => format!("a paste from {device}"),
        }
    };
    let mut dumps: Vec<_> = fabric.parses.iter().filter(is_unused).map(name).collect();
    dumps.sort();
    dumps.dedup();
    (!dumps.is_empty()).then(|| {
        let dumps = some_of(dumps.into_iter(), MOST_NAMED);
        format!("No counter has a known name, so none was used, in {dumps}.")
    })
}
