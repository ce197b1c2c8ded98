//! The questions asked of a port's counters, and which counter answers each.

use roce_parsers::Field;

use super::{Flow, Port};
use crate::evidence::Counter;
use crate::evidence::known::{Doubt, Known, NOT_APPLICABLE, Proven, Unknown};
use crate::platform::read;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Count {
    /// On a NIC: RDMA packets, whatever their priority.
    RdmaIn,
    RdmaOut,
    /// Packets in the class that RoCE is meant to use.
    ClassIn,
    ClassOut,
    RoceBytesIn,
    RoceBytesOut,
    /// On a switch: packets in any other class.
    OtherIn,
    PauseFramesIn,
    PauseFramesOut,
    PauseTimeIn,
    PauseTimeOut,
    DropsIn,
    DropsOut,
    WredDrops,
    Marks,
    Watchdog,
    /// Any other counter, which has no index.
    Plain(Field, &'static str, &'static str),
}

#[derive(Clone, Copy)]
enum Slot {
    Plain(Field),
    Priority(Field),
    Class(Field),
    /// At RoCE's priority, or at the busiest one when that is unknown.
    Pause(Field),
    /// At the busiest index.
    Busiest(Field),
    /// At the busiest ingress group that may be lossless.
    LosslessGroup(Field),
}

impl Count {
    /// The counters that answer it, best first, and the read that supplies one.
    fn slots(self, on_switch: bool) -> (&'static [Slot], &'static str) {
        use Field::*;
        use Slot::{Busiest, Class, LosslessGroup, Pause, Plain, Priority};
        match (self, on_switch) {
            (Self::RdmaIn, false) => (&[Plain(RdmaRxPackets)], read::NIC_COUNTERS),
            (Self::RdmaOut, false) => (&[Plain(RdmaTxPackets)], read::NIC_COUNTERS),
            (Self::ClassIn, false) => (&[Priority(RxClassPackets)], read::NIC_COUNTERS),
            (Self::ClassOut, false) => (&[Priority(TxClassPackets)], read::NIC_COUNTERS),
            (Self::RoceBytesIn, false) => {
                (&[Plain(RdmaRxBytes), Priority(RxClassBytes)], read::NIC_COUNTERS)
            }
            (Self::RoceBytesOut, false) => {
                (&[Plain(RdmaTxBytes), Priority(TxClassBytes)], read::NIC_COUNTERS)
            }
            (Self::PauseFramesIn, false) => (&[Pause(RxPauseFrames)], read::NIC_COUNTERS),
            (Self::PauseFramesOut, false) => (&[Pause(TxPauseFrames)], read::NIC_COUNTERS),
            (Self::PauseTimeIn, false) => (&[Pause(RxPauseTime)], read::NIC_COUNTERS),
            (Self::PauseTimeOut, false) => (&[Pause(TxPauseTime)], read::NIC_COUNTERS),
            (Self::DropsIn, false) => {
                (&[Priority(RxClassDrops), Plain(RxBufferDrops)], read::NIC_COUNTERS)
            }
            (Self::ClassIn, true) => {
                (&[Plain(RoceRxPackets), LosslessGroup(RxGroupPackets)], read::ROCE_COUNTERS)
            }
            (Self::ClassOut, true) => {
                (&[Plain(RoceTxPackets), Class(TxClassPackets)], read::ROCE_COUNTERS)
            }
            (Self::RoceBytesIn, true) => (&[Plain(RoceRxBytes)], read::ROCE_COUNTERS),
            (Self::RoceBytesOut, true) => {
                (&[Plain(RoceTxBytes), Class(TxClassBytes)], read::ROCE_COUNTERS)
            }
            (Self::OtherIn, true) => (&[Plain(OtherRxPackets)], read::ROCE_COUNTERS),
            (Self::PauseFramesIn, true) => (
                &[Pause(RxPauseFrames), Plain(RoceRxPauseFrames), Plain(RxPauseFrames)],
                read::ROCE_COUNTERS,
            ),
            (Self::PauseFramesOut, true) => (
                &[Pause(TxPauseFrames), Plain(RoceTxPauseFrames), Plain(TxPauseFrames)],
                read::ROCE_COUNTERS,
            ),
            (Self::PauseTimeIn, true) => {
                (&[Pause(RxPauseTime), Plain(RoceRxPauseTime)], read::ROCE_COUNTERS)
            }
            (Self::PauseTimeOut, true) => {
                (&[Pause(TxPauseTime), Plain(RoceTxPauseTime)], read::ROCE_COUNTERS)
            }
            (Self::DropsIn, true) => {
                (&[Plain(RoceRxDrops), LosslessGroup(RxGroupDrops)], read::ROCE_COUNTERS)
            }
            (Self::DropsOut, true) => {
                (&[Plain(RoceTxDrops), Class(TxClassDrops)], read::ROCE_COUNTERS)
            }
            (Self::WredDrops, true) => (&[Class(TxClassWredDrops)], read::CLASS_COUNTERS),
            (Self::Marks, true) => (&[Class(TxClassMarked), Plain(Marked)], read::ROCE_COUNTERS),
            (Self::Watchdog, true) => (&[Busiest(WatchdogEvents)], read::WATCHDOG),
            _ => (&[], ""),
        }
    }
}

