//! What the report says of the evidence itself.

use super::quote;
use crate::fabric::known::Line;
use crate::fabric::{Fabric, Reading, Route};
use crate::phrases::{plural, some_of};
use crate::report::{Input, InputStatus, Location, SettingChange, Window};
use crate::units;

/// The span of the device whose readings lie furthest apart, of those read last.
pub fn window(fabric: &Fabric) -> Option<Window> {
    let spans = || fabric.devices().filter_map(|device| device.data().span).filter(|(a, b)| a < b);
    let newest = spans().map(|(start, _)| start).max()?;
    let current = spans().filter(|&(_, end)| end >= newest);
    let (start, end) = current.max_by_key(|&(start, end)| (end.0 - start.0, start))?;
    Some(Window {
        start: start.to_string(),
        end: end.to_string(),
        seconds: end.seconds_since(start),
    })
}

pub fn changes(fabric: &Fabric) -> Vec<SettingChange> {
    let cite =
        |reading: &Reading| quote(fabric, Line { block: reading.block, line: reading.entry.line });
    let of_device = |device: crate::fabric::Device<'_>| -> Vec<SettingChange> {
        let changes = device.data().changes.iter().map(|change| SettingChange {
            at: Location {
                device: device.name().to_owned(),
                interface: change.port.clone().filter(|p| !p.is_empty()),
            },
            setting: change.after.entry.label.to_string(),
            before: cite(&change.before),
            after: cite(&change.after),
        });
        let mut changes: Vec<_> = changes.collect();
        changes.sort_by_key(|change| (change.at.interface.is_some(), change.after.line));
        changes.dedup_by(|a, b| a.after == b.after);
        changes
    };
    fabric.devices().flat_map(of_device).collect()
}

pub fn healthy(fabric: &Fabric) -> String {
    let live = || fabric.ports().filter(|port| port.is_live() && port.device().data().collected);
    let read = live().filter(|port| port.readings().has_window()).count();
    let scope = if read == live().count() {
        plural(read, "port")
    } else {
        format!("{read} of {} ports", live().count())
    };
    let unread = match (live().any(|port| port.on_switch()), live().any(|port| port.on_host())) {
        (true, false) => " No host was read.",
        (false, true) => " No switch was read.",
        _ => "",
    };
    format!("RoCE moved with no harmful pause or loss on the {scope} read, in this window.{unread}")
}

pub fn about_evidence(fabric: &Fabric, inputs: &[Input], route: Option<&Route>) -> Vec<String> {
    let mut notes = Vec::new();
    let mut note_devices = |names: Vec<String>, what: &str| {
        if !names.is_empty() {
            notes.push(format!("{what}: {}.", some_of(names.into_iter(), 4)));
        }
    };
    let named = |test: fn(&crate::fabric::DeviceData) -> bool| {
        fabric
            .devices()
            .filter(|device| test(device.data()))
            .map(|device| device.name().to_owned())
            .collect()
    };
    let unreached = fabric
        .devices()
        .filter_map(|d| Some(format!("{} ({})", d.name(), d.data().failure.as_ref()?)));
    note_devices(unreached.collect(), "Not reached");
    note_devices(
        named(|data| data.reset.is_some()),
        "Counters went down, so no delta crosses that point on",
    );
    note_devices(
        named(|data| data.is_switch && !data.collected && data.failure.is_none()),
        "Switches named but not read",
    );

    notes.extend(super::losses::notes(fabric));

    let has_own_note = |input: &Input| {
        let is_why = |why: &str| notes.iter().any(|note| note.ends_with(&format!(": {why}.")));
        input.message.as_deref().is_some_and(is_why)
    };
    let failed = |input: &&Input| {
        input.status == InputStatus::DeviceError
            && !has_own_note(input)
            && fabric.device_named(&input.device).is_none_or(|d| d.data().failure.is_none())
    };
    let failures: Vec<_> = inputs
        .iter()
        .filter(|input| input.status == InputStatus::DeviceError)
        .take(1000)
        .filter(failed)
        .collect();
    if let Some(first) = failures.first() {
        let message = first.message.as_deref().unwrap_or("an error").trim_end_matches('.');
        let command =
            if first.command.is_empty() { String::new() } else { format!(" `{}`", first.command) };
        let more = if failures.len() > 1 {
            format!(" Errors in all: {}.", failures.len())
        } else {
            String::new()
        };
        notes.push(format!("On {}{command} failed: {message}.{more}", first.device));
    }
    notes.extend(unused_files(inputs));
    if let Some(seconds) = fabric.estimated_window() {
        notes.push(format!(
            "Some readings carry no time. Their window is taken as {}, the least that fits the traffic, so shares are upper bounds.",
            units::seconds(seconds)
        ));
    }
    if route.is_some_and(|route| !route.connected) {
        notes.push("The cabling in evidence does not join the two hosts, so only their own findings rank first.".into());
    }
    notes
}

/// The files in which nothing was understood.
fn unused_files(inputs: &[Input]) -> Vec<String> {
    let unused =
        |file: &&[Input]| file.iter().all(|input| input.status == InputStatus::Unrecognised);
    let describe = |file: &[Input]| {
        let cause = file[0].message.as_deref().unwrap_or("it holds no output that is known");
        format!("{}:{} was not used: {cause}.", file[0].source, file[0].line)
    };
    inputs.chunk_by(|a, b| a.source == b.source).filter(unused).map(describe).collect()
}
