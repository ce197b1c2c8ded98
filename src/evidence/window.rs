//! Turns the readings of one thing into its newest settings and its counters' movement.

mod counters;

use roce_parsers::{Entry, Field, FieldKind, Value};

use super::intervals::Changed;
use super::known::Line;
use super::readings::{Reading, Readings};
use super::timeline::{SampleTime, turning_point};

const VIEW_BITS: u32 = 16;

/// An entry, and the index of the moment at which it was read.
#[derive(Clone, Copy)]
pub struct Dated<'e, 'a> {
    pub entry: &'e Entry<'a>,
    pub moment: usize,
    /// Field, index and view in one number. Different views of one counter may count differently,
    /// so each is a series of its own.
    series: u64,
}

impl<'e, 'a> Dated<'e, 'a> {
    pub fn new(entry: &'e Entry<'a>, moment: usize, view: usize) -> Self {
        let index = entry.index.map_or(0, |index| u64::from(index) + 1);
        Self {
            entry,
            moment,
            series: ((entry.field as u64) << 24 | index) << VIEW_BITS | view as u64,
        }
    }

    fn is(&self, kind: FieldKind) -> bool {
        self.entry.field.kind() == kind
    }

    fn reading(&self, moments: &[SampleTime]) -> Reading<'a> {
        Reading { entry: self.entry.clone(), block: moments[self.moment].block }
    }

    fn line(&self, moments: &[SampleTime]) -> Line {
        Line { block: moments[self.moment].block, line: self.entry.line }
    }
}

/// A setting that changed. Counters read before `moment` describe the old configuration.
pub struct SettingChange<'a> {
    pub moment: usize,
    pub before: Reading<'a>,
    pub after: Reading<'a>,
}

pub struct Reduced<'a> {
    pub readings: Readings<'a>,
    pub changes: Vec<SettingChange<'a>>,
    pub reset: Option<Line>,
    pub span: Option<Span>,
    pub changed: Option<Changed>,
}

/// The first and last moments that any delta spans.
type Span = (usize, usize);

/// `inherited` are the changes to the device, which outdate its ports' readings as well.
pub fn reduce<'a>(
    mut dated: Vec<Dated<'_, 'a>>,
    moments: &[SampleTime],
    inherited: &[SettingChange],
) -> Reduced<'a> {
    let mut values = Vec::with_capacity(dated.len().min(64));
    values.extend(dated.extract_if(.., |d| !d.is(FieldKind::Counter)));
    dated.sort_by_key(|d| (d.series, d.moment));
    values.sort_by_key(|d| (d.series, d.moment));
    let settings = values.chunk_by(same_series).filter(|series| series[0].is(FieldKind::Setting));
    let changes: Vec<_> = settings.filter_map(|series| last_change(series, moments)).collect();
    let valid_from =
        changes.iter().map(|t| t.moment).chain(inherited.iter().map(|t| t.moment)).max();
    let applied = moments.last().and_then(|last| last.applied).map(|at| at as usize);
    // A watch files the settings that it reads anew before the samples that prompted the read.
    let earliest = |at: usize| moments[at..].iter().filter_map(|moment| moment.time).min();
    let when =
        |at: usize| moments[at].time.and(earliest(at)).map_or(Changed::Sometime, Changed::By);
    let changed = valid_from.max(applied).map(when);
    let (counters, reset, span) = counters::of(dated, moments, valid_from.unwrap_or(0));

    let outdated = |d: &Dated| {
        inherited
            .iter()
            .any(|change| change.after.entry.field == d.entry.field && d.moment < change.moment)
    };
    values.retain(|d| !outdated(d));
    values.sort_by_key(|d| (d.series >> VIEW_BITS, d.moment));
    drop_superseded_tables(&mut values);
    drop_superseded_values(&mut values);
    let values = values.iter().map(|d| d.reading(moments)).collect();
    Reduced { readings: Readings::new(values, counters), changes, reset, span, changed }
}

fn same_series(a: &Dated, b: &Dated) -> bool {
    a.series == b.series
}

/// A neighbour that the newest listing does not show is no longer there.
fn drop_superseded_tables(dated: &mut Vec<Dated>) {
    for field in [Field::NeighbourName, Field::NeighbourPort] {
        let newest = dated.iter().filter(|d| d.entry.field == field).map(|d| d.moment).max();
        dated.retain(|d| {
            d.entry.field != field || d.entry.index <= Some(0) || Some(d.moment) == newest
        });
    }
}

/// Nothing asks for an older setting or gauge, or for the classes whose watchdog is at rest, and a
/// large fabric has a great many.
fn drop_superseded_values(dated: &mut Vec<Dated>) {
    use Field::{GroupPeak, QueuePeak, QueueUsage, WatchdogTripped};
    dated.dedup_by(|newer, older| {
        let (field, index) = (newer.entry.field, newer.entry.index);
        let superseded = (field, index) == (older.entry.field, older.entry.index)
            && !newer.entry.partial
            && (field.kind() == FieldKind::Setting
                || matches!(field, GroupPeak | QueuePeak | QueueUsage | WatchdogTripped));
        if superseded {
            std::mem::swap(newer, older);
        }
        superseded
    });
    dated.retain(|d| d.entry.field != WatchdogTripped || d.entry.value == Value::Flag(true));
}

fn rounding(value: &Value) -> f64 {
    if let Value::Rounded { step, .. } = value { *step } else { 0.0 }
}

/// `after` less `before`, and zero where rounding could account for it.
fn difference(before: &Value, after: &Value) -> Option<f64> {
    if let (Value::Count(before), Value::Count(after)) = (before, after) {
        let distance = after.abs_diff(*before) as f64;
        return Some(if after < before { -distance } else { distance });
    }
    let difference = after.number()? - before.number()?;
    let blur = (rounding(before) + rounding(after)) / 2.0;
    let printed_alike = rounding(before) == rounding(after);
    Some(if !printed_alike && difference.abs() <= 2.0 * blur { 0.0 } else { difference })
}

fn last_change<'a>(series: &[Dated<'_, 'a>], moments: &[SampleTime]) -> Option<SettingChange<'a>> {
    let mut whole = series.iter().rev().filter(|d| !d.entry.partial);
    let mut after = whole.next()?;
    for before in whole {
        if before.moment == after.moment {
            continue;
        }
        let (old, new) = (&before.entry.value, &after.entry.value);
        if difference(old, new).map_or(old != new, |difference| difference != 0.0) {
            return Some(SettingChange {
                moment: turning_point(moments, before.moment, after.moment),
                before: before.reading(moments),
                after: after.reading(moments),
            });
        }
        after = before;
    }
    None
}
