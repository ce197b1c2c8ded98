//! Sums over the whole fabric, made once.

mod siblings;
mod suffering;
mod switches;

use std::collections::HashMap;
use std::sync::OnceLock;

use rayon::prelude::*;

use super::peers::commonest;
use super::traffic::Flow;
use super::{Count, Fabric, Port, Setting};
use crate::evidence::PortId;
use crate::evidence::known::{Known, NOT_APPLICABLE, Proven, Unknown, greatest, sum};

/// IPv6, UDP and InfiniBand headers around a full RDMA payload. The MTU excludes Ethernet's.
const RDMA_HEADERS: f64 = 80.0;

/// From a mark at the receiver to a slower sender.
const CNP_CHAIN: [Count; 4] =
    [Count::MARKS_RECEIVED, Count::CNPS_SENT, Count::CNPS_HANDLED, Count::CNPS_IGNORED];

#[derive(Clone, Default)]
pub struct Sums {
    /// The most RoCE packets that any one port moved in the window.
    pub roce_packets: Option<Proven<f64>>,
    /// Everything dropped or damaged, wherever that was read.
    pub drops: Option<Proven<f64>>,
    pub other_class_drops: Option<Proven<f64>>,
    pub class_packets: Option<Proven<f64>>,
    pub misplaced: Option<Proven<f64>>,
    pub trimmed: f64,
    pub cnps_handled: Option<Proven<f64>>,
    /// NICs whose handling of marks and CNPs was not read twice.
    pub cnps_unread: usize,
}

impl Sums {
    fn of(port: Port) -> Self {
        let flows = [Flow::In, Flow::Out].into_iter();
        // Other traffic may stand in for RoCE on a port, but it does not show that RoCE ran.
        let of_roce = |flow| port.own_roce_packets(flow, Port::moved).ok();
        let roce_packets = greatest(flows.clone().filter_map(of_roce));
        if !port.is_live() {
            return Self { roce_packets, ..Self::default() };
        }
        let moved = |count| port.moved(count).ok();
        let counted = [Count::WredDrops, Count::OVERSIZE, Count::CRC_ERRORS, Count::SYMBOL_ERRORS];
        let dropped = flows.map(|flow| port.drops(flow).ok());
        Self {
            roce_packets,
            drops: sum(dropped.chain(counted.map(moved)).flatten()),
            other_class_drops: port.most_in_other_class(roce_parsers::Field::TxClassDrops).ok(),
            class_packets: moved(Count::ClassOut).filter(|_| port.on_switch()),
            misplaced: port.misplaced(Flow::In).ok(),
            trimmed: moved(Count::TRIMMED).map_or(0.0, |trimmed| trimmed.value),
            cnps_handled: moved(Count::CNPS_HANDLED),
            cnps_unread: usize::from(
                port.on_host() && CNP_CHAIN.iter().any(|&it| moved(it).is_none()),
            ),
        }
    }

    fn and(self, later: Self) -> Self {
        let both = |a: Option<Proven<f64>>, b| a.into_iter().chain(b);
        Self {
            roce_packets: greatest(both(self.roce_packets, later.roce_packets)),
            drops: sum(both(self.drops, later.drops)),
            other_class_drops: sum(both(self.other_class_drops, later.other_class_drops)),
            class_packets: greatest(both(self.class_packets, later.class_packets)),
            misplaced: greatest(both(self.misplaced, later.misplaced)),
            trimmed: self.trimmed + later.trimmed,
            cnps_handled: sum(both(self.cnps_handled, later.cnps_handled)),
            cnps_unread: self.cnps_unread + later.cnps_unread,
        }
    }
}

#[derive(Clone, Default)]
pub struct Totals {
    pub sums: Sums,
    /// The first place where a drop could hide.
    pub blind_spot: Option<Unknown>,
    /// The DSCP that the hosts and switches mostly give RoCE.
    pub dscp: u16,
    /// The largest active MTU, by rail.
    rail_mtu: HashMap<String, Proven<f64>>,
    /// The largest active MTU, by island of switches, and under `None` over all.
    island_mtu: HashMap<Option<usize>, Proven<f64>>,
    /// Each live NIC's rail.
    rails: HashMap<PortId, String>,
    /// One for each device, made when a rule first asks.
    switches: Vec<OnceLock<Box<switches::SwitchSums>>>,
    /// One for each device.
    siblings: Vec<siblings::Siblings>,
    /// One for each of [`Setting::OF_SWITCHES`], made when a rule first asks.
    suffering: [OnceLock<bool>; Setting::OF_SWITCHES.len()],
}

