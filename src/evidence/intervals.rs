//! Ranks the intervals between readings, so that a burst is not averaged away.

mod choice;
pub mod offset;
pub mod segments;
mod stretches;
mod trouble;

use rayon::prelude::*;
use roce_parsers::Field;

pub use segments::Segment;
pub use trouble::Trouble;

use super::counter::History;
use super::series::{self, Point};
use super::{Counter, DeviceId, Readings};
use crate::clock::Timestamp;

/// How many intervals are chosen for each measure. Judging one costs a pass over the fabric.
const MOST_CHOSEN: [(Measure, usize); 4] =
    [(Measure::Pause, 16), (Measure::Loss, 16), (Measure::Events, 8), (Measure::Packets, 8)];

/// Between readings with no times, a counter stands out at this many times its usual step.
const UNTIMED_RISE: f64 = 1.5;

/// When a configuration changed. A change with no time may be the latest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Changed {
    By(Timestamp),
    Sometime,
}

/// How far times can be trusted, in seconds.
#[derive(Debug, Clone, Copy)]
pub struct Timing {
    /// Readings closer together than this are not an interval of their own.
    pub shortest: f64,
    /// An interval may be this much longer or shorter than its stamps say.
    pub error: f64,
}

/// What a counter counts, as far as the ranking cares.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Measure {
    /// Microseconds.
    Pause,
    Loss,
    /// Marks, CNPs, and whatever else a rule may name.
    Events,
    Packets,
    /// It rises with another counter, which stands for it.
    Derived,
}

impl Measure {
    pub fn of(field: Field) -> Self {
        use Field::*;
        match field {
            RoceRxPauseTime | RoceTxPauseTime | RxPauseTime | TxPauseTime | RxLinkPauseTime
            | TxLinkPauseTime => Self::Pause,
            RoceRxDrops | RoceTxDrops | RxBufferDrops | RxClassDrops | TxClassWredDrops
            | CrcErrors | SymbolErrors | RxErrors | OutOfSequence | SequenceNaks | AckTimeouts
            | RetriesExceeded | WatchdogEvents | StompedErrors => Self::Loss,
            RoceTxPackets | RoceRxPackets | RdmaTxPackets | RdmaRxPackets | RxClassPackets
            | TxClassPackets | OtherRxPackets => Self::Packets,
            RxPackets | TxPackets | RxBytes | TxBytes | RxClassBytes | TxClassBytes
            | RxGroupPackets | RoceRxBytes | RoceTxBytes | OtherRxBytes | RdmaRxBytes
            | RdmaTxBytes | CorrectedBits | RxDiscards | TxDiscards => Self::Derived,
            _ => Self::Events,
        }
    }
}

/// The time between two readings of a counter.
#[derive(Debug, Clone, PartialEq)]
pub struct Interval {
    pub times: Option<(Timestamp, Timestamp)>,
    /// The time around it throughout which the counter stands out.
    pub stretch: Option<(Timestamp, Timestamp)>,
    /// Which two readings, from 0, and of how many. These stand in where there are no times.
    pub ends: (usize, usize),
    pub readings: usize,
    /// It lies outside the counter's window: before a reset, or in an earlier round.
    pub earlier: bool,
    /// The devices on which some counter stands out in it, in order.
    pub devices: Vec<DeviceId>,
}

/// The intervals worth judging, worst first for each measure.
#[derive(Default)]
pub struct Ranking {
    pub chosen: Vec<Interval>,
    /// Pause or loss stands out in further, milder intervals.
    pub more: bool,
    pub segments: Vec<Segment>,
}

/// The worst interval of one stretch in which one counter moved faster than usual.
struct Burst {
    interval: Interval,
    measure: Measure,
    /// It is the counter's worst stretch. Those come first, so one port cannot crowd out the rest.
    is_peak: bool,
    /// How much faster than usual the counter moved.
    excess: f64,
}

