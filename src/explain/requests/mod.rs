//! The commands that would settle what is open.

mod speller;
mod sweep;
mod tried;

use std::collections::HashSet;

pub(super) use sweep::openings;

use super::commands::{names_of, platform_at};
use crate::engine::{Ask, Asks};
use crate::evidence::PortId;
use crate::fabric::{Device, Fabric, Route};
use crate::facts::Place;
use crate::platform::{DeviceKind, Feature, Names, Platform, read};
use crate::report::{EVERY_DEVICE, Missing, Need, Report, Terminal};
use crate::rules::Rules;
use speller::{History, Speller};
use sweep::Sweep;

/// More ports of one device than this are asked for as all its ports.
const PORTS_NAMED: usize = 4;
/// Beside a request for the whole path, this many devices are named, the most pressing first.
const DEVICES_NAMED: usize = 12;

/// Fills in the report's `missing` and `needs`.
pub fn add<'a>(
    report: &mut Report,
    asks: Asks,
    rules: &'a Rules,
    fabric: &'a Fabric<'a>,
    route: Option<&Route>,
) {
    let asks: Vec<Ask> = asks.in_order().collect();
    if asks.is_empty() && !report.lacks_cause() {
        return;
    }
    report.needs = asks.iter().map(|ask| need(ask, fabric)).collect();
    let history = History::of(fabric, &asks);
    let kinds = DeviceKind::ALL.into_iter().filter(|_| report.lacks_cause());
    let mut sweeps: Vec<_> =
        kinds.flat_map(|kind| Sweep::all(kind, rules, fabric, &history)).collect();
    // Settings can be read on any day, but counters prove something only when all are read together.
    let is_counter = |ask: &Ask| {
        fabric.device(ask.device).command_platform().is_some_and(|it| it.is_counter(ask.read))
    };
    if !asks.is_empty() && !asks.iter().any(is_counter) && !sweeps.iter().any(|it| it.is_exploring)
    {
        sweeps.clear();
    }

    let route = route.filter(|route| route.connected);
    let is_on_path = |device: Device| route.is_none_or(|it| it.crosses(fabric, device.id, None));
    let by_device = asks.chunk_by(|a, b| a.device == b.device).filter(|own| {
        own.iter().any(|ask| !ask.routine) || is_on_path(fabric.device(own[0].device))
    });
    let most = if sweeps.is_empty() { usize::MAX } else { DEVICES_NAMED };
    let mut swept = HashSet::new();
    for own in by_device.take(most) {
        let device = fabric.device(own[0].device);
        let sweep = sweeps.iter().find(|sweep| suits(sweep, device));
        if let (Some(sweep), Some(_)) = (sweep, route) {
            swept.insert(device.id);
            report.missing.extend(sweep.on(device.name()));
        }
        let named = of_device(device, own, sweep, &history);
        report.missing.extend(named.into_iter().filter(|it| route.is_none() || !it.in_sweep));
    }
    for sweep in &sweeps {
        if route.is_none() {
            report.missing.extend(sweep.on(EVERY_DEVICE));
            continue;
        }
        let path = fabric.devices().filter(|&it| is_on_path(it) && !swept.contains(&it.id));
        let path = path.filter(|&device| suits(sweep, device));
        report.missing.extend(path.flat_map(|device| sweep.on(device.name())));
    }
}

/// The request for the whole path, whatever the diagnosis lacks.
pub fn whole_path<'a>(rules: &'a Rules, fabric: &'a Fabric<'a>) -> Vec<Missing> {
    let history = History::of(fabric, &[]);
    let sweep = |kind| Sweep::all(kind, rules, fabric, &history);
    let sweeps: Vec<_> = DeviceKind::ALL.into_iter().flat_map(sweep).collect();
    sweeps.iter().flat_map(|sweep| sweep.on(EVERY_DEVICE)).collect()
}

