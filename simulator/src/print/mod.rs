//! Prints each device as a terminal log: its settings, then each reading of its counters.

mod foreign;
mod host;
mod sonic;
mod switch_counters;
mod switch_settings;

use crate::{Device, Net};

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

/// One reading of the counters.
#[derive(Clone, Copy)]
pub(crate) struct Reading<'n> {
    pub net: &'n Net,
    /// What `net` says has moved is counted in.
    pub moved: bool,
    /// For how many windows traffic ran before the first reading.
    pub windows_before: u64,
    /// Seconds since the first reading.
    pub elapsed: u64,
}

impl Reading<'_> {
    fn count(self, moved: u64) -> u64 {
        self.net.old_total + if self.moved { moved } else { 0 }
    }

    fn packets(self, gbps: f64) -> u64 {
        let moved = self.net.packets(gbps);
        self.windows_before * moved + self.count(moved)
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

    /// The first reading is on 9 December 2026. No clock may leave that month.
    fn date(self, device: &Device) -> String {
        let start = 9 * 86_400 + 3600 * i64::from(self.net.hour) + 20 * 60;
        let now = start + self.elapsed as i64 + device.skew;
        let (day, hour, minute) = (now / 86_400, now / 3600 % 24, now / 60 % 60);
        assert!((1..=31).contains(&day), "a clock has left December");
        let weekday = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"][day as usize % 7];
        format!("{weekday} Dec {day:2} {hour:02}:{minute:02}:{:02} UTC 2026\n", now % 60)
    }

    pub(crate) fn print(self, device: &Device, log: &mut Log) {
        log.add("date", self.date(device));
        match device.qos {
            _ if device.foreign => foreign::counters(self, device, log),
            Some(_) if device.sonic => sonic::counters(self, device, log),
            Some(_) => switch_counters::print(self, device, log),
            None => host::counters(self, device, log),
        }
    }
}

impl Net {
    /// Each device's settings, and its counters at both ends of the window.
    pub fn logs(&self) -> Vec<Log> {
        let log = |device| {
            let mut log = self.settings(device);
            for (moved, elapsed) in [(false, 0), (true, self.seconds)] {
                Reading { net: self, moved, windows_before: 40, elapsed }.print(device, &mut log);
            }
            log
        };
        self.devices.iter().map(log).collect()
    }

    pub(crate) fn settings(&self, device: &Device) -> Log {
        let (name, is_switch) = (&device.name, device.qos.is_some());
        let prompt = match is_switch && !device.foreign {
            true if device.sonic => format!("admin@{name}:~$ "),
            true => format!("cumulus@{name}:mgmt:~$ "),
            false => format!("ops@{name}:~$ "),
        };
        let mut log = Log { device: name.clone(), prompt, entries: Vec::new() };
        match is_switch {
            _ if device.foreign => foreign::settings(self, device, &mut log),
            true if device.sonic => sonic::settings(self, device, &mut log),
            true => switch_settings::print(self, device, &mut log),
            false => host::settings(self, device, &mut log),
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
    device: &Device,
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
