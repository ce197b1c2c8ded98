//! Sums over one switch that each of its ports asks for, made once.

use std::sync::OnceLock;

use crate::evidence::PortId;
use crate::evidence::known::{Known, NOT_APPLICABLE, Proven, Unknown, bare, greatest, sum};
use crate::fabric::{Count, Device, Direction, Port};

#[derive(Clone)]
pub struct SwitchSums {
    /// The ports with link errors, most first.
    damaged: Vec<(PortId, Proven<f64>)>,
    errors_read: Known<bool>,
    pause_read: Known<bool>,
    uplinks: Vec<Uplinks>,
    marking_time: OnceLock<Known<f64>>,
    class_packets: Option<Proven<f64>>,
}

/// The live uplinks of one speed, which are taken to be of equal cost.
#[derive(Clone)]
struct Uplinks {
    speed: Option<f64>,
    /// The unknown first, and then the least loaded.
    loads: Vec<(PortId, Known<f64>)>,
    total: f64,
}

fn speed(port: Port) -> Option<f64> {
    port.speed().ok().map(|speed| speed.value)
}

impl SwitchSums {
    fn of(switch: Device) -> Self {
        let errors = |port: Port| {
            let both = [port.link_errors(Port::moved), port.moved(Count::STOMPED)];
            Some((port.id, sum(both.into_iter().flatten())?))
        };
        let mut damaged: Vec<_> = switch.live_ports().filter_map(errors).collect();
        damaged.retain(|(_, errors)| errors.value > 0.0);
        damaged.sort_by(|a, b| b.1.value.total_cmp(&a.1.value));
        Self {
            damaged,
            errors_read: switch.counted_everywhere(Count::CRC_ERRORS),
            pause_read: switch.counted_everywhere(Count::PauseFramesIn),
            uplinks: Uplinks::of(switch),
            marking_time: OnceLock::new(),
            class_packets: greatest(
                switch.live_ports().filter_map(|it| it.moved(Count::ClassOut).ok()),
            ),
        }
    }
}

impl Uplinks {
    fn of(switch: Device) -> Vec<Self> {
        let order = |load: &Known<f64>| load.map_or(-1.0, |load| load.value);
        let uplinks = switch.live_ports().filter(|port| port.direction() == Direction::Up);
        let mut uplinks: Vec<_> = uplinks.map(|port| (speed(port), port.id, port.load())).collect();
        let key = |(speed, _, load): &(Option<f64>, _, _)| (speed.map(f64::to_bits), order(load));
        uplinks.sort_by(|a, b| key(a).partial_cmp(&key(b)).unwrap_or(std::cmp::Ordering::Equal));
        let of_speed = |alike: &[(Option<f64>, PortId, Known<f64>)]| Self {
            speed: alike[0].0,
            loads: alike.iter().map(|&(_, id, load)| (id, load)).collect(),
            total: alike.iter().filter_map(|(.., load)| load.ok()).map(|load| load.value).sum(),
        };
        uplinks.chunk_by(|a, b| a.0 == b.0).map(of_speed).collect()
    }
}

impl<'a> Device<'a> {
    fn sums(self) -> &'a SwitchSums {
        self.fabric.totals.switches[self.id].get_or_init(|| Box::new(SwitchSums::of(self)))
    }

    /// True when pause was read twice on every live port, and otherwise unknown.
    pub fn pause_read_everywhere(self) -> Known<bool> {
        self.sums().pause_read
    }

    /// The most packets that any of its ports sent in RoCE's class.
    pub fn class_packets(self) -> Known<f64> {
        self.sums().class_packets.ok_or(self.needs(crate::platform::read::ROCE_COUNTERS))
    }

    /// The sum of its ports' [`Port::marking_time`]. Unknown unless every port was read.
    pub fn marking_time(self) -> Known<f64> {
        self.pause_read_everywhere()?;
        let each = self.live_ports().filter_map(|port| port.marking_time().ok());
        *self.sums().marking_time.get_or_init(|| sum(each).ok_or(NOT_APPLICABLE))
    }
}

impl<'a> Port<'a> {
    /// The most damaged frames, stomped or not, on any other port of the switch that it is cabled to.
    pub fn upstream_link_errors(self) -> Known<f64> {
        let peer = self.peer()?.value;
        if peer.on_host() {
            return bare(0.0);
        }
        let sums = peer.device().sums();
        match sums.damaged.iter().find(|(port, _)| *port != peer.id) {
            Some(&(_, most)) => Ok(most),
            None => Ok(sums.errors_read?.map(|_| 0.0)),
        }
    }

    fn like_uplinks(self) -> Result<&'a Uplinks, Unknown> {
        let mut uplinks = self.device().sums().uplinks.iter();
        uplinks.find(|uplinks| uplinks.speed == speed(self)).ok_or(NOT_APPLICABLE)
    }

    /// The least load on its switch's other uplinks of the same speed. Unknown if any one's is.
    pub fn least_sibling_load(self) -> Known<f64> {
        let mut loads = self.like_uplinks()?.loads.iter();
        loads.find(|(port, _)| *port != self.id).ok_or(NOT_APPLICABLE)?.1
    }

    /// The mean load on those uplinks.
    pub fn sibling_load(self) -> Known<f64> {
        /// A value has room for the lines of only so many ports.
        const CITED: usize = 3;
        self.least_sibling_load()?;
        let Uplinks { loads, total, .. } = self.like_uplinks()?;
        let is_one = self.is_live() && self.direction() == Direction::Up;
        let own = self.load().ok().filter(|_| is_one).map_or(0.0, |load| load.value);
        let others = loads.iter().filter(|(port, _)| *port != self.id).take(CITED);
        let cited = sum(others.filter_map(|(_, load)| load.ok())).ok_or(NOT_APPLICABLE)?;
        Ok(cited.map(|_| (total - own).max(0.0) / (loads.len() - usize::from(is_one)) as f64))
    }
}
