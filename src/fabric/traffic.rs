//! Rates, loads and shares of time paused.

mod untimed;

use roce_parsers::Field;
pub(super) use untimed::estimate_window;

use super::stand_ins::LONGEST_PAUSE_BITS;
use super::{Count, Port};
use crate::evidence::Counter;
use crate::evidence::known::{Known, NOT_APPLICABLE, bare, either, holds, share, sum};
use crate::platform::read;

/// Pause durations are microseconds on mlx5, and are taken to be so on NVUE.
const PAUSE_UNITS_PER_SECOND: f64 = 1e6;

/// Stamps are coarse, so a share may overshoot a little. More than this, and more than the timing
/// error accounts for, means a wrong unit or a wrong interval.
const PLAUSIBLE_SHARE: f64 = 1.25;

/// Used only where bytes were read and packets were not.
const TYPICAL_PACKET_BYTES: f64 = 4096.0;

/// Traffic that enters a port, or that leaves by it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    In,
    Out,
}

impl Flow {
    pub fn pick<T>(self, inward: T, outward: T) -> T {
        if self == Flow::In { inward } else { outward }
    }

    pub(super) fn reversed(self) -> Self {
        self.pick(Flow::Out, Flow::In)
    }
}

impl<'a> Port<'a> {
    /// A NIC lists no pause counters for a priority on which it has no PFC.
    fn pause_counter(self, read: Known<f64>) -> Known<f64> {
        either(read, || {
            let on = self.pfc_priority_on().ok().filter(|on| !on.value && self.on_host());
            let on = on.filter(|_| self.readings().has_window()).ok_or(NOT_APPLICABLE)?;
            Ok(on.map(|_| 0.0))
        })
    }

    /// PFC frames in the window, by this port's own count.
    pub fn pause_frames(self, flow: Flow) -> Known<f64> {
        self.pause_counter(self.moved(flow.pick(Count::PauseFramesIn, Count::PauseFramesOut)))
    }

    /// The share of the window covered by pause, by this port's own count.
    pub fn own_pause_share(self, flow: Flow) -> Known<f64> {
        let count = flow.pick(Count::PauseTimeIn, Count::PauseTimeOut);
        let time = either(self.per_second(count), || {
            self.pause_frames(flow).ok().filter(|frames| frames.value == 0.0).ok_or(NOT_APPLICABLE)
        });
        let share = time?.map(|time| time / PAUSE_UNITS_PER_SECOND);
        let seconds = self.counter(count).ok().and_then(Counter::seconds);
        let slack = seconds.map_or(0.0, |seconds| self.fabric.thresholds.timing.error / seconds);
        if share.value > PLAUSIBLE_SHARE.max(1.0 + slack) {
            return Err(self.needs_either(read::ROCE_COUNTERS, read::NIC_COUNTERS));
        }
        Ok(share.map(|share| share.min(1.0)))
    }

    /// By its own count, or else by that of the other end of the link. With no duration at either
    /// end, it is a bound.
    pub fn pause_share(self, flow: Flow) -> Known<f64> {
        let at_either_end = |share: fn(Self, Flow) -> Known<f64>| {
            either(share(self, flow), || {
                let peer = self.peer()?;
                Ok(share(peer.value, flow.reversed())?.citing(peer.lines))
            })
        };
        either(at_either_end(Self::own_pause_share), || at_either_end(Self::pause_bound))
    }

    /// The share of the window in which it was not allowed to send.
    pub fn paused(self) -> Known<f64> {
        self.pause_share(Flow::In)
    }

    /// The share of the window in which it told its neighbour to stop.
    pub fn pausing(self) -> Known<f64> {
        self.pause_share(Flow::Out)
    }

    fn packet_count(self, flow: Flow) -> Count {
        let rdma = flow.pick(Count::RdmaIn, Count::RdmaOut);
        if self.counter(rdma).is_ok() { rdma } else { flow.pick(Count::ClassIn, Count::ClassOut) }
    }

    pub(super) fn own_roce_packets(
        self,
        flow: Flow,
        measure: fn(Self, Count) -> Known<f64>,
    ) -> Known<f64> {
        either(measure(self, self.packet_count(flow)), || {
            let bytes = measure(self, flow.pick(Count::RoceBytesIn, Count::RoceBytesOut))?;
            Ok(bytes.map(|bytes| bytes / TYPICAL_PACKET_BYTES))
        })
    }

    /// RoCE packets in the window: RDMA on a NIC, the RoCE class on a switch.
    pub fn roce_packets(self, flow: Flow) -> Known<f64> {
        either(self.own_roce_packets(flow, Self::moved), || {
            self.of_all_traffic(flow.pick(Field::RxPackets, Field::TxPackets), Self::moved)
        })
    }

    pub fn roce_packets_ever(self, flow: Flow) -> Known<f64> {
        self.own_roce_packets(flow, |port, count| Ok(port.counter(count)?.total()))
    }

