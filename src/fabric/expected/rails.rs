//! NICs on the wrong rail. Where each leaf serves one NIC of many hosts, a stray stands out by name.

use std::collections::{BTreeMap, HashMap};

use super::{Departs, Departure, text};
use crate::evidence::DeviceId;
use crate::fabric::peers::commonest;
use crate::fabric::{Device, Fabric, Port};
use crate::phrases::plural;

/// A host's NICs by name, each with the leaf that it is cabled to.
type Cabled<'a> = BTreeMap<&'a str, (Port<'a>, DeviceId)>;

/// The members of a bond may change places.
fn cabled(host: Device) -> Cabled {
    let named = host.live_ports().filter(|nic| nic.on_host() && !nic.name().is_empty());
    let to_leaf = named.filter_map(|nic| Some((nic, nic.linked().filter(|it| it.on_switch())?)));
    let single = to_leaf.filter(|(nic, port)| nic.bond().is_none() && port.bond().is_none());
    single.map(|(nic, port)| (nic.name(), (nic, port.data().device))).collect()
}

pub fn strays(fabric: &Fabric) -> Vec<Departure> {
    let mut hosts: Vec<Cabled> = fabric.devices().map(cabled).filter(|it| it.len() > 1).collect();
    // Another model of server numbers its NICs otherwise.
    let usual = commonest(hosts.iter().map(|host| host.keys().copied().collect::<Vec<_>>()));
    let usual = usual.unwrap_or_default();
    hosts.retain(|host| host.keys().all(|name| usual.contains(name)));

    let mut leaves: HashMap<DeviceId, BTreeMap<&str, Vec<&Cabled>>> = HashMap::new();
    for host in &hosts {
        for (name, (_, leaf)) in host {
            leaves.entry(*leaf).or_default().entry(name).or_default().push(host);
        }
    }
    // The rail that a leaf serves, when this NIC is not of it.
    let served_instead = |name: &str, leaf: DeviceId| {
        let alike = leaves[&leaf][name].len();
        let (rail, most) = leaves[&leaf].iter().max_by_key(|(_, hosts)| hosts.len())?;
        (3 * alike <= most.len() || alike == 1 && most.len() == 2).then_some((*rail, most))
    };

    let mut departures = Vec::new();
    for host in &hosts {
        for (&name, &(nic, leaf)) in host {
            let Some((rail, of_that_rail)) = served_instead(name, leaf) else { continue };
            // Its rack is the hosts that share a leaf with one of its sound NICs.
            let sound = host.iter().find(|(name, (_, leaf))| served_instead(name, *leaf).is_none());
            let rack = sound.map_or(of_that_rail, |(name, (_, leaf))| &leaves[leaf][name]);
            let theirs = || rack.iter().filter_map(|mate| Some(mate.get(name)?.1));
            let Some(meant) = commonest(theirs()).filter(|&meant| meant != leaf) else { continue };
            let agreeing = theirs().filter(|&theirs| theirs == meant).count();
            let Some(peer) = nic.peer().ok().filter(|_| agreeing > 1) else { continue };
            departures.push(Departure {
                device: nic.data().device,
                port: Some(nic.id),
                kind: Departs::Rail,
                setting: ("", ""),
                value: peer.map(|port| text(format!("{}, the leaf for {rail}", port.label()))),
                expected: text(fabric.device(meant).name()),
                source: plural(agreeing, "other host"),
                // Two NICs may be two paths into one network.
                may_be_meant: usual.len() == 2,
            });
        }
    }
    departures
}