fn busiest<'c>(counters: impl Iterator<Item = &'c Counter>) -> Option<&'c Counter> {
    let weight = |counter: &Counter| (counter.moved().map_or(0.0, |m| m.value), counter.total);
    counters.reduce(|best, next| if weight(next) > weight(best) { next } else { best })
}

impl<'a> Port<'a> {
    fn slot(self, slot: Slot) -> Option<&'a Counter> {
        let (readings, data) = (self.readings(), self.data());
        match slot {
            Slot::Plain(field) => readings.counter(field, None),
            Slot::Priority(field) => readings.counter(field, Some(data.priority?)),
            Slot::Class(field) => readings.counter(field, Some(data.class?)),
            Slot::Pause(field) if data.priority.is_some() => readings.counter(field, data.priority),
            Slot::Pause(field) | Slot::Busiest(field) => busiest(readings.counters(field).iter()),
            Slot::LosslessGroup(field) => {
                // Group 0 is lossy and the groups above 7 are the switch's own.
                let lossless = |counter: &&Counter| matches!(counter.index, Some(1..=7));
                data.priority
                    .and_then(|_| busiest(readings.counters(field).iter().filter(lossless)))
            }
        }
    }

    fn need_of(self, count: Count) -> Unknown {
        let id = match count {
            Count::Plain(_, on_switch, _) if self.on_switch() => on_switch,
            Count::Plain(_, _, on_host) => on_host,
            _ => count.slots(self.on_switch()).1,
        };
        if id.is_empty() { NOT_APPLICABLE } else { self.needs(id) }
    }

    pub fn counter(self, count: Count) -> Result<&'a Counter, Unknown> {
        let found = match count {
            Count::Plain(field @ (Field::CrcErrors | Field::OversizeDrops), ..) => {
                // Where no error of any kind was counted, none of this kind was.
                let of_any_kind = self.readings().counter(Field::RxErrors, None);
                let none = of_any_kind.filter(|all| all.moved().is_some_and(|it| it.value == 0.0));
                let own = self.readings().counter(field, None);
                own.filter(|own| own.moved().is_some()).or(none).or(own)
            }
            Count::Plain(field, ..) => self.readings().counter(field, None),
            _ => {
                let slots = count.slots(self.on_switch()).0.iter().rev();
                let nearest = match count {
                    Count::DropsIn => self.nearest_drops(Flow::In),
                    Count::DropsOut => self.nearest_drops(Flow::Out),
                    _ => None,
                };
                let all = nearest.into_iter().chain(slots.filter_map(|&slot| self.slot(slot)));
                all.max_by_key(|counter| counter.quality())
            }
        };
        found.ok_or_else(|| self.need_of(count))
    }

    /// How far a counter moved in the window.
    pub fn moved(self, count: Count) -> Known<f64> {
        self.movement(self.counter(count)?).ok_or_else(|| self.need_of(count))
    }

    fn movement(self, counter: &Counter) -> Option<Proven<f64>> {
        let moved = counter.moved()?;
        let is_any_cause = matches!(counter.field, Field::RxDiscards | Field::TxDiscards);
        match self.is_seldom_polled(counter) {
            true if moved.value == 0.0 => None,
            false if !is_any_cause || moved.value == 0.0 => Some(moved),
            _ => Some(moved.doubting(Doubt::Estimated)),
        }
    }

    /// The total of a counter that was read only once. A window makes the total beside the point.
    pub fn undated_total(self, count: Count) -> Known<f64> {
        let counter = self.counter(count)?;
        if counter.is_undated() { Ok(counter.total()) } else { Err(NOT_APPLICABLE) }
    }

    pub fn per_second(self, count: Count) -> Known<f64> {
        self.rate_of(self.counter(count)?).ok_or_else(|| self.need_of(count))
    }

    pub fn rate_of(self, counter: &Counter) -> Option<Proven<f64>> {
        let moved = self.movement(counter)?;
        if moved.value == 0.0 {
            return Some(moved);
        }
        let seconds = counter.seconds().map(Proven::bare).or(self.fabric.estimated_window)?;
        Some(moved.zip(seconds, |moved, seconds| moved / seconds))
    }
}

