//! Routes flows, and spreads pause, marks and loss back along them.

use std::collections::{BTreeSet, VecDeque};

use crate::Net;

impl Net {
    /// Every shortest path between two NICs, as the ports that it leaves by.
    pub(crate) fn routes(&self, from: usize, to: usize) -> Vec<Vec<usize>> {
        let mut hops = vec![usize::MAX; self.devices.len()];
        let mut queue = VecDeque::from([(self.ports[self.peer(to)].device, 0)]);
        while let Some((switch, distance)) = queue.pop_front() {
            if self.devices[switch].qos.is_some() && hops[switch] == usize::MAX {
                hops[switch] = distance;
                let ports =
                    self.devices[switch].ports.iter().filter(|&&port| !self.ports[port].down);
                queue.extend(ports.map(|&port| (self.ports[self.peer(port)].device, distance + 1)));
            }
        }
        let (mut open, mut routes) = (vec![vec![from]], Vec::new());
        while let Some(path) = open.pop() {
            let switch = self.ports[self.peer(path[path.len() - 1])].device;
            let onward = |port: usize| [&path[..], &[port]].concat();
            match hops[switch] {
                0 => routes.push(onward(self.peer(to))),
                usize::MAX => {}
                left => {
                    let nearer =
                        |&&port: &&usize| hops[self.ports[self.peer(port)].device] == left - 1;
                    open.extend(
                        self.devices[switch].ports.iter().filter(nearer).map(|&port| onward(port)),
                    );
                }
            }
        }
        routes
    }

    /// Splits a flow evenly over its routes.
    pub fn flow(&mut self, from: usize, to: usize, gbps: f64) {
        let routes = self.routes(from, to);
        let share = gbps / routes.len() as f64;
        routes.into_iter().for_each(|route| self.carry(route, share));
    }

    pub(crate) fn carry(&mut self, route: Vec<usize>, gbps: f64) {
        for &port in &route {
            let peer = self.peer(port);
            self.ports[port].moved.sent += gbps;
            self.ports[peer].moved.received += gbps;
        }
        self.paths.push(route);
    }

    /// The NICs that share a rail with this one and are up, itself included.
    pub(crate) fn rail_of(&self, nic: usize) -> Vec<usize> {
        let rdma = |port: usize| self.ports[port].nic.as_ref().map(|nic| &nic.rdma);
        self.nics()
            .into_iter()
            .filter(|&other| rdma(other) == rdma(nic) && !self.ports[other].down)
            .collect()
    }

    /// Every NIC sends a little to one across the fabric.
    pub fn light_load(&mut self) {
        let mut done = BTreeSet::new();
        for first in self.nics() {
            if done.contains(&first) || self.ports[first].down {
                continue;
            }
            let rail = self.rail_of(first);
            for (index, &from) in rail.iter().enumerate() {
                let to = rail[(index + rail.len() / 2) % rail.len()];
                if self.ports[from].device != self.ports[to].device {
                    self.flow(from, to, 0.06 * self.ports[from].speed as f64);
                }
            }
            done.extend(rail);
        }
    }

    /// Up to three other hosts fill a receiver's link to a share of its speed. Returns their NICs.
    pub fn incast(&mut self, receiver: usize, load: f64) -> Vec<usize> {
        let mut others = self.rail_of(receiver);
        others.retain(|&nic| self.ports[nic].device != self.ports[receiver].device);
        let mut senders = vec![others[0], others[others.len() / 2], others[others.len() - 1]];
        senders.dedup();
        let port = &self.ports[receiver];
        let room = (load * port.speed as f64 - port.moved.received).max(0.0);
        senders.iter().for_each(|&sender| self.flow(sender, receiver, room / senders.len() as f64));
        senders
    }

    /// The ports of the same switch by which this egress port's traffic enters.
    pub(crate) fn feeders(&self, egress: usize) -> Vec<usize> {
        let before =
            self.paths.iter().flat_map(|path| path.windows(2)).filter(|pair| pair[1] == egress);
        before.map(|pair| self.peer(pair[0])).collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// A port sends pause, which holds its neighbour, whose switch then pauses in its turn.
    pub(crate) fn send_pause(&mut self, port: usize, share: f64) {
        let held = self.peer(port);
        if self.ports[port].moved.pausing >= share {
            return;
        }
        self.ports[port].moved.pausing = share;
        self.ports[held].moved.paused = share;
        if self.ports[held].nic.is_none() && share > 0.02 {
            self.ports[held].moved.queue_peak = 7_000_000;
            self.mark(held, 0.04);
            self.back_up(held, share * 0.6);
        }
    }

    /// An egress queue stands, so the ports that feed it send pause.
    pub(crate) fn back_up(&mut self, egress: usize, share: f64) {
        self.feeders(egress).into_iter().for_each(|feeder| self.send_pause(feeder, share));
    }

    /// The first and last NIC of each path that leaves by a port.
    pub(crate) fn ends_through(&self, egress: usize) -> BTreeSet<(usize, usize)> {
        let through = self.paths.iter().filter(|path| path.contains(&egress));
        through.map(|path| (path[0], self.peer(path[path.len() - 1]))).collect()
    }

    /// A port marks a share of its packets, if its settings let it, and the hosts answer.
    pub(crate) fn mark(&mut self, egress: usize, share: f64) {
        let qos = self.qos_of(egress);
        if !qos.ecn || qos.ecn_min > self.ports[egress].moved.queue_peak {
            return;
        }
        let marks = (self.packets(self.ports[egress].moved.sent) as f64 * share) as u64;
        self.ports[egress].moved.marks += marks;
        let ends = self.ends_through(egress);
        let each = marks / ends.len().max(1) as u64;
        for (sender, receiver) in ends {
            self.ports[receiver].moved.marks_received += each;
            self.ports[receiver].moved.cnps_sent += each / 8;
            self.ports[sender].moved.cnps_handled += each / 8;
        }
    }

    /// Packets that left by a port never arrive.
    pub(crate) fn lose(&mut self, egress: usize, packets: u64) {
        for (sender, receiver) in self.ends_through(egress) {
            self.ports[receiver].moved.out_of_sequence += packets;
            self.ports[sender].moved.naks += packets;
        }
    }

    /// What a port sends moves out of the lossless class, at both ends of its link.
    pub(crate) fn demote(&mut self, egress: usize, gbps: f64) {
        let peer = self.peer(egress);
        let gbps = gbps.min(self.ports[egress].moved.sent);
        self.ports[egress].moved.sent -= gbps;
        self.ports[egress].moved.sent_lossy += gbps;
        self.ports[peer].moved.received -= gbps;
        self.ports[peer].moved.received_lossy += gbps;
    }
}