pub fn terminal(platform: &Platform) -> Terminal {
    let usual = Terminal::default();
    Terminal {
        clock: platform.spell(read::CLOCK, None, &Names::default()).pop().unwrap_or(usual.clock),
        cli_comment: platform.cli.as_ref().map(|cli| cli.comment.clone()),
        least_window: platform.least_window(),
    }
}

/// A read's commands, as part of the request for the whole path. A CLI takes one on a line, and
/// where QoS is set port by port, the reads share most of theirs.
fn lines(platform: &Platform, device: &str, read: &str, commands: &str) -> Vec<Missing> {
    let line = |command: &str| Missing {
        device: device.to_owned(),
        interface: None,
        read: read.to_owned(),
        on_switch: platform.runs_on() == DeviceKind::Switch,
        platform: platform.name.clone(),
        command: command.to_owned(),
        twice: platform.is_counter(read),
        why: "to find the cause".to_owned(),
        in_sweep: true,
        terminal: terminal(platform),
    };
    match platform.lacks(Feature::RoceMode) || platform.cli.is_some() {
        true => commands.split("; ").map(line).collect(),
        false => vec![line(commands)],
    }
}

fn suits(sweep: &Sweep, device: Device) -> bool {
    device.command_platform().is_some_and(|platform| platform.id == sweep.platform.id)
}

fn need(ask: &Ask, fabric: &Fabric) -> Need {
    let name = |port: &Option<PortId>| Some(fabric.port((*port)?).name().to_owned());
    Need {
        device: fabric.device(ask.device).name().to_owned(),
        read: ask.read.to_owned(),
        ports: ask.ports.iter().map(name).collect::<Option<_>>().unwrap_or_default(),
    }
}

/// What the diagnosis lacks of one device. A read that the sweep makes is given in its words.
fn of_device<'a>(
    device: Device<'a>,
    asks: &[Ask],
    sweep: Option<&Sweep>,
    history: &History<'a>,
) -> Vec<Missing> {
    let (fabric, tried) = (device.fabric, [history.tried_on(device)]);
    let mut missing: Vec<Missing> = Vec::new();
    for Ask { read, ports, why, routine, .. } in asks {
        let swept = sweep.and_then(|sweep| sweep.command(read));
        if *routine && swept.is_none() && sweep.is_some_and(|sweep| sweep.is_exploring) {
            continue;
        }
        let is_all = swept.is_some() || ports.len() > PORTS_NAMED || ports.contains(&None);
        for &port in ports {
            let place = Place { device: device.id, port };
            // What a switch or a NIC of no known platform would answer could not be read.
            let Some(platform) = platform_at(fabric, place) else { continue };
            let speller = Speller { platform, release: device.release(), tried: &tried };
            let for_all = || swept.cloned().or_else(|| speller.command(read, &Names::default()));
            // A site's own platform has no loop over its ports, so each is named.
            let for_all = is_all.then(for_all).flatten();
            let is_done = for_all.is_some();
            let command = for_all.or_else(|| speller.command(read, &names_of(fabric, place)));
            let Some(command) = command else { continue };
            let interface = port.map(|port| fabric.port(port).name().to_owned());
            let is_own = |name: &String| {
                let names = names_of(fabric, place);
                let mut all =
                    [names.port, names.netdev, names.rdma, names.pci].into_iter().flatten();
                !name.is_empty() && !is_done && all.any(|name| command.contains(name))
            };
            let interface = interface.filter(is_own);
            let in_sweep = sweep.is_some_and(|it| it.reads.iter().any(|(_, own)| *own == command));
            for line in lines(platform, device.name(), read, &command) {
                if missing
                    .iter()
                    .all(|earlier| (&earlier.command, earlier.twice) != (&line.command, line.twice))
                {
                    missing.push(Missing {
                        interface: interface.clone(),
                        in_sweep,
                        why: why.clone(),
                        ..line
                    });
                }
            }
            if is_done {
                break;
            }
        }
    }
    missing
}
