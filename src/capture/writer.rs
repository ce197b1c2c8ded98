//! Writes the version-1 capture format, which `docs/formats.md` specifies.

#[cfg(not(target_family = "wasm"))]
mod disk;

use std::collections::HashSet;
use std::fmt::Write as _;
use std::time::Duration;

#[cfg(not(target_family = "wasm"))]
pub use self::disk::Writer;
use super::Outcome;
use crate::clock::Timestamp;
use crate::phrases::one_line;

/// The newest capture format that this release reads, and the one that it writes.
pub const FORMAT: u32 = 1;
pub(super) const TITLE: &str = "roce-triage capture";
const LONGEST_FILE_STEM: usize = 100;

/// One command to save.
#[derive(Debug, Clone)]
pub struct Entry<'a> {
    pub device: &'a str,
    /// `None` for a device that was not reached, or for output whose command is not known.
    pub command: Option<&'a str>,
    pub time: Option<Timestamp>,
    pub duration: Option<Duration>,
    pub outcome: Outcome,
    pub phase: Option<&'a str>,
    pub output: &'a str,
}

/// The start of a device's file. No output in that file may hold `marker`.
pub fn header(marker: &str, device: &str, named: bool) -> String {
    let unnamed = if named { "" } else { "named: no\n" };
    format!("{TITLE}\nformat: {FORMAT}\nmarker: {marker}\ndevice: {}\n{unnamed}", one_line(device))
}

pub fn write_entry(text: &mut String, marker: &str, entry: &Entry<'_>, cut: bool) {
    let field = |text: &mut String, key: &str, value: &dyn std::fmt::Display| {
        let line = format!("{marker} {key}: {}", one_line(&value.to_string()));
        let _ = writeln!(text, "{}", line.trim_end());
    };
    text.push('\n');
    field(text, "command", &entry.command.unwrap_or_default());
    if let Some(time) = entry.time {
        field(text, "time", &time);
    }
    if let Some(phase) = entry.phase {
        field(text, "phase", &phase);
    }
    text.push_str(entry.output);
    if !text.ends_with('\n') {
        text.push('\n');
    }
    if cut && !entry.output.is_empty() {
        field(text, "cut", &"yes");
    }
    if let Some(duration) = entry.duration {
        field(text, "duration-ms", &duration.as_millis());
    }
    match &entry.outcome {
        Outcome::Unknown => field(text, "exit", &"unknown"),
        Outcome::Exit(status) => field(text, "exit", status),
        Outcome::Failed(why) => field(text, "failed", why),
    }
}

/// `name` as one path component that is safe on every system.
pub fn safe_name(name: &str) -> String {
    let keep = |c: char| c.is_ascii_alphanumeric() || "._-".contains(c);
    let safe: String =
        name.chars().take(LONGEST_FILE_STEM).map(|c| if keep(c) { c } else { '_' }).collect();
    let safe = safe.trim_matches(['.', '-']);
    let stem = safe.split('.').next().unwrap_or_default().to_ascii_lowercase();
    let reserved = match stem.trim_end_matches(|c: char| c.is_ascii_digit()) {
        "com" | "lpt" => stem.len() == 4,
        _ => ["", "con", "prn", "aux", "nul"].contains(&stem.as_str()),
    };
    if reserved { format!("_{safe}") } else { safe.to_owned() }
}

/// A safe file name that is not in `taken`, even where case is ignored. It is added to `taken`.
pub fn unused_file_name(stem: &str, extension: &str, taken: &mut HashSet<String>) -> String {
    let stem = safe_name(stem);
    let mut name = format!("{stem}.{extension}");
    for copy in 2.. {
        if taken.insert(name.to_ascii_lowercase()) {
            break;
        }
        name = format!("{stem}_{copy}.{extension}");
    }
    name
}
