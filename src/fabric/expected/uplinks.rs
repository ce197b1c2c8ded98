//! Leaves with fewer uplinks than the other leaves of their spines.

use std::collections::{BTreeMap, BTreeSet};

use super::{Departs, Departure};
use crate::evidence::DeviceId;
use crate::evidence::known::{Lines, Proven};
use crate::fabric::peers::commonest;
use crate::fabric::{Device, Direction, Fabric, Port, SettingValue, adapters};

struct Leaf<'a> {
    switch: Device<'a>,
    uplinks: Vec<Port<'a>>,
    /// Gb/s, up and towards hosts. A speed that was not read counts as 1.
    up: f64,
    down: f64,
}

impl<'a> Leaf<'a> {
    fn of(switch: Device<'a>) -> Option<Self> {
        if switch.data().tier != Some(0) || !switch.lists_all_ports() {
            return None;
        }
        let leading = |way| switch.live_ports().filter(move |port| port.direction() == way);
        let speed = |port: Port| port.speed().map_or(1.0, |speed| speed.value);
        let [up, down] = [Direction::Up, Direction::Host].map(|way| leading(way).map(speed).sum());
        let uplinks: Vec<_> = leading(Direction::Up).collect();
        (!uplinks.is_empty()).then_some(Self { switch, uplinks, up, down })
    }

    fn spines(&self) -> impl Iterator<Item = DeviceId> {
        self.uplinks.iter().filter_map(|port| Some(port.linked()?.data().device))
    }
}

pub fn short(fabric: &Fabric) -> Vec<Departure> {
    let leaves: Vec<Leaf> = fabric.devices().filter_map(Leaf::of).collect();
    let mut under: BTreeMap<DeviceId, Vec<&Leaf>> = BTreeMap::new();
    for leaf in &leaves {
        let spines: BTreeSet<_> = leaf.spines().collect();
        spines.into_iter().for_each(|spine| under.entry(spine).or_default().push(leaf));
    }
    let all: Vec<&Leaf> = leaves.iter().collect();
    let against_peers = |leaf: &Leaf| {
        // Two leaves cannot outvote each other, so the other rails' leaves decide.
        let pod = leaf.spines().map(|spine| &under[&spine]).find(|pod| pod.len() > 2);
        compare(leaf, pod.unwrap_or(&all))
    };
    leaves.iter().filter_map(against_peers).collect()
}

fn compare(leaf: &Leaf, peers: &[&Leaf]) -> Option<Departure> {
    let usual = commonest(peers.iter().map(|peer| peer.uplinks.len()))?;
    if leaf.uplinks.len() >= usual {
        return None;
    }
    let whole: Vec<_> = peers.iter().filter(|peer| peer.uplinks.len() == usual).collect();
    let model = whole.first().filter(|it| 2 * whole.len() > peers.len() && leaf.up < it.up)?;
    // The ports that would be the missing uplinks, were this leaf cabled as the others are.
    let is_elsewhere_an_uplink = |port: &Port| {
        let has_it = |peer: &&&&Leaf| peer.uplinks.iter().any(|it| it.name() == port.name());
        2 * whole.iter().filter(has_it).count() > whole.len()
    };
    let others = leaf.switch.ports().filter(|port| leaf.uplinks.iter().all(|it| it.id != port.id));
    let (dark, lit): (Vec<_>, Vec<_>) =
        others.filter(is_elsewhere_an_uplink).partition(|port| port.is_down());
    // A port that is up may lead to a spine that LLDP does not show.
    let unheard = lit.iter().filter(|port| port.linked().is_none_or(Port::on_switch)).count();
    if leaf.uplinks.len() + unheard >= usual {
        return None;
    }
    let down = dark.iter().filter_map(|&port| Some(adapters::is_down(port).ok()?.lines));
    let heard = leaf.uplinks.iter().filter_map(|port| Some(port.peer().ok()?.lines));
    let count = SettingValue::Number(leaf.uplinks.len() as f64);
    Some(Departure {
        device: leaf.switch.id,
        port: dark.first().map(|port| port.id),
        kind: Departs::Uplinks,
        setting: ("", ""),
        value: Proven::new(count, down.chain(heard.take(2)).fold(Lines::default(), Lines::and)),
        expected: SettingValue::Number(usual as f64),
        source: format!("{} other leaves", whole.len()),
        may_be_meant: dark.is_empty() || leaf.down / leaf.up <= model.down / model.up,
    })
}
