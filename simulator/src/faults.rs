//! Each situation, and the device that is to blame for it.

use crate::{Net, Qos};

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Fault {
    /// Light load.
    None,
    /// An incast that ECN holds.
    HeldIncast,
    HighThreshold,
    EcnOffOnPort,
    /// The packets are not ECN-capable.
    NotEct,
    SmallPool,
    PfcOffOnPort,
    LongCable,
    NicIgnoresPause,
    NicOnOtherPriority,
    NicOnLinkPause,
    NicTrustsPcp,
    UnmarkedSender,
    LeafTrustsPcp,
    LeafLossy,
    LeafUnconfigured,
    SlowNic,
    StuckNic,
    SendersIgnoreCnps,
    ReceiverSendsNoCnps,
    WideIncast,
    OneHotUplink,
    /// With the damaged frames passed on by a switch that cuts through.
    BadCable,
    SmallUplinkMtu,
    SmallHostMtu,
    RedOn,
    Spraying,
}

/// Who is to blame.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Truth {
    /// By index. Any of them is a right answer, and there is none in a healthy fabric.
    pub devices: Vec<usize>,
    pub port: Option<usize>,
}

/// The ports around the receiver on which a situation is centred.
struct Scene {
    receiver: usize,
    /// The leaf's port to the receiver.
    egress: usize,
    leaf: usize,
    /// The leaf's first uplink.
    uplink: usize,
}

impl Net {
    /// Loads the fabric, and centres a fault on one of [`Net::nics`].
    pub fn suffer(&mut self, fault: Fault, receiver: usize) -> Truth {
        let egress = self.peer(receiver);
        let leaf = self.ports[egress].device;
        let scene = Scene { receiver, egress, leaf, uplink: self.devices[leaf].ports[0] };
        self.light_load();
        match fault {
            Fault::None => Truth::default(),
            Fault::HeldIncast => {
                self.held_incast(&scene);
                Truth::default()
            }
            Fault::HighThreshold | Fault::EcnOffOnPort | Fault::NotEct => {
                self.unmarked(fault, &scene)
            }
            Fault::SlowNic | Fault::StuckNic => self.pausing_nic(fault, &scene),
            Fault::SendersIgnoreCnps | Fault::ReceiverSendsNoCnps | Fault::WideIncast => {
                self.marked_in_vain(fault, &scene)
            }
            Fault::NicTrustsPcp
            | Fault::UnmarkedSender
            | Fault::LeafTrustsPcp
            | Fault::LeafUnconfigured => self.misclassified(fault, &scene),
            Fault::OneHotUplink
            | Fault::BadCable
            | Fault::SmallUplinkMtu
            | Fault::SmallHostMtu
            | Fault::Spraying => self.on_the_way(fault, &scene),
            _ => self.dropping(fault, &scene),
        }
    }

    fn at(&self, port: usize) -> Truth {
        Truth { devices: vec![self.ports[port].device], port: Some(port) }
    }

    fn global(&mut self, leaf: usize) -> &mut Qos {
        self.devices[leaf].qos.get_or_insert_default()
    }

    fn change_nic(&mut self, port: usize, change: impl FnOnce(&mut crate::Nic)) {
        self.ports[port].nic.as_mut().map(change);
    }

    fn held_incast(&mut self, scene: &Scene) -> Vec<usize> {
        let senders = self.incast(scene.receiver, 0.98);
        self.ports[scene.egress].moved.queue_peak = 600_000;
        self.mark(scene.egress, 0.05);
        self.back_up(scene.egress, 0.004);
        senders
    }

    fn unmarked(&mut self, fault: Fault, scene: &Scene) -> Truth {
        match fault {
            Fault::HighThreshold => {
                let qos = self.global(scene.leaf);
                (qos.ecn_min, qos.ecn_max) = (12_000_000, 16_000_000);
            }
            Fault::EcnOffOnPort => {
                self.ports[scene.egress].qos = Some(Qos { ecn: false, ..Qos::default() })
            }
            _ => {}
        }
        self.incast(scene.receiver, 0.98);
        self.ports[scene.egress].moved.queue_peak = 8_200_000;
        self.back_up(scene.egress, 0.42);
        self.at(scene.egress)
    }

