//! `show interfaces` on EOS and NX-OS: a paragraph for each port, with counts among words.

use super::ports::{Os, with_colons};
use crate::host::loose::Loose;
use crate::output::Output;
use crate::text::{self, Line};
use crate::{Entry, Field, Value, number};

/// The words after a count. `bytes` is taken by what stands before it on its line.
const COUNTS: &[(&str, Field)] = &[
    ("packets input", Field::RxPackets),
    ("input packets", Field::RxPackets),
    ("packets output", Field::TxPackets),
    ("output packets", Field::TxPackets),
    ("giants", Field::OversizeDrops),
    ("input errors", Field::RxErrors),
    ("input error", Field::RxErrors),
    ("CRC", Field::CrcErrors),
    ("Stomped CRC", Field::StompedErrors),
    ("symbol", Field::SymbolErrors),
    ("input discards", Field::RxDiscards),
    ("input discard", Field::RxDiscards),
    ("output discards", Field::TxDiscards),
    ("output discard", Field::TxDiscards),
    ("PAUSE input", Field::RxLinkPauseFrames),
    ("Rx pause", Field::RxLinkPauseFrames),
    ("PAUSE output", Field::TxLinkPauseFrames),
    ("Tx pause", Field::TxLinkPauseFrames),
    ("link status changes since last clear", Field::CarrierChanges),
];

/// The system whose paragraph starts on this line, if one does.
pub fn opens(line: &str) -> Option<Os> {
    let mut words = line.split_ascii_whitespace();
    let name = words.next().filter(|_| words.next() == Some("is"))?;
    let os = match line.loose_contains(", line protocol is ") {
        true => Some(Os::Eos).filter(|_| line.ends_with(')'))?,
        false => Some(Os::Nxos).filter(|_| matches!(words.next(), Some("up" | "down")))?,
    };
    os.port(name).map(|_| os)
}

pub fn read<'a>(out: &mut Output<'a, '_>, lines: &[Line<'a>], os: Os) {
    let starts = |line: &Line| {
        let mut words = line.text.split_ascii_whitespace();
        words.next().is_some_and(|name| name.ends_with(|c: char| c.is_ascii_digit()))
            && words.next() == Some("is")
    };
    for paragraph in lines.chunk_by(|_, next| !starts(next)) {
        let head = paragraph[0];
        let Some(port) = os.port(text::first_word(head.text)) else { continue };
        out.about_port(port, head.number);
        let state = head.text.rsplit(" is ").next().map_or("", text::first_word);
        let is_up = state.trim_end_matches(',') == "up";
        out.put(Field::LinkUp, "state", Value::Flag(is_up), head.number);
        for line in &paragraph[1..] {
            match line.trimmed().starts_with(|c: char| c.is_ascii_digit()) {
                true => counts(out, *line),
                false => setting(out, *line, os),
            }
        }
        leave_out_stomped(out);
    }
    os.note_all_ports(out, lines[0].number);
}

fn counts<'a>(out: &mut Output<'a, '_>, line: Line<'a>) {
    let words: Vec<&str> = line.text.split([' ', '\t', ',']).filter(|it| !it.is_empty()).collect();
    let mut bytes = None;
    for part in words.chunk_by(|_, next| number::count(next).is_none()) {
        let Some(count) = number::count(part[0]) else { continue };
        let named = COUNTS.iter().find(|(label, _)| label.split(' ').eq(part[1..].iter().copied()));
        let (label, field) = match (named, &part[1..]) {
            (Some(&named), _) => named,
            (None, ["bytes"]) => ("bytes", bytes.take().unwrap_or(Field::Other)),
            (None, words) => (words.first().copied().unwrap_or_default(), Field::Other),
        };
        bytes = match field {
            Field::RxPackets => Some(Field::RxBytes),
            Field::TxPackets => Some(Field::TxBytes),
            _ => None,
        };
        // The words after the count show that it is whole.
        out.add_checked(Entry::new(field, label, Value::Count(count), line.number));
    }
}

fn setting<'a>(out: &mut Output<'a, '_>, line: Line<'a>, os: Os) {
    let (text, at) = (line.trimmed(), line.number);
    let after = |word| Some(text::word_after(text, word)?.trim_end_matches(','));
    if let Some(mtu) = after("MTU").and_then(number::count).filter(|_| text.contains("bytes")) {
        out.put(Field::Mtu, "MTU", Value::Count(mtu), at);
        if let Some(kilobits) = after("BW").and_then(number::count).filter(|&it| it > 0) {
            out.put(Field::Speed, "BW", number::plain(kilobits as f64 / 1e6), at);
        }
    } else if text.loose_starts_with("Member of ") || text.loose_starts_with("Belongs to ") {
        let bond = text.split_ascii_whitespace().nth(2).and_then(|name| os.bond(name));
        out.put_text(Field::Bond, "member of", bond.unwrap_or_default(), at);
    } else if text.loose_starts_with("Input flow-control is ") {
        let states = text.split(',').filter_map(|part| text::flag(text::word_after(part, "is")?));
        for (field, on) in [Field::LinkPauseRx, Field::LinkPauseTx].into_iter().zip(states) {
            out.put(field, "flow-control", Value::Flag(on), at);
        }
    } else if let Some(address) = after("(bia") {
        out.put_text(Field::Mac, "bia", with_colons(address.trim_end_matches(')').into()), at);
    }
}

/// NX-OS counts under `CRC` the frames that an earlier switch had already found damaged.
fn leave_out_stomped(out: &mut Output) {
    let entries = &mut out.record().entries;
    let find = |field| entries.iter().rposition(|entry| entry.field == field);
    let Some((all, stomped)) = find(Field::CrcErrors).zip(find(Field::StompedErrors)) else {
        return;
    };
    if let (&Value::Count(crc), &Value::Count(stomped @ 1..)) =
        (&entries[all].value, &entries[stomped].value)
    {
        let printed = Entry { field: Field::Other, ..entries[all].clone() };
        entries[all].value = Value::Count(crc.saturating_sub(stomped));
        out.add_checked(printed);
    }
}
