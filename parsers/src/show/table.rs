//! Tables with a port in each row. Cells are split on blanks, so their spacing does not matter.

use std::borrow::Cow;

use super::ports::Os;
use crate::host::names;
use crate::output::Output;
use crate::text::{self, Line};
use crate::{Entry, Field, Value, grammar, number};

pub struct Table {
    /// By heading, which may be several words. Any other word is a column that is only kept.
    pub columns: &'static [(&'static str, Column)],
    pub shape: Shape,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Exact,
    /// Exact, with a row for every port of the switch.
    OfAllPorts,
    /// Of all ports, with free text in the last columns.
    OpenEnded,
    /// Only a part of the ports, with free text in the last columns.
    Loose,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Column {
    /// It may hold the queue too, as `Ethernet4:3`.
    Port,
    /// `UC3`, `VOQ3`, `TC3` or `3`. The values after it are that queue's.
    Queue,
    /// `UC` or `MC`.
    Cast,
    /// The first of two numbers, where a cell has two: `2/2`.
    Count(Field),
    /// `PFC0` to `PFC7`, and their like.
    Numbered(Field),
    /// `U`, `D` or `X`, or a word for yes or no.
    Flag(Field),
    /// The cell's text, unless that says there is none.
    Text(Field),
    Speed,
    Fec,
    Bond,
    Priorities,
    /// Any value shows that the watchdog is on.
    Watched,
    Stormed,
    Kept,
}

const UNFIT: &str = "a row does not fit its heading; send the output unwrapped";

struct Heading<'a> {
    label: &'a str,
    column: Column,
    index: Option<u16>,
}

fn is_absent(cell: &str) -> bool {
    matches!(cell, "N/A" | "n/a" | "-" | "--")
}

/// `13.37 MB/s` and `7.8e-10 (89%)` are one cell each.
fn cells(line: &str) -> Vec<&str> {
    let is_tail = |word: &&str| word.ends_with("B/s") && word.len() <= 4 || word.starts_with('(');
    line.split_ascii_whitespace().filter(|word| !is_tail(word)).collect()
}

/// The number of a unicast queue.
pub fn queue(cell: &str) -> Option<u16> {
    let digits = ["UC", "VOQ", "TC", "ALL", ""].iter().find_map(|stem| {
        cell.strip_prefix(stem).filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    });
    digits?.parse().ok().filter(|&queue| queue < 8)
}

impl Table {
    /// The columns, if this line is the table's heading.
    fn headings<'a>(&self, line: &'a str) -> Option<Vec<Heading<'a>>> {
        let (words, mut headings) = (cells(line), Vec::new());
        let mut rest = &words[..];
        while let Some(&word) = rest.first() {
            let stem = word.trim_end_matches(|c: char| c.is_ascii_digit());
            let fits = |&&(phrase, column): &&(&str, Column)| match column {
                Column::Numbered(_) => phrase == stem && stem != word,
                _ => phrase.split(' ').eq(rest.iter().copied().take(phrase.split(' ').count())),
            };
            let known = self.columns.iter().filter(fits).max_by_key(|(phrase, _)| phrase.len());
            let (phrase, column) = known.copied().unwrap_or((word, Column::Kept));
            let is_numbered = matches!(column, Column::Numbered(_));
            let index = word[stem.len()..].parse().ok().filter(|_| is_numbered);
            headings.push(Heading {
                label: if is_numbered { word } else { phrase },
                column,
                index,
            });
            rest = &rest[phrase.split(' ').count()..];
        }
        let leads = matches!(headings.first()?.column, Column::Port | Column::Queue);
        (leads && headings.len() > 1 && words[1] != "Queue" || words.len() > 3 && leads)
            .then_some(headings)
    }

    pub fn read<'a>(&self, out: &mut Output<'a, '_>, lines: &[Line<'a>], os: Os) {
        self.read_under(out, "", lines, os);
    }

    /// `heading` stands for the table's own until that comes, which after `grep` is never.
    pub fn read_under<'a>(
        &self,
        out: &mut Output<'a, '_>,
        heading: &'a str,
        lines: &[Line<'a>],
        os: Os,
    ) {
        let typed = out.argument(|command| os.typed_port(command));
        let mut headings = self.headings(heading).unwrap_or_default();
        let mut last_row = None;
        for line in lines {
            let cells = cells(line.text);
            let Some(&first) = cells.first() else { continue };
            let port = match headings.first().map(|heading| heading.column) {
                Some(Column::Port) => os.port(port_in(first)),
                Some(_) if first.ends_with(|c: char| c.is_ascii_digit()) => {
                    Some(typed.clone().unwrap_or_default()).filter(|_| !is_number(first))
                }
                _ => None,
            };
            let is_open = matches!(self.shape, Shape::OpenEnded | Shape::Loose);
            match port {
                Some(_) if super::sonic::is_cache_line(line.text) => {}
                Some(port) if is_open || cells.len() == headings.len() => {
                    out.about_port(port, line.number);
                    put_row(out, os, &headings, &cells, line.number);
                    last_row = Some(line.number);
                }
                Some(_) => out.misfit(line.number, UNFIT),
                None if is_number(first) && !is_open => doubt_row(out, last_row, line.number),
                None => headings = self.headings(line.text).unwrap_or(headings),
            }
        }
        if !headings.is_empty() && !out.is_doubtful() {
            out.recognise();
        }
        if let (Shape::OfAllPorts | Shape::OpenEnded, Some(_)) = (self.shape, last_row) {
            os.note_all_ports(out, lines[0].number);
        }
    }
}