/// Takes time in step with the number of readings, and none when there are only two of each.
pub fn rank(things: &[(DeviceId, &Readings)], segments: Vec<Segment>, timing: Timing) -> Ranking {
    let of_thing = |&(device, readings): &(DeviceId, &Readings)| -> Vec<Burst> {
        readings.all_counters().iter().flat_map(|it| bursts(it, device, timing)).collect()
    };
    let mut bursts: Vec<Burst> = things.par_iter().flat_map_iter(of_thing).collect();
    bursts.sort_by(|a, b| b.is_peak.cmp(&a.is_peak).then(b.excess.total_cmp(&a.excess)));

    let mut ranking = Ranking { segments, ..Ranking::default() };
    for (measure, most) in MOST_CHOSEN {
        let full = ranking.chosen.len() + most;
        for Burst { interval, .. } in bursts.iter().filter(|burst| burst.measure == measure) {
            let same = ranking.chosen.iter_mut().find(|chosen| chosen.stands_for(interval));
            if let Some(chosen) = same {
                chosen.devices.extend(&interval.devices);
            } else if ranking.chosen.len() < full {
                ranking.chosen.push(interval.clone());
            } else {
                ranking.more |= matches!(measure, Measure::Pause | Measure::Loss);
            }
        }
    }
    choice::choose(&mut ranking.segments, &bursts, &mut ranking.chosen);
    if !ranking.segments.is_empty() {
        ranking.more = ranking.segments.iter().any(|segment| segment.judged.is_none());
    }
    for chosen in &mut ranking.chosen {
        chosen.devices.sort_unstable();
        chosen.devices.dedup();
    }
    ranking
}

fn bursts(counter: &Counter, device: DeviceId, timing: Timing) -> Vec<Burst> {
    let History::Many { series, from, to, .. } = &counter.history else { return Vec::new() };
    let (measure, points) = (Measure::of(counter.field), &series.points[..]);
    if measure == Measure::Derived || points.iter().all(|point| point.grown == 0.0) {
        return Vec::new();
    }
    let window = (*from as usize, *to as usize);
    let mut bursts: Vec<Burst> = Vec::new();
    let mut stretch_goes_on = false;
    // A stamp is good to the second, so readings 10 s apart may be stamped 9 s apart.
    for ends in series::pairs(points, timing.shortest - 1.0) {
        let earlier = ends.1 <= window.0 || ends.0 >= window.1;
        let excess = excess(points, ends, (!earlier).then_some(window), timing);
        let follows = std::mem::replace(&mut stretch_goes_on, excess.is_some());
        let Some(excess) = excess else { continue };
        let (first, last) = (&points[ends.0], &points[ends.1]);
        let same_stretch = |worst: &mut Burst| {
            let before = &worst.interval;
            follows && before.earlier == earlier && points[before.ends.0].run == first.run
        };
        let times = last.seconds_since(first).and(first.time.zip(last.time));
        let so_far = bursts.pop_if(same_stretch);
        let start = so_far.as_ref().and_then(|worst| worst.interval.stretch).or(times);
        let mut worst = so_far.filter(|worst| worst.excess >= excess).unwrap_or_else(|| {
            let (readings, devices) = (points.len(), vec![device]);
            let interval = Interval { times, stretch: None, ends, readings, earlier, devices };
            Burst { interval, measure, is_peak: false, excess }
        });
        worst.interval.stretch = start.zip(times).map(|((start, _), (_, end))| (start, end));
        bursts.push(worst);
    }
    if let Some(peak) = bursts.iter_mut().rev().max_by(|a, b| a.excess.total_cmp(&b.excess)) {
        peak.is_peak = true;
    }
    bursts
}

/// How much faster a counter moved between two readings than in its window, when timing cannot
/// account for that. Outside the window, any movement stands out.
fn excess(
    points: &[Point],
    ends: (usize, usize),
    window: Option<(usize, usize)>,
    timing: Timing,
) -> Option<f64> {
    let moved = |(from, to): (usize, usize)| points[to].moved_since(&points[from]);
    let seconds = |(from, to): (usize, usize)| points[to].seconds_since(&points[from]);
    let steps = |(from, to): (usize, usize)| (to - from) as f64;
    let (length, longest, usual_length) = match (seconds(ends), window.map(seconds)) {
        (Some(own), None | Some(Some(_))) => (own, own + timing.error, window.and_then(seconds)),
        _ => (steps(ends), steps(ends) * UNTIMED_RISE, window.map(steps)),
    };
    let usual = window.and_then(moved).zip(usual_length).map_or(0.0, |(moved, time)| moved / time);
    let moved = moved(ends)?;
    (moved / longest > usual).then(|| moved / length - usual)
}

impl Interval {
    /// Whether judging this interval takes the two readings that the other lies between.
    fn stands_for(&self, other: &Self) -> bool {
        let Some(((start, end), (from, to))) = self.times.zip(other.times) else {
            return (self.ends, self.readings) == (other.ends, other.readings);
        };
        let (overlap, own, others) =
            (end.min(to).0 - start.max(from).0, end.0 - start.0, to.0 - from.0);
        2 * overlap > others && 2 * own < 3 * others && 2 * others < 3 * own
    }

    /// Whether a change of configuration came after it began.
    pub fn precedes(&self, change: Changed) -> bool {
        match (self.times, change) {
            (Some((start, _)), Changed::By(time)) => start < time,
            _ => self.earlier,
        }
    }
}
