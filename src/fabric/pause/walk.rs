//! From where pause starts, back to everything that it holds up.

use std::collections::VecDeque;

use foldhash::{HashMap, HashSet};

use crate::evidence::PortId;
use crate::fabric::traffic::Flow;
use crate::fabric::{Device, Port};

/// One step that pause takes, against the flow of data.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Hop {
    pub from: PortId,
    pub to: PortId,
    /// Across a link, where it is counted, rather than inside a switch, where it is inferred.
    pub measured: bool,
    /// The share of the window for which `to` is paused, or inside a switch for which it pauses.
    pub share: Option<f64>,
    /// That share is only an upper bound.
    pub is_bound: bool,
}

/// How far earlier walks went. A walk that shares this with them goes only where they did not.
#[derive(Default)]
pub struct Walked {
    /// Each port, and whether it was as one that sends pause rather than as one that queues.
    reached: HashSet<(PortId, bool)>,
    left: HashSet<(PortId, bool)>,
    /// For each group of feeders, the port from which it was entered, until that port is reached too.
    groups: HashMap<usize, Option<PortId>>,
}

/// A hop without its share: from, to, and whether it crosses a link.
type Step<'a> = (Port<'a>, Port<'a>, bool);

impl<'a> Port<'a> {
    /// The tree of hops from a congested egress port, or from a NIC that sends pause.
    pub fn pause_tree(self) -> Vec<Hop> {
        tree(vec![(self, self.on_host())])
    }

    /// The ports of its pause tree that no earlier walk reached.
    pub(super) fn held_up(self, walked: &mut Walked) -> Vec<PortId> {
        ends(walked.spread(vec![(self, self.on_host())]))
    }
}

impl<'a> Device<'a> {
    /// The tree of hops from the ports whose pause nothing in evidence accounts for.
    pub fn pause_tree(self) -> Vec<Hop> {
        tree(self.unexplained_pausers().map(|port| (port, true)).collect())
    }

    /// The ports of its pause tree that no earlier walk reached.
    pub(super) fn held_up(self, walked: &mut Walked) -> Vec<PortId> {
        ends(walked.spread(self.unexplained_pausers().map(|port| (port, true)).collect()))
    }
}

fn ends(steps: Vec<Step>) -> Vec<PortId> {
    steps.into_iter().map(|(_, to, _)| to.id).collect()
}

fn tree(starts: Vec<(Port, bool)>) -> Vec<Hop> {
    let reached = starts.iter().map(|(port, sends)| (port.id, *sends)).collect();
    let hop = |(from, to, measured): Step| {
        let share = to.pause_share(if measured { Flow::In } else { Flow::Out });
        Hop {
            from: from.id,
            to: to.id,
            measured,
            share: share.ok().map(|share| share.value),
            is_bound: share.is_ok_and(|it| it.is_bound()),
        }
    };
    Walked { reached, ..Walked::default() }.spread(starts).into_iter().map(hop).collect()
}

impl Walked {
    /// Each start is a port, and whether it is where pause is sent rather than where a queue stands.
    fn spread<'a>(&mut self, starts: Vec<(Port<'a>, bool)>) -> Vec<Step<'a>> {
        let mut queue = VecDeque::from(starts);
        let mut steps = Vec::new();
        while let Some((port, sends)) = queue.pop_front() {
            if !self.left.insert((port.id, sends)) {
                continue;
            }
            let next = match sends {
                true => port.linked().iter().map(|peer| peer.id).collect(),
                false => self.feeders(port),
            };
            for next in next.into_iter().filter(|&next| self.reached.insert((next, !sends))) {
                steps.push((port, port.fabric.port(next), sends));
                queue.push_back((port.fabric.port(next), !sends));
            }
        }
        steps
    }

    /// A group is listed once. A port does not feed itself, so the next to enter the group adds it.
    fn feeders(&mut self, egress: Port) -> Vec<PortId> {
        let mut feeders = Vec::new();
        for (group, ports) in egress.feeder_groups() {
            match self.groups.get_mut(&group) {
                Some(left_out) => feeders.extend(left_out.take_if(|&mut id| id != egress.id)),
                None => {
                    feeders.extend(ports.iter().filter(|&&id| id != egress.id));
                    self.groups.insert(group, ports.contains(&egress.id).then_some(egress.id));
                }
            }
        }
        feeders.sort_unstable();
        feeders
    }
}