fn is_number(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_digit())
}

/// `Ethernet4` in `Ethernet4:3`, and in a chassis's `card1|Ethernet4`.
fn port_in(cell: &str) -> &str {
    cell.rsplit('|').next().and_then(|name| name.split(':').next()).unwrap_or(cell)
}

/// A line of bare numbers is the rest of a wrapped row, whose last value may have lost digits.
fn doubt_row(out: &mut Output, row: Option<u32>, line: u32) {
    if let Some(last) = out.record().entries.last_mut().filter(|it| Some(it.line) == row) {
        last.partial = true;
    }
    out.misfit(line, UNFIT);
}

fn put_row<'a>(
    out: &mut Output<'a, '_>,
    os: Os,
    headings: &[Heading<'a>],
    cells: &[&'a str],
    line: u32,
) {
    let (mut index, mut is_unicast) = (None, true);
    for (heading, &cell) in headings.iter().zip(cells) {
        match heading.column {
            Column::Port => index = cell.split_once(':').and_then(|(_, number)| queue(number)),
            Column::Queue => (index, is_unicast) = (queue(cell), queue(cell).is_some()),
            Column::Cast => is_unicast &= cell == "UC",
            column => {
                let is_used = is_unicast && heading.index.is_none_or(|index| index < 8);
                match value(os, column, cell).filter(|_| is_used) {
                    Some((field, value)) => {
                        let entry = Entry::new(field, heading.label, value, line);
                        out.add_from(cell, Entry { index: heading.index.or(index), ..entry });
                        if cell.contains('/') && is_number(cell) {
                            keep(out, heading.label, cell, line);
                        }
                    }
                    None => keep(out, heading.label, cell, line),
                }
            }
        }
    }
}

pub fn value(os: Os, column: Column, cell: &str) -> Option<(Field, Value<'_>)> {
    let text = |text| Value::Text(Cow::Borrowed(text));
    Some(match column {
        Column::Priorities if is_absent(cell) => (Field::PfcPriorities, Value::Set(0)),
        _ if is_absent(cell) => return None,
        Column::Count(field) => (field, Value::Count(grammar::counter(cell.split('/').next()?)?)),
        Column::Numbered(field) => {
            // A watermark of zero is one that the switch does not poll.
            let is_counted = field.kind() == crate::FieldKind::Counter;
            (field, Value::Count(grammar::counter(cell).filter(|&it| it > 0 || is_counted)?))
        }
        Column::Flag(field) => {
            let letter = matches!(cell, "U" | "D" | "X").then_some(cell == "U");
            (field, Value::Flag(letter.or_else(|| text::flag(cell))?))
        }
        Column::Text(field) => (field, text(cell)),
        Column::Speed => (Field::Speed, number::speed(cell)?),
        Column::Fec => (Field::Fec, text(names::fec(cell)?)),
        Column::Bond => (Field::Bond, Value::Text(os.bond(cell)?)),
        Column::Priorities => (Field::PfcPriorities, Value::Set(number::set(cell)?)),
        Column::Watched => (Field::WatchdogEnabled, Value::Flag(true)),
        Column::Stormed => (Field::WatchdogTripped, Value::Flag(cell == "stormed")),
        Column::Port | Column::Queue | Column::Cast | Column::Kept => return None,
    })
}

/// Keeps a cell that no field takes, with each count in `2/2` or `1,024` as a number.
pub fn keep<'a>(out: &mut Output<'a, '_>, label: &'a str, cell: &'a str, line: u32) {
    if !out.wants_other() || is_absent(cell) {
        return;
    }
    match cell.split('/').map(grammar::counter).collect::<Option<Vec<_>>>() {
        Some(counts) => {
            counts.into_iter().for_each(|it| out.put(Field::Other, label, Value::Count(it), line))
        }
        None => out.other(label, cell, line),
    }
}