    /// By its own count, or else by that of the other end of the link.
    pub fn roce_packet_rate(self, flow: Flow) -> Known<f64> {
        let of_class = either(self.own_roce_packets(flow, Self::per_second), || {
            self.peer()?.value.own_roce_packets(flow.reversed(), Self::per_second)
        });
        either(of_class, || self.rate_of_all_traffic(flow, [Field::RxPackets, Field::TxPackets]))
    }

    /// Gb/s.
    pub fn roce_rate(self, flow: Flow) -> Known<f64> {
        either(self.class_rate(flow), || {
            let bytes = self.rate_of_all_traffic(flow, [Field::RxBytes, Field::TxBytes])?;
            Ok(bytes.map(|bytes| bytes * 8.0 / 1e9))
        })
    }

    /// Gb/s, by counters of RoCE alone.
    pub(super) fn class_rate(self, flow: Flow) -> Known<f64> {
        let own = |port: Self, flow: Flow| {
            let bytes = port.per_second(flow.pick(Count::RoceBytesIn, Count::RoceBytesOut))?;
            Ok(bytes.map(|bytes| bytes * 8.0 / 1e9))
        };
        let rate = either(own(self, flow), || own(self.peer()?.value, flow.reversed()))?;
        // A stamp that is a second short must not make a link faster than it is.
        Ok(rate.map(|rate| self.speed().map_or(rate, |speed| rate.min(speed.value))))
    }

    /// What it sent in all classes, as a share of its speed.
    pub fn load(self) -> Known<f64> {
        let classes = self.readings().counters(Field::TxClassBytes);
        let all_classes = sum(classes.iter().filter_map(|counter| self.rate_of(counter)));
        let bytes = self.per_second(Count::WIRE_BYTES_OUT).ok().or(all_classes);
        let sent = bytes.map(|bytes| bytes.map(|bytes| bytes * 8.0 / 1e9));
        // Rounding can hide a class's bytes, so the RoCE view stands when it shows more.
        let rate = match (self.class_rate(Flow::Out), sent) {
            (Ok(roce), Some(all)) if all.value > 1.05 * roce.value => all,
            (Ok(roce), _) => roce,
            (Err(_), Some(all)) => all,
            (Err(_), None) => self.roce_rate(Flow::Out)?,
        };
        share(rate, self.speed())
    }

    /// The share of the window that it spent sending marked packets, or taking turns with them.
    pub fn marking_time(self) -> Known<f64> {
        let marked = share(self.moved(Count::Marks)?, self.roce_packets(Flow::Out))?;
        Ok(marked.zip(self.load()?, |marked, load| marked * load))
    }

    /// Of the time in which its neighbour had RoCE to send, the share in which it refused it.
    pub fn pausing_when_busy(self) -> Known<f64> {
        let (pausing, taking) = (self.pausing()?, share(self.roce_rate(Flow::In)?, self.speed())?);
        share(pausing, Ok(pausing.zip(taking, |pausing, taking| pausing + taking)))
    }

    /// The time that it paused for each PFC frame sent, as a share of the most that one can ask for.
    pub fn pause_per_frame(self) -> Known<f64> {
        let longest = self.speed()?.map(|gbps| LONGEST_PAUSE_BITS / (gbps * 1e9));
        let asked = self.pause_frames(Flow::Out)?.zip(longest, |frames, each| frames * each);
        share(self.moved(Count::PauseTimeOut)?.map(|time| time / PAUSE_UNITS_PER_SECOND), Ok(asked))
    }

    /// Buffer drops of RoCE packets. A trimmed packet is delivered, so it is not one.
    pub fn drops(self, flow: Flow) -> Known<f64> {
        let drops = self.moved(flow.pick(Count::DropsIn, Count::DropsOut))?;
        let trimmed = self.moved(Count::TRIMMED).map_or(0.0, |trimmed| trimmed.value);
        Ok(drops.map(|drops| flow.pick(drops, (drops - trimmed).max(0.0))))
    }

    /// Paused all the time and sending nothing, or rescued from that by the watchdog.
    pub fn is_stalled(self) -> bool {
        let limits = self.fabric.thresholds;
        holds(self.moved(Count::Watchdog), |events| events > 0.0)
            || holds(self.paused(), |share| share > limits.stalled)
                && !holds(self.roce_packet_rate(Flow::Out), |rate| rate > limits.progress)
    }

    /// CRC or uncorrected symbol errors in the window, whichever are more.
    pub fn link_errors(self, measure: fn(Self, Count) -> Known<f64>) -> Known<f64> {
        let crc = either(measure(self, Count::CRC_ERRORS), || self.other_errors(measure));
        match (crc, measure(self, Count::SYMBOL_ERRORS)) {
            (Ok(crc), Ok(symbol)) if symbol.value > 0.0 => Ok(crc.zip(symbol, f64::max)),
            (crc, symbol) => either(crc, || symbol),
        }
    }

    /// The time between its readings.
    pub fn window(self) -> Known<f64> {
        let counters = self.readings().all_counters().iter();
        let seconds = counters.filter_map(|counter| counter.seconds()).reduce(f64::max);
        seconds.map_or(Err(self.needs_either(read::ROCE_COUNTERS, read::NIC_COUNTERS)), bare)
    }
}
