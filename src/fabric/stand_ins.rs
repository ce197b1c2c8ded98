//! What stands in for the counters that a platform lacks.

use roce_parsers::Field;

use super::{Count, Flow, Port};
use crate::evidence::Counter;
use crate::evidence::known::{Doubt, Known, NOT_APPLICABLE, Proven, either, holds};
use crate::platform::Feature;

/// A PFC frame asks for up to 65,535 quanta of 512 bit times.
pub(super) const LONGEST_PAUSE_BITS: f64 = 65_535.0 * 512.0;
/// Sound ports discard a few packets for reasons of their own, such as an unknown VLAN.
const FEW_DISCARDS: f64 = 1000.0;

impl<'a> Port<'a> {
    pub(super) fn lacks(self, feature: Feature) -> bool {
        self.on_switch() && self.device().lacks(feature)
    }

    /// The most that it can have been paused, or pausing: every frame asks for the longest pause,
    /// and no RoCE moves meanwhile. A resume may follow at once, so there is no least.
    pub(super) fn pause_bound(self, flow: Flow) -> Known<f64> {
        self.lacks(Feature::PauseTime).then_some(()).ok_or(NOT_APPLICABLE)?;
        let frames = self.per_second(flow.pick(Count::PauseFramesIn, Count::PauseFramesOut))?;
        let speed = self.speed()?.value;
        let moving = self.class_rate(flow.reversed()).map_or(0.0, |rate| rate.value / speed);
        let bound = |frames: f64| (frames * LONGEST_PAUSE_BITS / (speed * 1e9)).min(1.0 - moving);
        Ok(frames.map(bound).doubting(Doubt::Bound))
    }

    /// A count of the whole port, which is the most that RoCE can have had of it.
    pub(super) fn of_all_traffic(
        self,
        field: Field,
        measure: fn(Self, Count) -> Known<f64>,
    ) -> Known<f64> {
        self.lacks(Feature::RoceCounters).then_some(()).ok_or(NOT_APPLICABLE)?;
        Ok(measure(self, Count::Plain(field, "", ""))?.doubting(Doubt::Estimated))
    }

    /// As a rate, by its own count or by its neighbour's of the other way.
    pub(super) fn rate_of_all_traffic(
        self,
        flow: Flow,
        [inward, outward]: [Field; 2],
    ) -> Known<f64> {
        either(self.of_all_traffic(flow.pick(inward, outward), Self::per_second), || {
            self.peer()?.value.of_all_traffic(flow.pick(outward, inward), Self::per_second)
        })
    }

    /// The counter of drops that is nearest to RoCE's own.
    pub(super) fn nearest_drops(self, flow: Flow) -> Option<&'a Counter> {
        self.lacks(Feature::RoceCounters).then_some(())?;
        let counter = |field, index| self.readings().counter(field, index);
        let of_group = self.data().priority.and_then(|it| counter(Field::RxClassDrops, Some(it)));
        let of_buffer = flow.pick(of_group.or(counter(Field::RxBufferDrops, None)), None);
        // Discards of any cause are RoCE's only where they are many, and a full buffer is likely.
        let is_telling = |any: &&Counter| {
            let could_fill = || {
                holds(self.pfc_on(), |on| !on)
                    || flow == Flow::In
                        && holds(self.pause_frames(Flow::Out), |frames| frames > 0.0)
            };
            any.moved().is_some_and(|it| it.value == 0.0 || it.value > FEW_DISCARDS && could_fill())
        };
        of_buffer
            .or(counter(flow.pick(Field::RxDiscards, Field::TxDiscards), None).filter(is_telling))
    }

    /// Receive errors of any kind, less those that are counted apart.
    pub(super) fn other_errors(self, measure: fn(Self, Count) -> Known<f64>) -> Known<f64> {
        let all = self.of_all_traffic(Field::RxErrors, measure)?;
        let apart =
            [Count::OVERSIZE, Count::STOMPED].into_iter().filter_map(|it| measure(self, it).ok());
        Ok(all.map(|all| (all - apart.map(|count| count.value).sum::<f64>()).max(0.0)))
    }

    /// The switch polls such a counter so seldom that its window may hold no poll, or one too many.
    pub fn is_seldom_polled(self, counter: &Counter) -> bool {
        let is_of_queue = counter.index.is_some()
            && !matches!(
                counter.field,
                Field::RxPauseFrames | Field::TxPauseFrames | Field::RxPauseTime
            );
        let poll = || self.platform()?.polled_every.map(f64::from);
        is_of_queue
            && poll().zip(counter.seconds()).is_some_and(|(poll, seconds)| seconds < 2.0 * poll)
    }

    /// Whether link pause is at work, where no setting can show it.
    pub(super) fn has_link_pause_frames(self) -> Known<bool> {
        self.device().has_qos_by_port().then_some(()).ok_or(NOT_APPLICABLE)?;
        let sent = self.readings().counter(Field::TxLinkPauseFrames, None).and_then(Counter::moved);
        sent.map(|frames: Proven<f64>| frames.map(|count| count > 0.0)).ok_or(NOT_APPLICABLE)
    }
}