/// Counters with no index, with the reads that supply them on a switch and on a host.
impl Count {
    const fn link(field: Field) -> Self {
        Self::Plain(field, read::ERROR_COUNTERS, read::NIC_COUNTERS)
    }

    const fn nic(field: Field) -> Self {
        Self::Plain(field, "", read::NIC_COUNTERS)
    }

    const fn rdma(field: Field) -> Self {
        Self::Plain(field, "", read::RDMA_COUNTERS)
    }

    pub const CRC_ERRORS: Self = Self::link(Field::CrcErrors);
    pub const SYMBOL_ERRORS: Self = Self::link(Field::SymbolErrors);
    pub const STOMPED: Self = Self::Plain(Field::StompedErrors, "", "");
    pub const OVERSIZE: Self = Self::link(Field::OversizeDrops);
    pub const ERRORS_IN: Self = Self::Plain(Field::RxErrors, read::ERROR_TOTALS, "");
    pub const WIRE_PACKETS_IN: Self = Self::link(Field::RxPackets);
    pub const WIRE_BYTES_OUT: Self = Self::link(Field::TxBytes);
    pub const LINK_DOWNS: Self = Self::nic(Field::LinkDowns);
    pub const CARRIER_CHANGES: Self = Self::Plain(Field::CarrierChanges, read::INTERFACES, "");
    pub const TRIMMED: Self = Self::Plain(Field::Trimmed, "", "");
    pub const LINK_PAUSE_OUT: Self = Self::nic(Field::TxLinkPauseFrames);
    pub const STORM_WARNINGS: Self = Self::nic(Field::PauseStormWarnings);
    pub const STORM_ERRORS: Self = Self::nic(Field::PauseStormErrors);
    pub const PCIE_STALLS: Self = Self::nic(Field::PcieStallEvents);
    pub const MARKS_RECEIVED: Self = Self::rdma(Field::MarksReceived);
    pub const CNPS_SENT: Self = Self::rdma(Field::CnpsSent);
    pub const CNPS_HANDLED: Self = Self::rdma(Field::CnpsHandled);
    pub const CNPS_IGNORED: Self = Self::rdma(Field::CnpsIgnored);
    pub const OUT_OF_SEQUENCE: Self = Self::rdma(Field::OutOfSequence);
    pub const SEQUENCE_NAKS: Self = Self::rdma(Field::SequenceNaks);
    pub const ACK_TIMEOUTS: Self = Self::rdma(Field::AckTimeouts);
}
