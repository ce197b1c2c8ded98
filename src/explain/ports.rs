//! Tables of ports, with the numbers that one team shows another.

use std::cmp::Reverse;

use rayon::prelude::*;

use super::quotes::locate;
use crate::evidence::known::{Known, sum};
use crate::fabric::{Count, Fabric, Flow, Port, Route};
use crate::facts::Place;
use crate::phrases::some_of;
use crate::report::Section;
use crate::units;

const WORST: usize = 5;
const ROWS: usize = 8;

/// With fewer ports, the proof says it all.
const FEWEST_PORTS: usize = 3;

/// Of the parallel links of one hop.
const LINKS_IN_A_HOP: usize = 2;

const COLUMNS: [&str; 9] =
    ["Port", "Cabled to", "Tx Gb/s", "Rx Gb/s", "PFC rx", "PFC tx", "ECN marks", "Drops", "CRC"];

const KEY: &str = "RoCE in the window. PFC is the share of the time paused (rx) and pausing (tx). \
                   A dash was not read, or is not counted there.";

/// `named` is the place of the first finding.
pub fn sections<'a>(
    fabric: &'a Fabric<'a>,
    named: Option<Place>,
    route: Option<&Route>,
) -> Vec<Section> {
    let path = route.filter(|route| route.connected).and_then(|route| path(fabric, route));
    let mut all: Vec<_> = path.into_iter().chain(busiest_and_worst(fabric, named)).collect();
    all.last_mut().into_iter().for_each(|last| last.notes.push(KEY.to_owned()));
    all
}

fn value(known: Known<f64>) -> Option<f64> {
    known.ok().map(|known| known.value)
}

/// A switch port with one direction unread is not known to have dropped nothing.
fn drops(port: Port) -> Option<f64> {
    let own = [Flow::In, Flow::Out].map(|flow| port.drops(flow).ok());
    let is_whole = port.on_host() || own.iter().all(Option::is_some);
    sum(own.into_iter().flatten()).map(|drops| drops.value).filter(|&it| it > 0.0 || is_whole)
}

/// Loss counts before pause, and pause that is too little to matter does not count.
fn harm(port: Port) -> (u64, u64) {
    let lost = drops(port).unwrap_or(0.0) + value(port.link_errors(Port::moved)).unwrap_or(0.0);
    let pause = [Flow::In, Flow::Out].into_iter().filter_map(|it| value(port.own_pause_share(it)));
    let pause = pause.filter(|&share| share > port.fabric.thresholds.quiet).fold(0.0, f64::max);
    (lost as u64, (pause * 1e3) as u64)
}

/// Mb/s, in the busier direction.
fn load(port: Port) -> u64 {
    let rates = [Flow::In, Flow::Out].into_iter().filter_map(|flow| value(port.roce_rate(flow)));
    (rates.fold(0.0, f64::max) * 1e3) as u64
}

fn busiest_and_worst<'a>(fabric: &'a Fabric<'a>, named: Option<Place>) -> Option<Section> {
    let ports = (0..fabric.port_count()).into_par_iter().map(|id| fabric.port(id));
    let counted = ports.filter(|port| port.is_live() && port.readings().has_window());
    let mut all: Vec<_> = counted.map(|port| (port.id, harm(port), load(port))).collect();
    let count = all.len();
    if count < FEWEST_PORTS {
        return None;
    }
    let is_named = |id| named.is_some_and(|place| place.port == Some(id));
    let mut chosen = Vec::new();
    while chosen.len() < ROWS && !all.is_empty() {
        let by_harm = chosen.len() < WORST;
        let rank = |&at: &usize| {
            let (id, harm, load) = all[at];
            (is_named(id), if by_harm { harm } else { (0, 0) }, load, Reverse(id))
        };
        let port = fabric.port(all.swap_remove((0..all.len()).max_by_key(rank)?).0);
        chosen.push(row(port));
    }
    Some(table(format!("Worst and busiest ports, of {count}"), chosen, Vec::new()))
}

/// Both ends of each hop's worst links, from the first host to the second.
fn path<'a>(fabric: &'a Fabric<'a>, route: &Route) -> Option<Section> {
    let mut hops = route.hops(fabric);
    let (from, to) = (hops.first()?[0].0.device().name(), hops.last()?[0].1.device().name());
    let reached = hops.iter().map(|links| {
        let names: std::collections::BTreeSet<_> =
            links.iter().map(|(_, far)| far.device().name().to_owned()).collect();
        some_of(names.into_iter(), 3)
    });
    let way = [from.to_owned()].into_iter().chain(reached).collect::<Vec<_>>().join(" > ");
    let mut notes = vec![format!("{way}.")];
    if hops.iter().any(|links| links.len() > LINKS_IN_A_HOP) {
        let links: usize = hops.iter().map(Vec::len).sum();
        notes[0] +=
            &format!(" Of its {links} links, the worst {LINKS_IN_A_HOP} of each hop are shown.");
    }
    let mut rows = Vec::new();
    for links in &mut hops {
        links.sort_by_cached_key(|&(near, far)| Reverse((harm(near).max(harm(far)), load(near))));
        rows.extend(
            links.iter().take(LINKS_IN_A_HOP).flat_map(|&(near, far)| [row(near), row(far)]),
        );
    }
    Some(table(format!("Path from {from} to {to}"), rows, notes))
}

fn table(title: String, rows: Vec<Vec<String>>, notes: Vec<String>) -> Section {
    Section { title, columns: COLUMNS.map(String::from).into(), rows, notes, ..Section::default() }
}

fn row(port: Port) -> Vec<String> {
    let name = |port: Port| {
        locate(port.fabric, Place { device: port.data().device, port: Some(port.id) }).to_string()
    };
    let cell = |value: Option<f64>, spell: fn(f64) -> String| value.map_or("-".into(), spell);
    let pause = |share: Known<f64>| {
        let sign = if share.is_ok_and(|share| share.is_bound()) { "<=" } else { "" };
        format!("{sign}{}", cell(value(share), units::percent))
    };
    let rate = |flow| cell(value(port.roce_rate(flow)), |rate| format!("{rate:.1}"));
    vec![
        name(port),
        port.linked().map_or("-".into(), name),
        rate(Flow::Out),
        rate(Flow::In),
        pause(port.paused()),
        pause(port.pausing()),
        cell(value(port.moved(Count::Marks)), units::count),
        cell(drops(port), units::count),
        cell(value(port.link_errors(Port::moved)), units::count),
    ]
}
