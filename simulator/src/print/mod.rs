//! Prints each device as a terminal log: its settings, then its counters twice.

mod host;
mod switch_counters;
mod switch_settings;

use crate::Net;

#[derive(Debug, Clone)]
pub struct Log {
    pub device: String,
    prompt: String,
    pub entries: Vec<Entry>,
}

#[derive(Debug, Clone)]
pub struct Entry {
    pub command: String,
    pub output: String,
}

impl Log {
    pub fn file_name(&self) -> String {
        format!("{}.log", self.device)
    }

    pub fn text(&self) -> String {
        let entry = |entry: &Entry| format!("{}{}\n{}", self.prompt, entry.command, entry.output);
        self.entries.iter().map(entry).collect()
    }

    fn add(&mut self, command: impl Into<String>, output: impl Into<String>) {
        self.entries.push(Entry { command: command.into(), output: output.into() });
    }
}

/// One of the two readings.
#[derive(Clone, Copy)]
struct Reading<'n> {
    net: &'n Net,
    second: bool,
}

impl Reading<'_> {
    /// A counter that moves so far in the window.
    fn count(self, moved: u64) -> u64 {
        self.net.old_total + if self.second { moved } else { 0 }
    }

    /// A counter of traffic, which has run at this rate for a while.
    fn packets(self, gbps: f64) -> u64 {
        let moved = self.net.packets(gbps);
        40 * moved + self.count(moved)
    }

    fn bytes(self, gbps: f64) -> u64 {
        self.packets(gbps) * crate::model::PACKET_BYTES
    }

    fn pause_time(self, share: f64) -> u64 {
        self.count((share * 1e6 * self.net.seconds as f64) as u64)
    }

    fn pause_frames(self, share: f64) -> u64 {
        self.count((share * 18_000.0 * self.net.seconds as f64) as u64)
    }

    fn date(self) -> String {
        let seconds = if self.second { self.net.seconds } else { 0 };
        let (hour, minute) = (self.net.hour, 20 + seconds / 60);
        format!("Wed Dec  9 {hour:02}:{minute:02}:{:02} UTC 2026\n", seconds % 60)
    }
}

impl Net {
    pub fn logs(&self) -> Vec<Log> {
        (0..self.devices.len()).map(|device| self.log(device)).collect()
    }

    fn log(&self, index: usize) -> Log {
        let device = &self.devices[index];
        let (name, is_switch) = (&device.name, device.qos.is_some());
        let prompt =
            if is_switch { format!("cumulus@{name}:mgmt:~$ ") } else { format!("ops@{name}:~$ ") };
        let mut log = Log { device: name.clone(), prompt, entries: Vec::new() };
        match is_switch {
            true => switch_settings::print(self, device, &mut log),
            false => host::settings(self, device, &mut log),
        }
        for reading in [false, true].map(|second| Reading { net: self, second }) {
            log.add("date", reading.date());
            match is_switch {
                true => switch_counters::print(reading, device, &mut log),
                false => host::counters(reading, device, &mut log),
            }
        }
        log
    }
}

/// Columns two spaces apart, under a header and a rule.
fn table(indent: usize, header: &[&str], rows: Vec<Vec<String>>) -> String {
    let cells = |column: usize| rows.iter().filter_map(move |row| row.get(column)).map(String::len);
    let widths: Vec<usize> =
        (0..header.len()).map(|c| cells(c).fold(header[c].len(), usize::max)).collect();
    let line = |row: Vec<String>| {
        let padded = row.iter().zip(&widths).map(|(cell, width)| format!("{cell:width$}"));
        let line = format!("{:indent$}{}", "", padded.collect::<Vec<_>>().join("  "));
        line.trim_end().to_owned() + "\n"
    };
    let head = [
        header.iter().map(ToString::to_string).collect(),
        widths.iter().map(|&w| "-".repeat(w)).collect(),
    ];
    head.into_iter().chain(rows.iter().cloned()).map(line).collect()
}

/// A table of NVUE's keys and values, from lines of `key|value`.
fn tree(lines: &str) -> String {
    let row = |line: &str| line.split('|').map(str::to_owned).collect();
    table(0, &["", "operational", "applied"], lines.lines().map(row).collect())
}

fn section(title: &str, header: &[&str], rows: Vec<Vec<String>>) -> String {
    format!("\n{title}\n{}\n{}", "=".repeat(title.len() + 3), table(4, header, rows))
}

fn size(bytes: u64) -> String {
    let units = [(30, "GB"), (20, "MB"), (10, "KB")];
    match units.into_iter().find(|(shift, _)| bytes >> shift > 0) {
        Some((shift, unit)) => format!("{:.2} {unit}", bytes as f64 / (1u64 << shift) as f64),
        None => format!("{bytes} Bytes"),
    }
}

macro_rules! row {
    ($($cell:expr),*) => { vec![$($cell.to_string()),*] };
}
use row;

/// One view of each port, or the one view of all of them.
fn each_port(
    net: &Net,
    device: &crate::Device,
    log: &mut Log,
    view: &str,
    print: impl Fn(usize) -> String,
) {
    let enabled = device.qos.as_ref().is_some_and(|qos| qos.enabled);
    let print = |port| {
        if enabled { print(port) } else { "Error: The requested item does not exist.\n".into() }
    };
    let name = |port: usize| &net.ports[port].name;
    if net.sweeps && enabled {
        let rule = "-".repeat(37);
        let banner =
            |&port: &usize| format!("{rule}\nInterface: {}\n{rule}\n{}", name(port), print(port));
        log.add(
            format!("nv show interface qos-roce-{view}"),
            device.ports.iter().map(banner).collect::<String>(),
        );
    } else {
        for &port in &device.ports {
            log.add(format!("nv show interface {} qos roce {view}", name(port)), print(port));
        }
    }
}
