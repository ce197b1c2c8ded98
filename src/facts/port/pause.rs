//! Pause on a port, and its place in the pause graph.

use roce_parsers::Field;

use crate::evidence::known::{Lines, NOT_APPLICABLE, Proven, bare, sum};
use crate::fabric::traffic::Flow::{In, Out};
use crate::fabric::{Count, Port};
use crate::facts::facts;

facts! {
    pub static FACTS for Port<'a> {
        /// The share of the window in which it was not allowed to send, by its own count or its
        /// neighbour's. Where neither counts the time, this and the other shares are upper bounds.
        paused: Share = |port| port.paused();
        /// The share of the window in which it told its neighbour to stop, by its own count or its
        /// neighbour's.
        pausing: Share = |port| port.pausing();
        /// `pausing` is only an upper bound, from a count of PFC frames.
        pausing_is_bound: Flag = |port| bare(port.pausing()?.is_bound());
        /// `chain_pause` is only such a bound.
        chain_pause_is_bound: Flag = |port| bare(port.chain_pause()?.is_bound());
        /// `pausing` as a share of the time in which its neighbour had RoCE to send: that, and the
        /// time that it spent receiving.
        pausing_when_busy: Share = |port| port.pausing_when_busy();
        /// The time that it paused for each PFC frame sent, as a share of the longest pause that a
        /// frame can ask for. Near a half, it holds its link shut and only renews the pause.
        pause_per_frame: Share = |port| port.pause_per_frame();
        /// PFC frames that it received on RoCE's priority, by its own count.
        pause_frames_in: Count = |port| port.pause_frames(In);
        /// PFC frames that it sent on RoCE's priority, by its own count.
        pause_frames_out: Count = |port| port.pause_frames(Out);
        /// The total of `pause_frames_out` since its counters were cleared.
        pause_frames_out_ever: Count = |port| Ok(port.counter(Count::PauseFramesOut)?.total());
        /// The total time for which it has sent pause, when that was read only once.
        pausing_ever: Seconds = |port| Ok(port.undated_total(Count::PauseTimeOut)?.map(|time| time / 1e6));
        /// 802.3x pause frames that it sent.
        link_pause_frames_out: Count = |port| port.moved(Count::LINK_PAUSE_OUT);
        /// A chain of pause ends here: it is congested, more than any pause on it accounts for.
        is_root: Flag = |port| {
            Ok(port.root().map_or(Proven::bare(false), |root| Proven::new(true, root.lines)))
        };
        /// As a root it is full or queueing, rather than merely its switch's busiest port.
        congested: Flag = |port| bare(port.root().ok_or(NOT_APPLICABLE)?.congested);
        /// The greatest share of pause sent by the ports of its switch that may wait on it.
        feeders_pausing: Share = |port| port.feeders_pausing();
        /// The greatest share of pause sent anywhere along the chain that waits on it.
        chain_pause: Share = |port| port.chain_pause();
        /// Of the roots that the same ports may wait on, it had the deepest queue.
        deepest_root: Flag = |port| bare(port.root().is_some_and(|root| root.deepest));
        /// A NIC along the chain that waits on it, which is paused while it sends and gets no CNP.
        unnotified_sender: Text = |port| Ok(port.unnotified_sender()?.map(Port::label));
        /// It is paused all the time and sends nothing, or its watchdog fired.
        stalled: Flag = |port| bare(port.is_stalled());
        /// It is the first port of a ring of stalled ports that wait on each other.
        leads_ring: Flag = |port| bare(port.ring().is_some_and(|ring| ring[0] == port.id));
        /// The ports of its ring, each waiting on the next.
        ring: Text = |port| {
            let members = || port.ring().into_iter().flatten().map(|&id| port.fabric.port(id));
            let stalls = members().filter_map(|member| {
                member.moved(Count::Watchdog).ok().filter(|events| events.value > 0.0).or(member.paused().ok())
            });
            // One line from each member shows more of a ring than both readings of a few.
            let mut lines = Lines::default();
            stalls.for_each(|stall| lines.push(stall.lines.as_slice().last().copied().unwrap_or_default()));
            let labels: Vec<_> = members().map(Port::label).collect();
            if labels.is_empty() { Err(NOT_APPLICABLE) } else { Ok(Proven::new(labels.join(" > "), lines)) }
        };
        /// Pause was read on every port of every switch in its ring. True or unknown; never false.
        ring_fully_read: Flag = |port| {
            for &member in port.ring().ok_or(NOT_APPLICABLE)? {
                port.fabric.port(member).device().pause_read_everywhere()?;
            }
            bare(true)
        };
        /// Times that its PFC watchdog fired.
        watchdog_events: Count = |port| port.moved(Count::Watchdog);
        /// Its PFC watchdog was discarding a queue when it was last read.
        watchdog_tripped: Flag = |port| {
            let at_rest = || Ok(port.counter(Count::Watchdog)?.total().map(|_| false));
            port.readings().flag(Field::WatchdogTripped).map_or_else(at_rest, Ok)
        };
        /// The total of `watchdog_events` over all classes, when it was read only once.
        watchdog_events_ever: Count = |port| {
            port.undated_total(Count::Watchdog)?;
            sum(port.readings().counters(Field::WatchdogEvents).iter().map(|c| c.total())).ok_or(NOT_APPLICABLE)
        };
        /// Times that a NIC warned of having sent pause for too long, or gave up sending it.
        storm_events: Count = |port| {
            let events = [Count::STORM_WARNINGS, Count::STORM_ERRORS].map(|count| port.moved(count));
            sum(events.iter().flatten().copied()).map_or(events[0], Ok)
        };
    }
}
