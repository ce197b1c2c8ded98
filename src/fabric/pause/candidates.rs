//! The egress ports of one switch that may be holding up the others.

use roce_parsers::Field;

use crate::evidence::known::{Known, holds};
use crate::fabric::traffic::Flow;
use crate::fabric::{Count, Device, Port, Thresholds};
use crate::platform::read;

/// Ports that show congestion, strongest kind of evidence first.
pub struct Candidates<'a> {
    /// Paused by their neighbours, the most paused first.
    pub held: Vec<Port<'a>>,
    pub full: Vec<Port<'a>>,
    /// A port at line rate that marks, or has no queue, is only busy. These are more than that.
    pub full_and_unmarked: Vec<Port<'a>>,
    pub queueing: Vec<Port<'a>>,
    /// The ports that are not paused, busiest first. Empty unless every port was read.
    pub busiest: Vec<Port<'a>>,
}

/// Which of the candidates a port that sends pause is waiting on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wait {
    PassedOn,
    Full,
    Queueing,
    /// On this many of the switch's most paused ports, wherever they lead.
    Rerouted(usize),
    /// On the port at this place in `busiest`.
    Busiest(usize),
}

/// An unknown share sorts as none.
pub fn share(known: Known<f64>) -> f64 {
    known.map_or(0.0, |share| share.value)
}

/// The share of pause sent that something must account for. A bound does not say how much that is.
fn to_account_for(feeder: Port) -> f64 {
    let pausing = feeder.pausing();
    let is_bound = pausing.is_ok_and(|share| share.is_bound());
    share(pausing).min(if is_bound { feeder.fabric.thresholds.paused } else { 1.0 })
}

impl<'a> Candidates<'a> {
    /// `feeder` is the port of the switch that sends the most pause.
    pub fn among(switch: Device, ports: &[Port<'a>], feeder: Port) -> Self {
        let limits = switch.fabric.thresholds;
        // What fills a feeder's buffer stands in the queue that it waits on. A shallow one is a bystander's.
        let occupancy = share(feeder.gauge(Field::GroupPeak, read::PORT_BUFFERS));
        let fits =
            |port: &Port| queue_peak(*port).is_none_or(|it| it >= limits.root_queue * occupancy);
        let deep_enough: Vec<Port> = ports.iter().copied().filter(fits).collect();
        // Neighbours show what an unread switch passes on, but not why it queues.
        let was_read = switch.ports().any(|port| port.readings().has_window());
        let is_full = |port: &Port| {
            was_read
                && holds(port.load(), |load| load > limits.full)
                && queue_peak(*port).is_none_or(|peak| peak > limits.shallow_queue)
        };
        let full: Vec<Port> = deep_enough.iter().copied().filter(is_full).collect();
        let unmarked = |&port: &Port| match queue_peak(port) {
            Some(peak) => peak > limits.deep_queue && marks(port) == Some(0.0),
            None => port.device().has_qos_by_port() && holds(port.ecn_on(), |on| !on),
        };
        let full_and_unmarked = full.iter().copied().filter(unmarked).collect();

        let mut held: Vec<Port> = ports.iter().copied().filter(|it| it.is_held()).collect();
        held.sort_by(|&a, &b| share(b.paused()).total_cmp(&share(a.paused())));
        // A port that is paused much less than its feeders pause has congestion of its own.
        let own = |port: &Port| {
            !port.is_held() || share(port.paused()) * limits.own_congestion < to_account_for(feeder)
        };
        let queueing = queueing(deep_enough.iter().copied().filter(own), feeder, limits);
        let fully_read = switch.counted_everywhere(Count::PauseFramesIn).is_ok();
        let free = deep_enough.into_iter().filter(|it| !it.is_held());
        let loads = free.rev().map(|port| (share(port.load()), port));
        let mut loads: Vec<_> = loads.filter(|(load, _)| fully_read && *load > 0.0).collect();
        loads.sort_by(|a, b| b.0.total_cmp(&a.0));
        let busiest = loads.into_iter().map(|(_, port)| port).collect();
        Self { held, full, full_and_unmarked, queueing, busiest }
    }

    /// `all_held` are the switch's paused ports, uplinks included.
    pub fn wait_of(&self, ingress: Port, all_held: &[Port]) -> Option<Wait> {
        let other = |ports: &[Port]| ports.iter().position(|port| port.id != ingress.id);
        let (pausing, limits) = (to_account_for(ingress), ingress.fabric.thresholds);
        let accounting = |held: &[Port], factor: f64| {
            held.partition_point(|port| share(port.paused()) * factor >= pausing)
        };
        let passed_on =
            |factor| other(&self.held[..accounting(&self.held, factor)]).map(|_| Wait::PassedOn);
        // A reroute, or a ring, takes traffic up again after it came down.
        let rerouted = accounting(all_held, limits.pause_amplification);
        passed_on(limits.own_congestion)
            .or_else(|| other(&self.full).map(|_| Wait::Full))
            .or_else(|| other(&self.queueing).map(|_| Wait::Queueing))
            .or_else(|| passed_on(limits.pause_amplification))
            .or_else(|| other(&all_held[..rerouted]).map(|_| Wait::Rerouted(rerouted)))
            .or_else(|| other(&self.busiest).map(Wait::Busiest))
    }
}

/// Bursts hide a full port behind a low average. Marks are dated, so they outrank a watermark.
fn queueing<'a>(
    ports: impl Iterator<Item = Port<'a>>,
    feeder: Port,
    limits: Thresholds,
) -> Vec<Port<'a>> {
    let sending = |port: &Port| holds(port.roce_packets(Flow::Out), |packets| packets > 0.0);
    let sending: Vec<Port> = ports.filter(sending).collect();
    // A queue that holds up its feeders drains at line rate meanwhile, so the watermark of a port
    // that was busy for less time than they paused is from another day.
    let was_idle = |port: Port| {
        holds(port.load(), |load| {
            load + share(port.paused()) < limits.full * to_account_for(feeder)
        })
    };
    let any_was_busy =
        sending.iter().any(|&port| !was_idle(port) && queue_peak(port) > Some(limits.deep_queue));
    let recent_peak = |port: Port| queue_peak(port).filter(|_| !(any_was_busy && was_idle(port)));
    let top = |measure: &dyn Fn(Port) -> Option<f64>| {
        sending.iter().filter_map(|&port| measure(port)).fold(0.0, f64::max)
    };
    let (most_marks, deepest) = (top(&marks), top(&recent_peak));
    let queues = |&port: &Port| {
        // A threshold near the queue's peak lets it mark only a little.
        let cannot_mark = || {
            holds(port.ecn_on(), |on| !on)
                || holds(port.ecn_threshold(Field::EcnMin), |min| {
                    Some(min) > queue_peak(port).map(|peak| peak * limits.rival_root)
                })
        };
        let is_deep = |peak| peak > limits.deep_queue && peak >= deepest * limits.rival_root;
        marks(port).is_some_and(|marks| marks > 0.0 && marks >= most_marks * limits.rival_root)
            || recent_peak(port).is_some_and(is_deep) && (most_marks == 0.0 || cannot_mark())
    };
    sending.iter().copied().filter(queues).collect()
}

pub fn queue_peak(port: Port) -> Option<f64> {
    port.gauge(Field::QueuePeak, read::ROCE_COUNTERS).ok().map(|peak| peak.value)
}

fn marks(port: Port) -> Option<f64> {
    port.moved(Count::Marks).ok().map(|marks| marks.value)
}
