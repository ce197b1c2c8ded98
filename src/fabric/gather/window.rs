//! Turns the readings of one thing into its newest settings and its counters' movement.

use roce_parsers::{Entry, Field, FieldKind, Value};

use super::timeline::{Moment, turning_point};
use crate::fabric::known::Line;
use crate::fabric::readings::{Counter, Reading, Readings, Window};

/// An entry, and the index of the moment at which it was read.
pub struct Dated<'a> {
    pub entry: Entry<'a>,
    pub moment: usize,
}

/// A setting that changed. Counters read before `moment` describe the old configuration.
pub struct Turn<'a> {
    pub moment: usize,
    pub before: Reading<'a>,
    pub after: Reading<'a>,
}

pub struct Settled<'a> {
    pub readings: Readings<'a>,
    pub turns: Vec<Turn<'a>>,
    pub reset: Option<Line>,
    /// The first and last moments that any delta spans.
    pub span: Option<(usize, usize)>,
}

/// `inherited` are the changes to the device, which outdate its ports' readings as well.
pub fn settle<'a>(
    mut dated: Vec<Dated<'a>>,
    moments: &[Moment],
    inherited: &[Turn],
) -> Settled<'a> {
    // Different views of one counter may count differently, so each is a series of its own.
    let series = |d: &Dated| (d.entry.field, d.entry.index, moments[d.moment].view);
    dated.sort_by_cached_key(series);
    let all_series = || dated.chunk_by(|a, b| series(a) == series(b));
    let of_kind = |kind| all_series().filter(move |s| s[0].entry.field.kind() == kind);

    let turns: Vec<_> = of_kind(FieldKind::Setting).filter_map(|s| last_turn(s, moments)).collect();
    let valid_from = turns.iter().map(|t| t.moment).chain(inherited.iter().map(|t| t.moment)).max();
    let valid_from = valid_from.unwrap_or(0);
    let resets: Vec<_> = of_kind(FieldKind::Counter).flat_map(decreases).collect();

    let mut counters: Vec<Counter> = Vec::with_capacity(of_kind(FieldKind::Counter).count());
    let mut span: Option<(usize, usize)> = None;
    for series in of_kind(FieldKind::Counter) {
        let usable = |d: &&Dated| d.moment >= valid_from && moments[d.moment].judged;
        let series: Vec<&Dated> = series.iter().filter(usable).collect();
        let Some((counter, reach)) = measure(&series, moments, &resets) else { continue };
        if let Some((from, to)) = reach {
            span = Some(span.map_or((from, to), |(a, b)| (a.min(from), b.max(to))));
        }
        match counters.last_mut() {
            Some(last) if (last.field, last.index) == (counter.field, counter.index) => {
                if counter.quality() > last.quality() {
                    *last = counter;
                }
            }
            _ => counters.push(counter),
        }
    }
    let reset = resets.last().map(|(_, after)| line_of(after, moments));

    let outdated = |d: &Dated| {
        inherited
            .iter()
            .any(|turn| turn.after.entry.field == d.entry.field && d.moment < turn.moment)
    };
    dated.retain(|d| d.entry.field.kind() != FieldKind::Counter && !outdated(d));
    dated.sort_by_key(|d| (d.entry.field, d.entry.index, d.moment));
    drop_superseded_tables(&mut dated);
    drop_superseded_values(&mut dated);
    // Collecting in place would keep the room that the counters took.
    let mut values = Vec::with_capacity(dated.len());
    values.extend(dated.into_iter().map(|d| reading(d.entry, d.moment, moments)));
    Settled { readings: Readings::new(values, counters), turns, reset, span }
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

fn reading<'a>(entry: Entry<'a>, moment: usize, moments: &[Moment]) -> Reading<'a> {
    Reading { entry, block: moments[moment].block }
}

fn line_of(dated: &Dated, moments: &[Moment]) -> Line {
    Line { block: moments[dated.moment].block, line: dated.entry.line }
}

