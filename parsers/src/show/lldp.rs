//! LLDP neighbours, as tables and in detail.

use std::borrow::Cow;

use super::ports::{Os, with_colons};
use crate::host::loose::Loose;
use crate::output::Output;
use crate::text::Line;
use crate::{Entry, Field, Subject, Value, number};

/// What one neighbour says of itself, each with its line.
#[derive(Default)]
pub struct Neighbour<'a>(Vec<Entry<'a>>);

impl<'a> Neighbour<'a> {
    /// The first value of a field stands. `sonic-cli` clips a long one with dots.
    pub fn add(&mut self, field: Field, label: &'a str, text: Cow<'a, str>, line: u32) {
        let is_absent = matches!(&*text, "" | "null" | "not advertised" | "N/A" | "-");
        if is_absent || self.0.iter().any(|entry| entry.field == field) {
            return;
        }
        let partial = text.ends_with("...");
        let text =
            if partial { text.trim_end_matches('.').to_owned().into() } else { with_colons(text) };
        // With no name to give, a neighbour's address stands in that column too.
        let is_address = text.len() == 17 && text.matches(':').count() == 5;
        if field != Field::NeighbourName || !is_address {
            self.0.push(Entry { partial, ..Entry::new(field, label, Value::Text(text), line) });
        }
    }

    pub fn put(self, out: &mut Output<'a, '_>, port: Cow<'a, str>, line: u32) {
        let is_same = out.record().subject == Subject::Port(port.clone());
        let earlier = out.record().entries.iter().filter_map(|entry| entry.index).max();
        let index = earlier.filter(|_| is_same).map_or(0, |last| last.saturating_add(1));
        out.about_port(port, line);
        self.0.into_iter().for_each(|entry| out.add(entry.at(index)));
    }

    fn of_row(name: &'a str, port: &'a str, (name_line, line): (u32, u32)) -> Self {
        let mut neighbour = Self::default();
        neighbour.add(Field::NeighbourName, "device", name.into(), name_line);
        neighbour.add(Field::NeighbourPort, "port", port.into(), line);
        neighbour
    }
}

/// SONiC and EOS: the local port, the neighbour, its port, and then what does not matter.
pub fn port_first<'a>(out: &mut Output<'a, '_>, lines: &[Line<'a>], os: Os) {
    out.recognise();
    for line in lines {
        let words: Vec<&str> = line.text.split_ascii_whitespace().collect();
        let Some(port) = os.port(words[0]) else { continue };
        let is_address = |word: &str| with_colons(word.into()).matches(':').count() == 5;
        let (name, remote) = match words[1..] {
            [address, next, ..] if is_address(address) && !is_address(next) => ("", address),
            [address] if is_address(address) => ("", address),
            [name, remote, ..] => (name, remote),
            _ => {
                out.misfit(line.number, "a neighbour's row lacks its name or its port");
                continue;
            }
        };
        Neighbour::of_row(name, remote, (line.number, line.number)).put(out, port, line.number);
    }
}

/// NX-OS: the neighbour, the local port, a hold time, capabilities and its port. A long name takes
/// a line of its own, or runs into the local port.
pub fn name_first<'a>(out: &mut Output<'a, '_>, lines: &[Line<'a>], os: Os) {
    out.recognise();
    for [above, line] in lines.array_windows() {
        let words: Vec<&str> = line.text.split_ascii_whitespace().collect();
        let hold = words.iter().skip(1).position(|word| number::count(word).is_some());
        let (Some(hold), Some(remote)) = (hold, words.last()) else { continue };
        let local = words[hold];
        let (glued, local) =
            local.split_at(local.rfind("Eth").or(local.rfind("mgmt")).unwrap_or(0));
        let Some(port) = os.port(local).filter(|_| words.len() > hold + 2) else { continue };
        let (name, name_line) = match (hold, glued) {
            (0, "") if !above.trimmed().contains(' ') => (above.trimmed(), above.number),
            (0, name) => (name, line.number),
            _ => (words[0], line.number),
        };
        Neighbour::of_row(name, remote, (name_line, line.number)).put(out, port, line.number);
    }
}

/// EOS names the local port above its neighbours, and NX-OS within each.
pub fn detail<'a>(out: &mut Output<'a, '_>, lines: &[Line<'a>], os: Os) {
    out.recognise();
    let opens = |line: &Line| {
        ["Interface Eth", "Interface Man", "Neighbor ", "Chassis id:"]
            .iter()
            .any(|it| line.trimmed().loose_starts_with(it))
    };
    let mut port = None;
    for part in lines.chunk_by(|_, next| !opens(next)) {
        let mut neighbour = Neighbour::default();
        if part[0].trimmed().starts_with("Interface ") {
            port = part[0].text.split_ascii_whitespace().nth(1).and_then(|name| os.port(name));
        }
        for line in part {
            let Some((key, value)) = line.pair(':') else { continue };
            let (key, value) = (key.trim_start_matches("- "), value.trim_matches('"'));
            let mut add = |field| neighbour.add(field, key, value.into(), line.number);
            match key {
                "Local Port id" => port = os.port(value),
                "Port id" | "Port ID" => add(Field::NeighbourPort),
                "System Name" => add(Field::NeighbourName),
                "System Description" => add(Field::NeighbourDescription),
                "Max Frame Size" | "IEEE802.3 Maximum Frame Size" => {
                    let size = number::quantity(value).filter(|size| size.number() > Some(0.0));
                    neighbour.0.extend(
                        size.map(|it| Entry::new(Field::NeighbourMtu, key, it, line.number)),
                    );
                }
                _ => {}
            }
        }
        if let Some(port) = port.clone().filter(|_| !neighbour.0.is_empty()) {
            neighbour.put(out, port, part[0].number);
        }
    }
}