    fn pausing_nic(&mut self, fault: Fault, scene: &Scene) -> Truth {
        self.incast(scene.receiver, 0.3);
        if fault == Fault::StuckNic {
            self.ports[scene.egress].moved.sent = 0.0;
            self.ports[scene.receiver].moved.received = 0.0;
        }
        self.send_pause(scene.receiver, if fault == Fault::StuckNic { 0.995 } else { 0.68 });
        self.at(scene.receiver)
    }

    fn marked_in_vain(&mut self, fault: Fault, scene: &Scene) -> Truth {
        let senders = self.incast(scene.receiver, 0.98);
        self.ports[scene.egress].moved.queue_peak = 8_200_000;
        self.mark(scene.egress, 0.9);
        self.back_up(scene.egress, 0.35);
        match fault {
            Fault::SendersIgnoreCnps => {
                for &sender in &senders {
                    let moved = &mut self.ports[sender].moved;
                    moved.cnps_ignored = std::mem::take(&mut moved.cnps_handled);
                }
                Truth {
                    devices: senders.iter().map(|&nic| self.ports[nic].device).collect(),
                    port: None,
                }
            }
            Fault::ReceiverSendsNoCnps => {
                self.ports[scene.receiver].moved.cnps_sent = 0;
                self.at(scene.receiver)
            }
            _ => self.at(scene.egress),
        }
    }

    fn dropping(&mut self, fault: Fault, scene: &Scene) -> Truth {
        let sender = self.held_incast(scene)[0];
        let entry = self.peer(sender);
        // The port that drops what arrives, the share of time that it pauses, and who is to blame.
        let (port, pausing, truth) = match fault {
            Fault::SmallPool => {
                self.global(scene.leaf).pool_percent = 3;
                let truth = Truth { devices: vec![scene.leaf], port: None };
                (self.feeders(scene.egress)[0], 0.0, truth)
            }
            Fault::PfcOffOnPort => {
                self.ports[entry].qos = Some(Qos { pfc: false, ..Qos::default() });
                (entry, 0.0, self.at(entry))
            }
            Fault::LongCable => (scene.uplink, 0.006, self.at(scene.uplink)),
            Fault::NicIgnoresPause | Fault::NicOnOtherPriority => {
                let other = (fault == Fault::NicOnOtherPriority).then_some(self.priority + 1);
                self.change_nic(sender, |nic| nic.pfc = other);
                (entry, 0.008, self.at(sender))
            }
            Fault::NicOnLinkPause => {
                self.change_nic(scene.receiver, |nic| (nic.pfc, nic.link_pause) = (None, true));
                (scene.receiver, 0.0, self.at(scene.receiver))
            }
            Fault::LeafLossy => {
                *self.global(scene.leaf) = Qos { mode: "lossy", pfc: false, ..Qos::default() };
                self.devices[scene.leaf]
                    .ports
                    .clone()
                    .into_iter()
                    .for_each(|port| self.set_pause(port, 0.0));
                self.ports[scene.egress].moved.drops_out = 90_000;
                self.lose(scene.egress, 20_000);
                return Truth { devices: vec![scene.leaf], port: None };
            }
            _ => {
                self.ports[scene.egress].moved.wred_drops = 60_000;
                self.lose(scene.egress, 15_000);
                return self.at(scene.egress);
            }
        };
        self.set_pause(port, pausing);
        self.ports[port].moved.drops_in = 70_000;
        self.lose(self.peer(port), 9_000);
        truth
    }

    fn set_pause(&mut self, port: usize, share: f64) {
        let peer = self.peer(port);
        (self.ports[port].moved.pausing, self.ports[peer].moved.paused) = (share, share);
    }

