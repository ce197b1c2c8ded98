//! Puts one device's outputs in order of time, and finds where a delta may not reach.

use roce_parsers::{Field, Record, Value};

use crate::capture::{Block, phase};
use crate::clock::Timestamp;

/// A longer silence than this starts a new round of the ticket, unless it is within a watch.
const ROUND_GAP_SECONDS: f64 = 15.0 * 60.0;

/// One recognised output.
pub struct Sample<'a> {
    pub block: u32,
    pub view: &'static str,
    pub records: Vec<Record<'a>>,
    pub time: Option<Timestamp>,
    source: usize,
    phase: Option<&'a str>,
    as_root: bool,
}

/// When a sample was read, and what had happened by then.
#[derive(Debug, Clone, Copy)]
pub struct SampleTime {
    pub block: u32,
    /// The same number for outputs of the same view that count from the same start.
    pub view: usize,
    pub time: Option<Timestamp>,
    /// Its counters are judged. Under an incast, those of other phases are not.
    pub judged: bool,
    /// A new file, phase or day starts here. A delta crosses it only when there is no other.
    starts_round: bool,
    /// Counters were cleared, configuration applied or the device rebooted just before.
    disturbed: bool,
    /// How many new rounds, and how many disturbances, there have been up to here.
    pub round: u32,
    pub epoch: u32,
    /// The latest moment up to here at which a typed command changed the configuration.
    pub applied: Option<u32>,
    pub under_incast: bool,
}

impl<'a> Sample<'a> {
    pub fn new(index: usize, block: &'a Block, view: &'static str, of: Vec<Record<'a>>) -> Self {
        Self {
            block: index as u32,
            view,
            records: of,
            time: block.time,
            source: block.source,
            phase: block.phase.as_deref(),
            as_root: block.command.as_ref().is_some_and(|command| command.starts_with("sudo ")),
        }
    }

    fn device_value(&self, field: Field) -> Option<&Value<'a>> {
        use roce_parsers::Subject::{Device, Host, Switch};
        let own = |record: &&Record| {
            record.device.is_none() && matches!(record.subject, Device | Switch | Host)
        };
        let mut entries = self.records.iter().filter(own).flat_map(|record| &record.entries);
        entries.find(|entry| entry.field == field && !entry.partial).map(|entry| &entry.value)
    }

    fn clock(&self) -> Option<Timestamp> {
        match self.device_value(Field::Clock)? {
            Value::Text(text) => Timestamp::parse(text),
            _ => None,
        }
    }

    /// Clearing counters or rebooting breaks a delta, but mends nothing.
    fn applies_configuration(&self) -> bool {
        self.device_value(Field::OnlyCleared).is_none()
    }

    fn has_counters(&self) -> bool {
        let mut entries = self.records.iter().flat_map(|record| &record.entries);
        entries.any(|entry| entry.field.kind() == roce_parsers::FieldKind::Counter)
    }
}

/// Puts the oldest sample first, and returns the moment at which each was read.
pub fn order(samples: &mut [Sample]) -> Vec<SampleTime> {
    let mut starts = Vec::new();
    for file in samples.chunk_by_mut(|a, b| a.source == b.source) {
        apply_clocks(file);
        // A file with no time stays where it was given, after the one before it.
        let previous = starts.last().and_then(|&(_, start)| start);
        starts.push((file[0].source, file.iter().find_map(|sample| sample.time).or(previous)));
    }
    if starts.len() > 1 {
        let start_of: std::collections::HashMap<_, _> = starts.into_iter().collect();
        samples.sort_by_key(|sample| start_of[&sample.source]);
    }

    let under_load = |sample: &Sample| sample.phase == Some(phase::INCAST);
    let loaded = samples.iter().any(|sample| under_load(sample) && sample.has_counters());
    let mut moments: Vec<SampleTime> = Vec::with_capacity(samples.len());
    let (mut last_time, mut views) = (None, Vec::new());
    for (index, sample) in samples.iter().enumerate() {
        let previous = index.checked_sub(1).map(|index| &samples[index]);
        let gap = sample.time.zip(last_time).map(|(now, then)| Timestamp::seconds_since(now, then));
        last_time = sample.time.or(last_time);
        // Where clearing only saves a snapshot for one user, readings from two do not compare.
        let since = sample.device_value(Field::CountedSince).map(|since| (since, sample.as_root));
        let view =
            views.iter().position(|view| *view == (sample.view, since)).unwrap_or_else(|| {
                views.push((sample.view, since));
                views.len() - 1
            });
        let disturbed = sample.device_value(Field::Disturbed).is_some();
        let applied = (disturbed && sample.applies_configuration()).then_some(index as u32);
        moments.push(SampleTime {
            block: sample.block,
            view,
            time: sample.time,
            judged: !loaded || under_load(sample),
            starts_round: gap.is_some_and(|gap| gap > ROUND_GAP_SECONDS)
                && sample.phase != Some(phase::WATCH)
                || previous.is_some_and(|p| (p.source, p.phase) != (sample.source, sample.phase)),
            disturbed,
            applied: applied.or(moments.last().and_then(|last| last.applied)),
            under_incast: under_load(sample),
            round: 0,
            epoch: 0,
        });
    }
    mark_reboots(samples, &mut moments);
    let (mut round, mut epoch) = (0, 0);
    for moment in &mut moments {
        round += u32::from(moment.starts_round);
        epoch += u32::from(moment.disturbed);
        (moment.round, moment.epoch) = (round, epoch);
    }
    moments
}

/// Gives untimed output the time of the `date` before it, or after it for those who type it last.
fn apply_clocks(file: &mut [Sample]) {
    let clocks: Vec<_> = file.iter().map(Sample::clock).collect();
    let (Some(first), Some(last)) =
        (clocks.iter().position(Option::is_some), clocks.iter().rposition(Option::is_some))
    else {
        return;
    };
    let counts = |samples: &[Sample]| samples.iter().any(Sample::has_counters);
    let mut order: Vec<usize> = (0..file.len()).collect();
    if counts(&file[..first]) && !counts(&file[last..]) {
        order.reverse();
    }
    let mut clock = None;
    for index in order {
        clock = clocks[index].or(clock);
        file[index].time = file[index].time.or(clock);
    }
}

/// An uptime that is shorter than an earlier one, or than the time since a reading, is a reboot.
fn mark_reboots(samples: &[Sample], moments: &mut [SampleTime]) {
    let mut earlier: Option<(usize, f64)> = None;
    for (index, sample) in samples.iter().enumerate() {
        let Some(uptime) = sample.device_value(Field::Uptime).and_then(Value::number) else {
            continue;
        };
        // Uptime may be printed to the minute.
        let before_boot = |moment: &SampleTime| {
            sample
                .time
                .zip(moment.time)
                .is_some_and(|(now, t)| now.seconds_since(t) > uptime + 120.0)
        };
        let since = match (moments[..index].iter().rposition(before_boot), earlier) {
            (Some(since), _) => Some(since),
            (None, Some((since, then))) if uptime + 120.0 < then => Some(since),
            _ => None,
        };
        if let Some(since) = since {
            moments[turning_point(moments, since, index)].disturbed = true;
        }
        earlier = Some((index, uptime));
    }
}

/// Where something that happened between two moments is taken to have happened: at the last
/// disturbance or new round between them, or else just before the later one.
pub fn turning_point(moments: &[SampleTime], before: usize, after: usize) -> usize {
    let changes = |&index: &usize| moments[index].disturbed || moments[index].starts_round;
    (before + 1..=after).rev().find(changes).unwrap_or(after)
}
