//! What the report says of the evidence itself.

use std::collections::HashSet;

use super::quotes::quote;
use crate::evidence::known::Line;
use crate::evidence::{DeviceData, Reading};
use crate::fabric::{Device, Fabric, Route};
use crate::phrases::{plural, some_of};
use crate::report::{Input, InputStatus, Location, SettingChange};
use crate::units;

const MOST_ERRORS_COUNTED: usize = 1000;

pub fn changes(fabric: &Fabric) -> Vec<SettingChange> {
    let cite =
        |reading: &Reading| quote(fabric, Line { block: reading.block, line: reading.entry.line });
    let of_device = |device: Device<'_>| -> Vec<SettingChange> {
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

pub fn about_evidence(fabric: &Fabric, inputs: &[Input], route: Option<&Route>) -> Vec<String> {
    let mut notes = Vec::new();
    let mut note_devices = |names: Vec<String>, what: &str| {
        if !names.is_empty() {
            notes.push(format!("{what}: {}.", some_of(names.into_iter(), 4)));
        }
    };
    let named = |test: fn(&DeviceData) -> bool| {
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
        named(|data| {
            data.is_switch
                && !data.collected
                && data.failure.is_none()
                && data.identity.foreign().is_none()
        }),
        "Switches named but not read",
    );

    notes.extend(fabric.expected.notes.clone());
    notes.extend(super::stand_ins::notes(fabric));
    notes.extend(super::failed_reads::notes(fabric));

    notes.extend(failed_commands(fabric, inputs, &notes));
    notes.extend(unused_files(fabric, inputs));
    if let Some(seconds) = fabric.estimated_window() {
        notes.push(format!(
            "Some readings carry no time. Their window is taken as {}, from the traffic on their links, so their shares and rates are estimates.",
            units::seconds(seconds)
        ));
    }
    if route.is_some_and(|route| !route.connected) {
        notes.push("The cabling in evidence does not join the two hosts, so only their own findings rank first.".into());
    }
    notes
}

/// The first error that cost any evidence and has no note yet, and how many there are.
fn failed_commands(fabric: &Fabric, inputs: &[Input], notes: &[String]) -> Option<String> {
    let has_own_note = |input: &Input| {
        let is_why = |why: &str| notes.iter().any(|note| note.ends_with(&format!(": {why}.")));
        input.message.as_deref().is_some_and(is_why)
            || fabric.device_named(&input.device).is_some_and(|it| it.data().failure.is_some())
    };
    // Tried again at once, as it was or without its last options, and then understood.
    let was_made_good = |input: &Input, later: &[Input]| {
        let mut retries = later.iter().take_while(|next| {
            let options = input.command.strip_prefix(&*next.command);
            next.device == input.device
                && options.is_some_and(|it| it.is_empty() || it.starts_with(" -"))
        });
        !input.command.is_empty() && retries.any(|retry| retry.status == InputStatus::Read)
    };
    let errors = inputs.iter().enumerate().filter(|(_, it)| it.status == InputStatus::DeviceError);
    let mut failures = errors
        .take(MOST_ERRORS_COUNTED)
        .filter(|&(at, input)| !has_own_note(input) && !was_made_good(input, &inputs[at + 1..]));
    let (_, first) = failures.next()?;
    let message = first.message.as_deref().unwrap_or("an error").trim_end_matches('.');
    let command =
        if first.command.is_empty() { String::new() } else { format!(" `{}`", first.command) };
    let more = match failures.count() {
        0 => String::new(),
        count => format!(" So did {}.", plural(count, "other command")),
    };
    Some(format!("On {}{command} failed: {message}.{more}", first.device))
}

/// The files in which nothing was understood, but for those that are already named as lost.
fn unused_files(fabric: &Fabric, inputs: &[Input]) -> Vec<String> {
    let lost = fabric.capture.skipped.iter().filter(|file| file.is_loss());
    let lost: HashSet<&str> = lost.map(|file| file.path.as_str()).collect();
    let unused =
        |file: &&[Input]| file.iter().all(|input| input.status == InputStatus::Unrecognised);
    let describe = |file: &[Input]| {
        let cause = file[0].message.as_deref().unwrap_or("it holds no output that is known");
        format!("{}:{} was not used: {cause}.", file[0].source, file[0].line)
    };
    inputs
        .chunk_by(|a, b| a.source == b.source)
        .filter(unused)
        .filter(|file| !lost.contains(&*file[0].source))
        .map(describe)
        .collect()
}