    fn misclassified(&mut self, fault: Fault, scene: &Scene) -> Truth {
        let sender = self.held_incast(scene)[0];
        self.lose(scene.egress, 30_000);
        if fault == Fault::NicTrustsPcp {
            self.change_nic(scene.receiver, |nic| nic.trusts_dscp = false);
            let moved = &mut self.ports[scene.receiver].moved;
            moved.sent_lossy = std::mem::take(&mut moved.sent);
            moved.received_lossy = std::mem::take(&mut moved.received);
            return self.at(scene.receiver);
        }
        self.ports[scene.egress].moved.lossy_drops = 200_000;
        if fault == Fault::UnmarkedSender {
            self.change_nic(sender, |nic| nic.forces_tos = false);
            let own: Vec<_> = self.paths.iter().filter(|path| path[0] == sender).cloned().collect();
            let each = self.ports[sender].moved.sent / own.len() as f64;
            own.into_iter().flatten().for_each(|port| self.demote(port, each));
            return self.at(sender);
        }
        match fault {
            Fault::LeafTrustsPcp => self.global(scene.leaf).trust = "pcp",
            _ => self.global(scene.leaf).enabled = false,
        }
        // The DSCP survives in the packet, so only this switch counts it in class 0.
        for port in self.devices[scene.leaf].ports.clone() {
            self.set_pause(port, 0.0);
            let moved = &mut self.ports[port].moved;
            moved.sent_lossy = std::mem::take(&mut moved.sent);
            moved.received_lossy = std::mem::take(&mut moved.received);
        }
        Truth { devices: vec![scene.leaf], port: None }
    }

    fn on_the_way(&mut self, fault: Fault, scene: &Scene) -> Truth {
        let far_end = self.peer(scene.uplink);
        match fault {
            Fault::OneHotUplink => {
                let elsewhere = |&nic: &usize| self.ports[self.peer(nic)].device != scene.leaf;
                let (far, near): (Vec<_>, Vec<_>) =
                    self.rail_of(scene.receiver).into_iter().partition(elsewhere);
                let port = &self.ports[scene.uplink];
                let each = (0.97 * port.speed as f64 - port.moved.sent) / near.len() as f64;
                for (&from, &to) in near.iter().zip(&far) {
                    let hashed = self
                        .routes(from, to)
                        .into_iter()
                        .find(|route| route.contains(&scene.uplink));
                    hashed.into_iter().for_each(|route| self.carry(route, each));
                }
                self.ports[scene.uplink].moved.queue_peak = 700_000;
                self.mark(scene.uplink, 0.05);
                self.back_up(scene.uplink, 0.008);
                self.at(scene.uplink)
            }
            Fault::BadCable => {
                let moved = &mut self.ports[far_end].moved;
                (moved.crc_errors, moved.symbol_errors) = (2_400, 2_400);
                let pairs = self.paths.iter().flat_map(|path| path.windows(2));
                let next = pairs
                    .filter(|pair| pair[0] == scene.uplink)
                    .map(|pair| self.peer(pair[1]))
                    .next();
                next.into_iter().for_each(|port| self.ports[port].moved.crc_errors = 800);
                self.lose(scene.uplink, 700);
                self.at(far_end)
            }
            Fault::SmallUplinkMtu => {
                (self.ports[far_end].mtu, self.ports[far_end].moved.oversize) = (1500, 5_000);
                self.lose(scene.uplink, 400);
                self.at(far_end)
            }
            Fault::SmallHostMtu => {
                self.ports[scene.receiver].mtu = 1500;
                self.at(scene.receiver)
            }
            _ => {
                let nics = self.rail_of(scene.receiver);
                nics.iter().for_each(|&nic| self.lose(nic, 300_000));
                Truth {
                    devices: nics.iter().map(|&nic| self.ports[nic].device).collect(),
                    port: None,
                }
            }
        }
    }
}
