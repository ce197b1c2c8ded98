//! The command for a read, as a person would type it at one place.

use crate::fabric::{Device, Fabric};
use crate::facts::Place;
use crate::platform::{DeviceKind, Names, Platform, Spelling};
use crate::rules::Rules;

pub fn kind_of(fabric: &Fabric, place: Place) -> DeviceKind {
    let of_device = fabric.device(place.device).data().is_switch;
    match place.port.map_or(of_device, |port| fabric.port(port).on_switch()) {
        true => DeviceKind::Switch,
        false => DeviceKind::Host,
    }
}

/// Whose commands apply at a place. None on a switch or a NIC of no known platform.
pub fn platform_at<'a>(fabric: &'a Fabric<'a>, place: Place) -> Option<&'a Platform> {
    match place.port {
        Some(port) => fabric.port(port).platform(),
        None => fabric.device(place.device).command_platform(),
    }
}

pub fn names_of<'a>(fabric: &'a Fabric<'a>, place: Place) -> Names<'a> {
    place.port.map(|port| fabric.port(port).names()).unwrap_or_default()
}

/// The commands for a read at a place, on one line. Empty when its platform has none.
pub fn spell(rules: &Rules, fabric: &Fabric, read: &str, place: Place) -> (DeviceKind, String) {
    let (kind, lines) = spell_lines(rules, fabric, read, place);
    (kind, first_line(&lines))
}

/// Of a read's commands, the first shows the most.
pub fn first_line(lines: &str) -> String {
    lines.lines().next().unwrap_or_default().to_owned()
}

/// As [`spell`], with a line for each command where a switch's CLI takes only one at a time.
pub fn spell_lines(
    rules: &Rules,
    fabric: &Fabric,
    read: &str,
    place: Place,
) -> (DeviceKind, String) {
    let (kind, device) = (kind_of(fabric, place), fabric.device(place.device));
    // Linux's own tools work on any NIC.
    let of_host = (kind == DeviceKind::Host).then(|| &**rules.platforms.host());
    let Some(platform) = platform_at(fabric, place).or(of_host) else {
        return (kind, String::new());
    };
    let spellings = platform.spellings(read, device.release(), &names_of(fabric, place));
    let best = spellings.iter().find(|spelling| !was_fruitless(spelling, device));
    let commands = best.or(spellings.first()).map_or(&[][..], |it| &it.commands);
    (kind, commands.join(if platform.cli.is_some() { "\n" } else { "; " }))
}

/// Whether a form that only some devices answer was tried on this one, and gave nothing.
fn was_fruitless(spelling: &Spelling, device: Device) -> bool {
    let blocks = device.data().empty_outputs.iter().map(|&it| &device.fabric.capture.blocks[it]);
    let mut tried = blocks.filter_map(|block| block.command.as_deref());
    spelling.form.expect.is_some()
        && tried.any(|tried| spelling.commands.iter().any(|it| it == tried))
}