fn rounding(value: &Value) -> f64 {
    if let Value::Rounded { step, .. } = value { *step } else { 0.0 }
}

/// `after` less `before`, and zero where rounding could account for it.
fn difference(before: &Value, after: &Value) -> Option<f64> {
    if let (Value::Count(before), Value::Count(after)) = (before, after) {
        return Some((i128::from(*after) - i128::from(*before)) as f64);
    }
    let difference = after.number()? - before.number()?;
    let blur = (rounding(before) + rounding(after)) / 2.0;
    let printed_alike = rounding(before) == rounding(after);
    Some(if !printed_alike && difference.abs() <= 2.0 * blur { 0.0 } else { difference })
}

fn last_turn<'a>(series: &[Dated<'a>], moments: &[Moment]) -> Option<Turn<'a>> {
    let mut whole = series.iter().rev().filter(|d| !d.entry.partial);
    let mut after = whole.next()?;
    for before in whole {
        if before.moment == after.moment {
            continue;
        }
        let (old, new) = (&before.entry.value, &after.entry.value);
        if difference(old, new).map_or(old != new, |difference| difference != 0.0) {
            return Some(Turn {
                moment: turning_point(moments, before.moment, after.moment),
                before: reading(before.entry.clone(), before.moment, moments),
                after: reading(after.entry.clone(), after.moment, moments),
            });
        }
        after = before;
    }
    None
}

fn decreases<'s, 'a>(
    series: &'s [Dated<'a>],
) -> impl Iterator<Item = (&'s Dated<'a>, &'s Dated<'a>)> {
    series.windows(2).map(|pair| (&pair[0], &pair[1])).filter(|(before, after)| {
        before.moment != after.moment
            && !after.entry.partial
            && difference(&before.entry.value, &after.entry.value).is_some_and(|d| d < 0.0)
    })
}

/// One counter from one series, and the moments that its delta spans.
fn measure(
    series: &[&Dated],
    moments: &[Moment],
    resets: &[(&Dated, &Dated)],
) -> Option<(Counter, Option<(usize, usize)>)> {
    let whole: Vec<&Dated> = series.iter().copied().filter(|d| !d.entry.partial).collect();
    let newest = whole.last().or(series.last())?;
    // Clearing is seen only in the counters that went down, but it cleared the others too.
    let unbroken = |a: &&Dated, b: &&Dated| {
        let spans = |(x, y): &(&Dated, &Dated)| {
            (2 * a.moment..=2 * b.moment).contains(&(x.moment + y.moment))
        };
        moments[a.moment].epoch == moments[b.moment].epoch && !resets.iter().any(spans)
    };
    let one_round = |a: &&Dated, b: &&Dated| moments[a.moment].round == moments[b.moment].round;
    let is_window = |run: &&[&Dated]| run[0].moment != run[run.len() - 1].moment;
    let runs = || whole.chunk_by(unbroken);
    let run = runs().flat_map(|run| run.chunk_by(one_round)).rfind(is_window);
    let ends = run.or_else(|| runs().rfind(is_window)).map(|run| (run[0], run[run.len() - 1]));

    let last = ends.map_or(*newest, |(_, last)| last);
    let window = ends.and_then(|(first, last)| {
        let times = moments[last.moment].time.zip(moments[first.moment].time);
        Some(Window {
            moved: difference(&first.entry.value, &last.entry.value)?.max(0.0),
            first: line_of(first, moments),
            seconds: times.map(|(end, start)| end.seconds_since(start)).filter(|&s| s > 0.0),
        })
    });
    let counter = Counter {
        field: last.entry.field,
        index: last.entry.index,
        total: last.entry.value.number()?,
        last: line_of(last, moments),
        partial: last.entry.partial,
        rounded: rounding(&last.entry.value) > 1.0,
        window,
    };
    Some((counter, ends.map(|(first, last)| (first.moment, last.moment))))
}
