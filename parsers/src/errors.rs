//! A device's complaints.

use crate::reading::Passage;
use crate::text::Lines;
use crate::{Parsed, Status};

/// How messages start that only a device or a shell prints.
const OPENINGS: &[&str] = &[
    "Error: The requested item does not exist",
    "Error: Ambiguous Command",
    "Error: Invalid Command",
    "Invalid Command",
    "NVUE Service temporarily unavailable",
    "Usage: nv",
    "-E- ",
    "sudo: ",
    "Sorry, user ",
    "Sorry, try again",
    "No IB devices found",
    "Failed to get IB devices list",
    "Wrong device name",
    "netlink error: ",
    "no stats available",
];

/// How `program: ...` ends when the program failed.
const ENDINGS: &[&str] = &[
    "command not found",
    ": not found",
    "Permission denied",
    "No such device",
    "No such file or directory",
    "Operation not permitted",
    "Operation not supported",
    "Input/output error",
    "Invalid argument",
    "Connection refused",
    "Connection timed out",
    "No route to host",
];

/// Whether this trimmed line is an error, whatever was typed.
pub fn is_error(line: &str) -> bool {
    let between = |start, end| line.starts_with(start) && line.trim_end_matches('.').ends_with(end);
    OPENINGS.iter().any(|opening| line.starts_with(opening))
        || ENDINGS.iter().any(|ending| line.ends_with(ending)) && line.contains(": ")
        || between("Device \"", "does not exist")
        || between("IB device '", "wasn't found")
        || line.starts_with("Cannot find device \"")
        || line.starts_with("Command '") && line.contains("' not found")
        || line.starts_with("zsh: command not found")
        || line.contains(" is not in the sudoers file")
}

/// A looser test, for a known command that printed nothing readable.
pub fn complaint(block: Passage<'_>) -> Option<(&str, u32)> {
    const WORDS: &[&str] = &[
        "error",
        "usage:",
        "failed",
        "cannot",
        "can't",
        "unable",
        "invalid",
        "unknown",
        "denied",
        "not supported",
        "unsupported",
        "not found",
        "not running",
        "timed out",
        "forbidden",
        "bad command",
        "permission",
        "must be root",
    ];
    let lines = Lines::new(block.text, block.first_line).filter(|line| !line.text.is_empty());
    lines.take(3).map(|line| (line.trimmed(), line.number)).find(|(line, _)| {
        let line = line.to_ascii_lowercase();
        WORDS.iter().any(|word| line.contains(word))
    })
}

pub fn parsed(words: &str, line: u32) -> Parsed<'_> {
    let message = Some(words.into());
    Parsed { view: "", status: Status::DeviceError, line, message, records: Vec::new() }
}