impl Totals {
    pub fn of(fabric: &Fabric) -> Self {
        let ports = (0..fabric.ports.len()).into_par_iter().map(|id| fabric.port(id));
        let sums = || ports.map(Sums::of).reduce(Sums::default, Sums::and);
        let mut totals = Self::default();
        let others = || {
            totals.note_rails(fabric);
            (blind_spot(fabric), usual_dscp(fabric))
        };
        let ((blind_spot, dscp), sums) = rayon::join(others, sums);
        let switches = vec![OnceLock::new(); fabric.devices.len()];
        let siblings = vec![siblings::Siblings::default(); fabric.devices.len()];
        Self { sums, blind_spot, dscp, switches, siblings, ..totals }
    }

    /// A host's only NIC is comparable with every other such NIC; one of several, only with its
    /// namesakes.
    fn note_rails(&mut self, fabric: &Fabric) {
        for host in fabric.devices().filter(|device| device.data().collected) {
            let nics: Vec<Port> = host.live_ports().filter(|port| port.on_host()).collect();
            let one_adapter = nics.iter().all(|nic| nic.bond().is_some()) || nics.len() == 1;
            for nic in nics {
                let rail = if one_adapter { "" } else { nic.rdma().unwrap_or(nic.name()) };
                self.rails.insert(nic.id, rail.to_owned());
                let Ok(mtu) = nic.active_mtu() else { continue };
                let keep_larger = |best: &mut Proven<f64>| {
                    if mtu.value > best.value {
                        *best = mtu;
                    }
                };
                keep_larger(self.rail_mtu.entry(rail.to_owned()).or_insert(mtu));
                for island in [None, nic.island()] {
                    keep_larger(self.island_mtu.entry(island).or_insert(mtu));
                }
            }
        }
    }
}

fn usual_dscp(fabric: &Fabric) -> u16 {
    let named = |port: Port| port.readings().number(roce_parsers::Field::RoceDscp);
    let forced = |port: Port| port.forced_tos().ok().map(|tos| tos.value as u16 >> 2);
    let priority = commonest(fabric.ports().filter_map(|port| port.data().priority));
    let fits = |dscp: &u16| priority.is_none_or(|priority| dscp >> 3 == priority);
    // A map that a site wrote itself need not keep to eight values for each priority.
    let leads_there = |&dscp: &u16| {
        let mut switches = fabric.devices().filter(|switch| switch.has_qos_by_port());
        switches.any(|switch| {
            let mapped = switch.live_ports().find_map(|port| port.priority_of(dscp).ok());
            mapped.is_some_and(|mapped| Some(mapped.value as u16) == priority)
        })
    };
    let of_hosts = commonest(fabric.ports().filter_map(forced));
    let usual = fabric.conventions().dscp;
    commonest(fabric.ports().filter_map(named).map(|dscp| dscp.value as u16).filter(fits))
        .or_else(|| of_hosts.filter(leads_there))
        .or_else(|| commonest(fabric.ports().filter_map(forced).filter(fits)))
        .or_else(|| [usual, usual / 8 * 8].into_iter().find(leads_there))
        .or(priority.map(|priority| priority * 8 + fabric.conventions().dscp % 8))
        .unwrap_or(fabric.conventions().dscp)
}

fn blind_spot(fabric: &Fabric) -> Option<Unknown> {
    let cabled = |device: &super::Device| device.live_ports().any(Port::on_switch);
    let mut switches = fabric.devices().filter(cabled).peekable();
    if switches.peek().is_none() {
        return Some(NOT_APPLICABLE);
    }
    let counts = [Count::DropsIn, Count::DropsOut, Count::CRC_ERRORS];
    switches.find_map(|switch| counts.iter().find_map(|&c| switch.counted_everywhere(c).err()))
}

impl<'a> Port<'a> {
    /// What it has in common with the NICs on other hosts that it exchanges traffic with.
    pub fn rail(self) -> Option<&'a str> {
        self.fabric.totals.rails.get(&self.id).map(String::as_str)
    }

    /// The largest active MTU on this NIC's rail.
    pub fn rail_active_mtu(self) -> Known<f64> {
        self.rail()
            .and_then(|rail| self.fabric.totals.rail_mtu.get(rail))
            .copied()
            .ok_or(NOT_APPLICABLE)
    }

    /// The MTU that this switch port needs for the RoCE packets that may cross it.
    pub fn needed_mtu(self) -> Known<f64> {
        let by_island = &self.fabric.totals.island_mtu;
        let payload = match self.linked() {
            Some(nic) if nic.on_host() && nic.is_live() => nic.active_mtu()?,
            Some(peer) if peer.on_switch() => {
                *by_island.get(&self.island()).or(by_island.get(&None)).ok_or(NOT_APPLICABLE)?
            }
            _ => return Err(NOT_APPLICABLE),
        };
        Ok(payload.map(|payload| payload + RDMA_HEADERS))
    }
}
